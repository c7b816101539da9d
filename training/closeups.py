"""What the close-up networks are taught: the places that the finder points to, and what is really there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training import finding
from training.batches import as_tensor, cutter_for, guessed_lean, recoloured, recolourings
from training.networks import Closeup, Finder
from training.room import SPAN
from training.scenes import CUBE
from vision import closeup
from vision.arrays import Floats, Points
from vision.candidates import Candidates, candidates
from vision.surroundings import Surroundings, surroundings

_BATCH = 192
_ON, _OFF = 0.33, 0.6  # A place this many sides from the middle of a cube's top is on it, or is not.
_EDGE = 6  # mm; nearer to a scene's edge, a close-up would lack too much
_OFFERED = 16  # times as many places as a batch takes
# A place comes up in proportion to how far the network was last wrong about it, plus a little.
_UNTRIED, _ALWAYS = 0.3, 0.07

PLACE = np.dtype(
    [
        ("scene", "i4"),
        ("top", "f4", 2),
        ("side", "f4"),
        ("kind", "i8"),
        ("cube", CUBE),
    ]
)


@dataclass(frozen=True)
class Lessons:
    scenes: Sequence[Floats]
    rooms: Sequence[Surroundings]  # one for each scene
    places: Floats
    hardness: Tensor  # how far the network was last wrong about each place


@torch.no_grad()
def lessons(network: Finder, batches: Sequence[Floats], rng: Generator) -> Lessons:
    network.eval()
    scenes, rooms, rows = [scene for batch in batches for scene in batch], list[Surroundings](), []
    for first in range(0, len(scenes), 20):
        some = scenes[first : first + 20]
        pairs, lean = finding.inputs(some, rng)
        said = finding.answers(network, pairs, lean, 0, rng).numpy()
        for scene, pair, nodes in zip(some, pairs, said, strict=True):
            found = candidates(nodes, np.zeros(2), most=40)
            rows.append(_places_in(scene, found, rng))
            rows[-1]["scene"] = len(rooms)
            # A table may hold fewer cubes than any scene.
            few = replace(
                found, chances=found.chances * (rng.random(len(found.tops)) < rng.uniform(0.1, 1.2))
            )
            leans = (found.tops - scene["eye"][:2]) / scene["eye"][2]
            rooms.append(surroundings(pair.transpose(2, 0, 1).copy(), np.zeros(2), few, leans))
    places = np.concatenate(rows)
    return Lessons(scenes, rooms, places, torch.full((len(places),), _UNTRIED))


def _places_in(scene: Floats, found: Candidates, rng: Generator) -> Floats:
    cubes = scene["cubes"][(scene["cubes"]["side"] > 0) & (scene["cubes"]["shown"] > 0.25)]
    lumps = np.argwhere(scene["things"] > 200)[:, ::-1] * (SPAN / len(scene["things"]))
    # A place or two at random stand for what the finder may come to mistake.
    extra = np.vstack([rng.uniform(0, SPAN, (1, 2)), rng.permutation(lumps)[:1]])
    rows = np.zeros(len(found.tops) + len(extra), PLACE)
    rows["top"] = tops = np.vstack([found.tops, extra])
    rows["side"] = np.append(found.sides, rng.uniform(6.5, 12.5, len(extra))).clip(5, 15)
    x, y = (tops * (len(scene["things"]) / SPAN)).astype(int).clip(0, len(scene["things"]) - 1).T
    covered = cv2.blur(scene["things"], (3, 3))[y, x]
    rows["kind"] = np.where(covered > 100, closeup.THING, closeup.NOTHING)
    known = ((covered > 100) | (covered < 30)) & (tops > _EDGE).all(1) & (tops < SPAN - _EDGE).all(1)
    if len(cubes):
        away = np.linalg.norm(tops[:, None] - cubes["top"], axis=2) / cubes["side"]
        rows["cube"] = cube = cubes[away.argmin(1)]
        on = (away.min(1) < _ON) & (cube["shown"] > 0.6)
        rows["kind"][on] = np.where(cube["stacked"] | cube["laden"], closeup.STACK, closeup.CUBE)[on]
        known &= on | (away.min(1) > _OFF)
    chances = np.append(found.chances, np.zeros(len(extra)))
    # Most of the finder's faintest hints are plainly nothing.
    faint = (rows["kind"] == closeup.NOTHING) & (chances < 0.1)
    return np.asarray(rows[known & (~faint | (rng.random(len(rows)) < 0.4))])


def questions(
    taught: Lessons, rows: Floats, colours: Floats, rng: Generator
) -> tuple[list[Tensor], Points, Floats, Floats]:
    """A network's inputs, with the place, the side and the frame that each asks about."""
    scenes, rooms = [taught.scenes[n] for n in rows["scene"]], [taught.rooms[n] for n in rows["scene"]]
    tops = rows["top"] + rng.normal(0, 0.3, (len(rows), 2))
    sides = rows["side"] * np.exp(rng.normal(0, 0.03, len(rows)))
    eyes = np.array([scene["eye"] for scene in scenes])
    leans = guessed_lean((tops - eyes[:, :2]) / eyes[:, 2:], 1.2, rng)
    frames = closeup.frames(tops, sides, leans, mirrored=rng.random(len(rows)) < 0.5)
    cutter = cutter_for(scenes)
    stretch, turn = rng.normal((1, 0), (0.06, 0.13), (len(rows), 2)).T
    twist = np.array([(stretch, -turn), (turn, stretch)]).transpose(2, 0, 1)
    usual, wide = closeup.light(cutter, rooms, frames, tops - leans * sides[:, None], sides, twist)
    planes = closeup.cut(cutter, frames, usual)
    planes[:, : closeup.EMPTY.stop] = recoloured(planes[:, : closeup.EMPTY.stop], colours, rng)
    taken = closeup.inputs(planes, recoloured(wide, colours, rng), sides, leans)
    return list(map(as_tensor, taken.values())), tops, sides, frames


def hard_ones(hardness: Floats, rng: Generator) -> tuple[Floats, Tensor]:
    """A batch's places, and weights that undo half of the bias, so that the network is not left timid."""
    offered = rng.integers(len(hardness), size=_OFFERED * _BATCH)
    odds = hardness[offered] + _ALWAYS
    chosen = np.argsort(rng.exponential(size=len(odds)) / odds)[:_BATCH]
    weights = odds[chosen] ** -0.5
    return offered[chosen], torch.from_numpy(weights / weights.mean())


def note_hardness(hardness: Tensor, chosen: Floats, misses: Tensor) -> None:
    hardness[chosen] = 0.35 * hardness[chosen] + 0.65 * (1 - torch.exp(-misses.detach()))


def losses(network: Closeup, taught: Lessons, rng: Generator, teacher: Closeup | None = None) -> Tensor:
    """Given a `teacher`, the network learns its answers too, and so doubts what it doubts."""
    chosen, weights = hard_ones(taught.hardness.numpy(), rng)
    rows = taught.places[chosen]
    colours, changed = recolourings(_BATCH, 0.45, rng)
    taken, tops, sides, frames = questions(taught, rows, colours, rng)
    said = network(*taken)[..., 0, 0]
    unlike = _unlike(said, teacher, taken) if teacher else []
    kinds = torch.from_numpy(rows["kind"].copy())
    kind = functional.cross_entropy(said[:, closeup.KIND], kinds, reduction="none")
    note_hardness(taught.hardness, chosen, kind)
    is_cube = np.isin(rows["kind"], (closeup.CUBE, closeup.STACK))
    said, cubes, tops, sides = (
        said[torch.from_numpy(is_cube)],
        rows["cube"][is_cube],
        tops[is_cube],
        sides[is_cube],
    )
    ways = np.linalg.inv(closeup.steps(frames[is_cube]))

    def miss(part: slice | int, wanted: Floats, slack: float) -> Tensor:
        return functional.smooth_l1_loss(
            said[:, part], torch.from_numpy(wanted.astype(np.float32)), beta=slack
        )

    # A cube's colour is judged against the others', for which its hue matters more than its lightness.
    paints = (colours[is_cube] @ cubes["paint"][:, ::-1, None])[:, ::-1, 0].clip(0, 255)
    wanted = (paints - closeup.PAINT_MIDDLE) / closeup.PAINT_UNIT
    grey, tint = _paint_errors(said, torch.from_numpy(wanted.astype(np.float32)))
    names = torch.from_numpy(cubes["names"] * ~changed[is_cube, None])
    return torch.stack(
        [
            6 * (weights * kind).mean(),
            miss(closeup.TOP, (ways @ (cubes["top"] - tops)[..., None])[..., 0], 0.1),
            2 * miss(closeup.FOOT, (ways @ (cubes["top"] - cubes["rise"] - tops)[..., None])[..., 0], 0.1),
            1.5 * miss(closeup.WIDTH, closeup.PLACE_GAIN * np.log(cubes["width"] / sides), 0.1),
            (0.7 * grey + 3 * tint).mean(),
            3 * functional.cross_entropy(said[:, closeup.NAMES], names),
            *unlike,
        ]
    )


def _unlike(said: Tensor, teacher: Closeup, taken: list[Tensor]) -> list[Tensor]:
    """How far the kinds, the paints and the names are from the teacher's."""
    with torch.no_grad():
        wanted = teacher(*taken)[..., 0, 0]
    kinds, names = (
        functional.kl_div(said[:, part].log_softmax(1), wanted[:, part].softmax(1), reduction="none").sum(1)
        for part in (closeup.KIND, closeup.NAMES)
    )
    cubes = wanted[:, closeup.KIND].softmax(1)[:, [closeup.CUBE, closeup.STACK]].sum(1)
    grey, tint = _paint_errors(said, wanted[:, closeup.PAINT])
    return [6 * kinds.mean(), (grey + 4 * tint) @ cubes / cubes.sum(), 6 * names @ cubes / cubes.sum()]


def _paint_errors(said: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """How far each paint is out in lightness, and in tint."""
    error = said[:, closeup.PAINT] - wanted
    grey = error.mean(1, keepdim=True)
    return grey[:, 0].abs(), (error - grey).abs().mean(1)
