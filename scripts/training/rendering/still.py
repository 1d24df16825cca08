"""A picture of any dice on any table, with the truth about each."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from scripts.training.rendering import desk, ground, optics
from scripts.training.rendering import die as dice
from scripts.training.rendering.die import PIPS, Die, Light
from scripts.training.rendering.hand import Hand
from scripts.training.rendering.looks import any_die
from scripts.training.rendering.view import Array, View, direction, unit

SIZE = (224, 224)
_EVERY_PLACE = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]


class Truth(NamedTuple):
    centre: Array  # of the top face, in pixels
    pixels: float  # an edge's length
    value: int
    pips: Array
    lean: Array  # the top face's normal, across and down the picture, as the lens sees it
    hidden: float  # how much of the worst place for a pip is covered, washed out or outside the picture


class Still(NamedTuple):
    picture: Array
    dice: list[Truth]
    litter: list[ground.Thing]
    is_far: bool = False  # too far to read the dice


def any_still(chance: Generator) -> Still:
    return _from_afar(chance) if chance.random() < 0.14 else _from_near(chance)


def _from_afar(chance: Generator) -> Still:
    """A few small dice in a tray. Together they look much like one large die with its pips."""
    pixels = chance.uniform(6, 16)
    view = View.of(SIZE, pixels, 60, chance.uniform(0, 0.5), chance.uniform(0, math.tau))
    picture = ground.any_ground(chance, SIZE, pixels * chance.uniform(1, 3))
    litter = ground.litter(chance, picture, pixels * 3, int(chance.integers(0, 6)))
    thrown: list[Die] = []
    for x, y in ((0.26, 0.26), (0.74, 0.26), (0.26, 0.74), (0.74, 0.74)):
        tray = ground.Thing(x * SIZE[0], y * SIZE[1], min(105, pixels * chance.uniform(3, 10)))
        if chance.random() < 0.7:
            ground.lay_tray(chance, picture, tray)
        look, are_alike = any_die(chance), chance.random() < 0.6
        for _ in range(chance.integers(1, 8)):
            place = view.under(chance.uniform(-0.3, 0.3, 2) * tray.size + tray[:2], height=1)
            look = look if are_alike else any_die(chance)
            die = Die.lying(chance, look, int(chance.integers(1, 7)), place[0], place[1])
            if all(are_apart(die, other) for other in thrown):
                thrown.append(die)
        litter += [tray, tray]
    draw_dice(picture, view, thrown, Light.any(chance))
    picture *= optics.room_light(chance, SIZE, 0.45)
    truths = [truth_of(view, die, np.zeros(SIZE[::-1])) for die in thrown]
    return Still(optics.developed(chance, picture, pixels), truths, litter, is_far=True)


def _from_near(chance: Generator) -> Still:
    pixels = math.exp(chance.uniform(math.log(22), math.log(54)))
    slant = math.radians(chance.uniform(0, 15) if chance.random() < 0.6 else chance.uniform(15, 48))
    stretch = math.exp(chance.normal(0, 0.17)) if chance.random() < 0.25 else 1
    distance = SIZE[0] / pixels * math.exp(chance.uniform(0.1, 1.8))
    view = View.of(SIZE, pixels, distance, slant, chance.uniform(0, math.tau), stretch)
    picture = ground.any_ground(chance, SIZE, pixels)
    thrown = _scattered(chance, view, int(chance.integers(1, 8)))
    if chance.random() < 0.12:  # a table of the die's own colour
        picture *= thrown[0].look.body * chance.uniform(0.7, 1.1) / (picture.mean((0, 1)) + 0.01)
    litter = ground.litter(chance, picture, pixels, int(chance.integers(1, 9)) * (chance.random() < 0.45))
    if chance.random() < 0.2:
        litter += desk.lay_keyboard(chance, picture, pixels)
    light, has_a_ring = Light.any(chance), chance.random() < 0.25
    if has_a_ring:
        light, thrown = desk.ring_of_light(chance, light, thrown)
    draw_dice(picture, view, thrown, light)
    if has_a_ring and chance.random() < 0.6:
        middle = view.project(thrown[0].centre) + chance.normal(0, pixels * 0.4, 2)
        picture += (1.1 - picture) * desk.mirrored_ring(chance, SIZE, middle, pixels)[..., None]
    if chance.random() < 0.2:
        period = pixels * math.exp(chance.uniform(-0.5, 2))
        picture *= desk.flicker(SIZE[1], period, chance.uniform(0.15, 0.55), chance.uniform(0, math.tau))
    for die in thrown:
        _soil(chance, picture, view, die)
    covered = np.zeros(SIZE[::-1], np.float32)
    if chance.random() < 0.2:
        tip = view.project(thrown[0].centre) + chance.normal(0, pixels * 0.5, 2)
        covered = Hand.any(chance).draw(picture, tip, pixels)
    picture *= optics.room_light(chance, SIZE, 0.45)
    for _ in range(chance.poisson(0.6)):
        place = view.project(thrown[chance.integers(len(thrown))].centre) + chance.normal(0, pixels * 0.6, 2)
        radii = pixels * math.exp(chance.uniform(-1.3, 0.7)) * chance.uniform(0.6, 1.4, 2)
        washed = optics.glare(SIZE, place, radii, chance.uniform(0.2, 1.3))
        picture += (1.1 - picture) * washed[..., None]
        covered = np.maximum(covered, (washed - 0.55) / 0.45)
    truths = [truth_of(view, die, covered) for die in thrown]
    return Still(optics.developed(chance, picture, pixels), truths, litter)


def draw_dice(picture: Array, view: View, thrown: list[Die], light: Light) -> None:
    for die in thrown:
        dice.cast_shadow(picture, view, die, light)
    for die in sorted(thrown, key=lambda die: -float(np.linalg.norm(die.centre - view.place))):
        dice.draw(picture, view, die, light)


def truth_of(view: View, die: Die, covered: Array) -> Truth:
    top = die.on_top([(0, 0)])[0]
    places = np.rint(view.project(die.on_top(_EVERY_PLACE))).astype(int)
    is_inside = ((places >= 0) & (places < (view.width, view.height))).all()
    hidden = float(covered[places[:, 1], places[:, 0]].max()) if is_inside else 1.0
    sight, normal = unit(top - view.place), die.turned[:, 2]
    lean = view.axes[:2] @ (normal - sight * (normal @ sight))
    pips = view.project(die.on_top(PIPS[die.value]))
    return Truth(view.project(top), view.pixels_at(top) * die.size, die.value, pips, lean, hidden)


def are_apart(one: Die, other: Die) -> bool:
    """They may touch. Two squares are apart if a side of either has the other wholly beyond it."""
    between = other.centre[:2] - one.centre[:2]
    for side in (*one.turned[:2, :2].T, *other.turned[:2, :2].T):
        reach = sum(
            die.size / 2 * min(np.abs(side @ die.turned[:2]).sum(), 2 * die.look.corner)
            for die in (one, other)
        )
        if abs(between @ side) >= reach:
            return True
    return False


def against(chance: Generator, die: Die, other: Die) -> Die:
    """The die, pushed up to the other one."""
    way = direction(math.pi / 2, chance.uniform(0, math.tau))
    if chance.random() < 0.4:  # flush
        die, way = (
            die._replace(turned=other.turned),
            other.turned[:, 0] + other.turned[:, 1] * chance.normal(0, 0.2),
        )
    start = np.array([*other.centre[:2], die.centre[2]])
    moved = (die._replace(centre=start + way * [gap, gap, 0]) for gap in itertools.count(0.8, 0.04))
    return next(die for die in moved if are_apart(die, other))


def _scattered(chance: Generator, view: View, count: int) -> list[Die]:
    thrown: list[Die] = []
    look, are_alike = any_die(chance), chance.random() < 0.3
    for _ in range(count * 2):
        x, y, _z = view.under(chance.uniform(0.04, 0.96, 2) * SIZE, height=1)
        look, size = (look, 1.0) if are_alike else (any_die(chance), chance.uniform(0.85, 1.15))
        die = Die.lying(chance, look, int(chance.integers(1, 7)), x, y, size)
        if thrown and chance.random() < 0.25:
            die = against(chance, die, thrown[0])
        elif chance.random() < 0.1:
            die = die.tipped(direction(math.pi / 2, chance.uniform(0, math.tau)), chance.uniform(0.1, 0.7))
        is_clear = die.turned[:, 2] @ unit(view.place - die.centre) > 0.55 or not thrown
        if len(thrown) < count and is_clear and all(are_apart(die, other) for other in thrown):
            thrown.append(die)
    return thrown


def _soil(chance: Generator, picture: Array, view: View, die: Die) -> None:
    """Specks of dirt, which are smaller or fainter than a pip."""
    for _ in range(chance.integers(1, 5) if chance.random() < 0.15 else 0):
        place = view.project(die.at(np.array([*chance.uniform(-0.45, 0.45, 2), 0.5])))
        pixels = view.pixels_at(die.centre)
        speck = place + chance.normal(0, pixels * 0.022, (4, 2))
        dice.darken(picture, speck, chance.uniform(0.2, 0.6), pixels * 0.015)
