"""Loads the libraries once, then forks a `python -m scrapy` for each request from `forks.py`.

`webref_spiders` and `pipelines` are loaded afresh by each command, since the settings read the environment.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import socket
import sys
import time

AFRESH = ("webref_spiders", "pipelines")
# What many commands load only once they are running.
LIBRARIES = """
    alembic.command alembic.op dateutil.parser jinja2 lark scrapy.cmdline sqlalchemy.dialects.postgresql
    sqlalchemy.dialects.sqlite twisted.internet.asyncioreactor
""".split()
COMPONENTS = ("DOWNLOADER_MIDDLEWARES_BASE", "SPIDER_MIDDLEWARES_BASE", "EXTENSIONS_BASE")
STATUS = []


def preload():
    from scrapy.utils.project import get_project_settings

    from webref.text.thesaurus import lemma
    from webref.text.words import get_tokenizer
    from webref.urls import site_of

    settings = get_project_settings()
    for name in LIBRARIES + [path for kind in COMPONENTS for path in settings[kind]]:
        pkgutil.resolve_name(name)
    for package in AFRESH:
        for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            importlib.import_module(module.name)
    for name in [name for name in sys.modules if name.partition(".")[0] in AFRESH]:
        del sys.modules[name]
    assert "twisted.internet.reactor" not in sys.modules, "an import has installed a reactor"
    # Each reads its tables at first use.
    get_tokenizer("janome").tokenize("辞書")
    lemma("thesaurus")
    site_of("https://suffixes.example/")


def serve(requests):
    """Returns only in a command's process, with the descriptors of its line to the test and its streams.

    Each command has a parent of its own, which waits for it and tells the test its exit status.
    """
    parents = set()
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        parents = {pid for pid in parents if not os.waitpid(pid, os.WNOHANG)[0]}
        if parent := os.fork():
            parents.add(parent)
            for descriptor in descriptors:
                os.close(descriptor)
            continue
        requests.close()
        line, *streams = descriptors
        if not (command := os.fork()):
            return line, streams
        try:
            for stream in streams:
                os.close(stream)
            os.write(line, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
        finally:
            os._exit(0)
    for parent in parents:
        os.waitpid(parent, 0)  # so that their CPU time counts as the tests'
    os._exit(0)


def become_command(line, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    with socket.socket(fileno=line) as test, test.makefile() as request:
        words, folder, environment = json.loads(request.readline())
        test.sendall(b"%d\n" % os.getpid())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.path.insert(0, folder)
    sys.argv[1:] = words
    try:
        runpy.run_module("scrapy", run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        STATUS.append(ending.code)
        raise


def skip_teardown():
    """The last exit handler: freeing the shared modules would take as long as most commands."""
    if STATUS and isinstance(STATUS[0], int):
        gc.collect()  # Twisted reports an unhandled error when it is freed
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(STATUS[0])


if __name__ == "__main__":
    atexit.register(skip_teardown)
    gc.disable()
    preload()
    gc.freeze()  # or each command's collections would copy all the shared memory
    gc.enable()
    requests = socket.socket(fileno=int(sys.argv[1]))
    requests.sendall(b".")
    become_command(*serve(requests))
