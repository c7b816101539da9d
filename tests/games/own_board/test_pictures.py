"""The picture work behind a set-up and a count, on simulated photographs."""

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks import own_board_real
from companion.api.pictures import CUBE_SIDE, UNITS, ShownCube
from companion.api.watching import Colour
from companion.base.errors import BadInput, Refusal
from companion.base.languages import Speaker
from companion.camera import board_work
from companion.camera.board_sightings import photographed
from companion.games.own_board import shown_cubes
from companion.games.own_board.boardmap import BoardMap, MapMarker, MapRegion
from companion.games.own_board.counting import count
from companion.games.own_board.library import pictured
from companion.games.own_board.pages import markers_page, our_page
from companion.printing.drawing import Drawing
from companion.printing.kit import kit_pdf
from companion.printing.pdf import to_pixels
from companion.printing.reference import reference_of
from tests.games.own_board.photos import ONE_EACH, POSITION, jpeg, ours, photograph, shelved, squares
from tests.support.shared import shared_file
from vision.photograph import decode_photograph
from vision.simulate import Flat


def flattened(data):
    photo = board_work.open_photo(data)
    return board_work.flatten(photo.jpeg, photo.corners)


@pytest.fixture(scope="module")
def board():
    return flattened(photograph(tilt=28, distance=300))


@pytest.fixture(scope="module")
def reference():
    return reference_of(pictured(*shelved()))


def test_a_slanted_photograph_and_a_pdf_give_the_boards_true_shape(board):
    for flat in (board, flattened(kit_pdf([our_page()]))):
        assert flat.found_by == "artwork" and flat.shape == pytest.approx((742, 1000), abs=12)


@pytest.mark.parametrize("side", [6, 14])
def test_cubes_of_any_size_give_the_scale(board, side):
    found = board_work.find_cubes(board, photograph(ONE_EACH, side=side, roll=185)).cubes
    assert [cube.colour.name for cube in found] == ["red", "blue", "yellow"]
    assert [cube.side for cube in found] == pytest.approx([side * UNITS / 264] * 3, rel=0.15)
    assert shown_cubes.with_cubes(shelved()[0], found).length == pytest.approx(
        264 * CUBE_SIDE / side, rel=0.15
    )


def test_filling_takes_one_island_and_never_the_whole_sea(board):
    island = np.float32(board_work.fill(board, (185, 190), []))
    true = np.float32(shelved()[0].regions[0].outline)
    assert cv2.contourArea(island) == pytest.approx(cv2.contourArea(true), rel=0.08)
    with pytest.raises(Refusal, match="no clear border"):
        board_work.fill(type(board)(jpeg(np.full((800, 600, 3), 200, np.uint8)), (750, 1000)), (300, 300), [])


def test_a_symmetric_board_is_said_to_be_so_and_is_counted_once_it_has_our_markers():
    assert flattened(photograph(board=squares())).found_by == "symmetric"
    page = to_pixels(Drawing((196, 264), markers_page(Speaker()).shapes), 6)
    cuts = [page[57 * 6 : 81 * 6, int((6.5 + 49 * n) * 6) :][:, : 24 * 6] for n in range(4)]
    corners = zip(cuts, [(2, 6), (170, 6), (170, 234), (2, 234)], (3, 88, 184, -5), strict=True)
    markers = [Flat(cut, (24, 24), at, turn) for cut, at, turn in corners]
    flat = flattened(photograph((), *markers, board=squares(), distance=270))
    assert (flat.found_by, len(flat.markers)) == ("markers", 4)

    cubes = [((48, 72), "red"), ((128, 192), "blue")]
    upside_down = photograph(cubes, *markers, board=squares(), roll=181, distance=270)
    top = MapRegion("top", "each", (1,), outline=((100, 150), (600, 150), (600, 450), (100, 450)))
    kept = BoardMap(
        "Grid", flat.shape, "", (top,), markers=tuple(MapMarker(m.id, m.corners) for m in flat.markers)
    )
    kept = shown_cubes.with_cubes(kept, board_work.find_cubes(flat, upside_down).cubes)
    reference = reference_of(pictured(kept, flat.jpeg))
    sighting, _pose = photographed(decode_photograph(upside_down), reference)
    seen = count(kept, sighting, sighting.reading, (0, 1))
    assert (seen.cubes, seen.questions) == ({"top": (1, 0)}, {})

    moved = [Flat(cuts[0], (24, 24), (2, 46), 40), Flat(cuts[1], (24, 24), (135, 6), 40), *markers[2:]]
    with pytest.raises(BadInput, match="markers are out of place"):
        photographed(decode_photograph(photograph((), *moved, board=squares(), distance=270)), reference)


def test_a_faulty_picture_of_the_empty_board_is_refused_with_the_cause():
    assert board_work.open_photo(photograph(roll=24, distance=200)).edges == "cropped"
    with pytest.raises(BadInput, match="blurred"):
        flattened(photograph(blur=4))
    with pytest.raises(BadInput, match="PDF is damaged"):
        board_work.open_photo(b"%PDF-1.4 and no more")
    with pytest.raises(BadInput, match="The sides cross"):
        board_work.flatten(photograph(), [(0, 0), (900, 900), (900, 0), (0, 900)])


@pytest.mark.parametrize(
    ("view", "cause"),
    [({"blur": 4}, "blurred"), ({"board": "another"}, "another board, or too little of this one")],
)
def test_a_faulty_photograph_of_a_game_is_refused_with_the_cause(reference, view, cause):
    photo = photograph(POSITION, **{**view, "board": squares() if "board" in view else ours()})
    with pytest.raises(BadInput, match=cause):
        photographed(decode_photograph(photo), reference)


def test_a_soft_photograph_that_the_reader_bears_is_counted(reference):
    sighting, _pose = photographed(decode_photograph(photograph(POSITION, blur=2.2)), reference)
    assert len(sighting.reading.cubes) == len(POSITION)


def test_a_board_too_large_for_the_boxs_memory_is_refused_with_the_limit():
    square = replace(shelved()[0], shape=(1000, 1000))
    cubes = [ShownCube((0, 0), UNITS / along, Colour("red")) for along in (68.9, 69.1)]
    assert not shown_cubes.faults(square, cubes, [0])
    assert shown_cubes.with_cubes(square, cubes[:1]).length == 489
    assert "7 to 69 cubes long" in Speaker()(*shown_cubes.faults(square, cubes, [1]))


def test_a_cropped_photograph_names_the_regions_that_it_misses(reference):
    sighting, _pose = photographed(decode_photograph(photograph(POSITION))[:1130], reference)
    assert sighting.cropped == tuple(map(str, range(1, 11))) == sighting.reading.unclear


def test_a_real_board_with_houses_of_the_cubes_paint_and_width_gives_no_wrong_count():
    verdicts = set(own_board_real.verdicts(shared_file("photos/sets/tiny-towns")))
    assert "wrong" not in verdicts
    assert {"right", "asked, with a stranger in it"} <= verdicts
