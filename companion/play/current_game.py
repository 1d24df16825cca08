"""The running game and only writer: it checks an event, then commits it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.play.clock import PlayClock
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.summary import Summary
from companion.rules.timeline import Timeline
from companion.store.backup.layout import Backup
from companion.store.backup.restoring import restore_games, tell_maps_left_out
from companion.store.errors import StorageError, disk_errors
from companion.store.files import make_folder, write_whole
from companion.store.games import LoadedGame, StoredGames
from companion.store.health import Health, Repair
from companion.store.record import checked_lines, fits, restore, size_of
from companion.store.regulars import outliving
from companion.store.shelf import Shelf
from companion.store.shelf_file import ShelfFile
from companion.words.spreadsheet import exported


class CurrentGame:
    """Whatever is refused raises Refusal or UserError, and changes nothing."""

    def __init__(self, data_dir: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.exports = data_dir / "exports"
        self._archive = StoredGames(data_dir, clock)
        self._clock = clock
        self.play_clock = PlayClock()
        self._keeper = ShelfFile(data_dir)
        self._cut_short = False
        self._resume_current()

    @property
    def timeline(self) -> Timeline | None:
        return self._archive.in_use.timeline if self._archive.in_use else None

    @property
    def number(self) -> int | None:
        """A game that was cut short gets a new number with its next move."""
        return self._archive.in_use.number if self._archive.in_use else None

    @property
    def health(self) -> Health:
        unsaved, repairs = self._archive.health
        repairs = (*repairs, *self._keeper.repairs)
        return Health(unsaved, (*repairs, Repair(None)) if self._cut_short else repairs)

    @property
    def shelf(self) -> Shelf:
        return self._keeper.shelf

    def change_shelf(self, change: Callable[[Shelf], Shelf]) -> None:
        self._keeper.change(change)

    @property
    def play_seconds(self) -> float:
        return self.play_clock.seconds(self._clock())

    def resume_a_break(self, play_seconds: float) -> None:
        now = self._clock()
        self.play_clock = PlayClock(now - play_seconds, now)

    def take_a_break(self, wanted: bool) -> None:
        """Stop the game's clock, or let it run on. Any move ends a break too."""
        clock, now = self.play_clock, self._clock()
        self.play_clock = clock.paused(now) if wanted else clock.running(now)

    def summaries(self) -> dict[int, Summary]:
        """Every game by its number, newest first."""
        return self._archive.summaries()

    def seconds_to_catch_up(self) -> float | None:
        """How soon `catch_up` wants to be called; None while all is saved, copied and checked."""
        return self._archive.seconds_to_catch_up()

    def catch_up(self) -> None:
        self._archive.catch_up()

    def close(self) -> None:
        self._archive.close()

    def begin(self, gesture: Sequence[e.Event]) -> None:
        """Start a new game. Earlier ones stay stored."""
        events = _stamped(gesture, "touch", 0.0)
        lines = checked_lines(events)
        _check_room(len(lines), size_of(lines))
        timeline = Timeline(events[0])
        timeline.add(*events[1:])
        game = self._archive.new_game(timeline, lines)
        self._resume(game)
        self._archive.save(game)

    def submit(self, gesture: Sequence[e.Event], source: str = "touch") -> None:
        """Play and save all of the events, or none."""
        if not (opened := self._archive.in_use):
            raise Refusal("start_first")
        game = opened
        if game.is_cut_short:  # play goes on in a copy, so that the rest of the record is not lost
            game = self._archive.new_game(game.timeline, game.lines[: len(game.timeline.events)])
        events = _stamped(gesture, source, self.play_seconds)
        lines = checked_lines(events)
        _check_room(len(game.lines) + len(lines), game.size + size_of(lines))
        game.timeline.add(*events)
        game.extend(lines)
        self.take_a_break(False)
        if game is not opened:  # the copy has taken the timeline with it
            opened.timeline = restore(opened.lines) or opened.timeline
        self._archive.save(game)

    def undo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_undo()):
            self.submit([e.Undo()] * len(steps), source)

    def redo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_redo()):
            self.submit([e.Redo()] * len(steps), source)

    def stored_game(self, number: int) -> Timeline:
        """Any game, without making it the current one."""
        return self._archive.load(number).timeline

    def reopen(self, number: int) -> None:
        if number != self.number:
            game = self._archive.load(number)
            self._resume(game)
            self._archive.save(game)

    def delete(self, number: int) -> None:
        was_open = number == self.number
        if summary := self.summaries().get(number):
            with suppress(StorageError):  # a full disk must not keep a game from being deleted
                self.change_shelf(lambda shelf: replace(outliving(shelf, number, summary), has_greeted=True))
        self._archive.delete(number)
        if was_open:
            self._resume_current()

    def restore(self, backup: Backup) -> None:
        restored = restore_games(backup, self._archive, self._keeper)
        if not self._archive.in_use:
            self._resume_current()
        if restored.maps_left_out:
            raise UserError(tell_maps_left_out(restored.maps_left_out))

    def export(self, number: int) -> None:
        """Write a game as a record and as CSV, in the exports folder."""
        game = self._archive.load(number)
        files = {
            self.exports / f"game-{number}{end}": data
            for end, data in exported(game.timeline, game.lines).items()
        }
        with disk_errors(self.exports):
            make_folder(self.exports)
            write_whole(files)

    def _resume_current(self) -> None:
        try:
            self._resume(self._archive.load_current())
        except UserError as error:
            self._resume(None)
            self._cut_short = not isinstance(error, StorageError)

    def _resume(self, game: LoadedGame | None) -> None:
        self._archive.in_use = game
        self._cut_short = bool(game and game.is_cut_short)
        played = (game.timeline.events[-1].play_seconds if game else None) or 0
        self.play_clock = PlayClock(self._clock() - played)


def _check_room(events: int, size: int) -> None:
    if not fits(events, size):
        raise UserError(_("This game's record is full. Start a new game; this one stays under Past games."))


def _stamped(gesture: Sequence[e.Event], source: str, seconds: float) -> list[e.Event]:
    at = datetime.now().astimezone().isoformat(timespec="seconds")  # local, since it gives the game its date
    return [
        replace(event, at=at, source=source, play_seconds=round(seconds, 1), same_gesture=index > 0)
        for index, event in enumerate(gesture)
    ]
