"""Which seat a shared phone has on its screen. In a game with secrets, none is the cover."""

from dataclasses import dataclass, replace

from companion.table.match import Match
from companion.table.snapshot import GameView


@dataclass(frozen=True)
class _Shown:
    seat: int
    prompt: str
    awaited: bool
    news: tuple[str, int]  # changes when something happens that the holder may want to show the others
    drawn: bool


class Covers:
    def __init__(self) -> None:
        self._shown: dict[str, _Shown] = {}

    def show(self, phone: str, match: Match, seat: int, listening: bool) -> None:
        """A phone that is `listening` gets the seat at once; another gets it with its next page."""
        self._shown[phone] = _Shown(
            seat, match.prompt(seat), seat in match.awaited, _news(match, seat), listening
        )

    def hide(self, phone: str) -> None:
        self._shown.pop(phone, None)

    def page_opened(self, phone: str) -> None:
        """After a reload or a sleep, the phone may be in other hands."""
        if (shown := self._shown.pop(phone, None)) and not shown.drawn:
            self._shown[phone] = replace(shown, drawn=True)

    def follow(self, match: Match, view: GameView) -> dict[str, int]:
        """Put away each seat whose question has changed, unless it is half-way through its own answer."""
        for phone, shown in list(self._shown.items()):
            seat = shown.seat
            if (prompt := view.views[seat].prompt) == shown.prompt:
                continue
            answering = shown.awaited and shown.news == _news(match, seat)
            if seat in match.awaited and (answering or not match.hides):
                self._shown[phone] = replace(shown, prompt=prompt, awaited=True)
            else:
                self.hide(phone)
        return {phone: shown.seat for phone, shown in self._shown.items()}


def _news(match: Match, seat: int) -> tuple[str, int]:
    return match.epoch(seat), len(match.rules.log(match.state))
