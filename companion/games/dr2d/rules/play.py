"""The rules as the table asks for them: collect the answers, then run the turn."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from companion.api.rules import (
    BadInput,
    Chance,
    Json,
    Moves,
    Outcome,
    Refusal,
    Rules,
    public_part,
)
from companion.api.words import Text, _
from companion.games.dr2d.rules.floor import COMPASS, position
from companion.games.dr2d.rules.robots import FULL_PC, MOVES, Answer, read_move
from companion.games.dr2d.rules.setup import (
    DefaultFloor,
    lay_laws,
    opening,
    place,
    start_quickly,
)
from companion.games.dr2d.rules.state import Public, State, View
from companion.games.dr2d.rules.turn import Turn, ranks, run_turn
from companion.games.dr2d.rules.words import Chapter, opening_lines


class RobotRules(Rules[State]):
    move_names: ClassVar = {
        **dict.fromkeys(
            ("program", "standby", "retire"), _("{who}’s cartridge")
        ),  # Which it was is a secret.
        **dict.fromkeys(("laws", "quick"), _("{who}’s set-up")),
        "place": _("{who}’s starting place"),
    }

    def __init__(self, default_floor: DefaultFloor) -> None:
        self._default_floor = default_floor  # for a record that has no boards

    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        return _run_if_ready(opening(players, options, setup, chance, self._default_floor))

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        kind, make = ALL_MOVES.read(move)
        robot = state.position.robots[seat]
        if kind in ("place", "laws", "quick"):
            if not state.setting_up:
                raise Refusal(_("The robots and the laws are already in place."))
        elif state.setting_up:
            raise Refusal(_("Place the robots and the laws first."), rule="neutral")
        elif robot.tile is None:
            raise Refusal(_("Your robot has left the floor."), rule="goal")
        elif robot.sleep:
            raise Refusal(_("Your robot sleeps through this turn."), rule="standby")
        try:
            return _run_if_ready(make(state, seat, chance))
        except BadInput as error:
            raise Refusal(error.reason) from None

    def awaited(self, state: State) -> tuple[int, ...]:
        robots = state.position.robots
        if state.setting_up:
            unplaced = tuple(seat for seat, robot in enumerate(robots) if robot.tile is None)
            return unplaced or tuple(range(len(robots)))
        return _unanswered(state)

    def prompt(self, state: State, seat: int) -> str:
        if state.setting_up:
            return "place" if state.position.robots[seat].tile is None else "laws"
        return f"turn-{state.turn}"

    def view(self, state: State, seat: int | None) -> View:
        ready = tuple(answer is not None for answer in state.answers)
        own = None if seat is None else state.answers[seat]
        return View(**public_part(state, Public), seat=seat, ready=ready, answer=own)

    def log(self, state: State) -> Sequence[Text]:
        if state.setting_up:
            return ()
        start = state.chapters[0].turn.before if state.chapters else state.position
        return [*opening_lines(start), *(line for chapter in state.chapters for line in chapter.lines)]

    def outcome(self, state: State) -> Outcome:
        robots = state.position.robots
        first = [seat for seat, rank in enumerate(ranks(robots)) if rank == 1 and robots[seat].finished]
        return Outcome(state.over, tuple(first) if state.over else (), tuple(len(r.laws) for r in robots))

    def describe(self, state: State) -> Json:
        robots = state.position.robots
        return {
            "robots": [
                {
                    "at": None if robot.tile is None else [*position(robot.tile)],
                    "facing": COMPASS[robot.facing],
                    "pc": robot.pc,
                    "laws": [*robot.laws],
                }
                for robot in robots
            ],
            "board": state.position.board,
            "laws": [[*position(law)] for law in state.position.laws],
            "turns": state.turn - 1,
            "ranks": ranks(robots),
        }

    def secrets(self, view: View) -> Iterable[Hashable]:
        """Each turn that has run shows every cartridge."""
        return range(1, view.turn)


def _program(state: State, seat: int, chance: Chance, *, moves: list[str]) -> State:
    if len(moves) != MOVES:
        raise Refusal(_("A cartridge holds five moves, not {n}.", n=len(moves)), rule="cartridge")
    cartridge = tuple(move.strip().upper() for move in moves)
    for move in cartridge:
        read_move(move)
    return _answered(state, seat, cartridge)


def _standby(state: State, seat: int, chance: Chance) -> State:
    if state.position.robots[seat].pc == FULL_PC:
        raise Refusal(_("Only a robot below 7 PC can go on standby."), rule="standby")
    return _answered(state, seat, "standby")


def _retire(state: State, seat: int, chance: Chance) -> State:
    return _answered(state, seat, "retire")


ALL_MOVES = Moves[State](
    {
        "program": _program,
        "standby": _standby,
        "retire": _retire,
        "place": place,
        "laws": lay_laws,
        "quick": start_quickly,
    }
)


def _answered(state: State, seat: int, answer: Answer) -> State:
    return replace(state, answers=(*state.answers[:seat], answer, *state.answers[seat + 1 :]))


def _unanswered(state: State) -> tuple[int, ...]:
    robots = state.position.robots
    return tuple(seat for seat, robot in enumerate(robots) if robot.awake and state.answers[seat] is None)


def _run_if_ready(state: State) -> State:
    turns: list[Turn] = []
    while not (state.setting_up or state.over) and (state.out_of_turns or not _unanswered(state)):
        answers = {seat: answer for seat, answer in enumerate(state.answers) if answer is not None}
        if state.out_of_turns:
            answers = dict.fromkeys(range(len(state.answers)), "retire")
        turns.append(run_turn(state.position, answers, state.turn))
        state = replace(
            state, position=turns[-1].after, answers=(None,) * len(state.answers), turn=state.turn + 1
        )
    return (
        replace(state, latest=tuple(turns), chapters=state.chapters.plus(*map(Chapter, turns)))
        if turns
        else state
    )
