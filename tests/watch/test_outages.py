"""Replies that are not the page, in words that no list has."""

from datetime import timedelta

import yaml

from tests.support import Reply, html
from tests.support.project import NEW_YEAR

USUAL = html("<main><h1>Notices</h1><p>The slipway is shut.</p><p>Kite sale today.</p></main>", "Notices")
OUTAGE = html("<h1>Hang tight</h1><p>The gulls have got into the works.</p>", "Hang tight")
FRONT = html("".join(f"<p>{'Welcome to the harbour. ' * 20}Berth {n}</p>" for n in range(9)), "Harbour")
STORIES = {
    "outage": [USUAL, OUTAGE, USUAL],
    "selected": [USUAL, OUTAGE, USUAL],
    "redirect": [USUAL, Reply.redirect("/", 302), USUAL],
    "rewritten": [USUAL, OUTAGE, OUTAGE],
}


def test_an_unlike_reply_fails_until_the_next_visit_confirms_it(project):
    sites = [{"url": f"https://{name}.example/notices"} for name in STORIES]
    sites[1]["include"] = "main"
    (project.folder / "sites.yaml").write_text(yaml.safe_dump(sites))
    seen = {name: [] for name in STORIES}
    for day in range(3):
        web = {f"https://{name}.example/notices": story[day] for name, story in STORIES.items()}
        archive = project.archive(web | {"https://redirect.example/": FRONT}, NEW_YEAR + timedelta(day))
        for item in project.crawl("watch", sites="sites.yaml", settings=archive, check=False).items:
            seen[item["url"][8:].partition(".")[0]].append(item)

    for name, (_, second, third) in seen.items():
        assert (second["status"], second["title"]) == ("failed", "Notices")
        assert ("passing redirect" if name == "redirect" else "an outage") in second["reason"]
        assert third["status"] == ("changed" if name == "rewritten" else "unchanged")
