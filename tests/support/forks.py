"""Starts `scrapy` as a real process, but forked from one that has already paid for the imports."""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from threading import Thread


class ForkServer:
    def __init__(self, environment):
        self._commands = []
        self._requests, theirs = socket.socketpair()
        with theirs:
            # Pipes, as the commands have: Python sets up its streams by what they are at its start.
            self._process = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("fork_server.py"), str(theirs.fileno())],
                **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
                env=environment,
                pass_fds=[theirs.fileno()],
                text=True,
            )
        assert self._requests.recv(1), self._process.communicate()[1]
        atexit.register(self._close)
        # No command would repeat what an import prints.
        for stream in select.select([self._process.stdout, self._process.stderr], [], [], 0)[0]:
            raise AssertionError(os.read(stream.fileno(), 65536).decode())

    def start(self, words, folder, environment, **streams):
        command = Forked(self._requests, [words, str(folder.resolve()), environment], **streams)
        self._commands = [other for other in self._commands if other.poll() is None] + [command]
        return command

    def _close(self):
        for command in self._commands:
            command.kill()
        self._requests.close()
        self._process.communicate()


class Forked:
    """As much of `subprocess.Popen(text=True)` as the tests use. A stream is PIPE, None or a descriptor."""

    def __init__(self, server, request, stdin=None, stdout=None, stderr=None):
        self.args, self.returncode = request[0], None
        self.stdin, self.stdout, self.stderr = None, None, None
        line, theirs = socket.socketpair()
        descriptors = [theirs.detach()]
        for number, (name, stream) in enumerate({"stdin": stdin, "stdout": stdout, "stderr": stderr}.items()):
            if stream == PIPE:
                ours, given = os.pipe() if number else reversed(os.pipe())
                setattr(self, name, os.fdopen(ours, "r" if number else "w"))
            else:
                given = os.dup(number if stream is None else stream)
            descriptors.append(given)
        socket.send_fds(server, [b"."], descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        with line:
            line.sendall(json.dumps(request).encode() + b"\n")
            replies = line.makefile()
        self.pid = int(replies.readline())
        self._status = _read_aside(replies)

    def wait(self, timeout=None):
        self.returncode = int(self._status.result(timeout))
        return self.returncode

    def poll(self):
        return self.wait() if self._status.done() else None

    def communicate(self, input=None, timeout=None):
        outputs = [stream and _read_aside(stream) for stream in (self.stdout, self.stderr)]
        if self.stdin:
            with suppress(BrokenPipeError), self.stdin:
                self.stdin.write(input or "")
        self.wait(timeout)
        return tuple(output and output.result(timeout) for output in outputs)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _read_aside(stream):
    text = Future()

    def read():
        try:
            with stream:
                text.set_result(stream.read())
        except Exception as error:
            text.set_exception(error)

    Thread(target=read, daemon=True).start()
    return text
