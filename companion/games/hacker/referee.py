"""Leads a game of Hacker from the box's buttons, the phones and the camera."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from companion.api import sounds
from companion.api.referee import MOVED_ON, Press, Referee, Request, Tableside, Unfinished, on_request
from companion.api.rules import Json, Refusal, kind_of, validate_move
from companion.api.watching import Arrangement, Sighting
from companion.api.words import Player, Text, _
from companion.games.hacker import bot_runs
from companion.games.hacker.bill_count import BillCount, CountView
from companion.games.hacker.memory import Fastest, Limits, Records
from companion.games.hacker.pages import bill
from companion.games.hacker.rules.state import State
from companion.games.hacker.sneaking import Hold, Sneaking
from companion.games.hacker.stopwatch import Dial
from companion.games.hacker.timekeeper import Timekeeper

LOCK_OUT = 1.5  # seconds
_PAUSED = _("The clock is paused. Resume it on a phone.")


class _Choice(Struct, frozen=True):
    """All that a phone may send as a move. Times come from the table, and viruses from a hold."""

    do: Literal["credit", "defend", "steal"]
    account: str = ""
    suspect: int = -1
    bill: int = -1


class _Infection(Struct, frozen=True):
    account: int


class _Virus(NamedTuple):
    round: int
    seat: int
    account: int


@dataclass(frozen=True)
class Live:
    step: str  # A phone's press names this, so that a slow one cannot end the run that it meant to start.
    dial: Dial | None
    holds: tuple[Hold, ...]
    common_limit: int | None
    own_limits: tuple[int | None, ...]
    limits: tuple[int | None, ...]
    fastest: Fastest | None
    bill_count: CountView | None
    box_parts: frozenset[str]


class HackerReferee(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self._timekeeper, self._sneaking, self._records = Timekeeper(table), Sneaking(table), Records(table)
        self.parts = self._bill_count, self._limits = BillCount(table), Limits(table)
        self._last_press = self._last_void = float("-inf")
        self._viruses = self._laid()
        self._refused: set[Text] = set()  # what the screens have said of presses on the box
        self._counting = table.state.phase == "counting"

    def begin(self, resumed: bool) -> None:
        if self._counting:
            self.table.camera.watch(cards=True)
        if run := self.table.state.away:
            self.table.announce(_("The run was interrupted, so {who} runs again.", who=Player(run.seat)))
            with suppress(Refusal):
                self._timekeeper.void()

    def moved(self, before: State, seat: int, move: Json) -> None:
        state = self.table.state
        if kind_of(move) == "infect":
            self._viruses.append(_Virus(before.round, seat, validate_move(move, _Infection).account))
        else:  # A notice that went with a virus would say when that was laid.
            self._withdraw_refusals()
        if not state.infecting:
            self._sneaking.interrupt()
        elif state.away:
            self._sneaking.interrupt(state.away.seat)
        if state.runs != before.runs:
            self.table.later(0, self._records.update)  # It waits for the disk, so the sound goes first.
        if state.phase == "over" and (not state.options.cards or seat in self.table.bots):
            self.table.sound(sounds.FANFARE)
        self._follow()

    def _follow(self) -> None:
        if self._counting != (counting := self.table.state.phase == "counting"):
            self._counting = counting
            self._bill_count.forget_camera()
            self.table.camera.watch(cards=counting)

    # Buttons

    def pressed(self, press: Press) -> None:
        try:
            (self._bank if press.button == "bank" else self._table_button)(press.at, exact=True)
        except Refusal as refusal:
            self._refused.add(refusal.reason)
            raise

    def _withdraw_refusals(self) -> None:
        """The game has moved on, so their reasons may no longer hold."""
        while self._refused:
            self.table.withdraw(self._refused.pop())

    def _table_button(self, at: float, exact: bool) -> None:
        table, state, watch = self.table, self.table.state, self._timekeeper.watch
        if at < self._last_press + LOCK_OUT:
            table.sound(sounds.NOT_NOW)
            return
        if state.phase == "over":
            return
        if state.holders:
            raise Refusal(
                _("{who} must first put a bill under an account.", who=Player(state.holders[0])),
                rule="account",
            )
        if state.phase == "counting":
            self._bill_count.confirm_by_button()
        elif state.phase == "protection" and not state.options.cards:
            raise Refusal(_("Protection is played on the phones."), rule="protection")
        elif state.current in table.bots:
            raise Refusal(_("{who} is a bot, and needs no button.", who=Player(state.current)))
        elif state.phase == "protection":
            table.play(state.current, {"do": "protected"})
            table.sound(sounds.CHIRP)
        elif watch is None:
            self._leave(at, exact)
        elif watch.paused_at is not None and at > watch.paused_at:
            raise Refusal(_PAUSED)
        else:
            self._timekeeper.back(watch.ms(at), exact)
        self._last_press = at

    def _leave(self, at: float, exact: bool) -> None:
        seat = self.table.state.current
        limit = self._limits.of(seat)
        watch = self._timekeeper.leave(at, exact, limit)
        bot_runs.sneak(self.table, self._sneaking, watch)
        if seat in self.table.bots:
            bot_runs.run(self.table, self._timekeeper, watch, limit)

    def _bank(self, at: float, exact: bool) -> None:
        watch = self._timekeeper.watch
        if watch and watch.ms(at) and self.table.state.current not in self.table.bots:
            if watch.paused_at is not None and at > watch.paused_at:
                raise Refusal(_PAUSED)
            self._timekeeper.bank(watch.ms(at), exact)

    def busy(self) -> bool:
        return self._timekeeper.watch is not None

    # Phones

    def propose(self, seat: int, move: Json) -> None:
        choice: _Choice = validate_move(move, _Choice)
        if choice.do == "steal":
            self.table.play(seat, {"do": "steal", "bill": choice.bill})
        else:
            suspect = {"suspect": choice.suspect} if choice.do == "defend" else {}
            self.table.play(seat, {"do": choice.do, "account": self._account(choice.account), **suspect})

    def _account(self, opaque_id: str) -> int:
        state = self.table.state
        for account in state.layout:
            if state.opaque_id(account) == opaque_id:
                return account
        raise Refusal(_("There is no such account."))

    @on_request("table", "bank", anybody=True)
    def _press(self, request: Request, *, step: str) -> None:
        now = self.table.now()
        if step == self._step():
            (self._table_button if request.name == "table" else self._bank)(now, exact=False)
        elif now >= self._last_press + LOCK_OUT:
            raise Refusal(MOVED_ON)

    @on_request("pause", anybody=True)
    def _pause(self, request: Request) -> None:
        self._timekeeper.running().pause()
        self._sneaking.interrupt()

    @on_request("resume", anybody=True)
    def _resume(self, request: Request) -> None:
        self._timekeeper.running().resume()
        self._withdraw_refusals()

    @on_request("hold", "release")
    def _hold(self, request: Request, *, account: str) -> None:
        seat, held, watch = request.own_seat, self._account(account), self._timekeeper.watch
        if request.name == "release":
            self._sneaking.release(seat, held)
        elif watch and watch.paused_at is not None:
            raise Refusal(_PAUSED)
        else:
            self._sneaking.hold(seat, held)

    def request(self, request: Request) -> None:
        super().request(request)
        if self._counting:
            self._bill_count.save()

    def options_now(self) -> Json:
        return {**self.table.options, "limit_ms": self._limits.common}

    def _step(self) -> str:
        state = self.table.state
        return f"{len(state.log)}.{state.turn}.{int(self.busy())}"

    # Undo

    def unfinished(self) -> Sequence[Unfinished]:
        run = self.table.state.away
        return [Unfinished(run.seat, _("{who}’s run", who=Player(run.seat)), on_table=True)] if run else []

    def give_up(self, work: Unfinished) -> None:
        self._void()

    def ignores_undo(self) -> bool:
        """A double press must not void the run before this one too."""
        return self.table.now() < self._last_void + LOCK_OUT

    def undoable(self, move: Json) -> bool:
        """Never a virus: it stays, and an undo that stopped at one would say when it was laid."""
        return kind_of(move) not in ("infect", "void", "leave", "bank")

    def undone(self, before: State) -> None:
        table = self.table
        laid, self._viruses = self._viruses, self._laid()
        lost = laid[len(self._viruses) :]
        self._sneaking.interrupt()
        self._follow()
        self._records.update()
        if table.state.away:
            self._void()
        # A virus once laid stays, unless its round has been taken back too.
        for virus in lost:
            if virus.round == table.state.round and table.state.infecting:
                table.play(virus.seat, {"do": "infect", "account": virus.account})

    def _laid(self) -> list[_Virus]:
        return [
            _Virus(self.table.states[number].round, move["seat"], validate_move(move, _Infection).account)
            for number, move in enumerate(self.table.moves)
            if kind_of(move) == "infect"
        ]

    def _void(self) -> None:
        self._last_void = self.table.now()
        self._timekeeper.void()

    # The camera, the bots and the screens

    def sighted(self, sighting: Sighting) -> None:
        if self._counting:
            self._bill_count.sighted(sighting)
            self._bill_count.save()

    def thinking_bots(self) -> Sequence[int]:
        if self.busy() or (self._counting and self._bill_count.waiting):
            return ()
        # They count last and one by one, so that between them they hold just the bills that are missing.
        return super().thinking_bots()[: 1 if self._counting else None]

    def bot_chose(self, seat: int, move: Json) -> None:
        if move["do"] in ("leave", "back"):
            self._leave(self.table.now(), exact=True)
        else:
            self.table.play(seat, move)

    def view(self, seat: int | None) -> Live:
        watch, seats = self._timekeeper.watch, range(self.table.state.players)
        return Live(
            step=self._step(),
            dial=watch.dial() if watch else None,
            holds=self._sneaking.holds(seat),
            common_limit=self._limits.common,
            own_limits=tuple(map(self._limits.own, seats)),
            limits=tuple(map(self._limits.of, seats)),
            fastest=self._records.fastest(),
            bill_count=self._bill_count.view(seat) if self._counting else None,
            box_parts=self.table.box_parts,
        )

    def arrangement(self) -> Arrangement | None:
        if not self._counting:
            return None
        return Arrangement(cards=tuple(map(bill, self._bill_count.plausible_markers())))
