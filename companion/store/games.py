"""Saving and loading games. Those that wait to be saved count as stored, over those on the disk.

A failing disk never stops play. Saving catches up when it can.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.summary import Summary, completed, summarise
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
        """Whether it has a stored event that cannot be applied, and so stands before that."""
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
        self._told_as_waiting: set[int] = set()  # by `take_changes`
        self._fault: StorageError | None = None
        self._copy_fault: StorageError | None = None
        self._due: float | None = None
        self.save_waiting()
        if self._fault and self._fault.cause == "busy":
            raise self._fault
        if self._copies.needs_mending:
            self._copy()
        self._catch_up_in(COPY_SECONDS)

    @property
    def health(self) -> Health:
        fault = self._fault or self._copy_fault
        return Health(fault.cause if fault else None, tuple(self._copies.repairs))

    def current(self) -> int | None:
        return next(reversed(self._waiting), None) or current_of(self._copies.heads)

    def summaries(self) -> dict[int, Summary]:
        """Every game by its number, newest first."""
        heads, waiting = self._copies.heads, self._waiting
        return {
            number: self._summary(waiting[number]) if number in waiting else heads[number].summary
            for number in sorted({*heads, *waiting}, reverse=True)
        }

    def take_changes(self) -> dict[int, Summary | None]:
        """The games that may have changed since the last call. One that is gone has None."""
        heads, waiting = self._copies.heads, self._waiting
        numbers = {*self._copies.changed, *self._told_as_waiting, *waiting}
        self._copies.changed, self._told_as_waiting = set(), set(waiting)
        stored = {number: heads[number].summary if number in heads else None for number in numbers}
        return stored | {number: self._summary(game) for number, game in waiting.items()}

    def require_known(self) -> None:
        """Raise StorageError if it is not known which games the folder has."""
        if self._fault and not self._copies.is_known:
            raise self._fault

    def next_number(self) -> int:
        return max([self._copies.highest, *self._waiting]) + 1

    def load(self, number: int) -> LoadedGame:
        if game := self._in_memory().get(number):
            return game
        lines = self._stored_lines(number)
        if not (timeline := restore(lines)):
            message = _("Game {game} cannot be opened by this version. Upgrade helpers-companion.")
            raise UserError(message.format(game=number))
        return LoadedGame(number, timeline, lines)

    def load_current(self) -> LoadedGame | None:
        """Load the game that was played last. A salvage on the way can show that this is another one."""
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
        self._put_last(game)
        self.save_waiting()
        self._catch_up_in(COPY_SECONDS)

    def save_waiting(self) -> None:
        """Write every game that has unsaved moves. A failure is noted in `health`, and tried again."""
        self._fault = self._attempt(self._write_waiting)

    def save_beside(self, game: LoadedGame) -> None:
        """Write what is new in a game that is not in use, at once or not at all. The current one stays."""
        self.save_waiting()
        both = [game, self.in_use] if self.in_use else [game]
        games = {one.number: (one.lines, self._summary(one)) for one in both}
        if error := self._fault or self._attempt(partial(self._copies.save_all, games)):
            raise error
        self._catch_up_in(COPY_SECONDS)

    def import_game(self, timeline: Timeline, lines: list[str]) -> int:
        """Check and mend the whole folder, and then add a game at once or not at all.

        A game that is already stored, whole or up to some move, keeps its number. An earlier stage of a
        stored game gets its own number, and is marked so that it does not count as a second game.
        """
        self.check_all()
        summary, summaries = summarise(timeline), self.summaries()
        of_that_day = {
            number: self.lines(number) for number, other in summaries.items() if other.began == summary.began
        }
        # With no time in it, the beginning of a game may be that of any other too.
        is_dated = timeline.events[0].at is not None
        alike = {
            number: other for number, other in of_that_day.items() if is_dated or len(other) == len(lines)
        }
        earlier = [number for number, other in alike.items() if begins_with(lines, other)]
        number = max(earlier, key=lambda number: len(alike[number]), default=self.next_number())
        later = [number for number, other in alike.items() if begins_with(other, lines)]
        if longest := max(later, key=lambda number: len(alike[number]), default=None):
            summary = replace(summary, opening=summaries[longest].opening)
        self.save_at_once({number: (lines, summary)})
        return number

    def save_at_once(self, games: Mapping[int, tuple[Sequence[str], Summary]]) -> None:
        """Add these games, or their further moves, at once or not at all. The last becomes current."""
        if not games:
            return
        self.save_waiting()
        if error := self._fault or self._attempt(partial(self._copies.save_all, games)):
            raise error
        if self.in_use and self.in_use.number in games:
            self.in_use = None
        self._copy()
        self._catch_up_in(COPY_SECONDS)

    def lines(self, number: int) -> list[str]:
        game = self._in_memory().get(number)
        return game.lines if game else self._stored_lines(number)

    def delete(self, number: int) -> None:
        self.save_waiting()
        if number in self._copies.heads:
            if error := self._attempt(partial(self._delete_stored, number)):
                self._catch_up_in(COPY_SECONDS)
                message = _("Game {game} is not deleted.").format(game=number)
                raise UserError(f"{message} {error}")
        elif number in self._waiting:
            self._copies.reserve_number(number)
        else:
            raise no_such_game(number)
        self._waiting.pop(number, None)
        if self.in_use and self.in_use.number == number:
            self.in_use = None
        self._copy()
        self._catch_up_in(COPY_SECONDS)

    def seconds_to_catch_up(self) -> float | None:
        return None if self._due is None else max(0.0, self._due - self._clock())

    def catch_up(self) -> None:
        """Save what waits, check one more slice of the folder, and write the second copy."""
        self._due = None
        self.save_waiting()
        if not self._fault and not self._copies.is_checked:
            self._fault = self._attempt(self._copies.check_slice)
        self._copy()
        if self._fault or self._copy_fault or self._waiting or not self._copies.is_checked:
            self._catch_up_in(SLICE_SECONDS)

    def check_all(self) -> None:
        self.catch_up()
        while not (self._copies.is_checked or self._fault or self._copy_fault):
            self.catch_up()

    def close(self) -> None:
        if self._due is not None:
            self.save_waiting()
            if not self._fault:
                self._copies.copy_before_closing()
        self._due = None
        self._copies.close()

    def _in_memory(self) -> dict[int, LoadedGame]:
        return self._waiting | ({self.in_use.number: self.in_use} if self.in_use else {})

    def _put_last(self, game: LoadedGame) -> None:
        self._waiting.pop(game.number, None)
        self._waiting[game.number] = game

    def _catch_up_in(self, seconds: float) -> None:
        """Set the deadline for `catch_up`. It only moves forward, so steady play cannot put it off."""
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
            self.save_waiting()
            self._copy()
            self._catch_up_in(COPY_SECONDS)
        if not lines:
            raise no_such_game(number)
        return lines

    def _delete_stored(self, number: int) -> None:
        self._copies.connect()
        if number in self._copies.heads:
            self._copies.delete(number)

    def _write_waiting(self) -> None:
        was_known = self._copies.is_known
        try:
            self._copies.connect()
        finally:
            if not was_known:
                self._renumber()
        for game in list(self._waiting.values()):
            self._copies.save_all({game.number: (game.lines, self._summary(game))})
            del self._waiting[game.number]

    def _summary(self, game: LoadedGame) -> Summary:
        """A game's summary. The stored one is kept until a new move, since it may mark an earlier stage."""
        head = self._copies.heads.get(game.number) if self._copies.is_known else None
        if not head or head.lines != len(game.lines):
            return summarise(game.timeline)
        return head.summary if head.summary.is_complete else completed(head.summary, game.timeline)

    def _renumber(self) -> None:
        """Move games that were begun while the folder could not be read past the stored ones."""
        if self._waiting and min(self._waiting) <= self._copies.highest:
            for game in self._waiting.values():
                game.number += self._copies.highest
            self._waiting = {game.number: game for game in self._waiting.values()}

    def _copy(self) -> None:
        if not self._fault:
            self._copy_fault = self._attempt(self._copies.copy)

    def _attempt(self, work: Callable[[], None]) -> StorageError | None:
        """Do the work, and return its failure if any. It is tried twice, since handling one may cure it."""
        for _try in range(2):
            try:
                work()
            except StorageError as error:
                failure = error
                self._handle(error)
            else:
                return None
        return failure

    def _handle(self, error: StorageError) -> None:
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
            self._put_last(self.in_use)
