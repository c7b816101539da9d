"""From a photograph of an empty board to a count, through the pages, with a finger."""

import json
import math
from collections import Counter

import pytest
from playwright.sync_api import expect

from hardware.cameras import Source
from tests.games.own_board.editing import Editor
from tests.games.own_board.photos import ONE_EACH, POSITION, photograph
from tests.support.browser import assert_accessible, wait_for_picture
from tests.support.shared import shared_file
from vision.simulate import Die

pytestmark = pytest.mark.browser


def mm(x, y):
    return x / 0.264, y / 0.264


def accessible_when_enlarged(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_accessible(page)
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size({"width": 360, "height": 740})


def begin(serve, phones, players, language="en"):
    served = serve(source=Source("none"))
    page = phones.join(served, "Ana", language=language)
    for n in range(1, players):
        served.table.call(lambda n=n: served.table.seating.join(f"phone {n}", f"Guest {n}"))
    page.goto("/own-board/set-up")
    return served, Editor(page)


def counted(served, page, name, photo):
    """Starts a game on a board of the shelf's page, and gives the count of a photograph."""
    page.tap(f'[data-board="{name}"] [data-play]')
    page.wait_for_selector("body[data-live]")
    served.table.call(served.table.lobby.start)
    page.set_input_files("#photograph input", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo})
    page.wait_for_selector("#checking")
    return served.table.snapshot.match.views[0].live.count


def test_a_board_of_our_own_artwork_is_set_up_and_scored(serve, phones):
    served, editor = begin(serve, phones, 3, language="fr")
    page = editor.page
    page.goto("/own-board/boards")
    page.tap("#practise")
    page.wait_for_selector("[data-edges=found]")
    editor.upload("photo", photograph(tilt=15, distance=280))
    editor.press("#flatten")

    editor.tap(mm(49, 50))
    editor.fill_in("region", title="Orvane", points="6, 3, 1")
    editor.tool("outline")
    editor.drag([mm(112 + 38 * math.cos(n / 3), 122 + 31 * math.sin(n / 3)) for n in range(21)])
    editor.fill_in("region", title="Calmara", ties="all")
    editor.tap(mm(20, 95), mm(60, 140), mm(60, 95), mm(20, 140), mm(20, 95))
    expect(page.locator("#faults")).to_contain_text("se croise")
    editor.press("#undo")
    editor.tool("track")
    editor.tap(mm(14.3, 248), mm(181.7, 248))
    editor.press("#track-form button")
    editor.tool("grid")
    editor.drag([mm(12, 165), mm(60, 200), mm(182, 225)])
    editor.fill_in("grid", columns=2, rows=1)
    editor.press("#grid-form button")
    editor.fill_in("region", rule="each", points="−2", title="Sud")
    accessible_when_enlarged(page)

    editor.press("#delete")
    page.reload()
    editor.press("#undo")
    assert editor.regions() == ["Orvane", "Calmara", *map(str, range(1, 11)), "Sud 1", "Sud 2"]
    editor.press("[data-step=cubes]")
    editor.upload("cubes", photograph([*ONE_EACH, ((150, 60), "red")]))
    expect(page.locator("#cube-faults")).to_contain_text("les cubes 1 et 4 sont de la même couleur (rouge)")
    editor.tap(mm(150, 60))
    editor.keep("Îles")

    cubes = [*POSITION, ((50, 200), "yellow")]
    count = counted(served, page, "Îles", photograph(cubes, Die((140, 200)), roll=170, tilt=12, distance=270))
    assert count.asking == ("Sud 2",)
    found = {name: cubes for name, cubes in count.cubes.items() if any(cubes)}
    assert found == {"Orvane": (2, 1, 0), "Calmara": (0, 1, 1), "3": (1, 0, 0), "Sud 1": (0, 0, 1)}
    assert wait_for_picture(page, ".question img") == 480
    page.tap("#answer")
    page.wait_for_selector(".question", state="detached")
    page.tap("#accept")
    page.wait_for_selector("#scores")
    assert served.table.call(lambda: served.table.match.rules.outcome(served.state).scores) == (9, 9, 4)


def test_a_real_board_gives_its_true_counts_or_a_question(serve, phones):
    folder = shared_file("photos")
    truths = {
        line["photo"]: line for line in map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    }
    served, editor = begin(serve, phones, 6)
    editor.upload("photo", (folder / "empty.jpg").read_bytes())
    numbers = list(map(float, truths["empty.jpg"]["corners"].split(",")))
    for proposed, x, y in zip(editor.corners(), numbers[::2], numbers[1::2], strict=True):
        editor.drag([proposed, (proposed[0] + 90, proposed[1] + 90), (x, y)])
    editor.press("#flatten")
    editor.tool("grid")
    editor.fill_in("grid", columns=3, rows=3)
    editor.press("#grid-form button")
    editor.press("[data-step=cubes]")
    editor.upload("cubes", (folder / "columns.jpg").read_bytes())
    editor.keep("Laboratory")

    count = counted(served, editor.page, "Laboratory", (folder / "pairs.jpg").read_bytes())
    colours = [colour["name"] for colour in count.board.source["colours"]]
    assert sorted(colours) == ["blue", "green", "orange", "purple", "red", "yellow"]
    width, height = json.loads((folder / "lab.sheets.json").read_text())["sheets"][0]["size"]
    true = Counter(
        (f"{'ABC'[int(3 * cube['at'][0] / width)]}{int(3 * cube['at'][1] / height) + 1}", cube["colour"])
        for cube in truths["pairs.jpg"]["cubes"]
    )
    promised = {name: cubes for name, cubes in count.cubes.items() if name not in count.asking}
    assert promised == {name: tuple(true[name, colour] for colour in colours) for name in promised}
    assert sum(map(sum, promised.values())) >= true.total() / 2, (
        "Asking about everything would prove nothing."
    )
