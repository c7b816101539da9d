"""Beginning a lesson: a short game, with bots in the seats that it lacks."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from companion.api.game import Game
from companion.api.record import Record
from companion.api.referee import MOVED_ON
from companion.api.registry import find_game
from companion.api.seats import Seat
from companion.api.teaching import Learners, Lesson, teaching_of
from companion.base.errors import Refusal
from companion.base.text import _
from companion.base.validation import Json
from companion.table import choices, colours
from companion.table.coach import Coach
from companion.table.evening import Evening
from companion.table.table import Table

Kind: TypeAlias = Literal["pieces", "phones", "alone"]


def lesson_of(game: Game) -> Lesson | None:
    teaching = teaching_of(game)
    return teaching.lesson if teaching else None


def teach(table: Table, kind: Kind = "pieces") -> None:
    """Begin the lesson of the lobby's game, for those who are seated."""
    if table.match and not table.match.over:
        raise Refusal(_("A game is being played. Put it aside first."))
    evening, game = table.evening, find_game(table.evening.game)
    filled = _with_bots(evening, _required(game))
    seats = [each.seat if each in evening.people else Seat(each.name, bot=True) for each in filled.seated]
    game.check_players(len(seats))
    table.lobby.begin(_opening(table, game, seats, kind, colours.as_options(filled, game)), seats)


def do_without_pieces(table: Table) -> None:
    """Deal the lesson again for the phones alone, while it is still being set up."""
    if not coach_at(table).view().steps:
        raise Refusal(_("The lesson has already begun."))
    match = table.tonight.playing().match
    dealt = {key: match.options[key] for key in match.options.keys() & {"colours"}}
    table.lobby.begin(_opening(table, match.game, match.seats, "phones", dealt), match.seats, match.summary)


def coach_at(table: Table) -> Coach:
    if coach := table.tonight.playing().coach:
        return coach
    raise Refusal(MOVED_ON)


def _required(game: Game) -> Lesson:
    if lesson := lesson_of(game):
        return lesson
    raise Refusal(_("{game} has no lesson.", game=game.title))


def _with_bots(evening: Evening, lesson: Lesson) -> Evening:
    """They are the lesson's own, and do not stay for the evening."""
    seated = evening.seated
    if all(person.bot for person in seated):
        raise Refusal(_("Take a seat first: a lesson needs somebody to teach."))
    while len(evening.seated) < lesson.players:
        evening = evening.add_bot()
    bots = evening.seated[len(seated) :]
    return replace(evening, people=(*bots[: lesson.seat], *seated, *bots[lesson.seat :]))


def _opening(table: Table, game: Game, seats: Sequence[Seat], kind: Kind, dealt: Json) -> Record:
    parts, chosen = table.parts, choices.values(table.evening, table.parts.shelf)
    bots = frozenset(number for number, seat in enumerate(seats) if seat.bot)
    learners = Learners(len(seats), bots, chosen, kind == "pieces", parts.shelf.only_for(game.id))
    options, setup = _required(game).prepare(learners)
    return Record(
        game=game.id,
        players=[seat.name for seat in seats],
        options={**options, **dealt, "lesson": kind},
        seed=parts.rng.getrandbits(63),
        setup=setup,
        helped=["lesson"],
    )
