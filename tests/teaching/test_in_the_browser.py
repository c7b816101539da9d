"""A lesson taken alone on a small phone, with every kind of help."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible

pytestmark = pytest.mark.browser


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_guest_learns_alone_and_asks_for_help_without_making_a_move(serve, phones):
    served = serve()
    host, guest = phones.join(served, "Ana"), phones.join(served, "Bo", size=(320, 640))
    sheet = guest.locator("#help-sheet")
    guest.click("#learn-now")
    expect(guest.locator("#lesson-rule")).to_contain_text("hold the stars")
    guest.click("#help")
    expect(sheet).to_contain_text("Put your second Troop")
    assert_accessible(guest)

    guest.click("#help-point")
    lit = guest.locator('[data-cell="a3"]')
    guest.mouse.click(*middle_of(lit))
    expect(sheet).to_contain_text("Cell a3")
    guest.click("#help-close")
    expect(guest.locator("#sit-confirm")).to_have_count(0)

    (x, y), width = middle_of(lit), lit.bounding_box()["width"]
    guest.mouse.click(x + 4 * width, y)
    expect(sheet).to_contain_text("Cell e3")
    guest.keyboard.press("Escape")

    guest.evaluate("Companion.move({do: 'deploy', cell: 'b2'})")
    guest.click("#toast a")
    expect(sheet).to_contain_text("The second Troop")

    guest.click("#help")
    guest.click("#help-hint")
    guest.click("#help-play")
    expect(guest.locator("#lesson-rule")).to_contain_text("Play half an action")
    expect(sheet).to_have_count(0)

    host.click("#start")
    expect(guest.locator("#lesson-rule")).to_have_count(0)
    expect(guest.locator("#sit-score")).to_contain_text("Ana")
