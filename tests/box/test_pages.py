"""The host's pages, in Chromium."""

import pytest
from playwright.sync_api import expect

from companion.box import power
from companion.box.station import Station
from companion.box.trials import PRESS_SECONDS
from companion.box.wifi import HOME, HOTSPOT
from companion.testing.bench import seat_people
from hardware.mock import MockBox
from tests.box.rig import FAULTS, Camera, box_with_a_taken_pin, cause
from tests.box.system import HOTSPOT_PASSWORD, System
from tests.hardware.waiting import until
from tests.support.browser import assert_accessible, post_from
from tests.support.games import GAME_IDS

pytestmark = pytest.mark.browser
NETWORK, PASSWORD = '<b>Zoé</b> "$(x)" 🎲', "p'a\"ss; word"


@pytest.fixture
def install(serve, monkeypatch, tmp_path):
    """A table that takes itself for an installed box, with stand-ins for the system's programs."""
    system, camera, power_off = System({NETWORK: PASSWORD}), Camera(), power.power_off
    monkeypatch.setenv("COMPANION_BOX", "1")
    monkeypatch.setattr(power, "power_off", lambda: power_off(system))
    (data := tmp_path / "examined").mkdir()
    monkeypatch.setattr(
        "companion.cli.wiring.Station", lambda _, box, *rest: Station(data, box, camera, run=system)
    )

    def install(**options):
        served = serve(**options)
        served.system, served.camera, served.data = system, camera, data
        served.table.call(lambda: seat_people(served.table, ["Ana", "Bo"]))
        return served

    return install


def shows(page, part, state, *words):
    card = page.locator(f"#part-{part}[data-state={state}]")
    expect(card).to_be_visible()
    for each in words:
        expect(card).to_contain_text(each)


def test_the_doctor_names_each_broken_part(install, phones, monkeypatch):
    served = install(box=lambda clock: box_with_a_taken_pin())
    page = phones.open(served, "Ana", "/doctor", dark=True)
    faults = [
        "no camera",
        "full disk",
        "damaged database",
        "wifi blocked",
        "weak supply",
        "mistyped settings",
    ]
    for fault in faults:
        shows(page, FAULTS[fault].part, "good")
        cause(fault, served.data, served.camera, served.system, monkeypatch)
    page.get_by_role("link", name="Check again").click()
    for fault in faults:
        shows(page, *FAULTS[fault])
    shows(page, "led", "bad", "GPIO16 (pin 36)")
    shows(page, "bank", "absent")
    assert_accessible(page)


def test_the_doctor_tries_the_buttons_the_buzzer_and_the_led(install, phones):
    served = install(box=lambda clock: MockBox(clock=clock, held_at_boot=("undo",)))
    page = phones.open(served, "Ana", "/doctor")

    def test(part):
        page.click(f"#test-{part}")
        shows(page, part, "testing")

    shows(page, "undo", "bad", "stuck down", "GPIO22 (pin 15)")
    served.box.up("undo")
    test("undo")
    served.box.tap("undo")
    shows(page, "undo", "good")
    test("table")
    served.box.tap("bank")
    shows(page, "table", "bad", "instead: Bank button", "GPIO17 (pin 11)")
    test("bank")
    served.clock.skip(PRESS_SECONDS)
    shows(page, "bank", "bad", "No press", "GPIO27 (pin 13)")

    blinks = len(served.box.led_history)
    test("led")
    until(lambda: len(served.box.led_history) > blinks)
    assert served.box.buzzer_history == []
    page.get_by_role("button", name="No", exact=True).click()
    shows(page, "led", "bad", "long leg")
    test("buzzer")
    until(lambda: served.box.buzzer_history)
    assert_accessible(page)
    page.get_by_role("button", name="No", exact=True).click()
    shows(page, "buzzer", "bad", "no sound", "GPIO12 (pin 32)")


def tell_the_phones(page, password):
    page.fill("[name=name]", NETWORK)
    page.fill("[name=password]", password)
    page.get_by_role("button", name="Tell the phones").click()
    expect(page.locator("#plan")).to_contain_text(NETWORK)


def test_the_box_joins_a_home_network_once_every_phone_knows_where(install, phones):
    served = install()
    ana = phones.open(served, "Ana", "/box")
    expect(ana.locator("#link")).to_contain_text(HOTSPOT_PASSWORD)
    assert_accessible(ana)
    tell_the_phones(ana, "a wrong password")
    expect(ana.locator("#plan li", has_text="Bo")).to_contain_text("Phone asleep")
    assert post_from(ana, "/box/move") is None
    expect(ana.locator("#toast")).to_contain_text("not yet been shown to Bo")
    assert_accessible(ana)
    ana.get_by_role("button", name="Move without them").click()
    expect(ana.locator("#failure")).to_contain_text("password was not accepted")
    assert served.system.active == HOTSPOT

    tell_the_phones(ana, PASSWORD)
    bo = phones.open(served, "Bo", language="fr")
    notice = bo.locator(".note", has_text=".local")
    for words in (NETWORK, "Touchez ensuite votre nom"):
        expect(notice).to_contain_text(words)
    assert PASSWORD not in bo.inner_text("body")
    ana.get_by_role("button", name="Move the box now").click()
    expect(ana.locator("#link")).to_contain_text("192.168.1.23")
    assert served.system.active == HOME

    ana.get_by_role("button", name="Go back to the hotspot").click()
    expect(bo.locator(".note", has_text="10.42.0.1")).to_contain_text(HOTSPOT_PASSWORD)
    ana.get_by_role("button", name="Move the box now").click()
    expect(ana.locator("#link")).to_contain_text("its own hotspot")


def test_a_game_calls_the_move_off_and_the_host_can_still_shut_down(install, phones):
    served = install()
    ana = phones.open(served, "Ana", "/box")
    tell_the_phones(ana, PASSWORD)
    served.start(GAME_IDS[0])
    expect(ana.locator("#change")).to_contain_text("only between games")
    assert served.table.snapshot.notices == ()
    assert post_from(ana, "/box/plan", to="hotspot") is None
    assert ana.evaluate("fetch('/box/table-card.pdf').then((reply) => reply.text())").startswith("%PDF")
    ana.get_by_role("button", name="Shut down").click()
    until(lambda: ["systemctl", "--no-ask-password", "poweroff"] in served.system.calls)


def test_a_laptop_keeps_its_wifi_and_stays_on(serve, phones, monkeypatch):
    monkeypatch.delenv("COMPANION_BOX", raising=False)
    page = phones.join(serve(), "Ana")
    page.goto("/box")
    expect(page.locator("main button")).to_have_count(0)
    for path in ("/box/shut-down", "/box/forget"):
        assert post_from(page, path) is None
        expect(page.locator("#toast")).to_contain_text("Only an installed box")
    page.goto("/doctor")
    shows(page, "camera", "absent")
