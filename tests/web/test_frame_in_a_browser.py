"""Messages are seen, a double tap does one thing, and the shared screen's frame fits a television."""

import time

import pytest
from playwright.sync_api import expect

from companion.base.text import Text
from companion.testing.bench import NAMES, seat_people
from tests.support.browser import note_each
from tests.support.resistance import voting

pytestmark = pytest.mark.browser


def test_messages_stay_and_double_taps_count_once(serve, phones):
    served = serve()
    ana = phones.join(served, "Ana")
    ana.evaluate("Companion.toast('Saved'); Companion.post('/evening/resume')")
    assert ana.inner_text("#toast") == "Saved"
    ana.dblclick("text=Add a bot")
    expect(ana.locator(".roster li")).to_have_count(2)
    ana.dblclick("#tile-hacker")
    ana.wait_for_selector("#next-hacker")
    assert len(served.table.evening.people) == 2
    loaded = ana.eval_on_selector_all(
        "link[data-file]", "all => all.map(each => [each.dataset.file, each.media])"
    )
    assert [file for file, media in loaded if media != "not all"] == ["/static/games/hacker/play.css"]
    note_each(ana, ".notices .note:not(.visually-hidden)")
    served.table.call(lambda: [served.table.announcer.announce(Text(words)) for words in ("One", "Two")])
    ana.wait_for_function("() => noted.flat().includes('Two')")
    assert ana.evaluate("noted") == [["One"], ["Two"]]


def flick(page, selector, by):
    """The finger's times are given, so that it is as quick on a busy machine."""
    page.locator(selector).scroll_into_view_if_needed()
    box, touch, start = page.locator(selector).bounding_box(), page.context.new_cdp_session(page), time.time()
    for n, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
        finger = {"x": box["x"] + 30 + n * by[0] / 5, "y": box["y"] + 20 + n * by[1] / 5}
        fingers = [] if kind == "touchEnd" else [finger]
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": start + n / 100}
        )


def test_the_tap_after_a_flick_counts_and_the_page_still_scrolls(serve, phones):
    served = serve()
    served.begin(voting())
    ana = phones.open(served, "Ana", size=(360, 500))
    flick(ana, "[data-hold]", (250, 0))
    ana.tap(".question .pair button >> nth=0")
    expect(ana.locator("#answered")).to_be_visible()

    ana.evaluate("scrollTo(0, 0)")
    flick(ana, "h1", (0, -60))
    ana.wait_for_function("() => scrollY > 30")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_with_reduced_motion_not_even_a_first_frame_is_animated(serve, phones, motion, moves):
    served = serve()
    ana = phones.join(served, "Ana", reduced_motion=motion)
    ana.evaluate("""() => {
        window.moved = false;
        document.addEventListener("table:update", () => (moved ||= document.getAnimations().length > 0));
    }""")
    served.begin(voting())
    served.caught_up(ana)
    assert ana.evaluate("moved") == moves


def test_the_lobby_fills_a_television_with_its_join_code_in_sight(serve, phones):
    served = serve()
    screen = phones.screen(served, language="fr")
    for count in (2, 7, 10):
        served.table.call(lambda count=count: seat_people(served.table, [name * 5 for name in NAMES[:count]]))
        expect(screen.locator(".roster li")).to_have_count(count)
        for width, height in ((1280, 720), (1920, 1080)):
            screen.set_viewport_size({"width": width, "height": height})
            expect(screen.locator(".invitation")).to_be_in_viewport(ratio=1)
            expect(screen.locator("#choosing")).to_be_in_viewport(ratio=1)
            assert screen.locator("#lobby").bounding_box()["height"] > 0.8 * height


def test_a_page_shows_no_button_before_the_script_that_hears_it_has_come(serve, phones):
    ana, held = phones.join(serve(), "Ana"), []
    ana.add_init_script(
        "requestAnimationFrame(() => (window.firstSeen = document.querySelector('#winners')?.textContent))"
    )
    ana.route("**/log_play.js", lambda route: held.append(route))
    with ana.expect_request("**/log_play.js"):
        ana.goto("/own-board/log", wait_until="commit")
    ana.wait_for_selector("#toast", state="attached")
    # These take long enough for a page that would be drawn to be drawn.
    ana.evaluate("async () => { for (let n = 0; n < 20; n++) await fetch('/static/icon.svg') }")
    held[0].continue_()
    ana.wait_for_function("() => 'firstSeen' in window")
    assert ana.evaluate("firstSeen") == "Ana"
