"""This machine's addresses on the local network, for sharing a laptop with a room."""

import socket
from ipaddress import ip_address

import psutil

# Containers, virtual machines and VPNs have addresses too, but the room is seldom behind them.
VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "tail",
)


def network_addresses() -> list[str]:
    """The likeliest first."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    return [
        address
        for _, address in sorted(found, key=lambda pair: pair[0])
        if not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]
