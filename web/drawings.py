"""Drawings that many viewers share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Html = TypeVar("Html", bound=str)
_KEPT = 1000


class Drawings(Generic[Html]):
    """The latest drawing under each key, until what it shows has changed."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._drawn: dict[Hashable, tuple[object, Html]] = {}

    def get(self, key: Hashable, shows: object, draw: Callable[[], Html]) -> Html:
        with self._lock:
            kept = self._drawn.get(key)
            html = kept[1] if kept and kept[0] == shows else draw()
            if kept is None and len(self._drawn) >= _KEPT:
                self._drawn.clear()
            self._drawn[key] = shows, html  # Even if it is unchanged: the next viewer compares by identity.
            return html
