"""Counting each player's bills at the end of a game with cards: by the camera, by taps, or by both."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from companion.api import sounds
from companion.api.referee import MOVED_ON, Request, Tableside, on_request
from companion.api.rules import Json, Refusal, validate
from companion.api.watching import Cards, Sighting, Trouble
from companion.api.words import Text, _
from companion.games.hacker.bot import fair_share
from companion.games.hacker.rules.counting import doubt
from companion.games.hacker.rules.state import DECK, VALUES, State, Tally, tally, worth
from companion.games.hacker.rules.view import view_for

_MOST_OF_A_VALUE = 99


@dataclass(frozen=True)
class CountView:
    """One player's count so far."""

    seat: int
    bills: Tally
    money: int
    at_camera: bool
    in_view: int = 0  # bills that the camera reads now, and that no batch holds
    covered: int = 0
    question: str = ""
    counted_for: tuple[int, ...] = ()  # whose bills are still lying there
    batched: bool = False
    blank_photo: bool = False
    trouble: Trouble | None = None
    doubt: Text | None = None


@dataclass
class _Pile:
    markers: set[int] = field(default_factory=set)
    tapped: list[int] = field(default_factory=lambda: [0, 0, 0])
    questioned: Tally | None = None


@dataclass
class _Saved:
    """The counts under way, as they are kept across a restart."""

    piles: list[tuple[int, _Pile]] = field(default_factory=list)
    chosen: int | None = None
    cards: Cards | None = None
    from_phone: bool = False
    answered: int = 0
    corrected: list[int] = field(default_factory=lambda: [0, 0, 0])


class BillCount:
    """The camera serves one player at a time, while the others may tap their bills in."""

    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        saved = validate(table.recall("till") or {}, _Saved)
        self._piles = {
            seat: pile for seat, pile in saved.piles if not any(table.state.counts[seat : seat + 1])
        }
        self._chosen = saved.chosen
        self._sighting = Sighting(None, saved.cards, from_phone=saved.from_phone)
        self._readings = 0
        # What the player said about the present picture. It no longer holds once the bills move.
        self._answered, self._corrected = saved.answered, saved.corrected

    def save(self) -> None:
        piles = [(seat, pile) for seat, pile in sorted(self._piles.items()) if pile != _Pile()]
        # The camera will read its picture again, unless it was a photograph or something was said about it.
        kept = self._sighting.from_phone or self._answered or any(self._corrected)
        picture = (self._sighting.cards, self._sighting.from_phone) if kept else (None, False)
        self._table.remember("till", _Saved(piles, self._chosen, *picture, self._answered, self._corrected))

    def forget_camera(self) -> None:
        """The count has begun or has been left. What players have tapped in stays theirs."""
        self._forget_picture()
        self._sighting = Sighting()

    @property
    def waiting(self) -> list[int]:
        state = self._table.state
        people = [seat for seat in state.order if seat not in self._table.bots]
        return [seat for seat in people if not state.counts[seat]]

    @property
    def at_camera(self) -> int | None:
        waiting = self.waiting
        if self._chosen in waiting:
            return self._chosen
        return next((seat for seat in waiting if not any(self._pile(seat).tapped)), None)

    def sighted(self, sighting: Sighting) -> None:
        if sighting.cards and not sighting.trouble and (sighting.from_phone or sighting.cards != self._cards):
            self._forget_picture()
            self._sighting = sighting
            if self.at_camera is not None and self._in_view(self.at_camera):
                self._chosen = self.at_camera
        elif sighting.trouble == "no camera" and not self._sighting.from_phone:
            self._forget_picture()
            self._sighting = sighting
        else:
            # A hand that passes over the bills leaves them, and the answers about them, as they were.
            self._sighting = Sighting(None, self._sighting.cards, sighting.trouble, self._sighting.from_phone)

    @on_request("camera")
    def _take_camera(self, request: Request) -> None:
        self._check(seat := self._counter(request))
        if seat != self.at_camera:
            self._pass_camera()
        self._chosen = seat

    @on_request("tap")
    def _tap(self, request: Request, *, value: Literal[1, 2, 3], by: Literal[1, -1]) -> None:
        self._check(seat := self._counter(request))
        if 0 <= self._bills(seat)[value - 1] + by <= _MOST_OF_A_VALUE:
            about_picture = seat == self.at_camera and (self._in_view(seat) or self._answered)
            self._chosen = seat if about_picture else self._chosen
            (self._corrected if about_picture else self._pile(seat).tapped)[value - 1] += by

    @on_request("covered")
    def _answer(self, request: Request, *, value: Literal[0, 1, 2, 3], question: str) -> None:
        """Says what a covered card is. 0 is nothing to count."""
        self._check(seat := self._counter(request))
        if seat != self.at_camera or question != self._question or not self._covered:
            raise Refusal(_("The count has changed. Look again."))
        self._answered, self._chosen = self._answered + 1, seat
        if value:
            self._corrected[value - 1] += 1

    @on_request("batch")
    def _next_batch(self, request: Request) -> None:
        self._check_read(seat := self._counter(request))
        if seat == self.at_camera:
            self._chosen, pile = seat, self._pile(seat)
            pile.markers |= self._in_view(seat)
            pile.tapped = [a + b for a, b in zip(pile.tapped, self._corrected, strict=True)]
            self._corrected = [0, 0, 0]

    @on_request("again")
    def _start_again(self, request: Request) -> None:
        if self._table.state.counts[seat := self._counter(request)]:
            self._table.play(seat, {"do": "recount"})
        if seat == self.at_camera:
            self._forget_picture()
        self._piles.pop(seat, None)

    @on_request("confirm")
    def _confirm_by_phone(self, request: Request, *, bills: Tally, override: bool = False) -> None:
        self._confirm(self._counter(request), bills, override)

    def _confirm(self, seat: int, shown: Tally, override: bool = False) -> None:
        self._check_read(seat)
        bills, pile, at_camera = self._bills(seat), self._pile(seat), seat == self.at_camera
        if shown != bills:
            raise Refusal(_("The count has changed. Look again."))
        move: Json = {"do": "declare", "bills": list(bills)}
        if doubt(self._table.state, seat, bills):
            if not (override and pile.questioned == bills):
                pile.questioned = bills
                self._table.sound(sounds.NOT_NOW)
                return
            move["override"] = True
        if markers := pile.markers | self._in_view(seat):
            move["markers"] = sorted(markers)
        self._table.play(seat, move)
        self._table.sound(sounds.FANFARE if self._table.state.phase == "over" else sounds.CHIRP)
        del self._piles[seat]
        if at_camera:
            if any(self._corrected) and self._cards.ids:
                self._table.camera.keep({"game": "hacker", "bills": list(bills)})
            self._pass_camera()
        self.save()

    def confirm_by_button(self) -> None:
        seat = self.at_camera
        if seat is None or not any(self._bills(seat)):
            raise Refusal(_("There are no bills to confirm. Lay them under the camera, or tap them in."))
        shown = self._bills(seat)

        def looked(sighting: Sighting) -> None:
            if self._table.state.phase != "counting" or seat != self.at_camera:
                return
            self.sighted(sighting)
            try:
                if sighting.trouble:
                    raise Refusal(_("Take your hands away for a moment."))
                self._confirm(seat, shown)
            except Refusal:
                self._table.sound(sounds.NOT_NOW)
                raise

        # Whoever presses may not be watching a screen, and their last bill may not have been read yet.
        if self._table.camera.working:
            self._table.camera.look(looked)
        else:
            self._confirm(seat, shown)

    def view(self, viewer: int | None) -> CountView | None:
        seat = self.at_camera if viewer is None else viewer
        if seat is None or seat not in self.waiting:
            return None
        bills, pile = self._bills(seat), self._pile(seat)
        problem = doubt(self._table.state, seat, bills) if pile.questioned == bills else None
        if seat != self.at_camera:
            return CountView(seat, bills, worth(bills), False, batched=bool(pile.markers), doubt=problem)
        claimed = self._claimed(seat)
        return CountView(
            seat,
            bills,
            worth(bills),
            at_camera=True,
            in_view=len(self._in_view(seat)),
            covered=self._covered,
            question=self._question,
            counted_for=tuple(sorted({claimed[marker] for marker in self._cards.ids if marker in claimed})),
            batched=bool(pile.markers),
            blank_photo=self._sighting.from_phone and self._cards == Cards(),
            trouble=self._sighting.trouble,
            doubt=problem,
        )

    def plausible_markers(self) -> list[int]:
        """Bills that the player at the camera could hold, for a table that has no real ones."""
        seat, state = self.at_camera, self._table.state
        if seat is None:
            return []
        wanted = tally(fair_share(view_for(state, seat), Random(f"{seat}/{state.runs}")))
        free = [marker for marker in range(len(DECK)) if marker not in self._claimed(seat)]
        return [
            m
            for value, n in zip(VALUES, wanted, strict=True)
            for m in [m for m in free if DECK[m] == value][:n]
        ]

    @property
    def _cards(self) -> Cards:
        return self._sighting.cards or Cards()

    @property
    def _question(self) -> str:
        return f"{self._readings}.{self._answered}"

    @property
    def _covered(self) -> int:
        # The second copy of a reprinted bill cannot be told from the first, so it is asked about too.
        copies = len(self._cards.ids) - len(set(self._cards.ids))
        return max(0, self._cards.unreadable + copies - self._answered)

    def _pile(self, seat: int) -> _Pile:
        return self._piles.setdefault(seat, _Pile())

    def _claimed(self, seat: int) -> dict[int, int]:
        """The bills that are another player's, and whose."""
        counted = [(other, count.markers) for other, count in enumerate(self._table.state.counts) if count]
        batched = [(other, tuple(pile.markers)) for other, pile in self._piles.items()]
        return {marker: other for other, markers in counted + batched if other != seat for marker in markers}

    def _in_view(self, seat: int) -> set[int]:
        if seat != self.at_camera:
            return set()
        bills = {marker for marker in self._cards.ids if marker < len(DECK)}
        return bills - set(self._claimed(seat)) - self._pile(seat).markers

    def _bills(self, seat: int) -> Tally:
        pile = self._pile(seat)
        read = tally(tuple(DECK[marker] for marker in pile.markers | self._in_view(seat)))
        corrected = self._corrected if seat == self.at_camera else [0, 0, 0]
        ones, twos, threes = (
            max(0, sum(column)) for column in zip(read, pile.tapped, corrected, strict=True)
        )
        return ones, twos, threes

    def _forget_picture(self) -> None:
        self._readings += 1
        self._answered, self._corrected = 0, [0, 0, 0]

    def _pass_camera(self) -> None:
        self._forget_picture()
        if self._sighting.from_phone:
            self._sighting = Sighting()

    def _counter(self, request: Request) -> int:
        seat = request.own_seat
        if self._table.state.phase != "counting":
            raise Refusal(MOVED_ON)
        return seat

    def _check(self, seat: int) -> None:
        if seat not in self.waiting:
            raise Refusal(_("Your bills are already counted."))

    def _check_read(self, seat: int) -> None:
        self._check(seat)
        if seat == self.at_camera and self._covered:
            raise Refusal(_("A bill is partly covered. Uncover it, or say what it is."))
