"""`companion serve`"""

from pathlib import Path

import click

from companion.box.commands import installed
from companion.box.settings import UNWIRED, Settings, load_settings
from companion.box.watchdog import Watchdog
from companion.cli.collector import collect_between_games
from companion.cli.common import complain, data_option
from companion.cli.wiring import Rig, invite, prepare_process, server_options
from companion.errors import BadInput
from companion.locales import Speaker
from companion.table import sounds
from hardware.box import GpioBox, open_box


@click.command("serve")
@server_options
@data_option
def command(host: str, port: int, board: Path | None, data: Path) -> None:
    """Run the table, with the camera and the buttons that are found."""
    wait_for_stop = prepare_process()
    data, board = data.absolute(), board and board.absolute()  # Importing lgpio may change directory.
    settings = _settings(data)
    box = open_box(settings.pins)
    with Rig(data, box, settings.camera, host=host, port=port, board=board) as rig:
        collect_between_games(rig.table)
        server = rig.serve(names=settings.names)
        rig.station.start()
        watchdog = Watchdog(rig.loop.ping)
        watchdog.ready()
        rig.table.call(lambda: rig.table.voice.sound(sounds.READY))
        invite(server.url)
        _report(rig, box)
        wait_for_stop()
        watchdog.stop()


def _settings(data: Path) -> Settings:
    try:
        return load_settings(data / "settings.toml")
    except BadInput as error:
        if not installed():
            raise
        complain(error)  # A box has no screen to fail on. It starts, and the doctor's page shows the error.
        return UNWIRED


def _report(rig: Rig, box: GpioBox) -> None:
    if damage := rig.table.snapshot.damage:
        click.echo(Speaker()(damage))
    click.echo(
        f"Pins: {', '.join(sorted(box.parts))}." if box.parts else "No pins: phones stand in for the box."
    )
    for cause in dict.fromkeys(box.problems.values()):
        click.echo(f"  {cause}")
    if rig.camera and rig.camera.started():
        click.echo(f"Camera: {rig.camera.name}.")
    elif rig.camera:
        click.echo(
            f"No camera: moves are tapped in, or photographed with a phone.\n  {rig.camera.fault or ''}"
        )
