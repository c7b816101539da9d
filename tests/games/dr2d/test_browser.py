"""Whole journeys in Chromium."""

import json

import cv2
import pytest
from playwright.sync_api import expect

from companion.api import sounds
from companion.api.record import to_record
from companion.games.dr2d.art import centre, law_shapes
from companion.games.dr2d.library import Library
from companion.games.dr2d.rules.floor import tile_at
from companion.games.dr2d.sheets import LEFT, TOP
from companion.printing.drawing import Drawing, group
from companion.printing.pdf import page_pixels, to_pixels
from tests.games.dr2d.worked import answer, belt, laser, record_of, tile
from tests.support.browser import assert_accessible
from tests.support.command import companion
from tests.support.simulated import Simulated
from vision.simulate import PAINTS, Block, Flat, Light, Scene, SimulatedCamera, View

pytestmark = pytest.mark.browser
KEYS = {"L": "left", "R": "right", "F": "forward", "B": "back", "-": "wait"}


def tap_tile(page, board, x, y):
    page.locator(board).scroll_into_view_if_needed()
    spot = page.locator(board).evaluate(
        "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()",
        centre(tile_at((x, y))),
    )
    page.touchscreen.tap(spot["x"], spot["y"])


def program(served, page, keys):
    """Quick taps, none of which waits for the table's answer to the one before."""
    served.caught_up(page).wait_for_selector("#dr2d-ready")
    made = len(served.moves)
    keys += "-" * (5 - sum(key in "FB-" for key in keys))
    page.evaluate(
        "keys => keys.forEach(key => document.querySelector(`[data-key=${key}]`).click())",
        [KEYS[key] for key in keys],
    )
    page.click("#dr2d-ready")  # Two turns' taps could be quick enough for a double tap.
    served.until(lambda _snapshot: len(served.moves) > made)


def test_three_players_play_to_the_end_through_the_camera(serve, phones, tmp_path):
    sim = Simulated(serve)
    served = sim.served
    ana, bo, cy = pages = [phones.join(served, name, dark=name == "Bo") for name in ("Ana", "Bo", "Cy")]
    served.start("dr2d", floor="day-shift", start="table")
    sim.arrange()
    with sim.at_once():
        for cell, colour in [("4,3", "red"), ("5,3", "blue"), ("6,3", "yellow")]:
            sim.place(cell, colour)
    expect(ana.locator("#dr2d-start")).to_contain_text("Which way does your robot face on 4,3?")
    for page in pages:
        page.tap("[data-facing=E]")
    expect(bo.locator("#dr2d-start")).to_contain_text("Tap 3 more")
    for x in (5, 6, 7):
        tap_tile(served.caught_up(bo), "#dr2d-board", x, 3)
    bo.tap("#dr2d-begin")
    expect(cy.locator("#dr2d-program")).to_contain_text("The camera confirms")

    def turn(*keys):
        number = served.state.turn
        for page, each in zip(pages, keys, strict=True):
            program(served, page, each)
        served.until(
            lambda snapshot: (
                (snapshot.match.views[None].view.turn > number and snapshot.match.awaited)
                or snapshot.match.outcome
            )
        )

    # Turn 1: all wait for Cy, then step east onto a law each. Cy's cube is put on the wrong tile.
    turn("--F", "-F", "F")
    expect(cy.locator("#dr2d-check")).to_contain_text("From 6,3 to 7,3, facing east")
    with sim.at_once():
        sim.move("6,3", "7,4")
        sim.move("5,3", "6,3")
        sim.move("4,3", "5,3")
    sim.press("table")
    expect(bo.locator("#dr2d-check")).to_contain_text("The yellow cube of Cy is on 7,4, and belongs on 7,3.")
    expect(bo.locator(".wrong")).to_have_attribute("data-tile", "7,4")
    assert served.table.snapshot.cues[-1].notes == sounds.BUZZ
    assert_accessible(bo)
    sim.move("7,4", "7,3")

    # Turn 2: Ana steps onto the actuator and back, and the Night Shift comes in.
    turn("RFB", "", "")
    expect(ana.locator("#dr2d-sheet")).to_have_text("Lay down the floor “Night Shift”.")
    expect(ana.locator("#dr2d-check")).to_contain_text(
        "That sheet is not this floor, or is an old print of it."
    )
    sim.arrange()

    # Turn 3: Ana and Bo take a second law each, and Cy gives up.
    served.caught_up(cy).tap("#dr2d-retire")
    expect(cy.locator("#dr2d-program")).to_contain_text("You have chosen to retire.")
    pages.remove(cy)
    turn("-LF", "F")
    expect(ana.locator("#dr2d-check")).to_contain_text("Off the floor, from 7,3")
    sim.arrange()

    # Turn 4: Ana finishes while Bo steps out of her way; he comes back for law I in turn 5.
    turn("-F", "RF")
    sim.arrange()
    pages.remove(ana)
    turn("BRFF")
    expect(cy.locator("#result")).to_contain_text("Ana wins!")
    expect(cy.locator("#dr2d-ranking li")).to_have_text(
        ["1Anafinished in turn 4", "2Bofinished in turn 5", "3Cyretired"]
    )
    with cy.expect_download() as download:
        cy.tap("#result [download]")
    replayed = json.loads(companion("replay", download.value.path()).stdout)
    assert (replayed["winners"], replayed["scores"], replayed["state"]["board"]) == ([0], [3, 3, 1], 1)


def test_the_turn_plays_with_pause_step_and_replay_on_a_phone_and_the_shared_screen(serve, phones):
    served = serve(pace=1000)  # So slow that only the buttons move the film.
    boards = [belt(2, 1, "S"), laser(1, 2, "E"), tile("actuator", 3, 2)], [tile("press", 3, 2)]
    served.begin(to_record(record_of([(1, 1, "E")], *boards, cubes=False)))
    ana, screen = phones.open(served, "Ana", language="fr"), phones.screen(served)
    program(served, ana, "FF")
    expect(screen.locator(".film [data-film=pause]")).to_be_visible()
    ana.check(".remote")
    ana.tap("[data-film=pause]")
    for _ in range(3):
        ana.tap("[data-film=next]")
    expect(ana.locator(".caption")).to_contain_text("1 rayon laser touche")
    expect(screen.locator(".caption")).to_contain_text("6 PC left")
    expect(screen.locator(".film .pc")).to_have_text("6")
    expect(screen.locator(".film .effects line")).to_have_count(1)
    assert "translate(22.5px, 22.5px)" in screen.get_attribute(".film .robot", "style")
    assert_accessible(screen)
    ana.locator(".film [type=range]").fill("6")
    expect(screen.locator(".film [data-board='1']")).to_have_attribute("display", "inline")
    ana.tap("[data-film=close]")
    expect(screen.locator("#dr2d-dashboard .pc")).to_be_visible()
    assert_accessible(ana)
    ana.tap("[data-film=replay]")
    expect(screen.locator(".film .pc")).to_have_text("7")

    quick = serve(pace=0.05)
    quick.begin(to_record({**record_of([(1, 1, "E")], cubes=False), "moves": [{"seat": 0, **answer("F F")}]}))
    screen.goto(f"{quick.url}/screen")
    screen.click("[data-film=replay]")
    expect(screen.locator(".caption h2")).to_have_text("Turn 1 is over")
    expect(screen.locator(".film")).to_be_hidden()


def test_a_floor_drawn_in_the_editor_is_printed_and_read(serve, phones, tmp_path):
    served = serve()
    ana = phones.join(served, "Ana")
    ana.tap("#tile-dr2d")
    ana.get_by_text("See, draw and print floors").tap()
    ana.get_by_text("Draw a floor").tap()

    def draw(tool, way, *tiles):
        ana.tap(f"label:has([name=tool][value='{tool}'])")
        ana.tap(f"label:has([name=way][value='{'NESW'.index(way)}'])")
        for at in tiles:
            tap_tile(ana, "#canvas", *at)

    draw("^", "E", (2, 2), (3, 2), (4, 2), (4, 2))
    draw("laser", "S", (7, 1), (7, 1))
    draw("wall", "W", (12, 1))
    draw("wall", "S", (12, 1))
    expect(ana.locator("#findings")).to_contain_text("[12,1]")
    ana.tap("#undo")
    draw("O", "N", (6, 6))
    ana.fill("[name=title]", "My works")
    ana.reload()
    expect(ana.locator("#findings")).to_contain_text("No fault found")
    expect(ana.locator("#restored")).to_be_visible()
    assert_accessible(ana)
    ana.tap("#save")
    expect(ana.locator("#outcome")).to_have_text("“My works” is saved.")
    expect(ana.locator("#outcome")).to_be_in_viewport()
    link = ana.get_by_role("link", name="Print on A4")
    pdf = bytes(link.evaluate("async a => [...new Uint8Array(await (await fetch(a.href)).arrayBuffer())]"))
    assert Library(served.folder / "shelf" / "dr2d").find("my works").floor.features() == [
        belt(2, 2, "E"),
        belt(3, 2, "E"),
        tile("pothole", 6, 6),
        tile("wall", 11, 1, side="E"),
        *[laser(7, 1, "S")] * 2,
    ]

    def on_paper(x, y, shift=0):
        left, top = centre(tile_at((x, y)))
        return 7 + LEFT + left + shift, 16.5 + TOP + top + shift

    def law(number, x, y):
        face = to_pixels(Drawing((13, 13), (group(law_shapes(number), 6.5, 6.5),)), 8)
        return Flat(face, (13, 13), on_paper(x, y, -6.5), turn=5 * number)

    cubes = {(3, 2): "red", (6, 6): "green", (9, 9): "yellow"}
    things = [Flat(page_pixels(pdf, 1, 6), (210, 297)), law(0, 9, 9), law(1, 7, 4), law(2, 2, 10)]
    things += [Block(on_paper(*at), PAINTS[colour], 10) for at, colour in cubes.items()]
    photo = SimulatedCamera(1).shoot(Scene(tuple(things), View(aim=(105, 148)), Light()))
    cv2.imwrite(str(tmp_path / "table.jpg"), photo)
    reading = json.loads(companion("read", tmp_path / "table.jpg", "--data", served.folder).stdout)
    assert reading["sheet"].startswith("dr2d/own-")
    assert {(cube["cell"], cube["colour"]) for cube in reading["cubes"]} == {
        (f"{x},{y}", colour) for (x, y), colour in cubes.items()
    }
    assert reading["unsure"] == []


def test_the_floor_is_walked_with_its_walls_and_hazards(serve, phones):
    served = serve()
    floor = [belt(2, 1, "S"), laser(1, 2, "E"), tile("pothole", 2, 2), tile("wall", 2, 2, side="S")]
    served.begin(to_record(record_of([(1, 1, "E"), (2, 3, "N")], floor, cubes=False)))
    ana = phones.open(served, "Ana")
    ana.get_by_text("Walk the floor").click()
    said = ana.locator("#dr2d-board-walk").get_by_role("status")
    expect(said).to_have_text(
        "1,1. your robot, facing east. neutral tile and walls to the north and to the west"
    )
    ana.get_by_role("button", name="east").click()
    expect(said).to_have_text("2,1. conveyor going south and a wall to the north")
    ana.keyboard.press("ArrowUp")
    expect(said).to_contain_text("The board ends here. 2,1.")
    ana.keyboard.press("ArrowDown")
    expect(said).to_have_text("2,2. pothole, 1 laser beam going east and a wall to the south")
    ana.keyboard.press("ArrowDown")
    expect(said).to_contain_text("2,3. the robot of Bo, facing north.")
