"""Backing up to a phone, and restoring from one."""

from collections.abc import Iterator

from flask import Blueprint, Response, render_template, request

from companion.api.routes import Who, allow, say
from companion.base.causes import system_cause
from companion.base.errors import Refusal, in_a_row
from companion.base.files import about_file
from companion.base.text import Text, _, ngettext
from companion.base.validation import Json
from companion.store import as_text, deleted, history, merged
from companion.store.archive import Corrections, backup_pieces
from companion.table import importing
from web.context import table
from web.history import download, mended

blueprint = Blueprint("backup", __name__)
_ANY_SIZE = 10**12  # The disk's free space is the limit.


@blueprint.get("/backup")
@allow(Who.HOST)
def page() -> str:
    return render_template("history/backup.html")


@blueprint.get("/backup.zip")
@allow(Who.HOST)
def zipped() -> Response:
    return download(_pieces(), _file_name("zip"), "application/zip")


@blueprint.get("/backup.txt")
@allow(Who.HOST)
def text() -> Response:
    return download(as_text.wrapped(_pieces()), _file_name("txt"), "text/plain")


def _pieces() -> Iterator[bytes]:
    database = table().parts.database

    def corrections() -> Corrections:
        with database.read() as db:
            return Corrections(merged=merged.merges(db), deleted=deleted.uids(db))

    finished = history.all_finished(database, mended())
    return backup_pieces(finished, database.folder, history.once_mended(corrections, mended()))


def _file_name(extension: str) -> str:
    return f"companion-{table().parts.wall().date()}.{extension}"


@blueprint.post("/restore")
@allow(Who.HOST, max_bytes=_ANY_SIZE)
def restore() -> Json:
    try:
        with about_file(request.args.get("name", "")[:80] or say(_("The file"))):
            done = importing.restore(table(), request.environ["wsgi.input"])
    except OSError as error:
        raise Refusal(
            _("The disk refused a file ({cause}). Nothing was lost.", cause=system_cause(error))
        ) from None
    return {"message": say(in_a_row(list(_report(done))))}


def _report(done: importing.Restored) -> Iterator[Text]:
    games = ngettext("{n} game", "{n} games", done.games)
    files = ngettext("{n} file", "{n} files", done.files)
    yield _("Added {games} and {files}. Everything that was here is kept.", games=games, files=files)
    if done.known:
        yield ngettext("{n} game was here already.", "{n} games were here already.", done.known)
    if done.deleted:
        yield ngettext(
            "{n} game had been deleted, and stays so. The history page can bring it back.",
            "{n} games had been deleted, and stay so. The history page can bring them back.",
            done.deleted,
        )
    if unknown := sorted(done.unused - {"result"}):
        yield _("The companion has no use for these keys, and left them out: {keys}.", keys=unknown)
    if "result" in done.unused:
        yield _("A “result” differed from what the moves give. The moves decide.")
