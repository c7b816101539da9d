"""What DR2D's templates get as `dr2d`."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from companion.api.colours import COLOUR_NAMES
from companion.api.printing import svg_shapes
from companion.api.routes import Speaker, speaker, table_access
from companion.api.rules import Json
from companion.api.words import Text, _, ngettext
from companion.games.dr2d.art import HALF, centre, floor_shapes
from companion.games.dr2d.colours import colours_of
from companion.games.dr2d.film import CLOSING_SECONDS, OPENING_SECONDS, seconds_for
from companion.games.dr2d.legend import LEGEND, TURN_ORDER
from companion.games.dr2d.library import Library, title
from companion.games.dr2d.rules.floor import OFFSETS, Floor, position, tile_list, tile_name
from companion.games.dr2d.rules.robots import Cartridge, Event, Move, Robot, read_move
from companion.games.dr2d.rules.turn import Position, Turn, ranks
from companion.games.dr2d.rules.words import DIRECTIONS, NUMERALS, Beat, beats, sentences, when
from companion.games.dr2d.walking import contents, places

__all__ = [
    "COLOUR_NAMES",
    "DIRECTIONS",
    "LEGEND",
    "NUMERALS",
    "TURN_ORDER",
    "centre",
    "colours_of",
    "contents",
    "places",
    "position",
    "ranks",
    "tile_list",
    "tile_name",
    "title",
]

BOX = "-11 -10 193 192"  # the floor, with its numbers above and on the left
_BUMP = 4  # millimetres that a blocked robot is shown to try
_FLASHES = {
    **dict.fromkeys(("fell", "pressed", "drained", "fumbled", "misloaded", "stuck"), "bad"),
    **dict.fromkeys(("repaired", "downloaded", "woke", "switched"), "good"),
}


@lru_cache(maxsize=32)
def floor_svg(floor: Floor) -> Markup:
    return Markup(svg_shapes(floor_shapes(floor)))


def floor_title(names: Sequence[str], board: int) -> Text | str:
    return title(names[board]) if names[board] else _("Floor {n}", n=board + 1)


def library() -> Library:
    return Library(table_access().shelf().folder("dr2d"))


def condition(robot: Robot) -> list[Text]:
    """What the dashboard says of a robot, beside its PC and laws."""
    if robot.finished:
        return [_("finished in turn {turn}", turn=robot.finished)]
    notes = [
        (robot.retired, _("retired")),
        (robot.sleep, _("asleep")),
        (robot.lost, ngettext("loses {n} move", "loses {n} moves", robot.lost)),
        (robot.fumble, _("moves 1 and 2 will swap")),
    ]
    return [words for holds, words in notes if holds]


def move_parts(move: Move) -> list[str]:
    """The keys that stand for a move."""
    turns: tuple[list[str], ...] = ([], ["right"], ["about"], ["left"])
    return [*turns[move.before], *([], ["forward"], ["back"])[move.step], *turns[move.after]] or ["wait"]


def alike(cartridge: Cartridge, other: Cartridge) -> bool:
    return [*map(read_move, cartridge)] == [*map(read_move, other)]


def boards_in(turns: Sequence[Turn]) -> list[int]:
    switches = {event.number for turn in turns for event in turn.events if event.kind == "switched"}
    return sorted({turn.before.board for turn in turns} | switches)


def film(turns: tuple[Turn, ...]) -> Markup:
    """The frames of the animation, as JSON. Each lists the robots that differ from the frame before."""
    reader = speaker()
    return _film(turns, reader.language, tuple(reader.names))


@lru_cache(maxsize=8)
def _film(turns: tuple[Turn, ...], language: str, names: tuple[str, ...]) -> Markup:
    frames = list(_frames(turns, Speaker(language, names)))
    return escape(json.dumps(frames, ensure_ascii=False, separators=(",", ":")))


def _frames(turns: Sequence[Turn], say: Speaker) -> Iterator[Json]:
    def robot_in(robot: Robot, track: list[list[float]]) -> Json:
        notes = " · ".join(map(say, condition(robot)))
        on_floor = {"gone": robot.tile is None, "asleep": bool(robot.sleep)}
        return {"track": track, "pc": robot.pc, "laws": robot.laws, "notes": notes, **on_floor}

    def still(caption: Text, seconds: float, shown: Position) -> Json:
        return {"when": say(caption), "says": [], "seconds": seconds, "board": shown.board, "robots": {}}

    start = turns[0].before
    poses = [[*centre(robot.tile or 0), 90 * robot.facing] for robot in start.robots]
    robots = {seat: robot_in(robot, [poses[seat]]) for seat, robot in enumerate(start.robots)}
    yield {**still(when(turns[0].number, 0), OPENING_SECONDS, start), "robots": robots}
    for turn in turns:
        for beat in beats(turn):
            tracks = _tracks(beat, poses)
            poses = [tracks.get(seat, [pose])[-1] for seat, pose in enumerate(poses)]
            yield {
                **still(when(turn.number, beat.events[0].move), seconds_for(beat), beat.position),
                "says": [say(sentence) for sentence in sentences(beat)],
                "robots": {seat: robot_in(beat.position.robots[seat], way) for seat, way in tracks.items()},
                "beams": [beam for event in beat.events for beam in _beams(event, beat.position, poses)],
                "flashes": [
                    [*poses[e.seat][:2], _FLASHES[e.kind]] for e in beat.events if e.kind in _FLASHES
                ],
            }
    yield still(_("Turn {turn} is over", turn=turns[-1].number), CLOSING_SECONDS, turns[-1].after)


def _tracks(beat: Beat, poses: Sequence[list[float]]) -> dict[int, list[list[float]]]:
    """By seat: x, y and degrees at each stage of the beat. A pushed robot waits for its pusher's turns."""
    tracks = {event.seat: [poses[event.seat]] for event in beat.events}
    for event in beat.events:
        track = tracks[event.seat]
        x, y, degrees = track[-1]
        if event.kind in ("walled", "blocked", "jammed"):
            dx, dy = OFFSETS[event.number]
            track += [[x + dx * _BUMP, y + dy * _BUMP, degrees], track[-1]]
        elif event.to is not None or event.turn:
            if event.kind == "shoved" and event.other is not None:
                track += track * (len(tracks[event.other]) - 2)
            track.append([*((x, y) if event.to is None else centre(event.to)), degrees + 90 * event.turn])
    stages = max(map(len, tracks.values()))
    return {seat: track + track[-1:] * (stages - len(track)) for seat, track in tracks.items()}


def _beams(event: Event, shown: Position, poses: Sequence[list[float]]) -> Iterator[list[float]]:
    for tile, to in {shown.floor.lasers[laser] for laser in event.lasers}:
        (x, y), (dx, dy) = centre(tile), OFFSETS[to]
        yield [x - dx * HALF, y - dy * HALF, *poses[event.seat][:2]]
