import re
import shutil
import subprocess
import sys

import pytest

from tests.systemd.pi import SYSTEMD

UNIT = (SYSTEMD / "table-companion.service").read_text()


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@needs("systemd-analyze")
def test_systemd_finds_nothing_to_say_about_the_unit(tmp_path):
    (tmp_path / "etc/systemd/system").mkdir(parents=True)
    (tmp_path / "etc/systemd/system/table-companion.service").write_text(UNIT)
    program = tmp_path / re.search(r"ExecStart=/(\S+)", UNIT)[1]
    program.parent.mkdir(parents=True)
    shutil.copy(sys.executable, program)
    command = [
        "systemd-analyze",
        "verify",
        f"--root={tmp_path}",
        "--recursive-errors=no",
        "table-companion.service",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_hardening_leaves_the_camera_the_pins_and_port_80():
    settings = dict(re.findall(r"^(\w+)=(.*)$", UNIT, re.M))
    assert not {"PrivateDevices", "DevicePolicy", "PrivateUsers", "ProtectClock", "ProcSubset"} & set(
        settings
    )
    assert "AF_NETLINK" in settings["RestrictAddressFamilies"]
    assert settings["WorkingDirectory"] == f"/var/lib/{settings['StateDirectory']}"
    assert settings["AmbientCapabilities"] == settings["CapabilityBoundingSet"] == "CAP_NET_BIND_SERVICE"


@needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    scripts = [SYSTEMD / "install.sh", SYSTEMD / "companion", SYSTEMD.parent / "scripts/check-platforms"]
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@needs("node")
@pytest.mark.parametrize(
    ("user", "action", "verdict"),
    [
        ("table-companion", "login1.power-off", "yes"),
        ("table-companion", "NetworkManager.wifi.share.protected", "yes"),
        ("table-companion", "login1.reboot", "undefined"),
        ("table-companion", "systemd1.manage-units", "undefined"),
        ("table-companion", "NetworkManager.settings.modify.hostname", "undefined"),
        ("guest", "login1.power-off", "undefined"),
    ],
)
def test_polkit_grants_the_network_and_powering_off_and_nothing_more(user, action, verdict):
    ask = f"console.log(rule({{id: 'org.freedesktop.{action}'}}, {{user: '{user}'}}))"
    script = f"polkit = {{Result: {{YES: 'yes'}}, addRule: (rule) => {ask}}};\n"
    script += (SYSTEMD / "table-companion.rules").read_text()
    assert subprocess.run(["node", "-e", script], capture_output=True, text=True).stdout.strip() == verdict
