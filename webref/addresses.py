"""Which network addresses are not on the public internet."""

import ipaddress
import socket

_INTERNAL_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


def is_private(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        parsed = parsed.ipv4_mapped or parsed.sixtofour or parsed
    return not parsed.is_global or parsed.is_multicast


def is_internal_host(host: str) -> bool:
    """What the name alone gives away. The crawler checks where a name leads each time that it connects."""
    try:
        return is_private(host if ":" in host else socket.inet_ntoa(socket.inet_aton(host)))
    except (OSError, ValueError):
        return "." not in host or host.endswith(_INTERNAL_SUFFIXES)
