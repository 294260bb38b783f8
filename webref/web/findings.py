"""What a check came to, read from its run, and the words for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import sqlalchemy as sa

from webref.output.translation import Translator
from webref.store import lists
from webref.store.runs import RunRecord
from webref.store.source_runs import source_runs
from webref.store.watching.tables import changes, sites
from webref.urls import as_url

Verdict = Literal["failed", "unreadable", "no_source", "nowhere", "baseline", "same", "news", "profiled"]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str | None = None  # why it failed, or why it is only part of the truth
    counts: Mapping[str, int] = field(default_factory=dict)
    publisher: str | None = None
    failed_sources: Sequence[tuple[str, str]] = ()  # each with its reason
    skipped: Sequence[tuple[str, str]] = ()  # the first few pages
    run_id: int | None = None

    @property
    def is_failure(self) -> bool:
        return self.verdict in ("failed", "unreadable", "no_source", "nowhere")

    @property
    def is_partial(self) -> bool:
        return bool(self.reason or self.failed_sources or self.skipped)

    def headline(self, say: Translator) -> str:
        if self.verdict == "news":
            return " · ".join(_news(self.counts, say))
        if self.verdict == "profiled" and self.publisher:
            return say("Published by {name}", name=self.publisher)
        return {
            "failed": say("The check failed"),
            "unreadable": say("The page could not be read"),
            "no_source": say("Every source failed"),
            "nowhere": say("There was nowhere to look"),
            "baseline": say("Read for the first time"),
            "same": say("Nothing new in what could be read") if self.is_partial else say("Nothing new"),
            "profiled": say("The page does not name its publisher"),
        }[self.verdict]


def finding_of(connection: sa.Connection, account_id: int, spider: str, url: str, run: RunRecord) -> Finding:
    read = {"watch": _of_visit, "references": _of_references, "profile": _of_profile}[spider]
    finding = replace(read(connection, account_id, url, run), run_id=run.id)
    if finding.verdict in ("unreadable", "no_source"):
        return finding
    reason = run.failure or ("stopped before the end" if run.status != "finished" else None)
    verdict = "failed" if reason and finding.verdict in ("same", "nowhere") else finding.verdict
    return replace(finding, verdict=verdict, reason=reason or finding.reason)


def _of_visit(connection: sa.Connection, account_id: int, url: str, run: RunRecord) -> Finding:
    site = connection.execute(lists.site_list(account_id).query.where(sites.c.url == url)).first()
    reason = site.reason if site else None
    if run.counts.get("failed"):
        return Finding("unreadable", run.skipped[0][1] if run.skipped else reason)
    if site and run.counts.get("changed"):
        latest = sa.select(sa.func.max(changes.c.visit_id)).where(changes.c.site_id == site.id)
        count = sa.select(sa.func.count()).where(changes.c.visit_id == latest.scalar_subquery())
        return Finding("news", reason, {"changes": connection.execute(count).scalar_one()})
    if run.counts.get("baseline") or run.counts.get("unchanged"):
        return Finding("baseline" if run.counts.get("baseline") else "same", reason)
    return Finding("failed", None if site else "it has been deleted")


def _of_references(connection: sa.Connection, account_id: int, url: str, run: RunRecord) -> Finding:
    answers = connection.execute(sa.select(source_runs).where(source_runs.c.run_id == run.id)).all()
    failed = [(one.source, one.reason) for one in answers if one.status == "failed"]
    counts = {state: run.counts.get(f"{state} references", 0) for state in ("new", "reworded", "lost")}
    verdict: Verdict = "same"
    if any(counts.values()):
        verdict = "news"
    elif failed and len(failed) == len(answers):
        verdict = "no_source"
    elif not (answers or any(map(run.counts.get, ("pages", "feeds", "unchanged references")))):
        verdict = "failed" if run.skipped else "nowhere"
    counts["skipped"] = run.counts.get("skipped", 0)
    return Finding(verdict, counts=counts, failed_sources=failed, skipped=run.skipped)


def _of_profile(connection: sa.Connection, account_id: int, url: str, run: RunRecord) -> Finding:
    profile = lists.find_profile(connection, account_id, as_url(url))
    if profile and run.counts.get("profiles"):
        return Finding("profiled", next(iter(profile.errors), None), publisher=profile.publisher)
    return Finding("unreadable", run.skipped[0][1]) if run.skipped else Finding("failed")


def _news(counts: Mapping[str, int], say: Translator) -> list[str]:
    """A page may hold several mentions, and it is pages that a run counts."""
    changed, new, reworded, lost = (counts.get(name, 0) for name in ("changes", "new", "reworded", "lost"))
    said = (
        (changed, say.ngettext("{n} change", "{n} changes", changed)),
        (new, say.ngettext("New mentions on {n} page", "New mentions on {n} pages", new)),
        (reworded, say.ngettext("Reworded on {n} page", "Reworded on {n} pages", reworded)),
        (lost, say.ngettext("Gone from {n} page", "Gone from {n} pages", lost)),
    )
    return [words for count, words in said if count]
