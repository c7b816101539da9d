"""A board on the table: what the camera sees, and the count that the players check before it stands."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from companion.api import sounds
from companion.api.referee import Press, Request, Tableside, Unfinished, on_request
from companion.api.rules import Json, Refusal, kind_of
from companion.api.watching import Arrangement, Sighting
from companion.api.words import Text, _
from companion.games.own_board.bot import made_up_cubes
from companion.games.own_board.count import Count, Source, with_one
from companion.games.own_board.referee import Live, Scorekeeper
from companion.games.own_board.rules.board import Board
from companion.games.own_board.rules.scoring import Cubes
from companion.games.own_board.rules.state import State
from companion.games.own_board.seen import Seen
from companion.games.own_board.watcher import BoardWatcher

_TIME_TO_READ = 2  # seconds before a button accepts, so that a double press does not
_BOTS_LOOK = 6  # seconds


@dataclass(frozen=True)
class LiveBoard(Live):
    count: Count | None  # the one that is being checked
    now: Count | None  # what a count would be, by the camera's latest reading
    editing: str | None  # the region whose numbers this seat has open
    looking: bool
    can_read: bool
    complaint: Text | None
    board: Any  # from `BoardWatcher.view`


class BoardReferee(Scorekeeper):
    def __init__(self, table: Tableside[State], board: Board) -> None:
        super().__init__(table)
        self._board, self._watcher = board, BoardWatcher(table)
        self._count = Count.recalled(board, table.state.track, table.recall("count"), self._scored)
        self._editing: dict[str, str] = table.recall("editing") or {}  # by seat
        self._changed_at = table.now()
        self._looking = False
        self._now: Count | None = None
        self._bots_move: Json | None = None  # while the demo lays its cubes out
        self._example: tuple[int, Cubes] | None = None

    def begin(self, resumed: bool) -> None:
        self._watcher.begin()

    @on_request("score", fresh=True)
    def score(self, request: Request) -> None:
        self.still_playing()
        self._look(self._seat(request))

    @on_request("tap", fresh=True)
    def tap_in(self, request: Request) -> None:
        self.still_playing()
        self._stop_looking()
        self._show(self._count or self._from_last(self._seat(request)))

    @on_request("edit")
    def edit(self, request: Request, *, region: str | None = None) -> None:
        self._open()
        self._edit(request.own_seat, region)

    @on_request("cubes")
    def set_cubes(self, request: Request, *, region: str, cubes: tuple[int, ...]) -> None:
        self._show(self._open().with_cubes({region: cubes}))

    @on_request("step")
    def step(self, request: Request, *, region: str, seat: int, by: int) -> None:
        count = self._open()
        cubes = count.cubes[self._board.region(region).name]
        wanted = max(0, sum(cubes[seat : seat + 1]) + by)
        self._show(count.with_cubes({region: with_one(cubes, seat, wanted)}))

    @on_request("space")
    def put_on_track(self, request: Request, *, seat: int, space: str = "") -> None:
        self._show(self._open().on_track(seat, space or None))

    @on_request("answer")
    def answer(self, request: Request, *, region: str, cubes: tuple[int, ...]) -> None:
        """It carries the numbers that its phone showed, and one that comes second changes nothing."""
        count = self._open()
        if (name := self._board.region(region).name) in count.questions:
            self._show(count.with_cubes({name: cubes}).answered(name))
        self._edit(request.seat, None)

    @on_request("choose")
    def choose(
        self, request: Request, *, chosen: bool, region: str | None = None, track: bool = False
    ) -> None:
        """One region, the whole `track`, or else all of them."""
        regions = self._board.regions
        if track:
            regions = tuple(each for each in regions if each.rule == "track")
        elif region is not None:
            regions = (self._board.region(region),)
        self._show(self._open().choosing([each.name for each in regions], chosen))

    @on_request("clear")
    def clear(self, request: Request) -> None:
        count = self._open()
        self._show(count.with_cubes(dict.fromkeys(count.cubes, (0,) * len(count.track))))

    @on_request("accept", fresh=True)
    def accept(self, request: Request, *, revision: int) -> None:
        if revision != self._open().revision:
            raise Refusal(_("The count has just changed. Check it, and accept again."))
        self._accept(self._seat(request))

    @on_request("cancel")
    def cancel(self, request: Request) -> None:
        self._stop_looking()
        self._show(None)

    @on_request("colour")
    def choose_colour(self, request: Request) -> None:
        if self._count and self._count.source != "taps":
            raise Refusal(_("Discard the count before you change a colour."))
        self._watcher.choose_colour(request)

    def pressed(self, press: Press) -> None:
        """Table scores unless it is passing the clock, and Bank always does."""
        if self.table.state.over:
            return
        seat = self._scorer
        if self._count:
            if self.table.now() - self._changed_at >= _TIME_TO_READ * self.table.pace:
                self._accept(seat)
        elif press.button == "table" and self.clock.on:
            self.clock.press()
        else:
            self._look(seat)

    def sighted(self, sighting: Sighting) -> None:
        seen = self._watcher.see(sighting)
        if self.table.state.over:
            return
        if sighting.from_phone:
            self._stop_looking()
            self._read(self._scorer, seen, "photograph")
        elif self._bots_move and not self._by_camera:
            self.table.play(0, self._bots_move)

    def bot_chose(self, seat: int, move: Json) -> None:
        if kind_of(move) == "score" and self._by_camera:
            self._bots_move = move
        else:
            self.table.play(seat, move)

    def moved(self, before: State, seat: int, move: Json) -> None:
        super().moved(before, seat, move)
        if kind_of(move) in ("score", "end"):
            self._bots_move = None
            self._stop_looking()
            self._show(None)
            if not self.table.state.over:
                self.table.sound(sounds.READY)

    def unfinished(self) -> list[Unfinished]:
        return [Unfinished(self._count.by, _("the count"), on_table=True)] if self._count else []

    def give_up(self, work: Unfinished) -> None:
        self._stop_looking()
        self._show(None)

    def undone(self, before: State) -> None:
        """A scoring that is taken back opens again, since one wrong number is the usual reason."""
        if len(before.scorings) == self._scored + 1 and self.people:
            cubes = before.scorings[-1].cubes
            count = self._from_last(self.people[0]).with_cubes(cubes)
            self._show(count.choosing(count.cubes.keys() - cubes.keys(), False))

    def view(self, seat: int | None) -> LiveBoard:
        watcher = self._watcher
        return LiveBoard(
            turn=self.clock.turn,
            count=self._count,
            now=self._as_seen(),
            editing=self._editing.get(str(seat)),
            looking=self._looking,
            can_read=watcher.can_read,
            complaint=watcher.complaint if self._count or self._by_camera or not watcher.can_read else None,
            board=watcher.view(),
        )

    def arrangement(self) -> Arrangement | None:
        """The box cannot know where the cubes should be, so the demo gets a likely position."""
        if self._bots_move:
            return self._watcher.arrangement(self._bots_move["cubes"], self._count is None)
        if self._example is None or (self.people and self._example[0] != self._scored):
            cubes = made_up_cubes(self._board, self.table.state.players, Random(self._scored))
            self._example = self._scored, cubes
        return self._watcher.arrangement(self._example[1], False)

    @property
    def _scored(self) -> int:
        return len(self.table.state.scorings)

    @property
    def _scorer(self) -> int:
        """A button or a photograph comes from no seat, and a move needs one."""
        return self.people[0] if self.people else 0

    @property
    def _by_camera(self) -> bool:
        return self._watcher.can_read and self.table.camera.working

    def _as_seen(self) -> Count | None:
        """Scored once for each reading, however many phones are shown it."""
        seen, track = self._watcher.seen, self.table.state.track
        if seen is None or not self._by_camera or self.table.state.over:
            return None
        if self._now is None or self._now.seen is not seen or self._now.track != track:
            self._now = Count.tapped(self._board, track, 0, {}).read(seen, "camera")
        return self._now

    def _look(self, seat: int) -> None:
        def looked(seen: Seen | None) -> None:
            self._looking = False
            self._read(seat, seen, "camera")

        if not self._by_camera:
            self._show(self._count or self._from_last(seat))
        elif not self._looking:
            self._looking = True
            self._watcher.look(looked)

    def _read(self, seat: int, seen: Seen | None, source: Source) -> None:
        if seen is None:
            self.table.sound(sounds.NOT_NOW)
            raise Refusal(self._watcher.complaint or _("The board cannot be read. Tap the counts in."))
        self._show((self._count or self._from_last(seat)).read(seen, source))
        self.table.sound(sounds.CHIRP)
        if not self.people:
            self.table.later(_BOTS_LOOK * self.table.pace, self._bots_accept)

    def _bots_accept(self) -> None:
        """Bots cannot look at the table, so a region in question goes unscored."""
        if count := self._count:
            self._show(count.choosing(count.asking, False))
            self._accept(0)

    def _accept(self, seat: int) -> None:
        count = self._open()
        self.table.play(seat, count.move())
        if count.corrected:
            self._watcher.keep(count.cubes)

    def _from_last(self, seat: int) -> Count:
        """Cubes mostly stay where they are, so each region begins as it was last counted."""
        cubes = {name: each for scoring in self.table.state.scorings for name, each in scoring.cubes.items()}
        count = Count.tapped(self._board, self.table.state.track, seat, cubes)
        return replace(count, revision=self.table.rng.getrandbits(30))

    def _open(self) -> Count:
        if self._count is None:
            raise Refusal(_("That count has been closed."))
        return self._count

    def _show(self, count: Count | None) -> None:
        if count is self._count:
            return
        self._count, self._changed_at = count, self.table.now()
        self.table.remember("count", count and count.kept(self._scored))
        if count:
            self.clock.pause()
        elif self._editing:
            self._editing = {}
            self.table.remember("editing", {})

    def _edit(self, seat: int | None, region: str | None) -> None:
        editing = {**self._editing, str(seat): region and self._board.region(region).name}
        self._editing = {key: name for key, name in editing.items() if name}
        self.table.remember("editing", self._editing)

    def _stop_looking(self) -> None:
        self._looking = False
        self._watcher.stop_looking()

    def _seat(self, request: Request) -> int:
        return self._scorer if request.seat is None else request.seat
