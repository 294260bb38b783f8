"""Tries the reader on a made-up passage, for `scrapy doctor`."""

import asyncio

from webref.config import Config
from webref.errors import WebrefError
from webref.reader.opinions import OpinionQuestion, target_line
from webref.reader.questions import UnusableReplyError
from webref_spiders.reader.endpoint import Endpoint

_COMPLAINT = "My Akari lamp broke within a week, and I regret buying it."


def check_reader(config: Config) -> str:
    """Raises WebrefError."""
    endpoint, question = (
        Endpoint(config),
        OpinionQuestion(_COMPLAINT, target_line("Akari", is_url=False), "Akari"),
    )
    # A loop of its own, which leaves the one that a later crawl needs alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        try:
            stance = question.meaning(runner.run(endpoint.reply(question)))
        except UnusableReplyError as error:
            raise WebrefError(f"the reply of {endpoint.name} is of no use, as {error}") from None
    remarks = [f"{endpoint.name} answers"]
    if endpoint.dialect.format != "json_schema":
        remarks.append("it takes no JSON schema, so more replies may be of no use")
    if stance.polarity != "negative":
        remarks.append("it missed a plain complaint, so the built-in models may do better")
    return "; ".join(remarks)
