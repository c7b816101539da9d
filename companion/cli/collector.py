"""Keeps Python's garbage collector short while a game is played.

A full collection holds up every thread, the buzzer's too, for as long as it takes to visit every object.
So it is run as each game begins, and whatever survives is left out of the collections that follow.
"""

import gc

from companion.table.snapshot import Snapshot
from companion.table.table import Table


def collect_between_games(table: Table) -> None:
    game: int | None = None

    def heard(snapshot: Snapshot) -> None:
        nonlocal game
        if snapshot.match and snapshot.match.id != game:
            game = snapshot.match.id
            gc.unfreeze()  # The last game's objects must be free to go.
            gc.collect()
            gc.freeze()

    table.call(lambda: table.watch(heard))
