"""The listening socket, and the addresses at which the room can reach this machine."""

import errno
import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from scarbook.app import Refusal

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and tunnels have addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg)|virtual|tunnel|vpn", re.IGNORECASE
)
# The gateway, as Linux, macOS and Windows each print a default route.
_DEFAULT_ROUTE = re.compile(
    r"^ *(?:default via|default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+\.\d+\.\d+\.\d+)", re.MULTILINE
)


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "is in use, perhaps by another `scarbook serve`",
            errno.EACCES: "is not open to this user",
        }.get(error.errno or 0, f"can't be opened ({error.strerror})")
        raise Refusal(
            f"Port {port} {cause}. Choose another with `--port N`, or any free one with `--port 0`."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def room_addresses() -> list[str]:
    """This machine's addresses, the default route's first. Finding them sends nothing anywhere."""
    gateways = [IPv4Address(each) for each in _DEFAULT_ROUTE.findall(_routing_table())]

    def unlikeliness(name: str, own: IPv4Interface) -> tuple[int, ...]:
        routes = [place for place, gateway in enumerate(gateways) if gateway in own.network]
        return (
            not routes,
            bool(_VIRTUAL.search(name)),
            min(routes, default=0),
            not own.is_private,
            not str(own).startswith("192.168."),
        )

    ranked = sorted(_interfaces(), key=lambda each: unlikeliness(*each))
    usable = (own.ip for _, own in ranked if not (own.is_loopback or own.is_link_local))
    return list(dict.fromkeys(map(str, usable)))


def _interfaces() -> list[tuple[str, IPv4Interface]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        (adapter.nice_name, IPv4Interface(f"{each.ip}/{each.network_prefix}"))
        for adapter in adapters
        for each in adapter.ips
        if each.is_IPv4
    ]


def _routing_table() -> str:
    """A VPN usually lays routes of its own over the default one, which stays the room's."""
    command = ["ip", "-4", "route"] if sys.platform == "linux" else ["netstat", "-rn"]
    try:
        table = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return table.stdout.decode("ascii", "replace")
