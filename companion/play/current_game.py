"""The game that is being played: it checks each event, plays it, and has the store save it."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.play.clock import PlayClock
from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.timeline import Timeline
from companion.store.errors import StorageError
from companion.store.games import LoadedGame
from companion.store.health import Health, Repair
from companion.store.record import checked_lines, fits, restore, size_of
from companion.store.store import Store


class CurrentGame:
    """The open game and its clock. Whatever is refused raises Refusal or UserError, and changes nothing."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store = store
        self.play_clock = PlayClock()
        self._clock = clock
        self._is_cut_short = False
        self.resume()

    @property
    def timeline(self) -> Timeline | None:
        return self.store.current.timeline if self.store.current else None

    @property
    def number(self) -> int | None:
        """The number that it is stored under. A game that was cut short gets a new one with its next move."""
        return self.store.current.number if self.store.current else None

    @property
    def health(self) -> Health:
        """The store's health, and whether part of this game could not be read."""
        unsaved, repairs = self.store.health
        return Health(unsaved, (*repairs, Repair(None)) if self._is_cut_short else repairs)

    @property
    def play_seconds(self) -> float:
        return self.play_clock.seconds(self._clock())

    def begin(self, gesture: Sequence[e.Event]) -> None:
        """Start a new game. Earlier ones stay stored."""
        events = _stamped(gesture, "touch", 0.0)
        lines = checked_lines(events)
        _check_room(len(lines), size_of(lines))
        timeline = Timeline(events[0])
        timeline.add(*events[1:])
        game = self.store.new_game(timeline, lines)
        self._take_up(game)
        self.store.save(game)

    def submit(self, gesture: Sequence[e.Event], source: str = "touch") -> None:
        """Play and save all of the events, or none. Every roll and every tap is saved here."""
        if not (opened := self.store.current):
            raise Refusal("start_first")
        game = opened
        if game.is_cut_short:  # play goes on in a copy, so that the rest of the record is not lost
            game = self.store.new_game(game.timeline, game.lines[: len(game.timeline.events)])
        _add(game, _stamped(gesture, source, self.play_seconds))
        self.take_a_break(False)
        if game is not opened:  # the copy has taken the timeline with it
            opened.timeline = restore(opened.lines) or opened.timeline
        self.store.save(game)

    def end_stored_game(self, number: int, end: e.End) -> None:
        """Give any stored game this result. The current game stays the current one."""
        if number == self.number:
            self.submit([end])
            return
        game = self.store.load(number)
        if game.is_cut_short:
            raise UserError(_("Part of this game could not be read. It stands at its last good move."))
        _add(game, _stamped([end], "touch", game.timeline.events[-1].play_seconds))
        self.store.save_beside(game)

    def undo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_undo()):
            self.submit([e.Undo()] * len(steps), source)

    def redo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_redo()):
            self.submit([e.Redo()] * len(steps), source)

    def reopen(self, number: int) -> None:
        """Make a stored game the current one."""
        if number != self.number:
            game = self.store.load(number)
            self._take_up(game)
            self.store.save(game)

    def resume(self) -> None:
        """Open the game that was played last, unless one is open. Call this after a deletion or a restore."""
        if self.store.current:
            return
        try:
            self._take_up(self.store.load_current())
        except UserError as error:
            self._take_up(None)
            self._is_cut_short = not isinstance(error, StorageError)

    def take_a_break(self, wanted: bool) -> None:
        """Stop the game's clock, or let it run on. A break also ends with the next move."""
        clock, now = self.play_clock, self._clock()
        self.play_clock = clock.paused(now) if wanted else clock.running(now)

    def resume_a_break(self, play_seconds: float) -> None:
        """Stop the game's clock at this reading, as it stood before a restart."""
        now = self._clock()
        self.play_clock = PlayClock(now - play_seconds, now)

    def _take_up(self, game: LoadedGame | None) -> None:
        self._is_cut_short = bool(game and game.is_cut_short)
        played = (game.timeline.events[-1].play_seconds if game else None) or 0
        self.play_clock = PlayClock(self._clock() - played)


def _add(game: LoadedGame, events: Sequence[e.Event]) -> None:
    """Play all of the events and add them to the game's record, or none."""
    lines = checked_lines(events)
    _check_room(len(game.lines) + len(lines), game.size + size_of(lines))
    game.timeline.add(*events)
    game.extend(lines)


def _check_room(events: int, size: int) -> None:
    if not fits(events, size):
        raise UserError(_("This game's record is full. Start a new game; this one stays under Past games."))


def _stamped(gesture: Sequence[e.Event], source: str, seconds: float | None) -> list[e.Event]:
    at = datetime.now().astimezone().isoformat(timespec="seconds")  # local, since it gives the game its date
    return [
        replace(
            event, at=at, source=source, play_seconds=seconds and round(seconds, 1), same_gesture=index > 0
        )
        for index, event in enumerate(gesture)
    ]
