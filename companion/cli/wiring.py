"""Puts a table together from its parts, real or simulated."""

import signal
import socket
import sys
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

import click

from companion.box import power
from companion.box.address import local_name
from companion.box.dates import Dates
from companion.box.printouts import Printouts
from companion.box.station import Station
from companion.camera.messages import StandIn
from companion.camera.process import CameraProcess
from companion.errors import PlayerError
from companion.games import GAME_IDS, find_game
from companion.games.game import Shelf
from companion.locales import load_languages
from companion.printing.sheet import Sheet
from companion.store.database import Database
from companion.store.keeper import Keeper
from companion.table.bots import BotProcess, Bots
from companion.table.gear import Gear, NoCamera
from companion.table.loop import Loop
from companion.table.table import Table
from hardware.box import GpioBox
from hardware.cameras import Source
from web.app import create_app
from web.server import Server, listen

Command = TypeVar("Command", bound=Callable[..., Any])
SWITCH_INTERVAL = 0.001  # The buzzer's thread must not wait 5 ms behind each busy one.
BOARD_GAME = "protocol-sit"  # what --board is for; floors have an editor instead


def server_options(command: Command) -> Command:
    """The flags that `serve` and `demo` share, but for --data."""
    for option in (
        click.option(
            "--board", type=click.Path(path_type=Path), metavar="FILE", help="Your own Protocol SIT map."
        ),
        click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True),
        click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on."),
    ):
        command = option(command)
    return command


class Rig:
    """A running table. It closes `box` when it is closed itself.

    With no `source` there is no camera process at all, and so no photographs from phones either.
    """

    def __init__(
        self,
        data: Path,
        box: GpioBox,
        source: Source | StandIn | None,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        board: Path | None = None,
        clock: Callable[[], float] = time.monotonic,
        rng: Random | None = None,
        pace: float = 1,
        bots: Bots | None = None,
    ) -> None:
        self.box = box
        self.shelf = Shelf(data, board, BOARD_GAME)
        self.printouts, self._dates = Printouts(), Dates(clock)
        with ExitStack() as closing:
            closing.callback(box.close)
            if board:
                # A faulty file is refused now, not in front of guests.
                find_game(BOARD_GAME).sheets(self.shelf)
            self._listener = closing.enter_context(listen(host, port))
            database = Database(data)
            closing.callback(database.close)
            self._keeper = Keeper(database)
            closing.callback(self._keeper.close)
            bots = bots or BotProcess()
            closing.callback(bots.close)
            self.loop = Loop(clock)
            self.camera = CameraProcess(source, self.loop.post, data, self._known_sheets) if source else None
            if self.camera:
                closing.callback(self.camera.close)
            camera = self.camera or NoCamera(self.loop.post)
            self.station = Station(data, box, self.camera, self._listener.getsockname()[1])
            closing.callback(self.station.close)
            self.loop.start()
            closing.callback(self.loop.close)
            self.table = Table(
                Gear(
                    loop=self.loop,
                    database=database,
                    shelf=self.shelf,
                    box=box,
                    camera=camera,
                    bots=bots,
                    rng=rng or SystemRandom(),
                    pace=pace,
                    boot=_boot_id(),
                    wall=self._dates.now,
                    back_up=self._keeper.soon,
                    power_off=power.power_off if power.can_power_off() else None,
                )
            )
            self._closing = closing.pop_all()

    def serve(self, services: Sequence[object] = (), names: Collection[str] = ()) -> Server:
        """Start answering phones. `services` are for routes to find with `web.context.service`."""
        load_languages()
        ours = [self.station, self.camera, self.printouts, self._dates]
        self.app = create_app(self.table, [*services, *ours], [*names, local_name()])
        server = Server(self.app, self._listener, self.shelf.data)
        self._closing.callback(server.close)
        self._keeper.start()
        return server

    def close(self) -> None:
        self._closing.close()

    def __enter__(self) -> "Rig":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _known_sheets(self) -> list[Sheet]:
        sheets: list[Sheet] = []
        for game in GAME_IDS:
            with suppress(PlayerError):
                sheets += find_game(game).sheets(self.shelf.only_for(game))
        return sheets


def _boot_id() -> str:
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


def prepare_process() -> Callable[[], object]:
    """Returns a function that waits for Ctrl-C or systemd's stop."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    # Any thread may be handed the signal, and only this socket then wakes the main one.
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_frame: None)
    return lambda: heard.recv(1)


def invite(url: str) -> None:
    import segno

    click.echo(f"Join the table at {url}")
    with suppress(UnicodeError):  # A terminal without block characters still has the address.
        segno.make_qr(url).terminal(compact=True)
    sys.stdout.flush()
