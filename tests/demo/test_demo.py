import json
import os
import re
import signal
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from companion.games.protocol_sit.rules.board import HUMANS
from companion.testing import bench
from hardware.mock import MockBox
from hardware.pins import Pins
from tests.hardware.waiting import until
from tests.support.browser import assert_accessible, note_each, wait_for_picture
from tests.support.games import GAME_IDS
from tests.support.simulated import Simulated


def test_the_command_plays_a_game_and_leaves_the_real_table_alone(tmp_path):
    places = {"COMPANION_DATA": tmp_path / "real", "XDG_DATA_HOME": tmp_path / "home", "TMPDIR": tmp_path}
    command = [sys.executable, "-m", "companion", "demo", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, env={**os.environ, **places}, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http\S+/demo", line)))
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            browser.open(Request(f"{url}/start", b'{"game": "protocol-sit", "watch": true}')).close()
            state = {"stamp": "", "reading": ""}
            while state["reading"] != "It reads 6 cubes.":  # The bot's second Troop has been laid.
                with browser.open(f"{url}/state?seen={state['stamp']}") as answer:
                    state = json.load(answer)
        finally:
            demo.send_signal(signal.SIGINT)
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])


def test_a_real_table_has_no_demo(bench):
    assert bench.client().get("/demo").status_code == 404
    assert bench.client().post("/demo/press", json={"button": "table"}).status_code == 404


def test_every_start_on_the_page_begins_its_game_and_bad_input_changes_nothing(serve):
    sim = Simulated(serve, pixels=(320, 240), pace=1000)
    visitor, table = sim.served.rig.app.test_client(), sim.served.table
    starts = [json.loads(start) for start in re.findall("data-start='(.*?)'", visitor.get("/demo").text)]
    assert {start["game"] for start in starts} == set(GAME_IDS)
    for start in starts:
        assert visitor.post("/demo/start", json=start).status_code == 200, start
        people = [seat.name for seat in table.snapshot.match.seats if not seat.bot]
        assert (table.snapshot.match.game.id, people) == (
            start["game"],
            [] if "watch" in start else ["Guest"],
        )

    stranger = sim.served.rig.app.test_client()
    stranger.set_cookie("phone", bench.cookie_of("Stranger"))
    assert "host" in stranger.post("/demo/start", json=starts[0]).json["error"]
    before = sim.tabletop
    for path, wish in [
        ("start", {"game": "chess"}),
        ("start", {"game": "hacker", "chosen": {"mode": "dice"}}),
        ("cube", {"colour": "tartan", "to": [5, 5]}),
        ("cube", {"colour": "red", "to": "z9"}),
        ("cube", {"id": 77}),
        ("cube", {"colour": "red", "to": [1]}),
        ("mishap", {"mishap": "flood", "on": True}),
        ("press", {"button": "eject"}),
    ]:
        assert visitor.post(f"/demo/{path}", json=wish).status_code in (400, 409), wish
    assert sim.tabletop is before


def test_in_the_race_the_bots_cubes_move_by_themselves_and_the_visitors_does_not(serve):
    sim = Simulated(serve, helpful=True)
    served, visitor = sim.served, sim.served.rig.app.test_client()
    visitor.post("/demo/start", json={"game": "dr2d"})

    def check(seen):
        return seen.match.views[None].live.check

    served.until(lambda seen: seen.match and check(seen).confirmed and seen.match.awaited == (0,))
    before = sim.cubes
    bench.play_at(served.table, {"seat": 0, "do": "retire"})
    seen = served.until(lambda seen: check(seen).pending and check(seen).verdict.right == (1, 2))
    own = next(cube for cube in before if cube[1] == "red")
    assert sim.cubes == sorted([own, *seen.match.arrangement.cubes]) != before
    sim.remove(own[0], "red")
    served.until(lambda later: later.match.views[None].view.turn > 2 or not check(later).pending)


@pytest.mark.browser
def test_a_visitor_plays_the_bot_by_dragging_cubes_and_pressing_the_button(serve, phones):
    sim = Simulated(serve, helpful=True, box=lambda clock: MockBox(Pins(passive=True), clock=clock))
    served = sim.served
    page = phones.open(served, path="/demo", size=(1366, 768), has_touch=False)
    page.click("text=Play against the bot")
    served.until(lambda seen: seen.match and seen.match.awaited == (0,))  # The bot has deployed.
    page.wait_for_selector("#reading:has-text('6 cubes')")
    state = served.state

    def cell(name):
        return page.locator(f"[data-cell='{name}']")

    drone = next(cube for cube in sim.tabletop.cubes if cube.colour == "red" and cube.cell[0] != "m")
    page.locator("#spare .paint-red").drag_to(cell("ia:0:points"))
    page.locator(f"#cube-{drone.id}").drag_to(cell("a4"))
    note_each(page, "#buzzer.on")
    page.click("[data-press=table]")
    until(lambda: 330 in [change.hertz for change in served.box.buzzer_history])
    page.wait_for_function("() => noted.length")
    assert served.state == state
    assert_accessible(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.click(f"#cube-{drone.id}")
    cell("b1" if drone.cell != "b1" else "b2").click()
    page.click("[data-press=table]")
    served.until(lambda seen: len(served.moves) >= 3)
    assert [move["seat"] for move in served.moves[:3]] == [HUMANS, 0, HUMANS]
    assert wait_for_picture(page, "#camera") == 820
    assert_accessible(page)
