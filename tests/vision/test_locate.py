from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.printing.sheet import Sheet
from tests.vision.tables import (
    GAMES,
    assert_exact,
    assert_promises_kept,
    paper,
    reading_of,
    references,
    scatter,
    sheet,
    sheets,
    shoot,
)
from vision.locate import NotLocated, locate
from vision.simulate import Flat, Hand, Light


def scraps(markers):
    return [Flat(np.full((96, 96, 3), 200, np.uint8), (12, 12), marker.corners[0]) for marker in markers]


def failure(image, known=None):
    with pytest.raises(NotLocated) as caught:
        locate(image, references() if known is None else known)
    return caught.value


def test_each_floor_is_known_by_its_markers():
    assert [reading_of(shoot(paper(floor))).sheet for floor in sheets("dr2d")] == [
        f.name for f in sheets("dr2d")
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("covered", [slice(0, 4), slice(8, 12), slice(0, 12, 3)])
def test_a_third_of_the_markers_may_be_covered(game, covered):
    blocks, truth = scatter(game, 1)
    image = shoot(
        paper(sheet(game)), *scraps(sheet(game).layout.markers[covered]), *blocks, tilt=20, distance=340
    )
    assert_exact(reading_of(image), truth)


def test_three_markers_in_a_corner_do_not_vouch_for_the_far_side():
    blocks, truth = scatter("dr2d", 2, count=30)
    markers = sorted(sheet("dr2d").layout.markers, key=lambda marker: sum(marker.corners[0]))
    reading = reading_of(shoot(paper(sheet("dr2d")), *scraps(markers[3:]), *blocks))
    assert "12,12" in reading.unsure
    assert_promises_kept(reading, truth)


def test_two_markers_are_too_few():
    error = failure(shoot(paper(sheet("dr2d")), *scraps(sheet("dr2d").layout.markers[2:])))
    assert (error.trouble, len(error.markers), error.needed) == ("no sheet", 2, 3)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (720, 1280)])
def test_a_blank_picture_of_any_size_has_no_sheet(shape):
    assert failure(np.zeros((*shape, 3), np.uint8)).trouble == "no sheet"


def test_another_game_is_the_wrong_sheet():
    assert failure(shoot(paper(sheet("dr2d"))), references()[:1]).trouble == "wrong sheet"


def test_a_layout_that_shares_most_markers_with_a_known_one_is_refused():
    known = sheet("dr2d")
    markers = [replace(m, id=100 + n) if n < 3 else m for n, m in enumerate(known.layout.markers)]
    altered = Sheet(replace(known.layout, markers=tuple(markers)), known.artwork)
    assert failure(shoot(paper(altered))).trouble == "wrong sheet"


@pytest.mark.parametrize("second", GAMES)
def test_two_sheets_are_refused_even_if_they_are_alike(second):
    beside = replace(paper(sheet(second)), at=(215, 0))
    image = shoot(paper(sheet("dr2d")), beside, aim=(205, 132), roll=2, distance=410)
    assert failure(image).trouble == "two sheets"


def test_different_markers_of_two_copies_are_not_taken_for_one_crooked_sheet():
    markers = sorted(sheet("dr2d").layout.markers, key=lambda marker: marker.corners[0])
    beside = replace(paper(sheet("dr2d")), at=(215, 0))
    covers = [replace(scrap, at=(scrap.at[0] + 215, scrap.at[1])) for scrap in scraps(markers[:6])]
    things = paper(sheet("dr2d")), beside, *scraps(markers[6:]), *covers
    error = failure(shoot(*things, aim=(205, 132), roll=2, distance=410))
    assert (error.trouble, error.reason) == ("two sheets", "markers")


def test_a_fold_and_a_barrel_lens_are_followed():
    blocks, truth = scatter("dr2d", 7, count=27)
    image = shoot(paper(sheet("dr2d")), *blocks)
    x, y = np.meshgrid(np.float32(range(-640, 640)), np.float32(range(-480, 480)))
    stretch = 1 + 0.1 * (x * x + y * y) / 640**2
    ridge = 11 * (1 - abs(x) / 400).clip(0) ** 2  # 3 mm, between the rows of markers
    bent = cv2.remap(image, *np.float32([x * stretch + 640, y * stretch + ridge + 480]), cv2.INTER_LINEAR)
    reading = reading_of(bent)
    assert_exact(reading, truth)
    for block in blocks:
        assert min(np.hypot(*np.subtract(block.at, cube.at)) for cube in reading.cubes) < 1.5


def test_a_pose_holds_until_the_sheet_moves():
    flat = paper(sheet("protocol-sit"))
    pose = locate(image := shoot(flat), references())
    pose.remember(image)
    assert pose.holds(shoot(flat, Hand((60, 120)), light=Light(level=0.25, warmth=0.3)))
    assert not pose.holds(shoot(replace(flat, at=(1, 0))))
    assert not pose.holds(shoot(replace(flat, turn=0.6)))
    assert not pose.holds(shoot(flat, pixels=(1640, 1232)))


def test_a_flattened_sheet_is_its_artwork():
    flat = paper(sheet("protocol-sit"))
    image = shoot(flat, tilt=25, distance=350)
    seen = locate(image, references()).flatten(image, 2)
    drawn = cv2.resize(flat.picture, (392, 528), interpolation=cv2.INTER_AREA)
    assert seen.shape == drawn.shape
    assert np.corrcoef(seen[..., 1].ravel(), drawn[..., 1].ravel())[0, 1] > 0.93
