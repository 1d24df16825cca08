"""The running game and only writer: it checks an event, then commits it."""

import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules.refusal import Refusal
from companion.rules.summary import Summary
from companion.rules.timeline import Timeline
from companion.store.archive import Archive, Kept
from companion.store.health import Health, Repair
from companion.store.journal import StorageError
from companion.store.record import encode
from companion.store.stored import read_game
from companion.words.spreadsheet import as_csv

RETRY_SECONDS = 3.0


class Game:
    def __init__(self, data_dir: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.archive = Archive(data_dir)
        self.kept: Kept | None = None
        self.exports = data_dir / "exports"
        self._data_dir = data_dir
        self._clock = clock
        self._zero = 0.0
        self._resume(self.archive.load())

    @property
    def timeline(self) -> Timeline | None:
        return self.kept.timeline if self.kept else None

    @property
    def number(self) -> int | None:
        return self.kept.number if self.kept else None

    @property
    def health(self) -> Health:
        repairs = [Repair(self.archive.set_aside.name)] if self.archive.set_aside else []
        if self.archive.cut_short:
            repairs.append(Repair(None))
        return Health(self.archive.fault, tuple(repairs))

    def summaries(self) -> dict[int, Summary]:
        """Every game by its number, newest first."""
        return self.archive.summaries()

    def seconds_to_catch_up(self) -> float | None:
        """How soon `catch_up` wants to be called; None while all is saved."""
        return RETRY_SECONDS if self.archive.fault else None

    def catch_up(self) -> None:
        self.archive.catch_up()

    def close(self) -> None:
        if self.archive.fault:
            self.archive.catch_up()
        self.archive.close()

    def begin(self, gesture: Sequence[e.Event]) -> None:
        """Start a new game. Earlier ones stay stored."""
        self._zero = self._clock()
        first, *rest = self._stamped(gesture, "touch")
        timeline = Timeline(first)
        timeline.add(*rest)
        self.kept = Kept(timeline, [encode(event) for event in timeline.events])
        self.archive.save(self.kept)

    def submit(self, gesture: Sequence[e.Event], source: str = "touch") -> None:
        """Play and save all of the events or, on a Refusal, none."""
        if not self.kept:
            raise Refusal("start_first")
        events = self._stamped(gesture, source)
        self.kept.timeline.add(*events)
        self.kept.lines += map(encode, events)
        self.archive.save(self.kept)

    def undo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_undo()):
            self.submit([e.Undo()] * len(steps), source)

    def redo(self, source: str = "touch") -> None:
        if self.timeline and (steps := self.timeline.position.to_redo()):
            self.submit([e.Redo()] * len(steps), source)

    def reopen(self, number: int) -> None:
        if not (self.kept and self.kept.number == number) and (kept := self.archive.load(number)):
            self._resume(kept)
            self.archive.save(kept)

    def delete(self, number: int) -> None:
        self.archive.delete(number)
        if self.kept and self.kept.number == number:
            self._resume(self.archive.load())

    def export(self, number: int) -> None:
        """Write a stored game as a record and as CSV, in the exports folder."""
        timeline, lines = read_game(self._data_dir, number)
        try:
            self.exports.mkdir(exist_ok=True)
            (self.exports / f"game-{number}.jsonl").write_text("\n".join([*lines, ""]), encoding="utf-8")
            (self.exports / f"game-{number}.csv").write_text(
                as_csv(timeline), encoding="utf-8-sig", newline=""
            )
        except OSError as error:
            raise StorageError("unwritable", self.exports, error.strerror) from error

    def _resume(self, kept: Kept | None) -> None:
        self.kept = kept
        self._zero = self._clock() - ((kept.timeline.events[-1].play_seconds if kept else None) or 0)

    def _stamped(self, gesture: Sequence[e.Event], source: str) -> list[e.Event]:
        at = datetime.now(UTC).isoformat(timespec="seconds")
        seconds = round(self._clock() - self._zero, 1)
        return [
            replace(event, at=at, source=source, play_seconds=seconds, same_gesture=index > 0)
            for index, event in enumerate(gesture)
        ]
