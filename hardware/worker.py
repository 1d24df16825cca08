"""A driver's thread: it sleeps until there is something to do, outlives an error and stops within a bound."""

import logging
import select
import socket
import threading
from abc import ABC, abstractmethod
from contextlib import suppress

log = logging.getLogger(__name__)


class Worker(ABC):
    def __init__(self, name: str) -> None:
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._stopping = threading.Event()
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float = 1.0) -> None:
        self._stopping.set()
        self.wake()
        if self._thread.ident is None:
            self._hang_up()
        elif self._thread is not threading.current_thread():
            self._thread.join(seconds)

    def wake(self) -> None:
        with suppress(OSError):  # already rung many times, or stopped
            self._bell.send(b".")

    def sleep(self, seconds: float | None, *files: int) -> bool:
        """Wait for the time to pass, for a file to be readable or for `wake`. True if woken."""
        ear = self._ear.fileno()
        woken = ear in select.select([ear, *files], [], [], seconds)[0]
        if woken:
            self._ear.recv(4096)
        return woken

    def rest(self, seconds: float) -> None:
        """Wait for the time to pass. Only `stop` cuts it short."""
        self._stopping.wait(seconds)

    @abstractmethod
    def step(self) -> None:
        """Do what is due, then sleep."""

    @abstractmethod
    def release(self) -> None:
        """Let go of the hardware, at the end or after an error."""

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.step()
            except Exception:
                log.exception("%s failed, and starts again", self._thread.name)
                self.release()
                self.rest(1.0)
        self.release()
        self._hang_up()

    def _hang_up(self) -> None:
        self._bell.close()
        self._ear.close()
