"""Gathering all that can be proved from a folder whose database is damaged. No file is changed."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from companion.rules.summary import Summary, summarise
from companion.store.database import FILE_NAME, HEADS, HIGHEST, MAX_GAME, Head, head_of, span
from companion.store.errors import disk_errors
from companion.store.files import contents
from companion.store.record import restore
from companion.store.recovery.wal import WriteAheadLog
from companion.store.seal import find_sealed
from companion.store.text_copy import Catalogue, Entry, TextCopy, events_of

Events = dict[int, str]  # by their line


class Salvage(NamedTuple):
    heads: dict[int, Head]
    lines: dict[int, list[str]]
    missing: dict[int, int]  # for each game that is not whole, how many events it lacks
    highest: int
    deleted: frozenset[int]
    catalogue: Catalogue | None  # as it was found

    @property
    def missing_in_all(self) -> int | None:
        """How many moves are lost.

        None if no loss can be shown, but there was no catalogue to rule one out.
        """
        return sum(self.missing.values()) or (0 if self.catalogue else None)


class _Remains(NamedTuple):
    """What is left in the database and its write-ahead file."""

    heads: dict[int, Head]
    events: dict[int, Events]
    highest: int
    absent: set[int]  # games that are found only in old pages of the write-ahead file


def salvage(data_dir: Path, in_memory: Mapping[int, Sequence[str]] | None = None) -> Salvage:
    """Gather the games from both copies.

    The games `in_memory` are taken as they are, whatever the files say.
    """
    text_copy, in_memory = TextCopy(data_dir), in_memory or {}
    catalogue = text_copy.read_catalogue()
    with disk_errors(data_dir):
        remains = _remains(data_dir / FILE_NAME)
        copied = text_copy.games()
    entries = catalogue.games if catalogue else {}
    deleted = catalogue.deleted if catalogue else frozenset(remains.absent - copied - in_memory.keys())
    games = {*entries, *copied, *remains.heads, *remains.events, *in_memory}
    highest = max(remains.highest, catalogue.highest if catalogue else 0, *games)
    heads = {game: head for game, head in remains.heads.items() if head.sealed or game not in entries}

    lines: dict[int, list[str]] = {}
    missing: dict[int, int] = {}
    for game in sorted(games - deleted):
        first, second = remains.events.get(game, {}), events_of(game, text_copy.read(game))
        if 1 in first and second.get(1, first[1]) != first[1]:  # the database is from another folder
            highest += 1
            lines[highest], first = _up_to_gap(first), {}
            heads.pop(game, None)
        events = _joined(first, second)
        lines[game] = list(in_memory[game]) if game in in_memory else _up_to_gap(events)
        known = max(entries.get(game, Entry()).lines, heads[game].lines if game in heads else 0, *events)
        if known > len(lines[game]) and game not in in_memory:
            missing[game] = known - len(lines[game])

    rebuilt: dict[int, Head] = {}
    for game, opened in _order(list(lines), heads, entries).items():
        if summary := _summary(lines[game], heads.get(game)):
            rebuilt[game] = Head(opened, len(lines[game]), summary)
        elif lines[game]:
            missing[game] = missing.get(game, 0) + len(lines[game])
    return Salvage(rebuilt, {game: lines[game] for game in rebuilt}, missing, highest, deleted, catalogue)


def _joined(first: Events, second: Events) -> Events:
    """Join a game's events from the database's remains and from the second copy.

    Old pages can hold events that were never committed. The second copy cannot, so it is believed.
    """
    differing = [line for line, event in second.items() if first.get(line, event) != event]
    return {line: event for line, event in first.items() if not differing or line < min(differing)} | second


def _up_to_gap(events: Events) -> list[str]:
    """The events up to the first gap. Later ones would mean something else, so they are left."""
    return [events[line] for line in takewhile(events.__contains__, count(1))]


def _order(games: list[int], heads: dict[int, Head], entries: dict[int, Entry]) -> dict[int, int]:
    """When each game was last opened. Where that is lost, only the newest game is taken to be current."""
    opened = {
        game: max(entries.get(game, Entry()).opened, heads[game].opened if game in heads else 0)
        for game in games
    }
    if games and not opened[max(games)]:
        opened[max(games)] = max(opened.values()) + 1
    return opened


def _summary(lines: list[str], head: Head | None) -> Summary | None:
    if head and head.sealed and head.lines == len(lines):
        return head.summary
    timeline = restore(lines)
    return summarise(timeline) if timeline else None


def _remains(path: Path) -> _Remains:
    data, log = contents(path), WriteAheadLog(path)
    events: dict[int, Events] = defaultdict(dict)
    for source in (data, log.data):
        for game, line, event in find_sealed(source):
            events[game][line] = event
    image = log.played_onto(data).ljust(100, b"\0")
    image[18:20] = b"\1\1"  # a database in memory has no write-ahead file
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(image)
        db.execute("PRAGMA writable_schema=ON")  # reads on although the file is cut short
        heads = {row[0]: head for row in _rows(db, HEADS) if (head := head_of(row))}
        used = [number for (number,) in _rows(db, HIGHEST) if isinstance(number, int) and number <= MAX_GAME]
        highest = max([0, *used])
        # An event longer than a page is split in the file, and only SQLite can join it.
        for number in {*heads, *events}:
            query = "SELECT CAST(seal || event AS BLOB) FROM events WHERE id BETWEEN ? AND ?"
            for (row,) in _rows(db, query, *span(number)):
                for game, line, event in find_sealed(row or b""):
                    events[game][line] = event
    # Deleting a game wipes it from the pages in use.
    absent = events.keys() - heads.keys() - {game for game, _line, _event in find_sealed(bytes(image))}
    return _Remains(heads, events, highest, absent)


def _rows(db: sqlite3.Connection, query: str, *values: int) -> Iterator[Any]:
    """As many of a query's rows as can be read."""
    with suppress(sqlite3.Error, UnicodeDecodeError):
        yield from db.execute(query, values)
