"""What a mention counts as, and which of a page's mentions stands for the page."""

from collections.abc import Collection
from typing import Literal

from webref.analysis.passages.patterns import substance
from webref.items import Mention
from webref.text.folding import letters

# What a mention counts as. Only `said` is in a report's main figures.
Standing = Literal["said", "title", "furniture", "product", "repeat", "own"]


def standing_of(
    mention: Mention, corrected: Collection[str] = (), lead_pattern: str | None = None
) -> Standing:
    """As far as the mention itself tells. `lead_pattern` is that of its page's reference."""
    if "polarity" in corrected and mention["polarity"] != "neutral":
        return "said"  # its reader heard an opinion in it
    if mention.get("pattern") or not mention["passage"]:
        return substance(mention.get("pattern") or lead_pattern)
    return "title" if letters(mention["passage"]) == letters(mention["anchor_text"] or "") else "said"


def lead_rank(mention: Mention, standing: Standing, is_favourite: bool) -> tuple[bool, ...]:
    """The least leads. A complaint does, so that no list or count of pages loses it.

    The favourite is the one that says most, or that has led until now.
    """
    is_said = standing == "said"
    is_complaint = is_said and mention["polarity"] == "negative"
    return not is_complaint, not is_said, not is_favourite, mention["passage_type"] == "description"
