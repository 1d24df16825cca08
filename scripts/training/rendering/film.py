"""What people do with dice, as frames of a film. Each action yields its frames."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from scripts.training.rendering import optics
from scripts.training.rendering.die import Die
from scripts.training.rendering.ground import Size
from scripts.training.rendering.hand import Hand
from scripts.training.rendering.looks import red_die, yellow_die
from scripts.training.rendering.room import Room
from scripts.training.rendering.still import against, are_apart
from scripts.training.rendering.view import UP, Array, direction, rotation

RATE = 10  # frames a second
Frames = Iterator[Array]


class Film:
    def __init__(self, seed: int, size: Size = (640, 360), die_pixels: float = 0) -> None:
        self.chance = np.random.default_rng(seed)
        self.room = Room(self.chance, size, die_pixels)
        self.dice: list[Die] = []
        self._looks = red_die(self.chance), yellow_die(self.chance)

    def lay(self, *values: int, touching: bool = False) -> None:
        """These join the dice in the tray, with no frame to show how."""
        for value in values:
            has_a_red_one = any(die.look is self._looks[0] for die in self.dice)
            while True:
                x, y, _z = self.room.somewhere(self.chance)
                die = Die.lying(self.chance, self._looks[has_a_red_one], value, x, y)
                if touching and self.dice:
                    die = against(self.chance, die, self.dice[-1])
                if self.room.holds(die) and all(are_apart(die, other) for other in self.dice):
                    break
            self.dice.append(die)

    def wait(self, seconds: float) -> Frames:
        picture = self.room.picture(self.dice)
        for _frame in range(round(seconds * RATE)):
            yield self.room.with_noise(picture)

    def throw(self, *values: int, touching: bool = False, cocked: float = 0) -> Frames:
        """Dice tumble in from a hand at the edge. In the frame after the last, they are at rest.

        The last one stays tipped by `cocked` degrees. At 45 it stands right on its edge.
        """
        lying = list(self.dice)
        self.lay(*values, touching=touching)
        if cocked:
            self.dice[-1] = self.dice[-1].tipped(self.dice[-1].turned[:, 0], math.radians(cocked))
        yield from self._tumble_in(lying)

    def throw_alike(self, shift: float, scatter: float) -> Frames:
        """The dice are picked up and thrown at once, and show the same faces near where they lay.

        All land up to `shift` edges further in one direction, and each up to `scatter` edges from there.
        """
        last = self.dice
        yield from self.pick_up()
        while True:
            common = self._any_step(shift)
            places = [die.centre + common + self._any_step(scatter) for die in last]
            self.dice = [
                Die.lying(self.chance, die.look, die.value, x, y)
                for die, (x, y, _z) in zip(last, places, strict=True)
            ]
            if self._have_room(self.dice):
                break
        yield from self._tumble_in([])

    def _tumble_in(self, lying: list[Die]) -> Frames:
        chance = self.chance
        hand = Hand.any(chance)
        edge = self._outside(hand, self.room.view.middle)
        start = self.room.view.under(edge, height=0.5)
        rolls = [(die, chance.integers(4, 12), _any_level_axis(self)) for die in self.dice[len(lying) :]]
        for frame in range(max(length for _die, length, _axis in rolls)):
            rolling = [_rolling(die, start, axis, max(0, 1 - frame / length)) for die, length, axis in rolls]
            fingertip = edge + (self.room.view.middle - edge) * 0.3 * (1 - frame / 4)
            picture = self.room.picture(lying + rolling, hand if frame < 4 else None, fingertip)
            yield self.room.with_noise(picture)

    def pick_up(self, *which: int) -> Frames:
        """Those dice, or else all of them, one after the other."""
        taken = [self.dice[index] for index in which] if which else list(self.dice)
        hand = Hand.any(self.chance)
        fingertip = self._outside(hand, self.room.view.middle)
        for die in taken:
            over = self.room.view.project(die.centre) - _towards_the_arm(hand) * self.room.die_pixels * 1.5
            yield from self._move(hand, fingertip, over, int(self.chance.integers(2, 5)))
            self.dice, fingertip = [other for other in self.dice if other is not die], over
        yield from self._move(hand, fingertip, self._outside(hand, fingertip), 3)

    def reach_over(self, seconds: float) -> Frames:
        """A hand comes in, stays, and leaves the dice alone."""
        hand = Hand.any(self.chance)
        over = self.room.view.project(self.dice[0].centre if self.dice else self.room.somewhere(self.chance))
        over = over + self.chance.normal(0, self.room.die_pixels * 0.7, 2)
        yield from self._move(hand, self._outside(hand, over), over, 4)
        picture = self.room.picture(self.dice, hand, over)
        for _frame in range(round(seconds * RATE)):
            yield self.room.with_noise(picture)
        yield from self._move(hand, over, self._outside(hand, over), 4)

    def push(self) -> Frames:
        """A hand slides the first die aside, and then each of the others."""
        hand = Hand.any(self.chance)
        fingertip = self._outside(hand, self.room.view.middle)
        for index, die in enumerate(self.dice):
            before, after = self.dice[:index], self.dice[index + 1 :]
            moved = (die._replace(centre=die.centre + self._any_step(5)) for _try in range(100))
            goal = next((each for each in moved if self._have_room([*before, each, *after])), die)
            yield from self._move(hand, fingertip, self.room.view.project(die.centre), 3)
            for centre in np.linspace(die.centre, goal.centre, 4)[1:]:
                self.dice = [*before, die._replace(centre=centre), *after]
                fingertip = self.room.view.project(centre)
                yield self.room.with_noise(self.room.picture(self.dice, hand, fingertip))
        yield from self._move(hand, fingertip, self._outside(hand, fingertip), 3)

    def bump(self) -> Frames:
        """The picture shakes, and the dice slide a little."""
        slide = direction(math.pi / 2, self.chance.uniform(0, math.tau)) * self.chance.uniform(0.05, 0.4)
        self.dice = [
            die._replace(
                centre=die.centre + slide, turned=rotation(UP, self.chance.normal(0, 0.1)) @ die.turned
            )
            for die in self.dice
        ]
        picture = self.room.picture(self.dice)
        for _frame in range(3):
            shake = self.chance.normal(0, self.room.die_pixels * 0.15, 2)
            yield self.room.with_noise(optics.smeared(picture, shake))

    def dim(self, lamp: float) -> Frames:
        """1 is the room's usual light."""
        for step in np.linspace(self.room.lamp, lamp, 4)[1:]:
            self.room.lamp = float(step)
            yield self.room.with_noise(self.room.picture(self.dice))

    def turn(self, *values: int) -> Frames:
        """An ordinary one: clear the tray, throw, and look at the dice."""
        if self.dice:
            yield from self.pick_up()
        yield from self.wait(0.5)
        yield from self.throw(*values)
        yield from self.wait(1.5)

    def _any_step(self, longest: float) -> Array:
        """Along the floor, in edges of a die."""
        return _any_level_axis(self) * longest * math.sqrt(self.chance.random())

    def _have_room(self, dice: list[Die]) -> bool:
        return all(map(self.room.holds, dice)) and all(are_apart(*pair) for pair in combinations(dice, 2))

    def _move(self, hand: Hand, start: Array, end: Array, frames: int) -> Frames:
        for fingertip in np.linspace(start, end, frames + 1)[1:]:
            yield self.room.with_noise(self.room.picture(self.dice, hand, fingertip))

    def _outside(self, hand: Hand, pixel: Array) -> Array:
        """Where the hand leaves the picture, as it draws back from there."""
        while (pixel > 0).all() and (pixel < self.room.size).all():
            pixel = pixel + _towards_the_arm(hand) * 8
        return pixel


def _towards_the_arm(hand: Hand) -> Array:
    return direction(math.pi / 2, hand.comes_from)[:2]


def _any_level_axis(film: Film) -> Array:
    return direction(math.pi / 2, film.chance.uniform(0, math.tau))


def _rolling(die: Die, start: Array, axis: Array, to_go: float) -> Die:
    """It slows down as `to_go` falls from 1 to 0."""
    if not to_go:
        return die
    return die._replace(centre=die.centre + (start - die.centre) * to_go**2).tipped(axis, 9 * to_go**1.5)


def write_film(path: Path, actions: Iterable[Iterable[Array]], size: Size = (640, 360)) -> None:
    """An .avi holds JPEG frames, and anything else MPEG-4."""
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE, size)
    for action in actions:
        for frame in action:
            writer.write(frame)
    writer.release()
