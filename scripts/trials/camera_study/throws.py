"""Rendered games, watched frame by frame, against what was really thrown."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from hardware.camera.seeing.dice import Eyes
from hardware.camera.watching.tray import SeenThrow
from scripts.training.rendering.film import RATE, Film, Frames
from scripts.trials.camera_study.viewer import Viewer

ORDINARY_THROWS = 20  # in a room. One of each awkward kind follows.
AWKWARD = (
    "cocked",
    "cocked die thrown again",
    "on its edge",
    "one at a time",
    "one at a time, beside the last",
    "flat die thrown again",
    "like faces near the last",
)
OUTCOMES = ("entered", "asked", "missed", "wrong", "doubled")
DISTURBANCES = ("nothing", "hand", "bump", "light", "pushed aside")
LONGEST_TURN = 40  # in seconds, as are the next two
PROMPT = 1.2
LATE = 6.0  # what has not been reported by now is missed


class Result(NamedTuple):
    kind: str
    outcome: str
    asked_early: bool  # before the last die was thrown
    disturbance: str  # what was done before the dice were picked up, or "" if they were left lying
    asked_needlessly: bool  # during that, or while they were picked up


def play(eyes: Eyes, seed: int) -> Iterator[Result]:
    """The result of each throw in one room."""
    game = _Game(eyes, seed)
    for _throw in range(ORDINARY_THROWS):
        yield game.ordinary()
    yield from game.awkward()


def judge(truth: list[int] | None, numbers: range, told: list[SeenThrow], later: list[SeenThrow]) -> str:
    """One of OUTCOMES, from what was told of a throw in time, and what else was told before the next.

    `truth` is None while a die is cocked. A sure report must have one of the `numbers`.
    """
    sure = [throw for throw in told + later if throw.is_sure]
    if any(sorted(throw.values) != truth or throw.number not in numbers for throw in sure):
        return "wrong"
    if not told:
        return "missed"
    if any(throw.number != told[-1].number for throw in sure):
        return "doubled"
    return "entered" if all(throw.is_sure for throw in told) else "asked"


class _Game:
    def __init__(self, eyes: Eyes, seed: int) -> None:
        self._film, self._viewer = Film(seed), Viewer(eyes)
        self._chance = self._film.chance
        self._number = 0  # the highest so far
        self._watch(self._film.wait(0.5))

    def ordinary(self) -> Result:
        throw = self._film.throw(*self._faces(2), touching=self._chance.random() < 0.15)
        return self._turn("ordinary", throw, then="disturb")

    def awkward(self) -> Iterator[Result]:
        film, chance = self._film, self._chance
        cocked, again, on_edge, singly, singly_beside, flat_again, alike = AWKWARD
        yield self._turn(cocked, film.throw(*self._faces(2), cocked=chance.uniform(30, 42)), is_cocked=True)

        before = chain(self._pause(4), self._take(1))
        yield self._turn(again, self._one_die(), before=before, then="disturb", corrects=True)

        yield self._turn(on_edge, film.throw(*self._faces(2), cocked=45), is_cocked=True, then="disturb")

        yield self._turn(singly, self._one_die(), before=chain(self._one_die(), self._pause(7)))

        before = chain(self._time_passing(), self._take(0), self._one_die(), self._pause(4), self._take(0))
        yield self._turn(singly_beside, self._one_die(), before=before)

        before = chain(self._pause(4), self._take(0))
        yield self._turn(flat_again, self._one_die(), before=before, corrects=True)

        shift, scatter = (0, 1) if chance.random() < 0.5 else (2.5, 0.25)
        yield self._turn(alike, film.throw_alike(shift, scatter), before=self._time_passing(), then="push")

    def _turn(
        self,
        kind: str,
        throw: Frames,
        *,
        before: Frames | None = None,
        then: str = "",
        is_cocked: bool = False,
        corrects: bool = False,
    ) -> Result:
        """Watches one throw. If something is `then` done to the dice, they are picked up after it."""
        film, last = self._film, self._number
        early = self._watch(before or iter(()))
        told = self._watch(throw, film.wait(PROMPT))
        told = told or self._watch(film.wait(LATE - PROMPT))
        truth = None if is_cocked else sorted(die.value for die in film.dice)
        disturbance, later = "", []
        if then:
            later = self._watch(self._time_passing())
            disturbance, frames = self._disturbance() if then == "disturb" else ("pushed aside", self._push())
            later += self._watch(
                frames, film.wait(0.4), film.pick_up(), film.wait(self._chance.uniform(0, 0.8))
            )
        numbers = range(last, last + 1) if corrects else range(last + 1, self._number + 1)
        outcome = "wrong" if any(each.is_sure for each in early) else judge(truth, numbers, told, later)
        return Result(kind, outcome, bool(early), disturbance, any(not each.is_sure for each in later))

    def _watch(self, *actions: Frames) -> list[SeenThrow]:
        throws = self._viewer.watch(*actions)
        self._number = max([self._number, *(throw.number for throw in throws)])
        return throws

    def _time_passing(self) -> Frames:
        """The turn goes on while nothing moves. Only its last frame is shown."""
        self._viewer.now += self._chance.uniform(0, LONGEST_TURN)
        yield from self._film.wait(1 / RATE)

    def _faces(self, count: int) -> list[int]:
        return [int(face) for face in self._chance.integers(1, 7, count)]

    def _one_die(self) -> Frames:
        return self._film.throw(*self._faces(1))

    def _take(self, which: int) -> Frames:
        """One die is picked up, while the other lies."""
        return chain(self._film.pick_up(which), self._film.wait(self._chance.uniform(0, 1)))

    def _pause(self, longest: float) -> Frames:
        return self._film.wait(self._chance.uniform(0.3, longest))

    def _push(self) -> Frames:
        return chain(self._film.push(), self._film.wait(1))

    def _disturbance(self) -> tuple[str, Frames]:
        kind = self._chance.random()
        if kind < 0.12:
            return "hand", self._film.reach_over(self._chance.uniform(0, 2.5))
        if kind < 0.22:
            return "bump", self._film.bump()
        if kind < 0.3:
            return "light", self._film.dim(self._chance.uniform(0.55, 1.15))
        return "nothing", iter(())
