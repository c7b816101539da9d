"""The backup that goes to a phone: a zip of the finished games and the shelf. Restoring only ever adds."""

import json
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, Annotated

import msgspec
from msgspec.structs import replace

from companion.errors import BadInput
from companion.files import MB, decode, parse_json, save
from companion.games import GAME_IDS
from companion.games.record import Record
from companion.names import tidy
from companion.shape import check_format, shaped
from companion.store import games, history
from companion.store.database import Database
from companion.store.games import Result, Seat, Story, Summary
from companion.text import _

FORMAT = 1
_MANIFEST, _GAMES = "backup.json", "games.jsonl"
_MAX_UNPACKED = 1000 * MB
_MAX_FILE = 25 * MB  # one game, or one file of the shelf
_MAX_FILES = 20_000
_SAFE_PART = re.compile(r"[^./\\\x00-\x1f][^/\\\x00-\x1f]{0,119}")
Date = Annotated[str, msgspec.Meta(pattern=r"^[0-9: -]{0,16}\Z")]


class _Manifest(msgspec.Struct):
    format: int
    games: int


class _Entry(msgspec.Struct):
    record: Record
    story: Story


@dataclass(frozen=True)
class Restored:
    games: int
    files: int


def write_backup(database: Database, output: IO[bytes]) -> None:
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        written = 0
        with archive.open(_member(_GAMES), "w") as lines:
            for game in history.all_finished(database):
                entry = _Entry(game.record, game.story)
                lines.write(json.dumps(msgspec.to_builtins(entry)).encode() + b"\n")
                written += 1
        archive.writestr(_member(_MANIFEST), msgspec.json.encode(_Manifest(FORMAT, written)))
        for path in sorted((database.folder / "shelf").rglob("*")):
            name = path.relative_to(database.folder).as_posix()
            if path.is_file() and _on_shelf(name):
                archive.write(path, name)


def _member(name: str) -> zipfile.ZipInfo:
    """With a fixed date, since a zip cannot hold the 1970 that a box's clock may say."""
    member = zipfile.ZipInfo(name)
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return member


def _on_shelf(name: str) -> bool:
    parts = name.split("/")
    return 2 < len(parts) < 9 and parts[0] == "shelf" and all(map(_SAFE_PART.fullmatch, parts))


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        NotImplementedError,
        RuntimeError,
        ValueError,
        OSError,
    ):
        raise BadInput(_("It is not a companion backup, or it is damaged.")) from None


class Backup:
    """A backup file that has been checked from end to end."""

    def __init__(self, file: IO[bytes]) -> None:
        with _unzipping():
            self._archive = zipfile.ZipFile(file)
            members = self._archive.infolist()
            self._shelved = [
                each for each in members if each.filename.startswith("shelf/") and not each.is_dir()
            ]
            small = [*self._shelved, self._archive.getinfo(_MANIFEST)]
            unpacked = sum(each.file_size for each in members)
            if (
                len(members) > _MAX_FILES
                or unpacked > _MAX_UNPACKED
                or any(e.file_size > _MAX_FILE for e in small)
            ):
                raise BadInput(_("It unpacks to more than a backup can hold."))
            plain = all(each.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members)
            if (
                not plain
                or self._archive.testzip()
                or not all(_on_shelf(each.filename) for each in self._shelved)
            ):
                raise zipfile.BadZipFile
            manifest = parse_json(decode(self._archive.read(_MANIFEST)))
            check_format(manifest, FORMAT)
            if shaped(manifest, _Manifest).games != sum(1 for _game in self.games()):
                raise zipfile.BadZipFile

    def games(self) -> Iterator[tuple[Summary, Record, Story]]:
        """As they were stored, without asking today's rules, which may have changed since."""
        with self._archive.open(_GAMES) as lines:
            while line := lines.readline(_MAX_FILE + 1):
                entry = shaped(parse_json(decode(line, _MAX_FILE)), _Entry)
                record, result = entry.record, shaped(entry.record.result, Result)
                numbers = range(len(record.players))
                if (
                    record.game not in GAME_IDS
                    or len(result.scores) != len(numbers)
                    or set(result.winners) - {*numbers}
                ):
                    raise zipfile.BadZipFile
                seats = tuple(
                    Seat(tidy(name), bot=n in (record.bots or ())) for n, name in enumerate(record.players)
                )
                uid, date = shaped(record.uid, str), shaped(record.date, Date)
                yield Summary(0, uid, record.game, 0, date, "finished", seats, 0, result), record, entry.story

    def restore_shelf(self, folder: Path) -> int:
        """A file that differs from its namesake on the box is kept beside it."""
        added = 0
        for member in self._shelved:
            content, wanted = self._archive.read(member), folder / PurePosixPath(member.filename)
            names = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
            path = next(
                path
                for path in names
                if not path.exists() or (path.is_file() and path.read_bytes() == content)
            )
            if not path.exists():
                save(path, content)
                added += 1
        return added


def add_if_new(db: sqlite3.Connection, game: Summary, record: Record, story: Story | None) -> bool:
    if games.summaries(db, "uid = ? AND status IN ('finished', ?)", game.uid, game.status):
        return False
    if games.summaries(db, "uid = ?", game.uid):  # Its ending was lost or undone here: keep both.
        return add_if_new(db, replace(game, uid=f"{game.uid}+"), record, story)
    games.add_game(db, game, record, story)
    return True
