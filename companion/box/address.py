"""This computer's numeric address, and the box's name on a home network."""

import contextlib
import hashlib
import ipaddress
import re
import socket
import subprocess
from pathlib import Path

import psutil

PROBE_ADDRESS = "192.0.2.1"  # An installed box has this one too, only for Android's test of the internet.
_MACHINE_ID = Path("/etc/machine-id")
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on paper
# Interfaces as Linux, macOS and Windows name them.
_WIFI = re.compile(r"wl|wi-?fi|en0$", re.I)
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|lx[cd]|u?tun|tap|wg|zt|ppp|.*(vpn|tailscale)",
    re.I,
)


def own_addresses() -> list[str]:
    """The likeliest to reach a phone comes first: Wi-Fi, then a cable, then tunnels and virtual machines."""
    states, ranked = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        for each in addresses:
            if each.family == socket.AF_INET and (name not in states or states[name].isup):
                address = ipaddress.ip_address(each.address)
                if not address.is_loopback and each.address != PROBE_ADDRESS:
                    rank = (address.is_link_local, bool(_VIRTUAL.match(name)), not _WIFI.match(name))
                    ranked.append((rank, each.address))
    return [address for _rank, address in sorted(ranked, key=lambda pair: pair[0])]


def own_address() -> str | None:
    """It changes when the box moves to another network."""
    return next(iter(own_addresses()), None)


def local_name() -> str:
    """No other computer has it. The host name will not do, since most Pis are called raspberrypi."""
    try:
        identity = _MACHINE_ID.read_bytes().strip()
    except OSError:
        identity = socket.gethostname().encode()
    digest = hashlib.sha256(b"table-companion " + identity).digest()
    return f"table-{''.join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:5])}.local"


class LocalName:
    """Has avahi answer to `local_name`, beside the host name."""

    def __init__(self) -> None:
        self._address = ""
        self._publisher: subprocess.Popen[bytes] | None = None

    def point_at(self, address: str) -> None:
        """An empty address withdraws the name."""
        if self._publisher and (address != self._address or self._publisher.poll() is not None):
            self._publisher.kill()
            self._publisher.wait()
            self._publisher = None
        self._address = address
        if address and not self._publisher:
            with contextlib.suppress(OSError):
                self._publisher = subprocess.Popen(
                    ["avahi-publish", "--address", "--no-reverse", "--no-fail", local_name(), address],
                    stdin=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
