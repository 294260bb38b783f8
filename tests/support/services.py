"""PostgreSQL and Redis on loopback, started for the tests from the machine's own programs."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    """The condition's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
        self.pg_ctl = found or pytest.skip("PostgreSQL is not installed (apt install postgresql)")
        self.port = free_port()
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root, and no other user may enter pytest's folders.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = tempfile.mkdtemp(prefix="webref-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._control(
            "initdb", "-o", "--username webref --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync"
        )
        self.start()

    def _control(self, *words, check=True):
        command = [self.pg_ctl, "-D", f"{self._folder}/data", "--silent", *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=check)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off"
        self._control("start", "--log", f"{self._folder}/log", "-o", options)

    def crash(self, check=True):
        self._control("stop", "--mode", "immediate", check=check)

    def new_database(self, template="template1"):
        name, server = f"test_{next(self._numbers)}", f"postgresql://webref@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash(check=False)
        shutil.rmtree(self._folder)


class Redis:
    def __init__(self):
        program = shutil.which("redis-server") or pytest.skip(
            "Redis is not installed (apt install redis-server)"
        )
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(port))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
