"""Rendered tables for the tests of the camera."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from companion.api.game import Shelf
from companion.api.registry import find_game
from companion.api.watching import Arrangement
from companion.demo.frames import printed, scene_of
from companion.demo.tabletop import Tabletop
from companion.printing.reference import reference_of
from vision.simulate import PAINTS, Block, Glare, Hand, Light, Scene, SimulatedCamera

PIXELS = (1280, 960)
CUBES = (("a1", "red"), ("c2", "blue"), ("f4", "blue"), ("m5", "red"))


@cache
def sheet(game="protocol-sit"):
    return find_game(game).sheets(Shelf(Path("no-such-folder")))[0]


@cache
def reference(game="protocol-sit"):
    return reference_of(sheet(game))


def tabletop(cubes=CUBES):
    return Tabletop().arranged(Arrangement(sheet(), tuple(cubes)))


def scene(cubes=CUBES, **view):
    return seen_from(scene_of(tabletop(cubes), PIXELS), **view)


def seen_from(scene, **view):
    return replace(scene, view=replace(scene.view, **view))


def lit(scene, **light):
    return replace(scene, light=Light(**light))


def beside(scene, game):
    """With a second sheet next to the first, and the camera high enough to see both."""
    second = replace(printed(sheet(game)), at=(215, 0))
    return seen_from(scene.plus(second), aim=(205, 132), roll=2, distance=410)


def cubes_of(sighting):
    assert sighting.reading, sighting
    return tuple(sorted((cube.cell, cube.colour) for cube in sighting.reading.cubes))


def faulty_views():
    """A scene for each piece of aiming advice that one picture of a marked sheet can give."""
    good = scene()
    return {
        "too dark": lit(good, level=0.03),
        "too bright": lit(good, level=1.7),
        "glare": good.plus(Glare((70, 60), 22)),
        "out of focus": seen_from(good, blur=3.2),
        "too far": seen_from(good, distance=620),
        "too close": seen_from(good, distance=215),
        "askew": seen_from(good, roll=40, distance=285),
        "corner out of view": seen_from(good, aim=(40, 132)),
        "slanted": seen_from(good, tilt=52, bearing=180, distance=340),
        "crooked": slipped(good),
        "covered": covered(good),
        "no sheet": Scene(view=good.view),
        "wrong sheet": replace(good, things=(printed(sheet("dr2d")),)),
        "two sheets": beside(good, "protocol-sit"),
        "hand": good.plus(Hand((90, 120))),
        "unsure": good.plus(Block(on_a_line(), PAINTS["red"])),
    }


def on_a_line():
    outline = next(cell.outline for cell in sheet().layout.cells if cell.name == "b3")
    return tuple((a + b) / 2 for a, b in zip(*outline[:2], strict=True))


def slipped(scene):
    """The sheet has been cut in two, and taped together again 6 mm out of line."""
    flat, *cubes = scene.things
    picture, middle = flat.picture.copy(), len(flat.picture) // 2
    picture[middle:] = np.roll(picture[middle:], round(6 * len(picture) / flat.size[1]), axis=1)
    return replace(scene, things=(replace(flat, picture=picture), *cubes))


def covered(scene):
    """Scraps of paper lie on all but two of the markers."""
    blank = printed(sheet()).picture[:2, :2] * 0 + 235
    scraps = [
        replace(printed(sheet()), picture=blank, size=(11, 11), at=marker.corners[0], margin=(2, 2))
        for marker in sheet().layout.markers[2:]
    ]
    return scene.plus(*scraps)


def photograph(scene, pixels=(1600, 1200), mode="RGB"):
    """As a phone saves it when it is held upright: on its side, with a note that says so."""
    picture = Image.fromarray(SimulatedCamera(3).shoot(seen_from(scene, pixels=pixels))[..., ::-1])
    notes = Image.Exif()
    notes[0x0112] = 6
    saved = io.BytesIO()
    picture.convert(mode).save(saved, "JPEG", quality=88, exif=notes)
    return saved.getvalue()
