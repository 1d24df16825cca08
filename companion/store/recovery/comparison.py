"""Compares the two copies, and changes neither.

Damage to the database raises StorageError, since mending it takes a salvage of the whole folder.
"""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from companion.store.database import FILE_NAME, Database, Head, Stored
from companion.store.errors import StorageError, disk_errors
from companion.store.files import log_of
from companion.store.recovery.wal import WriteAheadLog
from companion.store.text_copy import Catalogue, Entry, TextCopy, events_of


class Comparison(NamedTuple):
    heads: dict[int, Head]
    highest: int
    half_deleted: set[int]  # deleted in the catalogue, but still in the database


def compare(data_dir: Path, catalogue: Catalogue | None) -> Comparison:
    """The games in the database, checked as far as is possible without reading their events."""
    path, text_copy = data_dir / FILE_NAME, TextCopy(data_dir)
    damaged = StorageError("damaged", path)
    with disk_errors(path):
        copied = set() if catalogue else text_copy.games()
        if not path.exists():
            if text_copy.was_begun() or log_of(path).exists():
                raise damaged
            return Comparison({}, 0, set())
        log = WriteAheadLog(path)
    if not log.starts_well() and log.is_broken():  # SQLite might delete such a log as an empty one
        raise damaged
    with closing(
        Database(path, writable=False, written_as=catalogue.schema if catalogue else None)
    ) as database:
        heads, highest = database.heads(), database.highest()
    if copied - heads.keys() or _has_lost_moves(log, heads, catalogue):
        raise damaged
    if not catalogue:
        return Comparison(heads, max([highest, *heads]), set())
    if any(_is_behind(heads.get(game), entry) for game, entry in catalogue.games.items()):
        raise damaged
    standing = {game: head for game, head in heads.items() if game not in catalogue.deleted}
    return Comparison(standing, max([highest, catalogue.highest, *heads]), heads.keys() - standing.keys())


def copy_is_sound(database: Path, game: int, stored: Stored, copy: bytes, entry: Entry) -> bool:
    """Compare a game's lines in the database with its file. The file may trail, and end in a torn line."""
    lines, whole = stored
    if not whole.startswith(copy):
        for line, event in events_of(game, copy).items():
            if line > len(lines) or lines[line - 1] != event:
                raise StorageError("damaged", database)
    return copy[: entry.copied_bytes] == whole[: entry.copied_bytes]


def _is_behind(head: Head | None, entry: Entry) -> bool:
    return not head or head.opened < entry.opened or head.lines < entry.lines


def _has_lost_moves(log: WriteAheadLog, heads: dict[int, Head], catalogue: Catalogue | None) -> bool:
    """Whether the write-ahead file holds a move that SQLite does not show."""
    deleted = catalogue.deleted if catalogue else frozenset()
    unseen = any(
        game not in deleted and (game not in heads or line > heads[game].lines)
        for game, line, _event in log.last_events(pages=4 if catalogue else 32)
    )
    if catalogue:
        return unseen and log.is_broken()
    # With no second copy to ask, a whole move in a dropped last transaction may well have been shown.
    if unseen:
        return log.drops_a_transaction()
    return not log.ends_well() and log.is_broken()
