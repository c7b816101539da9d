from random import Random

import pytest

from tests.vision.tables import GAMES, assert_exact, middle, paper, references, scatter, sheet, shoot
from vision import finder
from vision.locate import locate
from vision.reader import read
from vision.reading_cache import ReadingCache
from vision.simulate import Block


@pytest.fixture
def sizes(monkeypatch):
    """How many pixels each run of the finder is given."""
    given, run = [], finder.run
    monkeypatch.setattr(finder, "run", lambda planes, lean: given.append(planes[0].size) or run(planes, lean))
    return given


@pytest.mark.parametrize("game", GAMES)
def test_only_what_changed_is_read_again_and_nothing_is_missed(game, sizes):
    blocks, truth = scatter(game, "cache", count=24)
    pose, cache, rng = locate(shoot(paper(sheet(game))), references()), ReadingCache(), Random(1)
    lying = set(range(len(blocks)))
    assert_exact(read(shoot(paper(sheet(game)), *blocks), pose, cache), truth)
    sizes.clear()
    for _move in range(12):
        lying ^= set(rng.sample(range(len(blocks)), 2))
        image = shoot(paper(sheet(game)), *(blocks[n] for n in lying))
        assert_exact(read(image, pose, cache), [(cube.cell, cube.colour) for cube in read(image, pose).cubes])
    rows, columns = pose.reference.field.shape
    assert 12 < sum(sizes) / (rows * columns) < 12 * 1.3


def test_a_new_cube_leaves_the_close_ups_of_all_but_its_neighbour_as_they_were():
    blocks, _truth = scatter("dr2d", "cache", count=24)
    before, after = (shoot(paper(sheet("dr2d")), *some) for some in (blocks[1:], blocks))
    pose, cache = locate(before, references()), ReadingCache()
    read(before, pose, cache)
    known = set(cache.looks)
    read(after, pose, cache)
    assert 1 <= len(set(cache.looks) - known) <= 2


def test_a_cube_that_fades_in_too_slowly_to_be_seen_changing_is_read():
    empty = shoot(paper(sheet("dr2d")))
    full = shoot(paper(sheet("dr2d")), Block(middle("dr2d", "12,12"), (238, 236, 228)))
    pose, cache = locate(empty, references()), ReadingCache()
    for step in range(21):
        reading = read((empty + (full - empty.astype(float)) * step / 20).astype("uint8"), pose, cache)
    assert_exact(reading, [("12,12", "other")])
