"""How a change is put to people: in alerts, feeds, histories, digests and the web page."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from webref.analysis.changes import Change
from webref.filters import Hit, Span, pieces
from webref.output.excerpts import edit_excerpts, excerpt
from webref.output.translation import Translator
from webref.text.cleaning import for_html, one_line
from webref.text.differences import word_differences

# What is taken in at a glance, on each side of an edit.
GLANCE = 300
_TAGS = {"same": Markup("{}"), "out": Markup("<del>{}</del>"), "in": Markup("<ins>{}</ins>")}


def with_cell_borders(text: str) -> str:
    return text.replace("\t", " | ")


def flat(text: str | None) -> str:
    """On one line, in which a row's cells and a card's lines can still be told apart."""
    return " / ".join(filter(None, map(one_line, with_cell_borders(text or "").split("\n"))))


def in_short(change: Change, length: int = GLANCE, hit: Hit | None = None) -> Change:
    """With each text on one line, and cut to the words round its edits and the hit's keywords."""
    find = (hit or Hit()).find
    context, old, new = map(flat, (change.context, change.old_text, change.text))
    if old and new:
        title = (
            [(0, len(flat(change.text.partition("\n")[0])))] if change.text and "\n" in change.text else []
        )
        old, new = edit_excerpts(old, new, length, find(old) + title, find(new) + title)
    else:
        old, new = (excerpt(text, length, find(text)) for text in (old, new))
        if f"{new} / ".startswith(f"{context} / "):  # a document's title, which the excerpt has kept
            context = ""
    context = excerpt(context, length // 2, find(context))
    return replace(change, text=new or None, old_text=old or None, context=context or None)


def as_line(change: Change, say: Translator, length: int = GLANCE, hit: Hit | None = None) -> str:
    """Such as "Red kite — ¥2,480 → ¥1,780". Empty where no text is stored."""
    short, note = in_short(change, length, hit), address_note(change.text, change.old_text, change.link, say)
    line = joined(short.context, None if change.old_text == change.text else short.old_text, short.text)
    return f"{line} ({note})" if note else line


def as_model_written(summary: str | None, say: Translator) -> str | None:
    """The reader's summary, marked so that nobody takes it for the page's words."""
    return say("Summary (model-written): {text}", text=one_line(summary)) if summary else None


def joined(context: str | None, old_text: str | None, text: str | None) -> str:
    return " — ".join(filter(None, (context, " → ".join(filter(None, (old_text, text))))))


def address_note(text: str | None, old_text: str | None, link: str | None, say: Translator) -> str | None:
    """For an edit that left the words as they were."""
    return say("the link's address changed") if link and text and text == old_text else None


def as_html(old: str, new: str, old_spans: Sequence[Span] = (), new_spans: Sequence[Span] = ()) -> Markup:
    """The text once, with an edit's words in <del> and <ins>, and the spans in <mark>."""
    if not (old and new):
        return _marked(new, new_spans, 0) + _marked(old, old_spans, 0)
    parts, in_old, in_new = [], 0, 0
    for state, words in word_differences(old, new):
        marked = _marked(words, old_spans, in_old) if state == "out" else _marked(words, new_spans, in_new)
        parts.append(_TAGS[state].format(marked))
        in_old += len(words) * (state != "in")
        in_new += len(words) * (state != "out")
    return Markup().join(parts)


def _marked(words: str, spans: Sequence[Span], offset: int) -> Markup:
    """`words` begin at `offset` in the text that the spans are of."""
    own = [
        (max(start - offset, 0), end - offset)
        for start, end in spans
        if offset < end and start - offset < len(words)
    ]
    return Markup().join(
        Markup("<mark>{}</mark>").format(for_html(part)) if is_marked else for_html(part)
        for part, is_marked in pieces(words, own)
    )
