import pytest

from companion.box.commands import Done
from companion.box.keeper import Keeper, Move
from companion.box.wifi import HOME, HOTSPOT, Link, Network, Wifi, checked
from companion.errors import Refusal
from tests.box.system import HOTSPOT_NAME, HOTSPOT_PASSWORD, System

CHEZ_ANA = Network("Chez Ana", "correct horse")


@pytest.fixture
def system():
    system = System({CHEZ_ANA.name: CHEZ_ANA.password})
    system.uptime = 20
    return system


@pytest.fixture
def keeper(system):
    keeper = Keeper(Wifi(system), lambda: system.uptime)
    yield keeper
    keeper.close()


@pytest.mark.parametrize(
    "network",
    [
        CHEZ_ANA,
        Network("Café ouvert"),
        Network("--help", "--ask --show-secrets"),
        Network("$(reboot); `id` \"'", "a:b\\c d;e$HOME"),
        Network(" 🎲 שלום:<b> ", "f" * 64),
    ],
)
def test_a_networks_name_and_password_stay_text(system, keeper, network):
    system.air[network.name] = network.password
    keeper.move(Move(checked(network)))
    assert (keeper.failure, keeper.wifi.link()) == (None, Link("home", network.name, "192.168.1.23"))
    assert set(system.profiles) == {HOTSPOT, HOME}


@pytest.mark.parametrize(
    "network",
    [
        Network(""),
        Network("é" * 17),
        Network("a\nb"),
        Network("a\0"),
        Network("a", "short"),
        Network("a", "z" * 64),
    ],
)
def test_what_cannot_be_a_network_is_refused(network):
    with pytest.raises(Refusal):
        checked(network)


@pytest.mark.parametrize(
    ("network", "why"),
    [(Network("Chez Ana", "wrong horse"), "password was not accepted"), (Network("Bo"), "in range")],
)
@pytest.mark.parametrize("start", [HOTSPOT, HOME])
def test_a_failed_move_ends_where_it_began_and_forgets_nothing(system, keeper, network, why, start):
    keeper.move(Move(CHEZ_ANA))
    system.active = start
    keeper.move(Move(network))
    assert why in str(keeper.failure)
    assert (system.active, set(system.profiles)) == (start, {HOTSPOT, HOME})
    assert system.profiles[HOME]["wifi-sec.psk"] == CHEZ_ANA.password


@pytest.mark.parametrize(
    ("security", "password", "has_wpa3", "why"),
    [
        ("WPA3", "correct horse", True, None),
        ("WPA2 WPA3", "correct horse", False, None),
        ("WPA3", "correct horse", False, "only WPA3, which the box's Wi-Fi lacks"),
        ("WPA3", "wrong horse", True, "only WPA3. Either the password is wrong"),
        ("WPA2 802.1X", "correct horse", True, "user name"),
        ("WEP", "correct horse", True, "uses WEP"),
        ("WPA2", "", True, "needs a password"),
        ("", "correct horse", True, "open network"),
    ],
)
def test_a_network_is_joined_or_refused_for_its_true_reason(
    system, keeper, security, password, has_wpa3, why
):
    system.security["Chez Ana"], system.has_wpa3 = security, has_wpa3
    keeper.move(Move(Network("Chez Ana", password)))
    assert system.active == (HOTSPOT if why else HOME)
    assert why in str(keeper.failure) if why else keeper.failure is None


def test_a_network_that_the_first_scan_misses_still_gets_the_right_security(system):
    system.security["Chez Ana"], missed = "WPA3", [Done(0)]
    Wifi(lambda words, seconds: missed.pop() if missed and "list" in words else system(words, seconds)).join(
        CHEZ_ANA
    )
    assert system.profiles[HOME]["wifi-sec.key-mgmt"] == "sae"


def test_the_hotspot_comes_back_when_the_home_network_stays_away(system, keeper):
    keeper.move(Move(CHEZ_ANA))
    seen = []
    for active in [None, None, HOME, None, None, None, None]:
        system.active, system.radio = active, "connecting (configuring)"
        system.uptime += 10
        keeper.look()
        seen.append(system.active)
    assert seen == [None, None, HOME, None, None, None, HOTSPOT]


@pytest.mark.parametrize(
    ("air", "uptime", "ends_on"),
    [
        ({"Chez Ana": "correct horse"}, 20, HOME),
        ({"Chez Ana": "a new password"}, 20, HOTSPOT),
        ({"Chez Bo": ""}, 20, HOTSPOT),
        ({"Chez Ana": "correct horse"}, 5000, HOTSPOT),  # only the service restarted
    ],
)
def test_the_choice_at_boot(system, keeper, air, uptime, ends_on):
    keeper.move(Move(CHEZ_ANA))
    system.active, system.air, system.uptime = HOTSPOT, air, uptime
    keeper.start()
    assert system.active == ends_on


def test_a_network_set_up_by_hand_is_left_alone(system, keeper):
    system.profiles["pre:configured"], system.active = {"wifi.ssid": "Mine"}, "pre:configured"
    keeper.start()
    for system.uptime in (100, 200):
        keeper.look()
    assert keeper.wifi.link() == Link("other", "Mine", "192.168.1.23")
    system.air["Mine"] = ""
    keeper.move(Move(Network("Out of range")))
    assert system.active == "pre:configured"


def test_going_back_to_the_hotspot_forgets_the_home_network(system, keeper):
    keeper.move(Move(CHEZ_ANA))
    keeper.move(Move(keeper.wifi.hotspot(), hotspot=True))
    assert (keeper.wifi.link(), keeper.wifi.home()) == (Link("hotspot", HOTSPOT_NAME, "10.42.0.1"), None)
    assert keeper.wifi.hotspot() == Network(HOTSPOT_NAME, HOTSPOT_PASSWORD)
