"""A turn's events in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from companion.api.words import Player, Text, _, ngettext
from companion.games.dr2d.rules.floor import tile_list, tile_name
from companion.games.dr2d.rules.robots import TURN_END, Event, after
from companion.games.dr2d.rules.turn import Position, Turn

DIRECTIONS = (_("north"), _("east"), _("south"), _("west"))
NUMERALS = ("I", "II", "III")
_SENTENCES = {
    "turned": _("{who} turns to face {facing}."),
    "stepped": _("{who} steps to {tile}, facing {facing}."),
    "walled": _("A wall stops {who}, who ends up facing {facing}."),
    "blocked": _("{who} cannot push {other}, who has a wall or a robot behind."),
    "shoved": _("{other} pushes {who} to {tile}."),
    "carried": _("A conveyor carries {who} to {tile}."),
    "pushed": _("A pusher moves {who} to {tile}."),
    "jammed": _("{who} stays on {tile}: another robot holds the next tile, or is bound for it."),
    "spun": _("A turntable turns {who} to face {facing}."),
    "switched": _("{who} trips the actuator on {tile}: the floor changes."),
    "finished": _("{who} has all three laws, and leaves the floor."),
    "retired": _("{who} retires."),
    "stuck": _("{who} loses this move to the pothole."),
    "shot": _("{who} is asleep, and stops a beam unharmed."),
    "pressed": _("A press crushes {who}: {pc} PC left."),
    "repaired": _("{who} is repaired to {pc} PC."),
    "fumbled": _("{who} fumbles: the next cartridge's first two moves will change places."),
    "misloaded": _("{who} owed a fumble: moves 1 and 2 change places."),
    "drained": _("{who} has no PC left, and shuts down."),
    "standby": _("{who} goes on standby."),
    "slept": _("{who} will sleep through the next turn."),
    "woke": _("{who} wakes with 7 PC."),
}


class Beat(NamedTuple):
    """Events that happen together, and the position that they leave."""

    events: tuple[Event, ...]
    position: Position


def beats(turn: Turn) -> Iterator[Beat]:
    position = turn.before
    for _beat, together in groupby(turn.events, key=lambda event: event.beat):
        events = tuple(together)
        robots, board = list(position.robots), position.board
        for event in events:
            robots[event.seat] = after(robots[event.seat], event)
            board = event.number if event.kind == "switched" else board
        position = Position(position.floors, board, tuple(robots), position.laws)
        yield Beat(events, position)


def when(turn: int, move: int) -> Text:
    if move == TURN_END:
        return _("End of turn {turn}", turn=turn)
    return _("Turn {turn}, move {move}", turn=turn, move=move) if move else _("Turn {turn}", turn=turn)


def sentences(beat: Beat) -> list[Text]:
    """A step's own sentence says how the robot ends up facing, so its turns need none."""
    told = [event for event in beat.events if event.kind != "turned"] or beat.events[-1:]
    return [_sentence(event, beat.position) for event in told]


@dataclass(frozen=True)
class Chapter:
    """One turn of the log, put into words when somebody first reads it."""

    turn: Turn

    @cached_property
    def lines(self) -> tuple[Text, ...]:
        return tuple(
            _("{when}: {what}", when=when(self.turn.number, beat.events[0].move), what=what)
            for beat in beats(self.turn)
            for what in sentences(beat)
        )


def opening_lines(position: Position) -> list[Text]:
    starts = [
        _(
            "{who} starts on {tile}, facing {facing}.",
            who=Player(seat),
            tile=tile_name(robot.tile),
            facing=DIRECTIONS[robot.facing],
        )
        for seat, robot in enumerate(position.robots)
        if robot.tile is not None
    ]
    return [*starts, _("The laws lie on {tiles}.", tiles=tile_list(position.laws))]


def _sentence(event: Event, position: Position) -> Text:
    robot = position.robots[event.seat]
    who, tile = Player(event.seat), "" if robot.tile is None else tile_name(robot.tile)
    facing, other = DIRECTIONS[robot.facing], Player(event.other or 0)
    return _wording(event, position).given(who=who, other=other, tile=tile, facing=facing, pc=robot.pc)


def _wording(event: Event, position: Position) -> Text:
    tile, number = position.robots[event.seat].tile, event.number
    match event.kind:
        case "stepped" if number < 0:
            return _("{who} backs to {tile}, facing {facing}.")
        case "carried" if event.turn:
            return _("A conveyor carries {who} to {tile}, now facing {facing}.")
        case "jammed" if tile is not None and position.floor.ahead[tile][number] is None:
            return _("{who} stays on {tile}: a wall is in the way.")
        case "downloaded":
            return _("{who} downloads law {law}.", law=NUMERALS[number])
        case "fell":
            return ngettext(
                "{who} falls into a pothole, loses {n} move and is left with {pc} PC.",
                "{who} falls into a pothole, loses {n} moves and is left with {pc} PC.",
                number,
            )
        case "shot" if event.pc:
            return ngettext(
                "{n} laser beam hits {who}: {pc} PC left.", "{n} laser beams hit {who}: {pc} PC left.", number
            )
        case "fumbled" if number:
            return _("{who} fumbles: moves {a} and {b} change places.", a=number, b=number + 1)
    return _SENTENCES[event.kind]
