"""Backing up to a phone, and restoring from one."""

import io
import shutil
import tempfile
from datetime import date

from flask import Blueprint, Response, render_template, request, send_file

from companion.errors import BadInput, Refusal
from companion.files import MB, in_file
from companion.games.record import MAX_FILE
from companion.shape import Json
from companion.store.archive import write_backup
from companion.table.importing import import_records, restore_backup
from companion.text import _, ngettext
from web.access import MAX_UPLOAD, Who, allow
from web.context import say, table

blueprint = Blueprint("backup", __name__)


@blueprint.get("/backup")
@allow(Who.HOST)
def page() -> str:
    return render_template("history/backup.html")


@blueprint.get("/backup.zip")
@allow(Who.HOST)
def backup() -> Response:
    archive = io.BytesIO()  # In memory, since a full or failing disk is just when a backup is wanted.
    write_backup(table().gear.database, archive)
    archive.seek(0)
    return send_file(
        archive, "application/zip", as_attachment=True, download_name=f"companion-{date.today()}.zip"
    )


@blueprint.post("/restore")
@allow(Who.HOST, max_bytes=MAX_UPLOAD)
def restore() -> Json:
    try:
        with tempfile.SpooledTemporaryFile(8 * MB) as file:
            shutil.copyfileobj(request.stream, file)
            file.seek(0)
            zipped = file.read(2) == b"PK"
            file.seek(0)
            added = (
                restore_backup(table(), file) if zipped else import_records(table(), file.read(MAX_FILE + 1))
            )
    except BadInput as error:
        raise in_file(request.args.get("name", "")[:80] or say(_("The file")), error) from None
    except OSError as error:
        raise Refusal(
            _("The disk refused a file ({cause}). Nothing was lost.", cause=error.strerror or "")
        ) from None
    games = ngettext("{n} game", "{n} games", added.games)
    files = ngettext("{n} file", "{n} files", added.files)
    return {
        "message": say(
            _("Added {games} and {files}. Everything that was here is kept.", games=games, files=files)
        )
    }
