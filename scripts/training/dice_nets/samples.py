"""From a rendered picture to one input for a net, with the answer that it should give."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from hardware.camera.seeing import inputs
from hardware.camera.seeing.inputs import CELL, FINDER_EDGE, FINDER_EDGES, HIDDEN, NO_DIE, PATCH, SQUARE
from scripts.training.dice_nets.stills import UNSEEN
from scripts.training.rendering.still import SIZE, Still, Truth
from scripts.training.rendering.view import Array

UNDECIDED = -100  # a class that teaches nothing
_CELLS = np.stack(np.meshgrid(*[np.arange(PATCH // CELL) * CELL + (CELL - 1) / 2] * 2))
_PIP_GRID = np.stack(np.meshgrid(*[np.arange(SQUARE // 2, dtype=np.float32) * 2 + 0.5] * 2))


class ForFinder(NamedTuple):
    patch: Array
    heat: Array  # 1 in the cell of each die's middle, and less around it
    counts: Array  # 0 where a die is nearly of the right size, or mostly hidden
    shape: Array  # across, down and size
    has_shape: Array


class ForReader(NamedTuple):
    square: Array
    kind: int
    shape: Array  # across, down, size, and the lean across and down
    has_shape: float
    pips: Array


def for_finder(chance: Generator, still: Still) -> ForFinder:
    die = still.dice[chance.integers(len(still.dice))]
    is_close_up = chance.random() < 0.2  # then a pip is as large as a die should be
    edge = math.exp(chance.uniform(*np.log((55, 160) if is_close_up else FINDER_EDGES)))
    scale = max(chance.uniform(0.5, 1) if still.is_far else edge / die.pixels, PATCH / SIZE[0])
    width = round(PATCH / scale)
    wanted = die.centre + chance.uniform(-0.9, -0.1, 2) * width
    left, top = corner = np.clip(wanted, 0, SIZE[0] - width).astype(int)
    cut = still.picture[top : top + width, left : left + width]
    patch = cv2.resize(cut, (PATCH, PATCH), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    swaps, flips = chance.random() < 0.5, chance.random(2) < 0.5
    patch = patch[:: -1 if flips[1] else 1, :: -1 if flips[0] else 1]
    patch = np.ascontiguousarray(patch.transpose(1, 0, 2) if swaps else patch)

    heat, has_shape = np.zeros((2, *_CELLS.shape[1:]), np.float32)
    counts, shape = np.ones_like(heat), np.zeros((3, *heat.shape), np.float32)
    for other in still.dice:
        centre, edge = (other.centre - corner + 0.5) * PATCH / width - 0.5, other.pixels * PATCH / width
        centre = np.where(flips, PATCH - 1 - centre, centre)[:: -1 if swaps else 1]
        offset = (centre[:, None, None] - _CELLS) / CELL
        distance = np.hypot(*offset)
        is_clear = other.hidden < 0.9 and centre.min() > 2 and centre.max() < PATCH - 3
        if is_clear and FINDER_EDGES[0] <= edge <= FINDER_EDGES[1]:
            heat = np.maximum(heat, np.exp(distance.min() ** 2 - distance**2).astype(np.float32))
            near = distance < 1
            shape[:2, near], shape[2, near], has_shape[near] = (
                offset[:, near],
                math.log(edge / FINDER_EDGE),
                1,
            )
        elif FINDER_EDGES[0] * 0.6 < edge < FINDER_EDGES[1] * 1.45:
            counts[distance < 1.6] = 0
    return ForFinder(inputs.for_the_finder(_recoloured(chance, patch)), heat, counts, shape, has_shape)


def for_reader(chance: Generator, still: Still) -> ForReader:
    centre, edge = _somewhere(chance, still)
    mapping = inputs.to_square(centre[0], centre[1], edge, chance.uniform(0, math.tau))
    if chance.random() < 0.5:
        mapping[0] = [0, 0, SQUARE - 1] - mapping[0]
    square = inputs.for_the_reader(_recoloured(chance, inputs.cut_square(still.picture, mapping)))
    pips, shape = np.zeros(_PIP_GRID.shape[1:], np.float32), np.zeros(5, np.float32)
    die = min(still.dice, key=lambda die: math.dist(die.centre, centre))
    miss = max(math.dist(die.centre, centre) / die.pixels / 0.3, abs(math.log(edge / die.pixels)) / 0.4)
    if miss > 1 or still.is_far:
        return ForReader(square, NO_DIE if miss > 1.45 else UNDECIDED, shape, 0, pips)
    if die.hidden == UNSEEN:
        return ForReader(square, UNDECIDED, shape, 0, pips)
    turn = mapping[:, :2] * edge / inputs.EDGE_IN_SQUARE
    shape[:] = *turn @ (die.centre - centre) / edge, math.log(die.pixels / edge), *turn @ die.lean
    for pip in die.pips @ mapping[:, :2].T + mapping[:, 2]:
        squared = ((_PIP_GRID - pip.astype(np.float32)[:, None, None]) ** 2).sum(0)
        pips = np.maximum(pips, np.exp(-squared / 4.5))
    return ForReader(square, _kind(die), shape, 1, pips)


def _kind(die: Truth) -> int:
    return die.value if die.hidden < 0.25 else HIDDEN if die.hidden > 0.6 else UNDECIDED


def _somewhere(chance: Generator, still: Still) -> tuple[Array, float]:
    """Mostly a die. Otherwise what the finder may take for one: part of a die, two dice, or litter."""
    die, kind = still.dice[chance.integers(len(still.dice))], chance.random()
    if kind < 0.76 and not still.is_far:
        slack = 1 if chance.random() < 0.35 else 0.4
        centre = die.centre + chance.normal(0, 0.11 * slack * die.pixels, 2)
        return centre, die.pixels * math.exp(chance.normal(0, 0.18 * slack))
    if still.litter and chance.random() < 0.35:
        x, y, size = still.litter[chance.integers(len(still.litter))]
        return chance.normal((x, y), 0.08 * size), size * math.exp(chance.normal(0, 0.2))
    if still.is_far:
        return chance.uniform(0, SIZE[0], 2), chance.uniform(30, 90)
    kind, edge = chance.random(), die.pixels * math.exp(chance.normal(0, 0.35))
    if kind < 0.22:
        return die.centre + chance.normal(0, 0.6 * die.pixels, 2), edge
    if kind < 0.36:
        return die.pips[chance.integers(len(die.pips))], die.pixels * chance.uniform(0.25, 0.55)
    if kind < 0.48:
        return die.centre + chance.normal(0, 0.4 * die.pixels, 2), die.pixels * chance.uniform(1.9, 3.5)
    return chance.uniform(0, SIZE[0], 2), edge * chance.uniform(0.5, 1)


def _recoloured(chance: Generator, picture: Array) -> Array:
    """Another white balance and saturation, and now and then no colour at all."""
    saturation = 0 if chance.random() < 0.18 else chance.uniform(0.6, 1.2)
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([[0.11, 0.59, 0.3]] * 3)
    gains = np.exp(chance.normal(0, 0.1 * saturation, (3, 1)) + chance.normal(0, 0.15))
    if chance.random() < 0.1:
        mixing = mixing[:, chance.permutation(3)]
    return cv2.transform(picture, mixing * gains)
