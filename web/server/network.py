"""The listening socket, and the addresses at which the room can reach this machine."""

import errno
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address

from scarbook.app import Refusal

LOOPBACK = "127.0.0.1"

# Containers, virtual machines and tunnels have addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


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
    """This machine's addresses, the likeliest first. Finding them sends nothing anywhere."""
    try:
        return likeliest_first(_interfaces())
    except OSError:
        return []


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of an interface's name and its address, those that another device might use."""
    ranked = sorted(
        (name.startswith(_VIRTUAL), not ip.is_private, not address.startswith("192.168."), address)
        for name, address in interfaces
        if not ((ip := IPv4Address(address)).is_loopback or ip.is_link_local)
    )
    return list(dict.fromkeys(address for *_, address in ranked))


def _interfaces() -> list[tuple[str, str]]:
    if sys.platform == "win32":
        # Windows answers for its own name from its list of adapters.
        return [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    import fcntl

    get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # It has no IPv4 address.
                answer = fcntl.ioctl(handle, get_address, name.encode().ljust(256, b"\0"))
                found.append((name, socket.inet_ntoa(answer[20:24])))
    return found
