"""The PDFs: each game's, and the table card."""

from flask import Response, abort, request

from companion.box.printouts import Printouts
from companion.locales import LANGUAGES
from companion.printing.sheet import PAPERS
from web.context import language, optional_service, table


def asked_for() -> tuple[str, str]:
    """The language and the paper."""
    tongue, paper = request.args.get("lang", language()).lower(), request.args.get("paper", "a4").lower()
    if paper not in PAPERS or tongue not in LANGUAGES:
        abort(404)
    return tongue, paper


def pdf_response(pdf: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"inline; filename={name}.pdf"}
    return Response(pdf, headers=headers, mimetype="application/pdf")


def game_pdf(game_id: str) -> Response:
    printouts = optional_service(Printouts) or Printouts()
    return pdf_response(printouts.pdf(game_id, *asked_for(), table().gear.shelf), game_id)
