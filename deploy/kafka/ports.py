"""Loopback ports to listen on."""

import secrets
import socket

# Below the range that the system lends to outgoing connections, so that none takes a port while its server restarts.
_CANDIDATES = range(20_000, 32_000)
_handed_out: set[int] = set()


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def free_port() -> int:
    while True:
        port = secrets.choice(_CANDIDATES)
        if port not in _handed_out and is_free(port):
            _handed_out.add(port)
            return port
