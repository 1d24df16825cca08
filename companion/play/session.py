"""The game on its own thread, so that a slow card never stalls a frame.

Touch, tower and buttons all go through one queue. A snapshot is handed out after its events are committed.
"""

import logging
import queue
import threading
from collections.abc import Callable
from typing import NamedTuple

from companion.devices.signals import Signal, Throw
from companion.errors import UserError
from companion.play.game import Game
from companion.play.referee import Doubt, Inputs
from companion.rules.refusal import Refusal
from companion.rules.timeline import Position, Timeline
from companion.store.health import Health

log = logging.getLogger(__name__)

Job = Callable[[], object]


class Snapshot(NamedTuple):
    timeline: Timeline | None = None  # it grows on the game's thread: read no further than `length`
    length: int = 0
    number: int | None = None
    health: Health = Health()
    doubt: Doubt | None = None
    unrecorded: Throw | None = None
    refused: Refusal | UserError | None = None  # what stopped the job that led to this snapshot

    @property
    def position(self) -> Position | None:
        return self.timeline.positions[self.length - 1] if self.timeline else None


class Session:
    """Until `start`, jobs run at once on the caller's thread."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.inputs = Inputs(game)
        self.listener: Callable[[Snapshot], None] = lambda snapshot: None
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="game", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish what is queued, then release the data folder."""
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join(timeout=10)
        else:
            self.game.close()

    def do(self, job: Job, *, seen: Snapshot | None = None, then: Job | None = None) -> None:
        """Drop the job if the game has moved on from what was `seen`. `then` follows a job that worked."""
        if self._thread.is_alive():
            self._jobs.put(lambda: self._run(job, seen, then))
        else:
            self._run(job, seen, then)

    def receive(self, signal: Signal) -> None:
        self.do(lambda: self.inputs.receive(signal))

    def snapshot(self, refused: Refusal | UserError | None = None) -> Snapshot:
        timeline = self.game.timeline
        return Snapshot(
            timeline,
            len(timeline.events) if timeline else 0,
            self.game.number,
            self.game.health,
            self.inputs.doubt,
            self.inputs.unrecorded,
            refused,
        )

    def _work(self) -> None:
        while job := self._next_job():
            try:
                job()
            except Exception:
                log.exception("A move failed")
        self.game.close()

    def _next_job(self) -> Job | None:
        try:
            return self._jobs.get(timeout=self.game.seconds_to_catch_up())
        except queue.Empty:
            return lambda: self._run(self.game.catch_up)

    def _run(self, job: Job, seen: Snapshot | None = None, then: Job | None = None) -> None:
        if seen and seen.position is not self.snapshot().position:
            return
        try:
            job()
        except (Refusal, UserError) as refused:
            self.listener(self.snapshot(refused))
        else:
            self.listener(self.snapshot())
            if then:
                then()
