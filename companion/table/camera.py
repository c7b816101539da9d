"""The camera as the table knows it. Callbacks run on the table's thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.printing.drawing import Drawing
from companion.printing.sheet import Sheet
from companion.shape import Json
from vision.reading import Sighting


class Camera(Protocol):
    @property
    def working(self) -> bool:
        """Whether frames are arriving. A change always comes with a sighting."""

    def listen(self, on_sighting: Callable[[Sighting], None]) -> None:
        """Hear of every change: a new still reading, or new trouble."""

    def watch(self, sheets: Sequence[Sheet] = (), cards: bool = False) -> None:
        """Look for one of these sheets, or for cards, or for nothing. A sighting follows."""

    def look(self, on_sighting: Callable[[Sighting], None]) -> None:
        """Answer exactly once, from a frame taken after this call; with `trouble` if none settles soon."""

    def keep(self, correction: Json) -> None:
        """Keep the picture behind the last reading, with what the players say it really showed."""


@dataclass(frozen=True)
class Arrangement:
    """What should be lying on the table. The demo lays it out on request, and by itself for a bot."""

    sheet: Sheet | None = None
    cubes: tuple[tuple[str, str], ...] = ()  # (cell, colour)
    spare_colours: tuple[str, ...] = ()  # the cubes that players can pick up
    cards: tuple[Drawing, ...] = ()
    for_bot: bool = False  # No person is going to do it: lay it out, then press Table.
