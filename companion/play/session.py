"""The one door into the game: commands and signals go in, in one queue, and snapshots come out.

The game has a thread of its own, so that a slow card never stalls a frame. A snapshot is handed out after
its events are committed.
"""

import logging
import queue
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.devices.signals import Signal
from companion.errors import UserError
from companion.i18n import _
from companion.play.aim import Aim
from companion.play.commands import Command
from companion.play.current_game import CurrentGame
from companion.play.notes import NotesFile
from companion.play.snapshot import Outcome, Snapshot
from companion.play.steward import Steward
from companion.rules.refusal import Refusal

log = logging.getLogger(__name__)
AFTER_AN_ERROR_SECONDS = 3.0


class _Sent(NamedTuple):
    ticket: int
    command: Command
    aim: Aim
    at: float


class Session:
    def __init__(
        self, data_dir: Path, config: Path, listener: Callable[[Snapshot], None], clock: Callable[[], float]
    ) -> None:
        """The listener is called on the game's thread."""
        self._game = CurrentGame(data_dir, clock)
        self._steward = Steward(self._game, config, NotesFile(data_dir))
        self._listener = listener
        self._clock = clock
        self._tickets = count(1)
        self._queue: queue.SimpleQueue[_Sent | Signal | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="game", daemon=True)
        self._resting_until = float("-inf")
        self._last = self.opening = self._steward.snapshot()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish what is queued, save what waits, and release the data folder."""
        self._queue.put(None)
        if self._thread.ident is None:
            self._work()
        else:
            self._thread.join(timeout=10)

    def send(self, command: Command, aim: Aim) -> int:
        """From any thread. The ticket comes back in the outcome of a snapshot."""
        ticket = next(self._tickets)
        self._queue.put(_Sent(ticket, command, aim, self._clock()))
        return ticket

    def receive(self, signal: Signal) -> None:
        """From any thread. A signal comes from the table and not from a screen, so it has no aim."""
        self._queue.put(signal)

    def step(self) -> bool:
        """In place of `start`, for a rig that chooses the order of things. False if nothing was queued."""
        self._catch_up_if_due()
        if self._queue.empty():
            return False
        if job := self._queue.get():
            self._run(job)
        return True

    def _work(self) -> None:
        while True:
            self._catch_up_if_due()
            try:
                job = self._queue.get(timeout=self._seconds_to_catch_up())
            except queue.Empty:
                continue
            if job is None:
                break
            self._run(job)
        self._game.close()

    def _run(self, job: _Sent | Signal) -> None:
        refused: Refusal | UserError | None = None
        try:
            if isinstance(job, _Sent):
                self._steward.carry_out(job.command, job.aim, job.at)
            else:
                self._steward.receive(job)
        except (Refusal, UserError) as refusal:
            refused = refusal
        except Exception:
            log.exception("A move failed")
            refused = UserError(_("Something went wrong with that move. Check that it was entered."))
        self._last = self._steward.snapshot()
        self._listener(self._last._replace(outcome=Outcome(getattr(job, "ticket", None), refused)))

    def _seconds_to_catch_up(self) -> float | None:
        seconds = self._game.seconds_to_catch_up()
        return None if seconds is None else max(0.0, seconds, self._resting_until - self._clock())

    def _catch_up_if_due(self) -> None:
        if self._seconds_to_catch_up() != 0:
            return
        try:
            self._game.catch_up()
        except Exception:
            log.exception("Saving failed")
            self._resting_until = self._clock() + AFTER_AN_ERROR_SECONDS
        if (self._game.health, self._game.number) != (self._last.health, self._last.number):
            self._last = self._steward.snapshot()
            self._listener(self._last)
