"""What was new, reworded and lost among the references to an account's targets, names and brands."""

import sqlalchemy as sa

from webref.digest.items import shown
from webref.digest.model import Mention, ReferenceNews
from webref.output.options import DateBasis
from webref.store.digests import News, Window, count_undated_finds, noticed_references, published_references
from webref.text.cleaning import printable

MAX_REFERENCES = 100


def reference_news(
    connection: sa.Connection, period: Window, by: DateBasis, with_text: bool
) -> ReferenceNews:
    """A loss or a rewording always goes by the day on which it was noticed."""
    if by == "published":
        new, undated = (
            published_references(connection, period, MAX_REFERENCES),
            count_undated_finds(connection, period),
        )
    else:
        new, undated = noticed_references(connection, period, "new", MAX_REFERENCES), 0
    lost, reworded = (
        noticed_references(connection, period, kind, MAX_REFERENCES) for kind in ("lost", "reworded")
    )
    return ReferenceNews(
        new_count=new.total,
        new=_mentions(new, with_text),
        lost_count=lost.total,
        lost=_mentions(lost, with_text),
        by=by,
        undated_count=undated,
        reworded_count=reworded.total,
        reworded=_mentions(reworded, with_text),
    )


def _mentions(news: News, with_text: bool) -> list[Mention]:
    return [
        Mention(
            url=printable(row.url),
            target=printable(row.target),
            title=shown(row.title) if with_text else None,
            publisher=shown(row.publisher),
            passage=shown(row.passage) if with_text else None,
            polarity=polarity,
            at=row.at.astimezone().replace(microsecond=0),
            target_kind=row.target_kind,
            published_at=row.published_at,
            source=row.source,
            old_passage=shown(getattr(row, "old_passage", None)) if with_text else None,
        )
        for row, polarity in zip(news.latest, news.polarities, strict=True)
    ]
