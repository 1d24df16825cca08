"""Every game's events in one SQLite file. A write that returns has been synced to the disk."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import msgspec

from companion.errors import UserError
from companion.i18n import N_, _
from companion.rules.summary import Summary
from companion.store.seal import seal

FILE_NAME = "games.sqlite3"

# Script n takes the schema from version n to n + 1. Add one for each change, and never edit one.
MIGRATIONS = [
    """
    CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, opened INTEGER NOT NULL,
                        lines INTEGER NOT NULL, summary TEXT NOT NULL);
    CREATE TABLE events (id INTEGER PRIMARY KEY, seal TEXT NOT NULL, event TEXT NOT NULL);
    """
]
# An event's id is its game and its line in one number, so that a game's rows lie together in the file.
_LINES = 1 << 32

Cause = Literal["damaged", "newer", "unwritable", "busy"]
FAULTS: dict[Cause, str] = {
    "damaged": N_("{path} is damaged. Open the table: it sets the file aside and recovers what it can."),
    "newer": N_("{path} is from a newer version, and is left untouched. Upgrade helpers-companion."),
    "unwritable": N_("{path} cannot be used ({detail}). Check the free space and the permissions."),
    "busy": N_(
        "The table is already open on {path}. Close it first; on a Pi: sudo systemctl stop helpers-companion"
    ),
}


class StorageError(UserError):
    def __init__(self, cause: Cause, path: Path, detail: object = "") -> None:
        super().__init__(_(FAULTS[cause]).format(path=path, detail=detail))
        self.cause = cause


class Journal:
    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path = path
        with self._guard():
            if writable and not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o664))
            self._db, version = _open_for_reading(path)
            if version > len(MIGRATIONS):
                self.close()
                raise StorageError("newer", path)
            try:
                self._prepare(version, writable)
            except sqlite3.Error:
                self.close()
                raise

    def close(self) -> None:
        self._db.close()

    def current(self) -> int | None:
        with self._guard():
            row = self._db.execute("SELECT id FROM games ORDER BY opened DESC LIMIT 1").fetchone()
        return row[0] if row else None

    def summaries(self) -> dict[int, Summary]:
        """Newest first."""
        with self._guard():
            rows = self._db.execute("SELECT id, summary FROM games ORDER BY id DESC")
            return {game: msgspec.json.decode(summary, type=Summary) for game, summary in rows}

    def lines(self, game: int) -> list[str]:
        """A game's events; none if there is no such game."""
        with self._transaction("BEGIN"):
            known = self._db.execute("SELECT lines FROM games WHERE id = ?", (game,)).fetchone()
            rows = self._db.execute(
                "SELECT CAST(seal AS BLOB), CAST(event AS BLOB) FROM events "
                "WHERE id BETWEEN ? AND ? ORDER BY id",
                _span(game),
            ).fetchall()
        intact = all(mark == seal(game, line, event or b"") for line, (mark, event) in enumerate(rows, 1))
        if not intact or len(rows) != (known[0] if known else 0):
            raise StorageError("damaged", self.path)
        return [event.decode() for _mark, event in rows]

    def save(self, game: int | None, lines: Sequence[str], saved: int, summary: Summary) -> int:
        """Store the lines after the first `saved`, all or none, and make this the current game."""
        with self._transaction("BEGIN IMMEDIATE"):
            stored: int = self._db.execute(
                "REPLACE INTO games VALUES (?, (SELECT coalesce(max(opened), 0) + 1 FROM games), ?, ?) "
                "RETURNING id",
                (game, len(lines), msgspec.json.encode(summary).decode()),
            ).fetchall()[0][0]
            self._db.executemany(
                "REPLACE INTO events VALUES (?, ?, ?)",
                (
                    (stored * _LINES + line, seal(stored, line, event.encode()).decode(), event)
                    for line, event in enumerate(lines[saved:], saved + 1)
                ),
            )
        return stored

    def delete(self, game: int) -> None:
        with self._transaction("BEGIN IMMEDIATE"):
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
            self._db.execute("DELETE FROM events WHERE id BETWEEN ? AND ?", _span(game))

    def check(self) -> None:
        with self._guard():
            if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise StorageError("damaged", self.path)
        for game in self.summaries():
            self.lines(game)

    def _prepare(self, version: int, writable: bool) -> None:
        if version > 0:  # damage must be found before anything is written to the file
            self._db.execute("SELECT count(*) FROM sqlite_master").fetchall()
        if writable:
            self._reopen(sqlite3.connect(self.path, isolation_level=None, check_same_thread=False))
            self._db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            )
        elif version < len(MIGRATIONS):  # a reader may not change the file, so it migrates a copy
            copy = sqlite3.connect(":memory:", isolation_level=None)
            self._db.backup(copy)
            self._reopen(copy)
        for done, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script}; PRAGMA user_version={done}; COMMIT")

    def _reopen(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._guard(), self._db:
            self._db.execute(begin)
            yield

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError("unwritable", self.path, error.strerror) from error
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise StorageError(
                "unwritable" if _blames_disk(error) else "damaged", self.path, error
            ) from error


def _span(game: int) -> tuple[int, int]:
    return game * _LINES, (game + 1) * _LINES - 1


def _blames_disk(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return name.startswith(
        ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "BUSY", "LOCKED", "NOMEM", "PROTOCOL")
    )


def _open_for_reading(path: Path) -> tuple[sqlite3.Connection, int]:
    """The file and its schema's version. Reading a WAL database takes an index file, or a fallback."""
    ways = (
        ("mode=ro", ""),
        ("mode=ro&vfs=unix-none", "PRAGMA locking_mode=EXCLUSIVE"),  # keeps the index in memory
        ("immutable=1", ""),
    )
    for options, pragma in ways:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, isolation_level=None)
        try:
            db.execute(pragma)
            return db, db.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.Error as error:
            db.close()
            failure = error
            if not _blames_disk(error):
                break
    raise failure


def inspect(data_dir: Path) -> str | None:
    """What is wrong with the stored games, with the remedy; None if nothing is."""
    if not (data_dir / FILE_NAME).exists():
        return None
    try:
        with closing(Journal(data_dir / FILE_NAME, writable=False)) as journal:
            journal.check()
    except StorageError as error:
        return str(error)
    return None
