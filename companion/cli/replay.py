"""`companion replay`"""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from companion.api.record import Playthrough, Record, to_record
from companion.base.documents import read_documents
from companion.base.errors import BadInput, Refusal
from companion.base.files import UNREADABLE, in_file, on_disk
from companion.base.languages import Speaker
from companion.base.validation import Json
from companion.cli.common import BAD_INPUT, REFUSED, complain


@click.command("replay")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def command(files: tuple[Path, ...]) -> int:
    """Play records through the rules, and print one JSON line for each."""
    status = 0
    for path in files:
        for answer in _answers(path):
            if isinstance(answer, BadInput):
                error = in_file(path, answer)
                complain(error.reason)
                answer, status = {"error": Speaker()(error.reason)}, BAD_INPUT
            elif "refused" in answer:
                status = max(status, REFUSED)
            click.echo(json.dumps(answer))
    return status


def _answers(path: Path) -> Iterator[Json | BadInput]:
    """For one record, a list of them, or JSON Lines. A faulty one does not hide the others."""
    try:
        with on_disk(UNREADABLE), path.open("rb") as file:
            for document in read_documents(file):
                try:
                    yield document if isinstance(document, BadInput) else replay(to_record(document))
                except BadInput as error:
                    yield error
    except BadInput as error:
        yield error


def replay(record: Record) -> Json:
    game = Playthrough(record)
    for index, move in enumerate(record.moves):
        try:
            game.play(move)
        except Refusal as refusal:
            return {"refused": index, "reason": Speaker(names=record.players)(refusal.reason)}
    return {**game.result(), "state": game.rules.describe(game.state)}
