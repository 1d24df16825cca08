"""A current game with a store of its own and no session, for trials and tests of what is stored."""

import time
from collections.abc import Callable
from pathlib import Path

from companion.play.current_game import CurrentGame
from companion.store.store import Store


class OpenGame(CurrentGame):
    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(Store(folder, clock), clock)

    def close(self) -> None:
        self.store.close()

    def delete(self, number: int) -> None:
        self.store.delete(number)
        self.resume()

    def settle(self) -> None:
        """Do all that the table does in its first seconds."""
        while self.store.seconds_to_catch_up() is not None and not self.health.unsaved:
            self.store.catch_up()
