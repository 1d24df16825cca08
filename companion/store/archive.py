"""The data folder, for its one writer. A failing disk never stops play: saving catches up when it can."""

import logging
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from companion.rules.summary import Summary, summarise
from companion.rules.timeline import Timeline
from companion.store.journal import FILE_NAME, Cause, Journal, StorageError
from companion.store.lock import FolderLock
from companion.store.salvage import salvage
from companion.store.stored import restore

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(eq=False)
class Kept:
    """A game in memory, and how much of it is on disk."""

    timeline: Timeline
    lines: list[str]
    number: int | None = None
    saved: int = 0


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        self.fault: Cause | None = None
        self.set_aside: Path | None = None  # where a damaged file went
        self.cut_short = False  # a game was opened at its last good event
        self._lock: FolderLock | None = None
        self._journal: Journal | None = None
        self._waiting: list[Kept] = []
        self._in_use: Kept | None = None
        try:
            self._open()
        except StorageError as error:
            if error.cause == "busy":
                raise
            self._fail(error)

    def close(self) -> None:
        self._close_journal()
        if self._lock:
            self._lock.close()
            self._lock = None

    def load(self, number: int | None = None) -> Kept | None:
        """A stored game; by default the current one."""

        def read(journal: Journal) -> tuple[int | None, list[str]]:
            wanted = number or journal.current()
            return wanted, journal.lines(wanted) if wanted else []

        found, lines = self._read(read) or (None, [])
        timeline = restore(lines)
        good = len(timeline.events) if timeline else 0
        self.cut_short = good < len(lines)
        if not timeline:
            return None
        # Play goes on in a copy of a game that was cut short, so that the rest of it is kept.
        self._in_use = Kept(timeline, lines[:good]) if self.cut_short else Kept(timeline, lines, found, good)
        return self._in_use

    def summaries(self) -> dict[int, Summary]:
        return self._read(Journal.summaries) or {}

    def save(self, game: Kept) -> None:
        """Write what is new in this game, and make it the current one."""
        self._in_use = game
        self._waiting = [*(other for other in self._waiting if other is not game), game]
        self.catch_up()

    def delete(self, number: int) -> None:
        self._waiting = [game for game in self._waiting if game.number != number]
        if self._in_use and self._in_use.number == number:
            self._in_use = None
        try:
            self._open().delete(number)
        except StorageError as error:
            self._fail(error)

    def catch_up(self) -> None:
        for _attempt in range(2):  # a salvage, or room made in the log, deserves a second try at once
            try:
                journal = self._open()
                while self._waiting:
                    game = self._waiting[0]
                    game.number = journal.save(game.number, game.lines, game.saved, summarise(game.timeline))
                    game.saved = len(game.lines)
                    del self._waiting[0]
            except StorageError as error:
                self._fail(error)
            else:
                self.fault = None
                return

    def _read(self, read: Callable[[Journal], T]) -> T | None:
        for _attempt in range(2):
            try:
                if self._journal:
                    return read(self._journal)
                if not self.path.exists():
                    return None
                with closing(Journal(self.path, writable=False)) as journal:
                    return read(journal)
            except OSError:
                return None
            except StorageError as error:
                self._fail(error)
        return None

    def _open(self) -> Journal:
        self._lock = self._lock or FolderLock(self.path.parent)
        self._journal = self._journal or Journal(self.path, writable=True)
        return self._journal

    def _fail(self, error: StorageError) -> None:
        if error.cause != self.fault:
            log.warning("%s", error)
        self.fault = error.cause
        # Closing folds the log into the file, which frees space; and a read-only connection would stay so.
        self._close_journal()
        if error.cause == "damaged" and self._lock:
            with suppress(StorageError):
                self._salvage()

    def _salvage(self) -> None:
        self.set_aside = salvage(self.path)
        self.fault = None
        # What is in memory is whole, whatever the file lost.
        if self._in_use and self._in_use not in self._waiting:
            self._waiting.append(self._in_use)
        for game in self._waiting:
            game.saved = 0

    def _close_journal(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None
