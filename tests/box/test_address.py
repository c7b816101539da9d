import socket
from types import SimpleNamespace

import pytest

from companion.box import address


@pytest.mark.parametrize(
    "names",
    [
        ["docker0", "wg0", "eth0", "wlp3s0"],
        ["utun3", "bridge100", "en5", "en0"],
        ["vEthernet (WSL)", "VirtualBox Host-Only Network", "Ethernet 2", "Wi-Fi"],
        ["NordVPN", "VMware Network Adapter VMnet8", "tailscale0", "Ethernet"],
    ],
)
def test_the_address_is_the_one_that_phones_can_reach(monkeypatch, names):
    given = {"lo": ["127.0.0.1"], "wlan1": ["10.9.9.9"], "Wi-Fi 2": ["169.254.3.4"]}
    given |= {name: [address.PROBE_ADDRESS, f"192.168.{n}.2"] for n, name in enumerate(names)}
    listed = {
        name: [SimpleNamespace(family=socket.AF_INET, address=a) for a in given[name]] for name in given
    }
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(address.psutil, "net_if_stats", lambda: {"wlan1": SimpleNamespace(isup=False)})
    assert address.own_address() == "192.168.3.2"


def test_two_pis_with_one_host_name_have_names_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(address, "_MACHINE_ID", tmp_path / "machine-id")
    names = []
    for identity in ("a" * 32, "b" * 32, "a" * 32):
        (tmp_path / "machine-id").write_text(identity)
        names.append(address.local_name())
    assert names[0] == names[2] != names[1]
