"""Plays the moves. Any seat may make any of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from companion.api.rules import BadInput, Chance, Json, Moves, Outcome, Refusal, Rules, validate
from companion.api.words import Player, Text, _, tidy
from companion.games.own_board.rules import writing
from companion.games.own_board.rules.board import Board, read_board
from companion.games.own_board.rules.pad import Pad, Points, checked
from companion.games.own_board.rules.scoring import Cubes, score
from companion.games.own_board.rules.state import Adjustment, State
from companion.games.own_board.rules.words import signed, with_points

MAX_CUBES = 9999  # of one player in one region
_Why = Annotated[str, Meta(max_length=200)]


class _Options(Struct):
    rounds: Annotated[int, Meta(ge=1)] | None = None
    lowest_wins: bool = False


class _Setup(Struct):
    board: Json | None = None
    pad: Pad | None = None


class ScoringRules(Rules[State]):
    move_names: ClassVar = {
        "score": _("the scoring"),
        "adjust": _("{who}’s adjustment"),
        "end": _("the end of the game"),
        "draw": _("the draw"),
        "write": _("what {who} wrote"),
        "pad": _("the pad’s settings"),
    }

    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        chosen, laid = validate(options, _Options), validate(setup, _Setup)
        if laid.board is not None:
            board = read_board(laid.board)
            pad, rounds = Pad(board.name), chosen.rounds
        elif laid.pad is not None:
            board, pad, rounds = None, checked(laid.pad, players), None
        else:
            raise BadInput(_("The set-up needs a board or a pad."))
        nothing = (0,) * players
        return State(
            board, pad, rounds, chosen.lowest_wins, nothing, nothing, nothing, writing.blank(pad, players)
        )

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        _kind, make = MOVES.read(move)
        return make(state, chance)

    def awaited(self, state: State) -> tuple[int, ...]:
        return () if state.over else tuple(range(state.players))

    def prompt(self, state: State, seat: int) -> str:
        """Two phones that score or draw at once do it once, and a number goes in the box that was on show."""
        return f"{len(state.scorings)}.{state.draws}.{state.layout}"

    def view(self, state: State, seat: int | None) -> State:
        return state

    def secrets(self, view: State) -> tuple[()]:
        return ()

    def log(self, state: State) -> Sequence[Text]:
        return state.log

    def outcome(self, state: State) -> Outcome:
        return Outcome(state.over, state.winners, state.scores)

    def describe(self, state: State) -> Json:
        shared = {"name": state.name, "adjustments": list(state.adjusted), "first": state.first}
        if state.board:
            return {**shared, "scorings": len(state.scorings), "track": list(state.track)}
        return {**shared, "sides": list(map(list, state.sides)), "rows": list(map(list, state.rows))}


def checked_cubes(board: Board, cubes: Cubes, players: int) -> Cubes:
    """Under the regions' own names, or `Refusal`."""
    found: dict[str, tuple[int, ...]] = {}
    for typed, counts in cubes.items():
        name = board.region(typed).name
        if name in found:
            raise Refusal(_("The region “{name}” is given twice.", name=name))
        if len(counts) != players:
            raise Refusal(_("The region “{name}” needs one count for each player.", name=name))
        if not all(0 <= count <= MAX_CUBES for count in counts):
            raise Refusal(_("A count in “{name}” must be from 0 to {most}.", name=name, most=MAX_CUBES))
        found[name] = counts
    return found


def _score(state: State, chance: Chance, *, cubes: dict[str, tuple[int, ...]]) -> State:
    if state.board is None:
        raise Refusal(_("This game has no board. Write the points on the pad."))
    scoring = score(state.board, checked_cubes(state.board, cubes, state.players), state.track)
    number = len(state.scorings) + 1
    changes = tuple(with_points(Player(seat), signed(each)) for seat, each in enumerate(scoring.changes))
    after = replace(
        state,
        counted=tuple(map(sum, zip(state.counted, scoring.gains, strict=True))),
        track=scoring.track,
        scorings=state.scorings.plus(scoring),
        log=state.log.plus(_("Scoring {n}: {points}.", n=number, points=changes)),
    )
    return _end(after, chance) if number == state.rounds else after


def _adjust(state: State, chance: Chance, *, player: int, points: Points, why: _Why | None = None) -> State:
    if not 0 <= player < state.players:
        raise Refusal(_("The player must be a seat from 0 to {last}.", last=state.players - 1))
    why, what = tidy(why or ""), with_points(Player(player), signed(points))
    line = (
        _("By hand: {points} ({why}).", points=what, why=why) if why else _("By hand: {points}.", points=what)
    )
    return replace(
        state,
        adjusted=tuple(own + points * (seat == player) for seat, own in enumerate(state.adjusted)),
        adjustments=state.adjustments.plus(Adjustment(player, points, why)),
        log=state.log.plus(line),
    )


def _draw(state: State, chance: Chance) -> State:
    first = chance.pick(f"first player {state.draws + 1}", state.players)
    line = _("The draw says that {who} goes first.", who=Player(first))
    return replace(state, draws=state.draws + 1, first=first, log=state.log.plus(line))


def _end(state: State, chance: Chance, *, winners: tuple[int, ...] | None = None) -> State:
    """`winners` are for what the points do not decide."""
    if winners is None:
        if state.pad.cooperative:
            raise Refusal(_("Say whether you all won or lost."))
        return replace(state, over=True, log=state.log.plus(_("The game ends, and the points decide it.")))
    winners = tuple(sorted(winners))
    if list(winners) != sorted(seat for side in state.sides if side[0] in winners for seat in side):
        raise Refusal(_("The winners must be players of this game, and a team wins or loses together."))
    if not winners:
        line = _("The game ends in a loss for everyone.")
    else:
        line = _("The game ends in a win for {names}.", names=tuple(map(Player, winners)))
    return replace(state, over=True, declared=winners, log=state.log.plus(line))


MOVES = Moves[State](
    {
        "score": _score,
        "adjust": _adjust,
        "end": _end,
        "draw": _draw,
        "write": writing.write,
        "pad": writing.set_pad,
    }
)
