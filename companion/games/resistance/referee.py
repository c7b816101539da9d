"""The live side: cards turning over, the buzzer, the timer, and a Colonist's slip of the thumb."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.api import sounds
from companion.api.referee import Pending, Press, Referee, Request, Tableside, on_request
from companion.api.rules import Json, Refusal
from companion.api.sounds import Sound, tune
from companion.api.words import _
from companion.games.resistance.events import Event, Flown, PlayedFaceUp, Plotted, Voted
from companion.games.resistance.moves import MOVES
from companion.games.resistance.plots import may_take
from companion.games.resistance.state import State
from companion.games.resistance.timer import Clock, DiscussionTimer
from companion.games.resistance.view import View, view

APPROVED = sounds.CHIRP
REJECTED = tune((523, 140), (0, 60), (392, 320))
PLOT_PLAYED = tune((1319, 50), (0, 50), (988, 50), (0, 50), (1319, 130))
SUCCESS_CARD = tune((1568, 70))
FAILURE_CARD = tune((294, 320))
MISSION_SUCCEEDED = sounds.READY
MISSION_FAILED = sounds.BUZZ
COLONISTS_WIN = sounds.FANFARE
CYLONS_WIN = tune((440, 380), (0, 70), (392, 380), (0, 70), (294, 950))

CARD_PAUSE = 1.5  # seconds, as are the next two
_TIME_TO_READ = 3
_TIME_TO_TAKE = 10


@dataclass(frozen=True)
class Live:
    face_down: View | None  # While cards are turning, this is shown instead of the rules' view.
    turned: tuple[bool, ...]
    countdown: Clock | None
    overruled: tuple[int, ...]  # the missions on which this seat tapped failure and success was entered


class ResistanceReferee(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self._timer = DiscussionTimer(table)
        self._turned = 0
        self._turning: Pending | None = None

    def begin(self, resumed: bool) -> None:
        self._carry_on()

    def propose(self, seat: int, move: Json) -> None:
        if self.suspense():
            raise Refusal(_("Wait until the mission cards have been turned over."))
        state, (kind, make) = self.table.state, MOVES.read(move)
        tapped = {key: value for key, value in make.keywords.items() if value is not None}
        if kind != "mission":
            self.table.play(seat, {"do": kind, **tapped})
            return
        # The same work for either side and either card, so that no update comes later for one of them.
        self.table.play(seat, {"do": "mission", "success": tapped["success"] or seat not in state.cylons})
        self.table.remember(f"tap {state.mission}/{seat}", tapped["success"])

    def moved(self, before: State, seat: int, move: Json) -> None:
        news = self.table.state.history[len(before.history) :]
        if self.table.state.face_down:
            self._turned = 0
            self._turn_soon()
            return
        if sound := self._closing_sound() or next(filter(None, map(_sound_of, news)), None):
            self.table.sound(sound)
        self._carry_on(read_first=any(isinstance(event, Voted | Plotted) for event in news))

    def undone(self, before: State) -> None:
        if self._turning:
            self._turning.cancel()
            self._turning = None
        self._carry_on(read_first=True)

    def suspense(self) -> bool:
        return self._turning is not None

    def thinking_bots(self) -> Sequence[int]:
        takers = [seat for seat in self.table.bots if may_take(self.table.state, seat)]
        return takers or super().thinking_bots()

    def pressed(self, press: Press) -> None:
        if self._timer.clock is None:
            return
        if press.button == "bank":
            self._timer.extend()
        elif self._timer.running:
            self._timer.pause()
        else:
            self._timer.resume()
        self.table.sound(sounds.TICK)

    @on_request("pause", "resume", "extend")
    def _work_the_timer(self, request: Request) -> None:
        if self._timer.clock is None:
            raise Refusal(_("No discussion is being timed."))
        getattr(self._timer, request.name)()

    def view(self, seat: int | None) -> Live:
        state = self.table.state
        face_down = state.face_down if self.suspense() else None
        return Live(
            face_down=view(face_down, seat) if face_down else None,
            turned=state.flown[-1].shuffled[: self._turned] if face_down else (),
            countdown=self._timer.clock,
            overruled=tuple(
                card.mission
                for card in state.mission_cards
                if card.seat == seat
                and card.success
                and self.table.recall(f"tap {card.mission}/{seat}") is False
            ),
        )

    def _turn_soon(self) -> None:
        self._turning = self.table.later(CARD_PAUSE * self.table.pace, self._turn)

    def _turn(self) -> None:
        flight = self.table.state.flown[-1]
        if self._turned < len(flight.shuffled):
            self.table.sound(SUCCESS_CARD if flight.shuffled[self._turned] else FAILURE_CARD)
            self._turned += 1
            self._turn_soon()
        else:
            self._turning = None
            self.table.sound(self._closing_sound() or _verdict(flight))
            self._carry_on(read_first=True)

    def _closing_sound(self) -> Sound | None:
        ending = self.table.state.ending
        return None if ending is None else CYLONS_WIN if ending.cylons_won else COLONISTS_WIN

    def _carry_on(self, read_first: bool = False) -> None:
        """Time the new discussion, and hold the bots back where people need a moment."""
        table, state = self.table, self.table.state
        timed = state.options.timer and state.phase in ("propose", "vote")
        self._timer.follow([state.round, state.rejections] if timed else None)

        could_take = any(may_take(state, seat) for seat in range(state.players) if seat not in table.bots)
        if table.bots and (could_take or read_first):
            table.hold_bots((_TIME_TO_TAKE if could_take else _TIME_TO_READ) * table.pace)


def _sound_of(event: Event) -> Sound | None:
    match event:
        case Voted():
            return APPROVED if event.approved else REJECTED
        case PlayedFaceUp():
            return SUCCESS_CARD if event.success else FAILURE_CARD
        case Plotted():
            return PLOT_PLAYED
    return None


def _verdict(flight: Flown) -> Sound:
    return MISSION_SUCCEEDED if flight.success else MISSION_FAILED
