"""`scrapy serve`: the web page, and the schedule that keeps it fresh."""

import argparse
import os
import signal
import socket
from contextlib import ExitStack, closing, suppress
from functools import partial

from webref.errors import InputError, WebrefError
from webref_spiders.cli.command import WebrefCommand

_MAX_PORT = 65535
# No link can lead to these.
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}


class Command(WebrefCommand):
    usage = "[--host ADDRESS] [--port PORT] [--no-schedule]"
    summary = "Serve the web page and its API, and run the crawls and mail that fall due"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs accounts")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes a free one")
        parser.add_argument("--no-schedule", action="store_true", help="start no crawl or mail unasked")

    def execute(self, args: list[str], opts: argparse.Namespace) -> None:
        import uvicorn

        from webref.store.address import note_address
        from webref.web.app import create_app
        from webref.web.looks import Looks
        from webref_spiders.cli.checking import Crawls, inherited_settings
        from webref_spiders.cli.looking import look
        from webref_spiders.scheduling.scheduler import Scheduler
        from webref_spiders.sources.registry import source_names

        if args or not 0 <= opts.port <= _MAX_PORT:
            raise InputError(f"usage: serve {self.syntax()}, with a port up to {_MAX_PORT}")
        with self.open_store(create=True) as store, closing(Crawls(store, opts.set)) as crawls:
            assert self.settings is not None
            app = create_app(store, self.config, crawls, opts.host, source_names=source_names(self.settings))
            app.state.looks = Looks(partial(look, opts.set))
            listener = _listen(opts.host, opts.port)
            host = f"[{opts.host}]" if ":" in opts.host else opts.host
            port = listener.getsockname()[1]
            with store.write() as connection:
                note_address(connection, f"http://{_EVERY_ADDRESS.get(host, host)}:{port}")
            # No access log: it would record feed tokens, and every link that the extension's user points at.
            config = uvicorn.Config(
                app, log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=5
            )
            # uvicorn raises the signal again once it has stopped, which would skip ending the checks.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt), ExitStack() as running:
                if not opts.no_schedule:
                    scheduler = Scheduler(store, self.config, inherited_settings(opts))
                    scheduler.start()
                    running.callback(scheduler.close)
                print(f"Serving {store.name} at http://{host}:{port}/", flush=True)
                uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise WebrefError(f"cannot listen on {host} port {port}: {reason}; try --host or --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
