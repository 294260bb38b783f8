"""The values that the items' fields can take, for the analyses that choose among them."""

from typing import Literal

PassageType = Literal["description", "page_opinion", "content_opinion"]
Polarity = Literal["positive", "negative", "neutral"]
PublisherKind = Literal["company", "government", "education", "nonprofit", "media", "individual", "other"]
ReferenceState = Literal["new", "unchanged", "reworded", "lost"]
VisitStatus = Literal["baseline", "unchanged", "changed", "failed"]
ChangeKind = Literal["added", "edited", "removed"]
TargetKind = Literal["url", "name", "brand"]
EventKind = Literal["new", "reworded", "lost"]
# When a page was last read, when it was first found, and when its author published it.
DateKind = Literal["fetched", "found", "published"]
