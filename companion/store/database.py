"""The database file: opening it, writing to it durably, and surviving a bad disk."""

import fcntl
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.errors import BadInput, Refusal
from companion.files import MB, save, sync
from companion.store.schema import VERSION, migrate, version_of
from companion.text import Text, _

NAME = "table.db"
_CHECKED_AT_START = 16 * MB  # A larger file is checked by the first automatic backup, without delaying play.
_RESERVE = MB  # Kept on the disk so that the table can still start when it is full.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """One thread writes. Any thread may read, on a connection of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / NAME
        self.backup = folder / "backups" / NAME
        self.notice: Text | None = None
        self.on_damage: Callable[[], None] = lambda: None
        self.commits = 0
        self._writer: sqlite3.Connection | None = None
        self._lock = _claim(folder)
        try:
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error | OSError):
                raise BadInput(
                    _("{file}: It cannot be opened ({cause}).", file=str(self.path), cause=str(error))
                ) from None
            raise

    def _open(self) -> None:
        if self.path.exists() or self.backup.exists():
            try:
                version = self._usable_version()
            except sqlite3.OperationalError:
                (self.folder / "reserve").unlink(missing_ok=True)
                version = self._usable_version()
            if version is None:
                self.recover()
            elif version > VERSION:
                raise BadInput(_newer(self.path, version))
            elif version == VERSION:
                with suppress(Refusal), self.write():
                    pass  # A full or read-only disk refuses moves, but must not stop the table from opening.
                return self._keep_reserve()
        migrate(self._connection())
        sync(self.folder)
        return self._keep_reserve()

    def _usable_version(self) -> int | None:
        """None for a file that is damaged, or that is gone although a backup shows there was one."""
        if not self.path.exists():
            return None
        version = _inspect(self.path, thorough=self.path.stat().st_size <= _CHECKED_AT_START)
        return None if version == 0 and self.backup.exists() else version

    def _keep_reserve(self) -> None:
        with suppress(OSError):
            if not (self.folder / "reserve").exists():
                save(self.folder / "reserve", bytes(_RESERVE))

    def recover(self) -> None:
        """Set the damaged file aside, and carry on from the last automatic backup."""
        self._disconnect()
        aside = next(path for n in count(1) if not (path := self.folder / f"damaged-{n}").exists())
        aside.mkdir()
        for suffix in ("-shm", "-wal", ""):
            with suppress(FileNotFoundError):
                (self.folder / (NAME + suffix)).rename(aside / (NAME + suffix))
        if self.backup.exists() and 0 < (_inspect(self.backup) or 0) <= VERSION:
            save(self.path, self.backup.read_bytes())
            self.notice = _(
                "The database was damaged, so the last automatic backup has taken over, and the latest moves "
                "may be missing. The damaged file is kept in {folder}.",
                folder=aside.name,
            )
        else:
            with suppress(FileNotFoundError):
                self.backup.rename(aside / "backup.db")
            self.notice = _(
                "The database was damaged and there was no usable backup, so the table has started afresh. "
                "The damaged file is kept in {folder}.",
                folder=aside.name,
            )
        migrate(self._connection())
        sync(self.folder)

    def _connection(self) -> sqlite3.Connection:
        if self._writer is None:
            self._writer = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits in a power cut.
        return self._writer

    def _disconnect(self) -> None:
        if self._writer is not None:
            with suppress(sqlite3.Error):
                self._writer.close()
            self._writer = None

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One transaction. When it returns, the change is on the disk; otherwise nothing has changed."""
        try:
            connection = self._connection()
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                yield connection
        except sqlite3.Error as error:
            if not _is_damage(error):
                self._disconnect()  # A connection that met a read-only disk would stay read-only.
            raise self._refusal(error) from error
        self.commits += 1

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(_read_only(self.path)) as connection:
                yield connection
        except sqlite3.Error as error:
            raise self._refusal(error) from error

    def _refusal(self, error: sqlite3.Error) -> Refusal:
        if _is_damage(error):
            self.on_damage()
            return Refusal(_("The database is damaged, and is being replaced by its backup. Try again."))
        if _code(error) == sqlite3.SQLITE_FULL:
            return Refusal(_("The disk is full, so that was not saved. Make some room, then try again."))
        if _code(error) == sqlite3.SQLITE_READONLY:
            return Refusal(_("The disk is read-only, so that was not saved. Check the card, then try again."))
        return Refusal(
            _("The disk is full, read-only or failing ({cause}), so nothing was changed.", cause=str(error))
        )

    def is_damaged(self) -> bool:
        return _inspect(self.path) is None

    def back_up(self) -> None:
        """Replace the automatic backup, but never with a copy of a damaged file."""
        if self.is_damaged():
            return self.on_damage()
        self.backup.parent.mkdir(exist_ok=True)
        draft = self.backup.with_suffix(".part")
        try:
            draft.unlink(missing_ok=True)
            with self.read() as connection:
                connection.execute("VACUUM INTO ?", (str(draft),))
            sync(draft)
            draft.replace(self.backup)
        finally:
            draft.unlink(missing_ok=True)
        return sync(self.backup.parent)

    def close(self) -> None:
        self._disconnect()
        os.close(self._lock)


def check_database(folder: Path) -> Text | None:
    """What is wrong with the database in a data folder, if anything. It changes nothing."""
    path = folder / NAME
    try:
        version = _inspect(path) if path.exists() else 0
    except sqlite3.Error as error:
        return _("{file}: It cannot be opened ({cause}).", file=str(path), cause=str(error))
    if version is None:
        return _("The database is damaged. Restart the companion, and its last backup will take over.")
    return _newer(path, version) if version > VERSION else None


def _newer(path: Path, version: int) -> Text:
    return _(
        "{file}: It was written by a newer version (format {found}; this one reads up to {known}), and has "
        "been left untouched. Upgrade the companion.",
        file=str(path),
        found=version,
        known=VERSION,
    )


def _claim(folder: Path) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise BadInput(
            _("{file}: It cannot be opened ({cause}).", file=str(folder), cause=error.strerror or "")
        ) from None
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(handle)
        raise BadInput(_("{file}: Another companion is using this folder.", file=str(folder))) from None
    return handle


def _read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    connection = sqlite3.connect(address, uri=True)
    try:
        version_of(connection)
    except sqlite3.Error as error:
        connection.close()
        log = path.with_name(path.name + "-wal")
        if _is_damage(error) or (log.exists() and log.stat().st_size):
            raise
        # SQLite cannot make its side files on a read-only disk. With no log, the file alone is the truth.
        return sqlite3.connect(address + "&immutable=1", uri=True)
    return connection


def _inspect(path: Path, thorough: bool = True) -> int | None:
    """A file's schema version, or None if it is damaged."""
    try:
        with closing(_read_only(path)) as connection:
            version = version_of(connection)
            if version > VERSION:
                return version
            connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            sound = not thorough or connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
            return version if sound and version >= 0 else None
    except UnicodeDecodeError:
        return None
    except sqlite3.Error as error:
        if _is_damage(error) or _code(error) == sqlite3.SQLITE_ERROR:  # "unsupported file format"
            return None
        raise


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in _DAMAGE or "Could not decode to UTF-8" in str(error)
