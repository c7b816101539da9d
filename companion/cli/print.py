"""`companion print`"""

import json
from pathlib import Path

import click

from companion.api.game import Shelf
from companion.api.registry import find_game
from companion.base.errors import BadInput
from companion.base.languages import LANGUAGES
from companion.base.text import _
from companion.box.binding import booklet_of, chosen_pages, pdf_for
from companion.box.kits import BOX, EVERYTHING, Order
from companion.box.plans.stand import CAMERAS, SHEETS, checked_stand
from companion.cli.common import data_option, write
from companion.printing.kit import describe, whole_boards
from companion.printing.sheet import PAPERS, Style


@click.command("print")
@click.argument("name", metavar="GAME")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
@click.option("--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), default="en")
@click.option("--pages", metavar="LIST", help="Only these pages, as in 1,3-5, or those “needed” to begin.")
@click.option("--large", is_flag=True, help="Spread each board over several pages.")
@click.option("--low-ink", is_flag=True, help="Fade the large areas of colour.")
@click.option("--stand-ins", is_flag=True, help="Add paper cubes to cut out and fold.")
@click.option(
    "--board", type=click.Path(path_type=Path), metavar="FILE", help="Print your own board or floor."
)
@click.option("--camera", type=click.Choice(list(CAMERAS), case_sensitive=False), help="For the box's stand.")
@click.option(
    "--sheet",
    type=click.Choice(list(SHEETS), case_sensitive=False),
    help="The largest that the stand must see.",
)
@click.option("--thickness", metavar="MM", help="Of the box's cardboard or plywood, from 3 to 6.")
@data_option
def command(
    name: str,
    out: Path,
    paper: str,
    lang: str,
    pages: str | None,
    large: bool,
    low_ink: bool,
    stand_ins: bool,
    board: Path | None,
    camera: str | None,
    sheet: str | None,
    thickness: str | None,
    data: Path,
) -> None:
    """Write GAME.pdf and GAME.sheets.json. GAME may also be “everything”, or “box” for its plans."""
    kit = name.strip().casefold()
    kit = kit if kit in (BOX, EVERYTHING) else find_game(name).id
    if kit != BOX and (camera, sheet, thickness) != (None, None, None):
        raise BadInput(_("--camera, --sheet and --thickness go with “companion print box”."))
    if board and kit in (BOX, EVERYTHING):
        raise BadInput(_("--board goes with one game."))
    stand = checked_stand(camera, sheet or ("large" if large else "a3" if paper == "a3" else "a4"), thickness)
    order = Order(kit, Shelf(data, board), lang, Style(paper, large, low_ink), stand_ins, stand, pages)
    printed = chosen_pages(booklet_of(order), order)
    described = f"{kit}.pdf"
    files = {described: pdf_for(printed, order)}
    # A sheets file describes whole pages, so boards that are printed in pieces get a PDF of their own.
    if any(page.whole for page in printed):
        printed, described = whole_boards(printed), f"{kit}.boards.pdf"
        files[described] = pdf_for(printed, order)
    if kit != BOX:
        files[f"{kit}.sheets.json"] = json.dumps(describe(printed, described)).encode()
    for file, content in files.items():
        write(out / file, content)
