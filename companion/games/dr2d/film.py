"""The pace at which a turn is shown."""

from collections.abc import Sequence

from companion.games.dr2d.rules.turn import Turn
from companion.games.dr2d.rules.words import Beat, beats

OPENING_SECONDS = 0.8
CLOSING_SECONDS = 0.8
_ROUTINE = {"turned", "stepped", "carried"}


def seconds_for(beat: Beat) -> float:
    """Long enough to follow a step, and to read why something else happened."""
    return 0.65 if all(event.kind in _ROUTINE for event in beat.events) else 1.5


def running_time(turns: Sequence[Turn]) -> float:
    return (
        OPENING_SECONDS + sum(seconds_for(beat) for turn in turns for beat in beats(turn)) + CLOSING_SECONDS
    )
