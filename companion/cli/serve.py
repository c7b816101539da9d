"""`companion serve`"""

import threading
from pathlib import Path

import click

from companion.api import sounds
from companion.base.errors import BadInput
from companion.base.languages import Speaker
from companion.box.commands import installed
from companion.box.parts import open_parts, open_speaker
from companion.box.settings import FILE_NAME, load_settings
from companion.box.watchdog import Watchdog
from companion.cli.collector import collect_between_games
from companion.cli.common import complain, data_option
from companion.cli.serving import invite, prepare_process, server_options
from companion.cli.wiring import RunningTable
from hardware.box import GpioBox
from hardware.laptop import LaptopBox


@click.command("serve")
@server_options
@data_option
def command(host: str, port: int, board: Path | None, data: Path) -> None:
    """Run the table, with the camera and the buttons that are found."""
    wait_for_stop = prepare_process()
    data, board = data.absolute(), board and board.absolute()  # Importing lgpio may change directory.
    settings = load_settings(data / FILE_NAME)
    for mistake in settings.mistakes:
        if not installed():
            raise BadInput(mistake)
        complain(mistake)  # A box has no screen to fail on. It starts, and tells the host's phone.
    box = open_parts(settings.pins)
    with RunningTable(data, box, settings.camera, host=host, port=port, board=board) as running:
        collect_between_games(running.table)
        running.station.mistakes = settings.mistakes
        server = running.serve(names=settings.names)
        running.station.start()
        watchdog = Watchdog(running.loop.ping)
        watchdog.ready()
        open_speaker(box, settings.pins)
        running.table.call(lambda: running.table.announcer.sound(sounds.READY))
        invite(server.url)
        _report(running, box, server.port)
        if installed():
            threading.Thread(
                target=running.printouts.prepare, args=[running.shelf], name="PDFs", daemon=True
            ).start()
        wait_for_stop()
        watchdog.stop()


def _report(running: RunningTable, box: GpioBox, port: int) -> None:
    if damage := running.table.snapshot.damage:
        click.echo(Speaker()(damage))
    if box.parts and not isinstance(box, LaptopBox):
        click.echo(f"Pins: {', '.join(sorted(box.parts))}.")
    else:
        click.echo("No pins: phones stand in for the box.")
    if isinstance(box, LaptopBox):
        click.echo(f"  So do the keys T, B and U, at http://localhost:{port}/screen on this computer.")
        if "buzzer" in box.parts:
            click.echo("  This computer's loudspeaker is the buzzer.")
    for cause in dict.fromkeys(box.problems.values()):
        click.echo(f"  {cause}")
    if running.camera and running.camera.started():
        click.echo(f"Camera: {running.camera.name}.")
    elif running.camera:
        click.echo(
            f"No camera: moves are tapped in, or photographed with a phone.\n  {running.camera.fault or ''}"
        )
