"""What the commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

from companion.base.files import on_disk
from companion.base.languages import Speaker
from companion.base.saving import save
from companion.base.text import Value, _

REFUSED = 1
BAD_INPUT = 2

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("table-companion"),
    envvar="COMPANION_DATA",
    metavar="DIR",
    help="Where games, settings and your own boards are kept.",
)


def printable(words: Value) -> str:
    """On one line. A name from a file, a network or a camera cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in Speaker()(words))


def complain(words: Value) -> None:
    click.echo(printable(words), err=True)


def write(path: Path, content: bytes) -> None:
    with on_disk(_("{file}: It cannot be written ({cause}).", file=str(path))):
        save(path, content)
    click.echo(path)
