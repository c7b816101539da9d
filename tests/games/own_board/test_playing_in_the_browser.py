"""A pad, a logged play and a board under the simulated camera, from small phones."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from companion.api.testing import as_record
from tests.games.own_board.cases import opening
from tests.support.browser import accessibility_faults, screen_faults, set_text_size, wait_for_picture
from tests.support.simulated import Simulated, cube_in, onto_line

pytestmark = pytest.mark.browser
SMALL = (320, 640)


def check(phone, screen=None):
    """The phone with its text doubled, and the shared screen, which nobody can scroll."""
    set_text_size(phone, 200)
    assert not accessibility_faults(phone, unfold="#tools details")
    set_text_size(phone, 100)
    assert not (screen and screen_faults(screen))


def test_two_teams_keep_score_by_categories_and_log_the_next_play_in_three_taps(serve, phones):
    served = serve()
    served.begin(as_record(opening(4, {"pad": {}})))
    ana, bo = phones.open(served, "Ana", size=SMALL), phones.open(served, "Bo", size=SMALL, language="fr")
    screen = phones.screen(served)
    ana.fill("[name=name]", "Belote")
    ana.fill("[name=categories]", "Tricks, Bonus")
    ana.check("#in-teams")
    check(ana, screen)
    ana.tap("#pad-form button")
    expect(screen.locator("h1")).to_have_text("Belote")

    served.caught_up(ana).fill(".boxes input >> nth=0", "82")
    served.caught_up(bo).fill(".boxes input >> nth=1", "-10")
    bo.tap("#write")
    expect(ana.locator(".boxes input >> nth=1")).to_have_value("-10")
    ana.tap("#write")
    expect(screen.locator("tfoot td")).to_have_text(["82", "−10"])

    bo.tap("#clock-settings summary")
    bo.select_option("[name=seconds]", "30")
    served.until(lambda seen: seen.match.views[None].live.turn.seconds)
    served.box.tap("table")
    expect(screen.locator("#turn-clock")).to_contain_text("Ana’s turn")
    expect(bo.locator("#turn-clock")).to_contain_text("Au tour d’Ana")
    check(bo, screen)
    bo.click("#end summary")  # It scrolls to where the last tap fell, and two quick taps are a double tap.
    served.caught_up(bo).tap("#end-on-points")
    expect(ana.locator("#result")).to_contain_text("Ana and Cy win")

    served.table.call(served.table.lobby.put_away)
    ana.tap("#log-a-play")
    ana.tap("#games >> text=Belote")
    check(ana)
    ana.tap("#winners >> text=Di")
    expect(ana.locator("#logged")).to_contain_text("Your play of Belote is in the history.")
    logged = ana.evaluate("fetch('/history/2.json').then((reply) => reply.json())")
    assert (logged["players"], logged["result"]["winners"]) == (["Ana", "Bo", "Cy", "Di"], [3])


def test_the_demos_board_is_counted_asked_about_corrected_and_scored(serve, phones):
    sim = Simulated(serve)
    served = sim.served
    ana, screen = phones.join(served, "Ana", size=SMALL, language="fr"), phones.screen(served)
    served.start("own-board", bots=2, mode="islands")
    sim.arrange()
    colours = sim.simulation.wanted.spare_colours
    laid = Counter((cube.cell, colours.index(cube.colour)) for cube in sim.tabletop.cubes)
    expect(screen.locator("#standings")).to_contain_text("If counted now")
    check(ana, screen)

    sim.change(lambda table: onto_line(table, cube_in(table, "Calmara")))
    ana.tap("#score")
    expect(screen.locator(".question")).to_contain_text("How many cubes are in Calmara?")
    wait_for_picture(ana, ".question img")
    check(ana, screen)
    for region in served.table.snapshot.match.views[0].live.count.asking:
        for seat in range(3):
            ana.fill(f".question[data-region='{region}'] input >> nth={seat}", str(laid[region, seat]))
        ana.tap("#answer")
    expect(screen.locator(".question")).to_have_count(0)

    ana.tap("#board-picture [data-with*=Pelagos]")
    ana.tap("#editor .number button >> nth=1")
    laid["Pelagos", 0] += 1
    expect(ana.locator("#editor input >> nth=0")).to_have_value(str(laid["Pelagos", 0]))
    check(ana, screen)
    ana.tap("#edit-done")
    ana.tap("#accept")
    expect(screen.locator("#log")).to_contain_text("Scoring 1")
    (move,) = served.moves
    assert laid == Counter(
        {(name, seat): n for name, each in move["cubes"].items() for seat, n in enumerate(each)}
    )
