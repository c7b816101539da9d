"""The round of a turn at the table: program, watch, move the cubes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec

from companion.api import sounds
from companion.api.countdown import Countdown
from companion.api.referee import MOVED_ON, Pending, Press, Referee, Request, Tableside, on_request
from companion.api.rules import Json, Refusal, validate
from companion.api.watching import Arrangement, Sighting
from companion.api.words import Player, Text, _
from companion.games.dr2d.check import CheckView, CubeCheck
from companion.games.dr2d.draft import Draft, Key, Path, foresee
from companion.games.dr2d.film import running_time
from companion.games.dr2d.rules.play import ALL_MOVES
from companion.games.dr2d.rules.robots import MOVES
from companion.games.dr2d.rules.setup import Options
from companion.games.dr2d.rules.state import State
from companion.games.dr2d.starting import Starting, StartView

_TIMER_STOPPED = _("Nobody is programming, so the timer has stopped. It restarts at the next tap.")


class Remote(msgspec.Struct, frozen=True):
    """A phone's command to the shared screen's film."""

    frame: Annotated[int, msgspec.Meta(ge=0, le=10_000)]
    playing: bool
    open: bool = True
    serial: int = 0


@dataclass(frozen=True)
class Live:
    showing: bool  # The latest turn is being shown for the first time.
    pace: float
    colours: tuple[str, ...]
    check: CheckView | None  # None on the screens alone
    ends: float | None
    start: StartView | None
    draft: Draft | None
    path: Path | None
    remote: Remote | None


class RobotReferee(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        options = validate(table.options, Options)
        self._check = CubeCheck(table, options.cubes, self._end_show)
        self._timer, self._seconds = Countdown(table, self._time_is_up), options.timer
        self._starting = Starting(table)
        self.parts = self._check, self._starting
        turn, drafts = validate(table.recall("drafts") or [0, []], tuple[int, list[tuple[int, Draft]]])
        self._drafts: dict[int, Draft] = dict(drafts) if turn == table.state.turn else {}
        self._show: Pending | None = None
        self._remote: Remote | None = None
        self._unattended = 0  # timers that have run out since anybody touched a phone

    def begin(self, resumed: bool) -> None:
        self._check.watch()
        self._carry_on()

    def propose(self, seat: int, move: Json) -> None:
        self._unattended = 0
        turn, programming = self.table.state.turn, not self.table.state.setting_up
        if not programming and ALL_MOVES.read(move)[0] == "quick":
            placed = [n for n, robot in enumerate(self.table.state.position.robots) if robot.tile is not None]
            question = _("{who} asks for a quick start, which places every robot afresh.", who=Player(seat))
            self.table.ask(question, set(placed) - {seat}, lambda: self.table.play(seat, move))
            return
        self.table.play(seat, move)
        if programming and self.table.state.turn == turn:
            self._end_show()

    def moved(self, before: State, seat: int, move: Json) -> None:
        state = self.table.state
        if isinstance(state.answers[seat], tuple):
            self._drafts.pop(seat, None)
            self._save_drafts()
        if before.setting_up:
            self._starting.moved(seat)
            self._check.changed()
        if state.turn != before.turn:
            self._new_turn()
            self._show = self.table.later(running_time(state.latest) * self.table.pace, self._end_show)
        self._carry_on()

    def _new_turn(self) -> None:
        if self._show:
            self._show.cancel()
        self._show = self._remote = None
        self._drafts.clear()
        self._save_drafts()
        self._timer.stop()
        self._check.changed()

    def _end_show(self) -> None:
        if self._show:
            self._show.cancel()
            self._show = None
            if self.table.state.over:
                self.table.sound(sounds.FANFARE)
        self._carry_on()

    def _carry_on(self) -> None:
        if not self._show:
            self._check.confirm_if_right()
        busy = self._show or self._check.pending or self.table.state.setting_up
        if busy or self._unattended > 1 or not self._people_awake():
            self._timer.stop()
        elif self._seconds and self._timer.ends is None:
            self._timer.start(self._seconds)
            self.table.withdraw(_TIMER_STOPPED)

    def _people_awake(self) -> bool:
        robots = self.table.state.position.robots
        return any(robot.awake for seat, robot in enumerate(robots) if seat not in self.table.bots)

    def _time_is_up(self) -> None:
        self._unattended += 1
        if self._unattended > 1:
            self.table.announce(_TIMER_STOPPED)
            return
        late = {seat: self._draft(seat) for seat in self.table.awaited if seat not in self.table.bots}
        if late:
            self.table.announce(_("Time is up for {names}.", names=[Player(seat) for seat in late]))
        for seat, draft in late.items():
            self.table.play(seat, {"do": "program", "moves": list(draft.cartridge)})

    def request(self, request: Request) -> None:
        super().request(request)
        self._unattended = 0
        self._carry_on()

    @on_request("remote")
    def _steer_film(self, request: Request) -> None:
        serial = self._remote.serial + 1 if self._remote else 1
        self._remote = msgspec.structs.replace(request.read(Remote), serial=serial)

    @on_request("key", fresh=True)
    def _press_key(self, request: Request, *, key: Key) -> None:
        self._redraft(request.own_seat, lambda draft: draft.pressed(key))

    @on_request("slot", fresh=True)
    def _open_slot(self, request: Request, *, slot: Annotated[int, msgspec.Meta(ge=0, lt=MOVES)]) -> None:
        self._redraft(request.own_seat, lambda draft: draft.opened(slot))

    def _redraft(self, seat: int, change: Callable[[Draft], Draft]) -> None:
        if self.table.state.setting_up:
            raise Refusal(MOVED_ON)
        self._drafts[seat] = change(self._draft(seat))
        self._save_drafts()

    def _save_drafts(self) -> None:
        if self._drafts or self.table.recall("drafts"):
            self.table.remember("drafts", (self.table.state.turn, list(self._drafts.items())))

    def _draft(self, seat: int) -> Draft:
        answer = self.table.state.answers[seat]
        return self._drafts.get(seat) or (Draft.of(answer) if isinstance(answer, tuple) else Draft())

    def pressed(self, press: Press) -> None:
        if press.button == "table" and self._check.pending:
            self._check.look()

    def sighted(self, sighting: Sighting) -> None:
        if sighting.from_phone:
            self._check.judge(sighting)
        else:
            self._check.watcher.see(sighting)
        if self.table.state.setting_up:
            self._starting.seen(self._check.tiles_seen())
        self._carry_on()

    def undone_whole(self, number: int) -> tuple[int, Text] | None:
        """An answer that is still secret goes by itself; a turn that has run goes whole."""
        states, turn = self.table.states, self.table.states[number].turn
        if turn == self.table.state.turn or states[number].setting_up:
            return None
        while number and not states[number - 1].setting_up and states[number - 1].turn == turn:
            number -= 1
        return number, _("the whole of turn {n}", n=turn)

    def undone(self, before: State) -> None:
        state = self.table.state
        if state.turn != before.turn:
            self._new_turn()
            self._check.undone()
        else:
            for seat, answer in enumerate(before.answers):
                if isinstance(answer, tuple) and state.answers[seat] is None:
                    self._drafts.setdefault(seat, Draft.of(answer))  # to be changed, not typed again
            self._save_drafts()
        self._carry_on()

    def options_now(self) -> Json:
        return {**self.table.options, "cubes": self._check.on, "colours": list(self._check.colours)}

    def thinking_bots(self) -> Sequence[int]:
        bots = super().thinking_bots()
        if self.table.state.setting_up:
            return bots[:1] if len(bots) == len(self.table.awaited) else []  # People choose first.
        return [] if self._check.pending and not self._people_awake() else bots

    def suspense(self) -> bool:
        return self._show is not None

    def view(self, seat: int | None) -> Live:
        state = self.table.state
        draft = path = None
        if seat is not None and not state.setting_up and state.position.robots[seat].awake:
            draft = self._draft(seat)
            path = foresee(state.position, seat, draft) if state.preview and draft.written else None
        return Live(
            showing=self._show is not None,
            pace=self.table.pace,
            colours=self._check.colours,
            check=self._check.view(),
            ends=self._timer.ends,
            start=self._starting.view(seat) if state.setting_up else None,
            draft=draft,
            path=path,
            remote=self._remote if seat is None else None,
        )

    def arrangement(self) -> Arrangement | None:
        return self._check.arrangement(due=not self._show)
