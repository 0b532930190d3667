"""Which address goes into the QR code. The adapters and the routing tables are made up."""

import subprocess

import ifaddr
import pytest

from scarbook.web.server.network import room_addresses

LINUX = """\
0.0.0.0/1 via 192.168.99.1 dev corp0
default via 10.0.0.1 dev wlan0 proto dhcp src 10.0.0.4 metric 600
192.168.56.0/24 dev enp0s8 proto kernel scope link src 192.168.56.1
"""
MACOS = """\
Destination        Gateway            Flags               Netif Expire
0/1                192.168.99.1       UGScg               utun4
default            link#22            UCSg                utun3
default            10.0.0.1           UGScg                 en0
default                                 fe80::%utun0        UGcIg       utun0
"""
WINDOWS = """\
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.4     35\r
          0.0.0.0        128.0.0.0     192.168.99.1     192.168.99.7      1\r
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281\r
"""


@pytest.fixture
def machine(monkeypatch):
    def having(table, adapters):
        def run(command, **_):
            if table is None:
                raise FileNotFoundError
            return subprocess.CompletedProcess(command, 0, table.encode())

        found = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, ""), ifaddr.IP(ip, 24, "")]
            )
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr(subprocess, "run", run)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return having


@pytest.mark.parametrize("table", [LINUX, MACOS, WINDOWS])
def test_the_default_routes_address_comes_first_and_the_others_follow(machine, table):
    machine(table, {"a": "192.168.56.1", "b": "192.168.99.7", "c": "10.0.0.4", "d": "127.0.0.1"})
    assert room_addresses() == ["10.0.0.4", "192.168.56.1", "192.168.99.7"]


def test_of_two_default_routes_a_vpns_comes_second(machine):
    table = f"  0.0.0.0  0.0.0.0  192.168.99.1  192.168.99.7  2\r\n{WINDOWS}"
    machine(table, {"Acme VPN Adapter": "192.168.99.7", "Wireless-AC 9560": "10.0.0.4"})
    assert room_addresses() == ["10.0.0.4", "192.168.99.7"]


@pytest.mark.parametrize("table", ["", None])
def test_with_no_route_the_rooms_network_comes_before_containers_and_tunnels(machine, table):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.4",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    machine(table, adapters)
    assert room_addresses() == ["192.168.1.20", "10.0.0.4", "172.17.0.1"]
