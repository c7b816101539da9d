"""`companion card`"""

from pathlib import Path

import click

from companion.base.errors import BadInput
from companion.base.languages import LANGUAGES, Speaker
from companion.base.text import _
from companion.box.address import own_address
from companion.box.card import card_pdf, laptop_card_pdf
from companion.box.wifi import Network, Wifi, checked
from companion.cli.common import write
from companion.printing.sheet import PAPERS
from web.address import table_url


@click.command("card")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, help="On a laptop: the table's port.")
@click.option("--wifi", metavar="NAME", help="On a laptop: the network, for a code that joins it.")
@click.option("--password", default="", help="That network's password.")
def command(out: Path, paper: str, lang: str, port: int, wifi: str | None, password: str) -> None:
    """Write table-card.pdf, with the codes for the Wi-Fi and the table's page."""
    if password and wifi is None:
        raise BadInput(_("--password goes with --wifi."))
    if wifi is None and (hotspot := Wifi().hotspot()):
        pdf = card_pdf(hotspot, Speaker(lang), paper)
    elif wifi is None and Wifi().has_hotspot():
        raise BadInput(_("The hotspot's password cannot be read. Run this with sudo."))
    elif own_address() is None:
        raise BadInput(_("This computer is on no network."))
    else:
        network = None if wifi is None else checked(Network(wifi, password))
        pdf = laptop_card_pdf(network, table_url("", port), Speaker(lang), paper)
    write(out / "table-card.pdf", pdf)
