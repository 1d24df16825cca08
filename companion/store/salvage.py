"""Setting a damaged database aside, and recovering what can still be read."""

import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.disk import sync
from companion.rules.summary import summarise
from companion.store.journal import Journal, StorageError
from companion.store.seal import find_sealed
from companion.store.stored import restore

_PARTS = ("", "-wal", "-shm")


def salvage(path: Path) -> Path:
    """Copy the file aside, replace it with its intact events, and return where the copy is.

    The replacement comes last, so a power cut on the way leaves the damaged file to be salvaged again.
    """
    aside = next(name for n in count(1) if not (name := path.with_name(f"{path.name}.damaged-{n}")).exists())
    rebuilt = path.with_name(f"{path.name}.rebuilt")
    try:
        for part in _PARTS:
            Path(f"{rebuilt}{part}").unlink(missing_ok=True)
        _rebuild(path, rebuilt)
        _copy_aside(path, aside)
        for part in _PARTS[1:]:
            Path(f"{path}{part}").unlink(missing_ok=True)
        rebuilt.replace(path)
        sync(path.parent)
    except OSError as error:
        raise StorageError("unwritable", path, error.strerror) from error
    return aside


def _rebuild(path: Path, rebuilt: Path) -> None:
    games: dict[int, dict[int, str]] = defaultdict(dict)
    for data in _readable_bytes(path):
        for game, line, event in find_sealed(data):
            games[game][line] = event
    current = None
    with suppress(StorageError), closing(Journal(path, writable=False)) as damaged:
        current = damaged.current()
    with closing(Journal(rebuilt, writable=True)) as journal:
        for game in sorted(games, key=lambda game: (game == current, game)):
            # Events after a gap would mean something else, so they stay in the damaged file.
            gap = next(line for line in count(1) if line not in games[game])
            lines = [games[game][line] for line in range(1, gap)]
            if timeline := restore(lines):
                journal.save(game, lines, 0, summarise(timeline))


def _readable_bytes(path: Path) -> Iterator[bytes]:
    for part in _PARTS[:2]:
        if (file := Path(f"{path}{part}")).exists():
            yield file.read_bytes()
    # An event longer than a page is split in the file, and only SQLite can join it.
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db,
    ):
        db.execute("PRAGMA writable_schema=ON")  # reads on although the file is cut short
        for (row,) in db.execute("SELECT CAST(seal || event AS BLOB) FROM events"):
            yield row or b""


def _copy_aside(path: Path, aside: Path) -> None:
    try:
        for part in _PARTS[:2]:
            if Path(f"{path}{part}").exists():
                sync(shutil.copyfile(f"{path}{part}", Path(f"{aside}{part}")))
    except OSError:
        aside.unlink(missing_ok=True)  # half a copy would only fill the disk
        raise
    sync(path.parent)
