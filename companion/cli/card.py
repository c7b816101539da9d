"""`companion card`"""

from pathlib import Path

import click

from companion.box.card import card_pdf
from companion.box.wifi import Wifi
from companion.errors import BadInput
from companion.files import save
from companion.locales import LANGUAGES, Speaker
from companion.printing.sheet import PAPERS
from companion.text import _


@click.command("card")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
def command(out: Path, paper: str, lang: str) -> None:
    """Write table-card.pdf, with the codes for the box's Wi-Fi and page."""
    hotspot = Wifi().hotspot()
    if hotspot is None:
        raise BadInput(_("The hotspot's password cannot be read. Run this with sudo, on an installed box."))
    path = out / "table-card.pdf"
    try:
        save(path, card_pdf(hotspot, Speaker(lang), paper))
    except OSError as error:
        reason = _("{file}: It cannot be written ({cause}).", file=str(path), cause=error.strerror or "")
        raise BadInput(reason) from None
    click.echo(path)
