"""Runs in the emulated Debian: phones and a router, each with a simulated radio in a namespace of its own."""

import ctypes
import html
import json
import re
import socket
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from pi import sh, until, write

BOX = "10.42.0.1"
_DHCP = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address replace "$ip/$mask" dev "$interface"
ip route replace default via "$router"
echo "leased $ip"
"""
_ROUTER = """interface={device}
ssid={name}
hw_mode=g
channel=1
wpa=2
wpa_key_mgmt=SAE
rsn_pairwise=CCMP
ieee80211w=2
sae_password={password}
"""


class Radio:
    """Takes one of the three radios that NetworkManager leaves alone."""

    def __init__(self, name: str) -> None:
        self.name, self.address = name, ""
        self.device = until(lambda: re.findall(r"Interface (wlan[1-9])", sh("iw dev")))[0]
        phy = Path(f"/sys/class/net/{self.device}/phy80211/name").read_text().strip()
        sh(f"ip netns add {name}; iw phy {phy} set netns name {name}")

    def run(self, command: str, check: bool = True) -> str:
        return sh(f"ip netns exec {self.name} {command}", check)

    def join(self, name: str, password: str) -> None:
        write(f"/tmp/{self.name}.conf", f'network={{\nssid="{name}"\npsk="{password}"\n}}\n')
        write("/tmp/dhcp", _DHCP)
        self.run(f"wpa_supplicant -B -i {self.device} -c /tmp/{self.name}.conf >/dev/null 2>&1")
        lease = f"busybox udhcpc -f -q -n -t 10 -i {self.device} -s /tmp/dhcp"
        self.address = until(lambda: re.search(r"leased (\S+)", self.run(lease, check=False)))[1]

    def become_a_wpa3_router(self, name: str, password: str) -> None:
        self.address = "192.168.7.1"
        write("/tmp/router.conf", _ROUTER.format(device=self.device, name=name, password=password))
        self.run("hostapd -B /tmp/router.conf >/dev/null 2>&1")
        self.run(f"ip address add {self.address}/24 dev {self.device}")
        self.run(f"ip route add default dev {self.device}")
        self.run("dnsmasq --port=0 --dhcp-range=192.168.7.10,192.168.7.20 --leasefile-ro --pid-file")

    def reaches(self, address: str) -> bool:
        return "bytes from" in self.run(f"busybox ping -c 3 -W 5 {address}", check=False)

    def look_up(self, name: str) -> str:
        """A name's address, or nothing: from the box's name server, or by multicast for a .local name."""
        labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
        question = struct.pack(">6H", 1, 0x100, 1, 0, 0, 0) + labels + struct.pack(">B2H", 0, 1, 1)
        with self.inside(), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
            line.settimeout(10)
            line.sendto(question, ("224.0.0.251", 5353) if name.endswith(".local") else (BOX, 53))
            try:
                answer = line.recv(512)
            except TimeoutError:
                return ""
        return socket.inet_ntoa(answer[-4:]) if answer[7] else ""

    @contextmanager
    def inside(self) -> Iterator[None]:
        setns = ctypes.CDLL(None).setns
        with Path("/proc/self/ns/net").open() as own, Path("/run/netns", self.name).open() as other:
            assert setns(other.fileno(), 0) == 0
            try:
                yield
            finally:
                setns(own.fileno(), 0)


class Browser:
    """A player's. The same name always has the same cookie."""

    def __init__(self, radio: Radio, name: str, address: str = BOX, host: str = "") -> None:
        self._radio, self._address = radio, address
        self._headers = {"Cookie": f"phone={name:_<43}", "Host": host or address}

    def send(self, path: str, body: dict[str, Any] | None = None) -> tuple[int, str]:
        with self._radio.inside(), closing(HTTPConnection(self._address, timeout=300)) as line:
            try:
                data = None if body is None else json.dumps(body)
                line.request("GET" if body is None else "POST", path, data, self._headers)
                response = line.getresponse()
                return response.status, response.read().decode(errors="replace")
            except OSError as error:
                return 0, str(error)

    def page(self, path: str = "/") -> str:
        return html.unescape(self.send(path)[1])

    def post(self, path: str, /, **body: Any) -> None:
        answer = self.send(path, body)
        assert answer[0] == 200, (path, answer)

    def move(self, **move: Any) -> bool:
        [(seat, prompt)] = re.findall(r'data-seat="(\w+)" data-prompt="([^"]*)"', self.page())
        return self.send("/move", {"seat": int(seat), "prompt": prompt, "move": move})[0] == 200
