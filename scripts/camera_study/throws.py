"""Rendered games, watched frame by frame, against what was really thrown."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from hardware.camera.seeing.dice import Eyes
from hardware.camera.watching.tray import CORRECTION_SECONDS, Throw
from hardware.camera.watching.watcher import Watcher
from scripts.rendering.film import RATE, Film, Frames

THROWS_IN_A_ROOM = 20
OUTCOMES = ("entered", "asked", "missed", "wrong", "doubled")


class Viewer:
    """A watcher, with a clock that goes by the frames."""

    def __init__(self, eyes: Eyes) -> None:
        self.watcher = Watcher(eyes)
        self.now = 0.0

    def watch(self, *actions: Iterable[np.ndarray]) -> list[Throw]:
        throws = []
        for action in actions:
            for picture in action:
                self.now += 1 / RATE
                if throw := self.watcher.feed(picture, self.now):
                    throws.append(throw)
        return throws


def play(eyes: Eyes, seed: int) -> Iterator[tuple[str, str]]:
    """For each throw of one room: its outcome, and what was done after it."""
    film, viewer = Film(seed), Viewer(eyes)
    chance = film.chance
    viewer.watch(film.wait(0.5))
    for _throw in range(THROWS_IN_A_ROOM):
        values = chance.integers(1, 7, 2).tolist()
        told = viewer.watch(film.throw(*values, touching=chance.random() < 0.15), film.wait(1.2))
        viewer.now += chance.uniform(0, 4 * CORRECTION_SECONDS)  # the turn goes on, and nothing moves
        name, disturbance = _disturbance(film)
        later = viewer.watch(disturbance, film.wait(0.4), film.pick_up(), film.wait(chance.uniform(0, 0.8)))
        yield _outcome(sorted(values), told, later), name


def count(seed: int) -> Counter[str]:
    return Counter(outcome for outcome, _disturbance in play(Eyes(), seed))


def _disturbance(film: Film) -> tuple[str, Frames]:
    kind = film.chance.random()
    if kind < 0.12:
        return "hand", film.reach_over(film.chance.uniform(0, 2.5))
    if kind < 0.22:
        return "bump", film.bump()
    if kind < 0.3:
        return "light", film.dim(film.chance.uniform(0.55, 1.15))
    return "", iter(())


def _outcome(values: list[int], told: list[Throw], later: list[Throw]) -> str:
    """A needless question counts as doubled too."""
    if any(throw.is_sure and sorted(throw.values) != values for throw in told + later):
        return "wrong"
    if len({throw.number for throw in told + later}) > 1:
        return "doubled"
    if not told:
        return "missed"
    return "entered" if all(throw.is_sure for throw in told + later) else "asked"
