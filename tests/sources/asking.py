"""Asks a source in this process, with a function in place of the network."""

import asyncio
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

from scrapy.http import Response
from scrapy.settings import Settings

from tests.sources.stand_ins import as_json
from tests.support import Reply
from webref.config import Config
from webref.urls import ListedUrl, TargetIndex
from webref_spiders.sources import Target
from webref_spiders.sources.registry import choose_sources


class Asked:
    """`service(path, query)` gives a Reply, or the data of a JSON one."""

    def __init__(self, name, service, **settings):
        self.requests, self.queries, self.waits = [], [], []
        self._service = service
        own = {"URL": "https://{language}.service.example"} | settings
        fetcher = SimpleNamespace(download=self._download, back_off=lambda _, wait: self.waits.append(wait))
        given = Settings({f"WEBREF_{name.upper()}_{key}": value for key, value in own.items()})
        self.source = choose_sources(SimpleNamespace(settings=given, config=Config(), fetcher=fetcher), name)[
            name
        ]

    async def _download(self, request):
        url = urlsplit(request.url)
        self.requests.append(request)
        self.queries.append(dict(parse_qsl(url.query)))
        reply = self._service(unquote(url.path), self.queries[-1])
        reply = reply if isinstance(reply, Reply) else as_json(reply)
        return Response(request.url, reply.status, reply.all_headers, reply.bytes, request=request)

    def links(self, url, scope="page", **fields):
        index = TargetIndex([ListedUrl.parse(url)], scope)
        return _all(self.source.find(Target(url, scope, lambda link: bool(index.match(link)), **fields)))

    def names(self, *names, since=None):
        return _all(self.source.find_names(names, since))


def _all(answers):
    async def collect():
        return [answer async for answer in answers]

    return asyncio.run(collect())
