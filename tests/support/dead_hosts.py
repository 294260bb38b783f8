"""Hosts on loopback that never answer."""

import socket


class DeadHost:
    """One that `connects` takes connections and stays silent. With the other, none is ever made."""

    def __init__(self, host="127.0.0.1", *, connects=True):
        self._sockets = [socket.create_server((host, 0), backlog=128 if connects else 0)]
        address = self._sockets[0].getsockname()
        if not connects:  # Linux drops what comes while the queue of connections is full
            self._sockets.append(socket.create_connection(address))
        self.origin = "http://{}:{}".format(*address)

    def url(self, path="/"):
        return self.origin + path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for one in self._sockets:
            one.close()
