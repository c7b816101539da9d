"""When each phone last answered, and from which device. Any thread may report or ask."""

from collections.abc import Callable, Iterable

SILENCE = 30  # seconds without an answer, after which a phone that was asked counts as gone


class Presence:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._heard: dict[str, tuple[float, str]] = {}

    def hear(self, phone: str, address: str) -> None:
        self._heard[phone] = self._now(), address

    def answering(self, phone: str, since: float) -> bool:
        """Whether it has been heard lately, and after it was asked."""
        return phone in self._heard and self._heard[phone][0] > max(since, self._now() - SILENCE)

    def gone(self, phone: str, since: float) -> bool:
        return self._now() >= since + SILENCE and not self.answering(phone, since)

    def devices(self, phones: Iterable[str]) -> set[str]:
        """Their network addresses. Tabs have a cookie each, but all those of one device share an address."""
        return {self._heard[phone][1] for phone in phones if phone in self._heard}
