"""References as a crawl would save them, each with several mentions."""

from datetime import timedelta

from tests.support.project import NEW_YEAR
from webref.alerts.notices import queue_alerts
from webref.config import Config
from webref.items import Mention, Reference
from webref.store.mentions import stored_mentions
from webref.store.saving_references import save_references
from webref.store.schema import Selection

TARGET = "https://lamp.example/"
PAGE = "https://forum.example/7"
PRAISE, COMPLAINT = "This lamp is a joy to read by.", "Mine broke within a week, sadly."


def said(passage, polarity="neutral", published_at=None, author=None):
    kind = "description" if polarity == "neutral" else "content_opinion"
    labels = {"passage_type": kind, "polarity": polarity, "polarity_confidence": 0.6}
    return Mention(
        passage=passage, anchor_text="lamp", href=TARGET, author=author, published_at=published_at, **labels
    )


def page(*mentions, url=PAGE, day=0, **fields):
    mentions = list(mentions) or [said(PRAISE, "positive"), said(COMPLAINT, "negative")]
    usual = {"target": TARGET, "same_site": False, "source": "hackernews", "publisher": "Forum Inc."}
    at = NEW_YEAR + timedelta(days=day)
    return Reference(url=url, fetched_at=at, mentions=mentions, **(usual | mentions[0] | fields))


def save(connection, *items, account=1, store_text=True):
    queue_alerts(connection, [], save_references(connection, items, store_text, account)[1], Config())


def mentions(connection, account=1, **selection):
    return list(stored_mentions(connection, Selection(account_id=account, **selection)))
