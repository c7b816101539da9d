"""Measures a set of exported networks on scenes that they have not seen, as the reader runs them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from training.batches import cutter_for
from training.finding import NODES
from training.room import COARSE, SPAN
from vision import finder, network
from vision.arrays import Floats, Image, Mask
from vision.candidates import candidates
from vision.inspector import Inspector
from vision.pieces import Pieces, identify
from vision.shadows import odds_by_shadow
from vision.surroundings import surroundings
from vision.viewpoint import Viewpoint

_EDGE = 10  # mm; a piece nearer to a scene's edge is cut off, and is not counted
NEAR = 4  # mm between a true top and the one that was read


@dataclass(frozen=True)
class Figures:
    counts: Counter[str]

    def __str__(self) -> str:
        n = self.counts
        return (
            f"of {n['cubes']} cubes, {n['sure']} sure and {n['missed']} missed without a word; "
            f"of {n['stacks']} stacks, {n['stacks as one']} taken for one cube; "
            f"{n['invented']} cubes invented"
        )


def evaluate(folder: Path, batches: Sequence[Floats]) -> Figures:
    with patch.object(network, "FOLDER", folder):
        return Figures(sum((_counts(scene) for batch in batches for scene in batch), Counter()))


def inspector_for(scene: Floats) -> tuple[Image, Floats, Inspector]:
    """With the planes that the finder saw, and what it said."""
    seen_from = Viewpoint(scene["eye"][:2], float(scene["eye"][2]))
    picture = cv2.resize(scene["picture"], (COARSE, COARSE), interpolation=cv2.INTER_AREA)
    planes = np.dstack([picture, scene["expected"]]).transpose(2, 0, 1).copy()
    nodes = finder.run(planes, seen_from.lean(NODES).transpose(2, 0, 1))
    found = candidates(nodes, np.zeros(2), most=60)
    around = surroundings(planes, np.zeros(2), found, seen_from.lean(found.tops))
    return planes, nodes, Inspector(found, cutter_for([scene] * len(found.tops)), seen_from, around)


def pieces_in(planes: Image, inspector: Inspector) -> Pieces:
    return identify(
        inspector, {}, partial(odds_by_shadow, planes, np.zeros(2), np.zeros_like(planes[0], bool))
    )


def in_plain_view(cubes: Floats) -> Mask:
    return np.asarray(_inside(cubes["top"]) & (cubes["shown"] > 0.7) & ~cubes["laden"])


def _counts(scene: Floats) -> Counter[str]:
    planes, nodes, inspector = inspector_for(scene)
    pieces = pieces_in(planes, inspector)
    cubes = scene["cubes"][scene["cubes"]["side"] > 0]
    near = np.linalg.norm(cubes["top"][:, None] - pieces.tops, axis=2) < NEAR
    sure = (near & pieces.sure).any(1)
    marked = np.linalg.norm(cubes["top"][:, None] - NODES[nodes[finder.THING] > 0], axis=2) < 2 * NEAR
    counted = in_plain_view(cubes)
    single, stacks = counted & ~cubes["stacked"], counted & cubes["stacked"]
    masks = {
        "cubes": single,
        "sure": single & sure,
        "missed": single & ~near.any(1) & ~marked.any(1),
        "stacks": stacks,
        "stacks as one": stacks & sure,
        "invented": pieces.sure & _inside(pieces.tops) & ~near.any(0),
    }
    return Counter({name: int(mask.sum()) for name, mask in masks.items()})


def _inside(places: Floats) -> Floats:
    return np.asarray(((places > _EDGE) & (places < SPAN - _EDGE)).all(1))
