"""Choosing the device that speaks, and what each page then says and feeds to screen readers."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.testing.bench import NAMES, phone_of, play_at
from tests.support.browser import assert_accessible
from tests.support.resistance import PROPOSE, YES, five_players
from web.hearing import heard_on

# A browser's speech. As on iOS it must first speak during a tap, and as on Linux an empty sentence breaks it.
SYNTHESIS = """
window.spoken = []; window.endless = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = Object.entries({ Cloud: "en-US", Albert: "en-US", Daniel: "en_GB", Thomas: "fr-FR" });
let unlocked = false, broken = false;
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices.map(([name, lang], n) => ({ name, lang, localService: n > 0, default: n === 0 })),
  cancel: () => spoken.push("cancel"),
  speak(utterance) {
    if (!(unlocked ||= window.event?.type === "click") || (broken ||= !utterance.text)) return;
    spoken.push(`${utterance.voice.name}: ${utterance.text}`);
    if (!endless) setTimeout(() => utterance.onend?.({}));
  },
}});
"""


def choose(bench, device, language="en", name="Ana"):
    return bench.client(name).post("/speech", json={"device": device, "language": language})


def speaking(bench):
    phones = {**{name: phone_of(name) for name in NAMES[:5]}, "screen": None}
    return [name for name, phone in phones.items() if heard_on(phone, "en", bench.table.snapshot).aloud]


def test_one_device_speaks_and_none_until_the_host_chooses(bench):
    bench.begin(five_players())
    assert speaking(bench) == []
    assert choose(bench, 2, name="Bo").status_code == 403
    for device, expected in [("screen", ["screen"]), ("off", []), (2, ["Bo"])]:
        assert (choose(bench, device).status_code, speaking(bench)) == (200, expected)
    bench.restart()
    assert speaking(bench) == ["Bo"]
    bench.client("Ana").post("/evening/settings", json={"sound": False})
    assert speaking(bench) == [] and "silent while Sound is off" in bench.page(0)


@pytest.mark.parametrize(("device", "language"), [("radio", "en"), (99, "en"), (3, "en"), ("screen", "de")])
def test_a_choice_that_makes_no_sense_changes_nothing(bench, device, language):
    bench.start("turing", 2, bots=1)
    assert choose(bench, device, language).json["error"]
    assert bench.client().post("/speech/screen", json={"screen": "abc"}).status_code == 409
    assert (bench.table.evening.speaks, bench.table.snapshot.speech.screen) == ("off", "")


def test_a_phone_that_has_not_joined_is_sent_no_line(bench):
    seen = bench.begin(five_players()).table.snapshot
    assert heard_on(phone_of("Bo"), "en", seen).lines and not heard_on(phone_of("Zoe"), "en", seen).lines


def with_voices(page):
    page.add_init_script(SYNTHESIS)
    page.reload()
    page.wait_for_selector("body[data-live]")
    return page


def last_said(page, words):
    page.wait_for_function("words => spoken.at(-1) === words", arg=words)


@pytest.mark.browser
def test_the_chosen_phone_speaks_after_a_tap_and_every_page_feeds_its_live_region(serve, phones, monkeypatch):
    monkeypatch.setattr("companion.table.commentary._NEWS_KEEPS", 3600)  # A busy machine drops no line.
    served, name = serve(), "<b>[[Bo]]"
    served.begin(five_players(names=["Ana", name, "Cy", "Di", "Ed"]))
    ana, bo = with_voices(phones.open(served, "Ana")), with_voices(phones.open(served, name, language="fr"))
    expect(bo.locator("#announcements")).to_have_text("Ana forme un Escadron.")
    ana.click("#menu summary")
    ana.select_option("#speech-choice [name=device]", label=f"From {name}’s phone")
    expect(ana.locator("#speech-choice [name=language]")).to_have_value("en")
    assert_accessible(ana)
    bo.click("#speak-here")
    bo.wait_for_function("() => spoken.includes('Daniel: Ana chooses a squad.')")

    bo.wait_for_function("() => spoken.length === 3 && (endless = true)")
    play_at(served.table, {"seat": 0, **PROPOSE})
    last_said(bo, "Daniel: Ana proposes Ana and  b   Bo   for mission 1.")
    expect(ana.locator("#announcements")).to_contain_text(f"Ana proposes Ana and {name} for mission 1.")
    for seat in range(5):
        play_at(served.table, {"seat": seat, **YES})
    bo.evaluate("endless = false")
    for seat in (0, 1):
        play_at(served.table, {"seat": seat, "do": "mission", "success": True})
    last_said(bo, "Daniel:  b   Bo   chooses a squad.")
    said = bo.evaluate("spoken")
    assert "cancel" in said and "Daniel: Mission 1 succeeds." in said
    assert "Daniel: Everybody votes." not in said and ana.evaluate("spoken") == []
    expect(ana.locator("#urgent-announcements")).to_contain_text("Mission 1 succeeds.")


@pytest.mark.browser
def test_of_two_shared_screens_only_the_last_one_tapped_speaks(serve, phones):
    served = serve()
    served.begin(five_players())
    one, other = (with_voices(phones.screen(served)) for _each in range(2))
    served.table.call(
        lambda: served.table.tonight.save(replace(served.table.evening, speaks="screen", speaks_in="fr"))
    )
    for screen in (one, other):
        screen.click("#speak-here")
        last_said(screen, "Thomas: L’arbitre parle depuis cet appareil.")
    expect(one.locator("#speak-here")).to_be_visible()
    one.evaluate("spoken = []")
    play_at(served.table, {"seat": 0, **PROPOSE})
    last_said(other, "Thomas: Tout le monde vote.")
    expect(one.locator("#announcements")).to_contain_text("Everybody votes.")
    assert one.evaluate("spoken") == []

    other.evaluate(
        "speechSynthesis.getVoices = () => [{ name: 'Cloud', lang: 'fr-FR', localService: false }]"
    )
    served.table.call(lambda: served.table.commentary.say(served.table.snapshot.match.log[0]))
    expect(other.locator("#no-voice")).to_be_visible()
