"""What a reading comes to at the table: counts, or questions with their causes and pictures."""

import io
from dataclasses import replace

import pytest
from msgspec import structs
from PIL import Image

from companion.api.pictures import PicturedSighting
from companion.api.rules import Refusal
from companion.api.watching import Cube, Reading
from companion.games.own_board.boardmap import MAX_CUBES
from companion.games.own_board.library import Library
from tests.games.own_board.photos import shelved
from vision.simulate import PAINTS


def cube(cell, colour, side=9, at=(50, 50)):
    return Cube(cell, colour, at, PAINTS[colour], side=side)


def sighting(*cubes, unsure=(), stacks=(), **faults):
    reading = Reading("own-board/Isles", cubes, (*unsure, *stacks), stacks=stacks)
    return PicturedSighting(reading, jpeg=shelved()[1], **faults)


@pytest.fixture
def table(bench):
    board, picture = shelved()
    measured = tuple(structs.replace(colour, side=9) for colour in board.colours)
    Library(bench.folder / "shelf/own-board").save(structs.replace(board, colours=measured), picture)
    return bench.start("own-board", 3, mode="board:isles")


def count_of(table, seen):
    table.camera.show(seen)
    table.ask(0, "score")
    return table.live(0).count


def test_every_doubt_is_a_question_that_names_its_cause(table):
    cubes = [cube("Orvane", "red"), cube("Orvane", "yellow"), cube("Orvane", "red")]
    cubes += [cube("Tessel", "green"), cube("Brume", "pink"), cube("Ilo", "blue", side=10.3)]
    cubes += [cube("5", "red", at=(97.5, 248))]
    doubts = {
        "unsure": ("Calmara", "1", "2", "5", "6"),
        "stacks": ("Pelagos",),
        "cropped": ("1",),
        "distant": ("2",),
    }
    count = count_of(table, sighting(*cubes, **doubts))
    assert count.cubes["Orvane"] == (2, 0, 1)
    assert {name: table.say(question.why) for name, question in count.questions.items()} == {
        "Tessel": "A piece here is in nobody's colour (green).",
        "Brume": "A piece here is in nobody's colour (pink).",
        "Calmara": "The camera is not sure: a piece that is no cube, a cube on the border, or poor light.",
        "Ilo": "A piece here is not the size of your cubes.",
        "Pelagos": "A cube seems to stand on another.",
        "1": "Part of it is outside the picture.",
        "2": "It is too far from the camera.",
        **dict.fromkeys("56", "A cube stands on the border. Decide on which side it is."),
    }
    assert count.cubes["Ilo"] == (0, 0, 0)
    assert [mark.doubted for mark in count.seen.marks] == [False] * 3 + [True] * 4
    assert "The picture is cropped: 1 region is not wholly in it." in table.page(1)
    closeup = table.client().get(count.questions["Ilo"].picture)
    width, height = Image.open(io.BytesIO(closeup.data)).size
    assert width < height == 480


def test_something_large_on_the_board_costs_only_its_regions(table):
    count = count_of(table, sighting(cube("Ilo", "blue"), unsure=("Orvane",), trouble="hand"))
    assert (count.asking, count.cubes["Ilo"]) == (("Orvane",), (0, 1, 0))


def test_a_blurred_picture_promises_nothing(table):
    count = count_of(table, sighting(cube("Ilo", "blue"), blurred=True))
    assert len(count.asking) == len(count.cubes) and "The picture is blurred" in table.page(0)


def test_too_many_cubes_are_refused(table):
    assert count_of(table, sighting(*[cube("Orvane", "red")] * (MAX_CUBES + 1))) is None
    assert "The camera counts at most 300 cubes, and sees more. Tap the counts in." in table.notices()


def test_taking_a_colour_swaps_it_and_outlasts_a_restart(table):
    table.ask(0, "colour", player=0, colour=1)
    assert table.notices() == ["Two players cannot share a colour, so Bo now has red, and Ana has blue."]
    table.ask(2, "colour", player=2, colour=3)
    with pytest.raises(Refusal, match="no such cubes"):
        table.ask(2, "colour", player=2, colour=4)
    table.restart()
    count = count_of(table, sighting(cube("Ilo", "blue"), cube("Brume", "green"), cube("Tessel", "yellow")))
    assert (count.cubes["Ilo"], count.cubes["Brume"], count.asking) == ((1, 0, 0), (0, 0, 1), ("Tessel",))


def test_a_board_with_too_few_colours_says_so_and_is_tapped_in(bench):
    Library(bench.folder / "shelf/own-board").save(*shelved())
    bench.start("own-board", 5, mode="board:isles")
    assert bench.camera.sheets == () and "knows 4 colours of cube, too few" in bench.page(0)
    assert count_of(bench, replace(sighting(), reading=None)).source == "taps"
