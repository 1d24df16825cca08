"""The games as the table knows them: those on the disk, overlaid with those that wait to be saved.

A failing disk never stops play. Saving catches up when it can.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.errors import UserError
from companion.i18n import _
from companion.rules.summary import Summary, summarise
from companion.rules.timeline import Timeline
from companion.store.database import current_of
from companion.store.errors import StorageError, no_such_game
from companion.store.health import Health
from companion.store.record import begins_with, restore, size_of
from companion.store.two_copies import TwoCopies

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # a command has no log, and tells of each fault in its own words

RETRY_SECONDS = 3.0
COPY_SECONDS = 0.25  # the second copy waits until the move has been shown
SLICE_SECONDS = 0.02  # between two slices of the check that follows a start


@dataclass(eq=False)
class LoadedGame:
    number: int
    timeline: Timeline
    lines: list[str]
    size: int = field(init=False)  # of its record, in bytes

    def __post_init__(self) -> None:
        self.size = size_of(self.lines)

    @property
    def is_cut_short(self) -> bool:
        """It has a stored event that cannot be applied, and stands before it."""
        return len(self.timeline.events) < len(self.lines)

    def extend(self, lines: list[str]) -> None:
        self.lines += lines
        self.size += size_of(lines)


class StoredGames:
    def __init__(self, data_dir: Path, clock: Callable[[], float]) -> None:
        self.in_use: LoadedGame | None = None
        self._clock = clock
        self._copies = TwoCopies(data_dir)
        self._waiting: dict[int, LoadedGame] = {}  # in the order in which they were last current
        self._fault: StorageError | None = None
        self._copy_fault: StorageError | None = None
        self._due: float | None = None
        self._save_waiting()
        if self._fault and self._fault.cause == "busy":
            raise self._fault
        if self._copies.needs_mending:
            self._copy()
        self._plan(COPY_SECONDS)

    @property
    def health(self) -> Health:
        fault = self._fault or self._copy_fault
        return Health(fault.cause if fault else None, tuple(self._copies.repairs))

    def current(self) -> int | None:
        return next(reversed(self._waiting), None) or current_of(self._copies.heads)

    def summaries(self) -> dict[int, Summary]:
        """Newest first."""
        games = {number: head.summary for number, head in self._copies.heads.items()}
        games |= {number: summarise(game.timeline) for number, game in self._waiting.items()}
        return dict(sorted(games.items(), reverse=True))

    def next_number(self) -> int:
        return max([self._copies.highest, *self._waiting]) + 1

    def new_game(self, timeline: Timeline, lines: list[str]) -> LoadedGame:
        """A game with the next number, to be passed to `save`."""
        return LoadedGame(self.next_number(), timeline, lines)

    def load(self, number: int) -> LoadedGame:
        if game := self._in_memory().get(number):
            return game
        lines = self._stored_lines(number)
        if not (timeline := restore(lines)):
            message = _("Game {game} cannot be opened by this version. Upgrade helpers-companion.")
            raise UserError(message.format(game=number))
        return LoadedGame(number, timeline, lines)

    def load_current(self) -> LoadedGame | None:
        """A salvage on the way can show that another game was the current one."""
        while number := self.current():
            try:
                game = self.load(number)
            except UserError:
                if number == self.current():
                    raise
            else:
                if number == self.current():
                    return game
        return None

    def save(self, game: LoadedGame) -> None:
        """Write what is new in this game, and make it the current one."""
        self.in_use = game
        self._queue(game)
        self._save_waiting()
        self._plan(COPY_SECONDS)

    def store(self, timeline: Timeline, lines: list[str]) -> int:
        """Check and mend the whole folder, and then add a game at once or not at all.

        A game that is already stored, whole or up to some move, keeps its number.
        """
        self.check_all()
        summary = summarise(timeline)
        of_that_day = (number for number, other in self.summaries().items() if other.began == summary.began)
        # With no time in it, the beginning of a game may be that of any other too.
        least = 1 if timeline.events[0].at is not None else len(lines)
        stages = (number for number in of_that_day if len(self.lines(number)) >= least)
        earlier = (number for number in stages if begins_with(lines, self.lines(number)))
        number = max(earlier, key=lambda number: len(self.lines(number)), default=self.next_number())
        self.store_all({number: (lines, summary)})
        return number

    def store_all(self, games: Mapping[int, tuple[Sequence[str], Summary]]) -> None:
        """Add these games, or their further moves, at once or not at all. The last becomes current."""
        self._save_waiting()
        if error := self._fault or self._attempt(partial(self._copies.save_all, games)):
            raise error
        if self.in_use and self.in_use.number in games:
            self.in_use = None
        self._copy()
        self._plan(COPY_SECONDS)

    def lines(self, number: int) -> list[str]:
        game = self._in_memory().get(number)
        return game.lines if game else self._stored_lines(number)

    def delete(self, number: int) -> None:
        self._save_waiting()
        if number in self._copies.heads:
            if error := self._attempt(partial(self._delete_stored, number)):
                self._plan(COPY_SECONDS)
                message = _("Game {game} is not deleted.").format(game=number)
                raise UserError(f"{message} {error}")
        elif number in self._waiting:
            self._copies.retire(number)
        else:
            raise no_such_game(number)
        self._waiting.pop(number, None)
        if self.in_use and self.in_use.number == number:
            self.in_use = None
        self._copy()
        self._plan(COPY_SECONDS)

    def seconds_to_catch_up(self) -> float | None:
        return None if self._due is None else max(0.0, self._due - self._clock())

    def catch_up(self) -> None:
        """Save what waits, check one more slice of the folder, and write the second copy."""
        self._due = None
        self._save_waiting()
        if not self._fault and not self._copies.is_checked:
            self._fault = self._attempt(self._copies.check_slice)
        self._copy()
        if self._fault or self._copy_fault or self._waiting or not self._copies.is_checked:
            self._plan(SLICE_SECONDS)

    def check_all(self) -> None:
        self.catch_up()
        while not (self._copies.is_checked or self._fault or self._copy_fault):
            self.catch_up()

    def close(self) -> None:
        if self._due is not None:
            self._save_waiting()
            if not self._fault:
                self._copies.copy_before_closing()
        self._due = None
        self._copies.close()

    def _in_memory(self) -> dict[int, LoadedGame]:
        return self._waiting | ({self.in_use.number: self.in_use} if self.in_use else {})

    def _queue(self, game: LoadedGame) -> None:
        self._waiting.pop(game.number, None)
        self._waiting[game.number] = game

    def _plan(self, seconds: float) -> None:
        """A deadline is only ever brought forward, so that steady play cannot put the work off."""
        due = self._clock() + (RETRY_SECONDS if self._fault or self._copy_fault else seconds)
        self._due = due if self._due is None else min(self._due, due)

    def _stored_lines(self, number: int) -> list[str]:
        lines: list[str] = []

        def read() -> None:
            if number in self._copies.heads:
                lines.extend(self._copies.lines(number))

        if error := self._attempt(read):
            raise error
        if self._copies.needs_mending:
            self._save_waiting()
            self._copy()
            self._plan(COPY_SECONDS)
        if not lines:
            raise no_such_game(number)
        return lines

    def _delete_stored(self, number: int) -> None:
        self._copies.connect()
        if number in self._copies.heads:
            self._copies.delete(number)

    def _save_waiting(self) -> None:
        self._fault = self._attempt(self._write_waiting)

    def _write_waiting(self) -> None:
        was_known = self._copies.is_known
        try:
            self._copies.connect()
        finally:
            if not was_known:
                self._renumber()
        for game in list(self._waiting.values()):
            self._copies.save_all({game.number: (game.lines, summarise(game.timeline))})
            del self._waiting[game.number]

    def _renumber(self) -> None:
        """Games begun while the folder could not even be read must not take the place of stored ones."""
        if self._waiting and min(self._waiting) <= self._copies.highest:
            for game in self._waiting.values():
                game.number += self._copies.highest
            self._waiting = {game.number: game for game in self._waiting.values()}

    def _copy(self) -> None:
        if not self._fault:
            self._copy_fault = self._attempt(self._copies.copy)

    def _attempt(self, work: Callable[[], None]) -> StorageError | None:
        """A salvage, or room made in the log, deserves a second try at once."""
        for _try in range(2):
            try:
                work()
            except StorageError as error:
                failure = error
                self._answer(error)
            else:
                return None
        return failure

    def _answer(self, error: StorageError) -> None:
        if error.cause != self.health.unsaved:
            log.warning("%s", error)
        if error.cause != "damaged":
            self._copies.disconnect()  # a connection to a read-only disk would stay read-only
            return
        was_known = self._copies.is_known
        in_memory = {number: game.lines for number, game in self._in_memory().items()}
        try:
            self._copies.recover(in_memory if was_known else {})
        except StorageError as unreadable:
            log.warning("%s", unreadable)
        if not was_known:
            self._renumber()
        if self.in_use:  # it stays the current game, whatever the files say
            self._queue(self.in_use)
