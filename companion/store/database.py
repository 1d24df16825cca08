"""The first copy: every game's events in one SQLite file. A write that returns has been synced."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.disk import sync
from companion.rules.summary import Summary
from companion.store.errors import StorageError, disk_errors
from companion.store.files import remove_logs
from companion.store.seal import seal, seal_summary, unseal_summary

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
MAX_GAME = 1_000_000  # a greater number can only come from damage
HEADS = "SELECT id, opened, lines, CAST(summary AS BLOB) FROM games"
HIGHEST = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'"
_SUMMARY = msgspec.json.Decoder(Summary)


class Head(NamedTuple):
    """What is known of a game without reading its events."""

    opened: int  # the current game has the greatest
    lines: int
    summary: Summary
    sealed: bool = True  # the first release stored these facts with no checksum


class Stored(NamedTuple):
    lines: list[str]
    sealed: bytes  # the same lines, as the second copy holds them


def schema_version() -> int:
    return len(MIGRATIONS)


def current_of(heads: Mapping[int, Head]) -> int | None:
    return max(heads, key=lambda game: heads[game].opened, default=None)


def head_of(row: Sequence[Any]) -> Head | None:
    """Decode a row of HEADS. None if it is damaged."""
    game, opened, lines, stored = row
    if not (type(game) is type(opened) is type(lines) is int and stored and 0 < game <= MAX_GAME):
        return None
    summary = unseal_summary(stored)
    sealed = summary != stored
    if sealed and stored != seal_summary(game, opened, lines, summary):
        return None
    try:
        return Head(opened, lines, _SUMMARY.decode(summary), sealed)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def span(game: int) -> tuple[int, int]:
    """The first and last id that a game's events can have."""
    return game * _LINES, (game + 1) * _LINES - 1


class Database:
    def __init__(self, path: Path, *, writable: bool, written_as: int | None = None) -> None:
        """Open the database. `written_as` is the schema's version according to the second copy."""
        self.path = path
        with self._guard():
            if writable and not path.exists():
                _create(path)
            if not _has_header(path):  # SQLite would delete the write-ahead file of an empty database
                raise StorageError("damaged", path)
            self._db, version = _open_for_reading(path)
            try:
                self._check_schema(version, written_as)
                self._prepare(version, writable)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._db.close()

    def abandon(self) -> None:
        """Close, and leave the files as they are. Only the last connection folds the log into the file."""
        with suppress(sqlite3.Error), closing(_open_for_reading(self.path)[0]):
            self.close()
        self.close()

    def heads(self) -> dict[int, Head]:
        with self._guard():
            rows = self._db.execute(HEADS).fetchall()
        heads = {row[0]: head for row in rows if (head := head_of(row))}
        if len(heads) < len(rows):
            raise StorageError("damaged", self.path)
        return heads

    def highest(self) -> int:
        """The greatest number that a game has ever had."""
        with self._guard():
            highest = self._db.execute(HIGHEST).fetchone()[0]
        if not isinstance(highest, int) or not 0 <= highest <= MAX_GAME:
            raise StorageError("damaged", self.path)
        return highest

    def read(self, game: int, after: int = 0) -> Stored:
        """A game's events, leaving out the first `after`. There are none if there is no such game."""
        first, last = span(game)
        with self._transaction("BEGIN"):
            known = self._db.execute("SELECT lines FROM games WHERE id = ?", (game,)).fetchone()
            rows = self._db.execute(
                "SELECT id, CAST(seal AS BLOB), CAST(event AS BLOB) FROM events "
                "WHERE id BETWEEN ? AND ? ORDER BY id",
                (first + after + 1, last),
            ).fetchall()
        intact = all(
            place == first + line and mark == seal(game, line, event or b"")
            for line, (place, mark, event) in enumerate(rows, after + 1)
        )
        if not intact or after + len(rows) != (known[0] if known else 0):
            raise StorageError("damaged", self.path)
        return Stored(
            [event.decode() for _place, _mark, event in rows],
            b"".join([mark + event + b"\n" for _place, mark, event in rows]),
        )

    def save(self, games: Mapping[int, tuple[Head, Sequence[str]]]) -> None:
        """Store each game's head and its last lines, all or none."""
        with self._transaction("BEGIN IMMEDIATE"):
            for game, (head, lines) in games.items():
                summary = seal_summary(game, head.opened, head.lines, msgspec.json.encode(head.summary))
                self._db.execute(
                    "REPLACE INTO games VALUES (?, ?, ?, ?)",
                    (game, head.opened, head.lines, summary.decode()),
                )
                self._db.executemany(
                    "REPLACE INTO events VALUES (?, ?, ?)",
                    (
                        (game * _LINES + line, seal(game, line, event.encode()).decode(), event)
                        for line, event in enumerate(lines, head.lines - len(lines) + 1)
                    ),
                )

    def reserve(self, highest: int) -> None:
        """Record that the numbers up to this one have been used."""
        if self.highest() < highest:
            with self._transaction("BEGIN IMMEDIATE"):
                self._db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
                self._db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))

    def delete(self, game: int) -> None:
        with self._transaction("BEGIN IMMEDIATE"):
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
            self._db.execute("DELETE FROM events WHERE id BETWEEN ? AND ?", span(game))

    def check_structure(self) -> None:
        """Check that the file's pages fit together, and that no event is without its game."""
        with self._transaction("BEGIN"):
            verdict = self._db.execute("PRAGMA quick_check(1)").fetchone()[0]
            strays = self._db.execute(
                "SELECT (SELECT count(*) FROM events) - (SELECT total(lines) FROM games)"
            ).fetchone()[0]
        if verdict != "ok" or strays:
            raise StorageError("damaged", self.path)

    def _check_schema(self, version: int, written_as: int | None) -> None:
        if version > schema_version():
            # A newer release would have changed the tables, or noted its version in the second copy.
            flipped = written_as and (version ^ written_as).bit_count() == 1 and self._has_tables(written_as)
            raise StorageError("damaged" if flipped else "newer", self.path)
        if version < 1 or not self._has_tables(version):
            raise StorageError("damaged", self.path)

    def _has_tables(self, version: int) -> bool:
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_stat%'"
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
            model.executescript(";".join(MIGRATIONS[:version]))
            return set(model.execute(query)) == set(self._db.execute(query))

    def _prepare(self, version: int, writable: bool) -> None:
        if writable:
            self._reopen(sqlite3.connect(self.path, isolation_level=None, check_same_thread=False))
            self._db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            )
        elif version < schema_version():  # a reader may not change the file, so it migrates a copy
            copy = sqlite3.connect(":memory:", isolation_level=None)
            self._db.backup(copy)
            self._reopen(copy)
        _migrate(self._db, version)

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
            with disk_errors(self.path):
                yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise StorageError(
                "unwritable" if _blames_disk(error) else "damaged", self.path, error
            ) from error


def _migrate(db: sqlite3.Connection, version: int) -> None:
    for done, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version={done}; COMMIT")


def _create(path: Path) -> None:
    """Create the database. It gets its name once it has its tables, so one without them is damaged."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    remove_logs(draft)
    os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o664))
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        _migrate(db, 0)
        db.executescript("PRAGMA journal_mode=WAL")
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def _has_header(path: Path) -> bool:
    """Whether the file has SQLite's header. SQLite itself takes a wrong format byte to mean read-only."""
    with path.open("rb") as file:
        header = file.read(100)
    return header.startswith(b"SQLite format 3\0") and header[18:20] in (b"\1\1", b"\2\2")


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
