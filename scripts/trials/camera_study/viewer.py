"""A watcher, with a clock that goes by the frames."""

from collections.abc import Iterable

from hardware.camera.seeing.dice import Eyes
from hardware.camera.watching.tray import SeenThrow
from hardware.camera.watching.watcher import Watcher
from scripts.training.rendering.film import RATE
from scripts.training.rendering.view import Array


class Viewer:
    def __init__(self, eyes: Eyes, longer_side: int = 640) -> None:
        self.watcher = Watcher(eyes, longer_side)
        self.now = 0.0

    def watch(self, *actions: Iterable[Array]) -> list[SeenThrow]:
        throws = []
        for action in actions:
            for picture in action:
                self.now += 1 / RATE
                throws += self.watcher.feed(picture, self.now)
        return throws
