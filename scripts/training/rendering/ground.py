"""What dice lie on, and what lies about."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering.looks import any_colour, colour
from scripts.training.rendering.view import Array

Size = tuple[int, int]  # width and height


class Thing(NamedTuple):
    """Where something lies that is no die, in pixels."""

    x: float
    y: float
    size: float


def noise(chance: Generator, size: Size, across: float, down: float | None = None) -> Array:
    """Smooth, with about so many pixels from one bump to the next."""
    rows, columns = (max(2, round(size[1] / (down or across))), max(2, round(size[0] / across)))
    return cv2.resize(
        chance.standard_normal((rows, columns), np.float32), size, interpolation=cv2.INTER_CUBIC
    )


def any_ground(chance: Generator, size: Size, die_pixels: float) -> Array:
    kind = chance.random()
    if kind > 0.87:
        return _jumble(chance, size, die_pixels)
    if kind < 0.25:
        base = colour(chance.uniform(0.02, 0.12), chance.uniform(0.2, 0.85), chance.uniform(0.3, 0.9))
    elif kind < 0.45:
        base = colour(chance.random(), chance.uniform(0, 0.15), chance.uniform(0.55, 0.95))
    else:
        base = any_colour(chance, 0.04, 0.85)
    pattern = _turned(chance, _pattern(chance, size, die_pixels))
    tint = base * chance.uniform(0.5, 1) + chance.uniform(-0.1, 0.2, 3).astype(np.float32)
    return np.asarray(np.maximum(base + pattern[..., None] * tint, 0.01))


def _jumble(chance: Generator, size: Size, die_pixels: float) -> Array:
    """Shapes of every size, one over another. They have the edges and corners of a cluttered table."""
    shades = [any_colour(chance) * 255 for _ in range(chance.integers(2, 7))]
    canvas = np.full((size[1], size[0], 3), shades[0], np.uint8)
    smallest = die_pixels * chance.uniform(0.04, 0.4)
    for radius in np.sort(smallest / np.sqrt(chance.uniform(0.002, 1, chance.integers(20, 400))))[::-1]:
        shade = (shades[chance.integers(len(shades))] * chance.uniform(0.7, 1.1)).tolist()
        shape = (
            (chance.random(2) * size).tolist(),
            (radius * chance.uniform(1, 3, 2)).tolist(),
            chance.uniform(0, 180),
        )
        if chance.random() < 0.5:
            cv2.ellipse(canvas, shape, shade, -1, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(canvas, cv2.boxPoints(shape).astype(np.int32), shade, cv2.LINE_AA)
    soft = cv2.GaussianBlur(canvas, (0, 0), chance.uniform(0.4, 2)) * np.float32(1 / 255)
    return np.asarray(np.maximum(soft * (1 + 0.06 * noise(chance, size, 2))[..., None], 0.01))


def lay_tray(chance: Generator, picture: Array, tray: Thing) -> None:
    """Round or square, with a rim."""
    is_round, angle, narrows = chance.random() < 0.5, chance.uniform(0, 180), chance.uniform(0.75, 1)
    for share in (1, chance.uniform(0.75, 0.97)):
        shape = tray[:2], (tray.size * share, tray.size * share * narrows), angle
        if is_round:
            cv2.ellipse(picture, shape, any_colour(chance).tolist(), -1)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(shape).astype(np.int32), any_colour(chance).tolist())


def felt(chance: Generator, size: Size, shade: Array) -> Array:
    grain = 0.04 * noise(chance, size, 1.5) + 0.03 * noise(chance, size, 30)
    return np.asarray(shade * (1 + grain[..., None]))


def _pattern(chance: Generator, size: Size, die_pixels: float) -> Array:
    kind, grain = chance.random(), max(1.2, die_pixels * math.exp(chance.uniform(-3.2, -1)))
    strength = chance.uniform(0.03, 0.3)
    if kind < 0.22:  # plain, or with a few specks
        specks = np.clip(noise(chance, size, chance.uniform(1.5, 5)) - chance.uniform(2, 4), 0, 1)
        plain = 0.02 * noise(chance, size, grain) + 0.04 * noise(chance, size, die_pixels * 2)
        return np.asarray(plain * chance.random() - specks * chance.random())
    if kind < 0.4:  # wood
        rings = np.sin(noise(chance, size, die_pixels, die_pixels * 9) * chance.uniform(2, 9))
        return np.asarray(strength * 0.5 * (rings + noise(chance, size, grain / 2 + 0.6, grain * 12)))
    if kind < 0.52:  # carpet
        return strength * (noise(chance, size, grain) + 0.5 * noise(chance, size, grain * 2.5))
    if kind < 0.74:
        return strength * _bumps(chance, size, die_pixels * math.exp(chance.uniform(-2, 0.1)))
    if kind < 0.82:  # speckled stone, or a print
        spots = noise(chance, size, grain * chance.uniform(1, 4)) - chance.uniform(0, 2)
        return np.asarray(np.clip(spots * 4, 0, 1) * chance.choice([-0.7, 0.9]), np.float32)
    x, y = (np.arange(length, dtype=np.float32) for length in size)
    bend = noise(chance, size, grain * 6) * chance.uniform(0, 1.2)
    across, down = np.sin(x * 2 / grain + bend), np.sin(y[:, None] * chance.uniform(1, 3) / grain + bend)
    if kind < 0.92:  # a weave, or dots
        weave = across * down + noise(chance, size, grain) * chance.uniform(0, 0.6)
        return np.asarray(
            np.clip(weave * 3 - chance.uniform(0, 2), 0, 1) * chance.choice([-0.6, 0.6, 2.5]), np.float32
        )
    return np.asarray(np.clip(np.maximum(across, down) * 8 - 7, 0, 1) * -2 * strength)  # squared paper


def _bumps(chance: Generator, size: Size, apart: float) -> Array:
    """Loops of wool or pebbles, in rows or in none, and lit from one side."""
    x, y = np.meshgrid(np.arange(0, size[0], apart), np.arange(0, size[1], apart * chance.uniform(0.6, 1.5)))
    centres = np.stack([x, y]) + chance.normal(0, apart * chance.uniform(0.08, 0.5), (2, *x.shape))
    columns, rows = (
        np.clip(axis, 0, length - 1).astype(int) for axis, length in zip(centres, size, strict=True)
    )
    gaps = np.ones(size[::-1], np.uint8)
    gaps[rows, columns] = 0
    height = -((cv2.distanceTransform(gaps, cv2.DIST_L2, 3) / np.float32(apart)) ** chance.uniform(1, 3))
    height = cv2.GaussianBlur(height, (0, 0), 0.5 + apart * chance.uniform(0, 0.1))
    lit = height * chance.uniform(-0.5, 1) + np.gradient(height, axis=0) * apart * chance.uniform(0, 0.5)
    fibres = noise(chance, size, 1.2 + apart * chance.uniform(0, 0.3)) * chance.uniform(0, 0.7)
    return np.asarray((lit - lit.mean()) / (lit.std() + 1e-6) + fibres)


def _turned(chance: Generator, pattern: Array) -> Array:
    height, width = pattern.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(0, 360), 1)
    return cv2.warpAffine(pattern.astype(np.float32), matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def litter(chance: Generator, picture: Array, die_pixels: float, count: int) -> list[Thing]:
    """Things that are no dice, some of them much like one."""
    canvas = (np.clip(picture, 0, 1) * 255).astype(np.uint8)
    things = []
    for _ in range(count):
        place = chance.random(2) * canvas.shape[1::-1]
        things.append(Thing(place[0], place[1], die_pixels * math.exp(chance.uniform(-0.5, 0.6))))
        _thing(chance, canvas, place, things[-1].size)
    picture[:] = canvas * np.float32(1 / 255)
    return things


def _thing(chance: Generator, canvas: Array, place: Array, size: float) -> None:
    def point(offset: Array) -> tuple[int, int]:
        return round(place[0] + offset[0]), round(place[1] + offset[1])

    def disc(offset: Array, radius: float, shade: list[float]) -> None:
        cv2.circle(canvas, point(offset), max(1, round(radius)), shade, -1, cv2.LINE_AA)

    def box(offset: Array, width: float, height: float, shade: list[float]) -> None:
        corners = cv2.boxPoints((point(offset), (width, height), math.degrees(angle)))
        cv2.fillConvexPoly(canvas, corners.astype(np.int32), shade, cv2.LINE_AA)

    def write(offset: Array, text: str, shade: list[float]) -> None:
        start = point(offset + np.array([-0.2 * len(text), 0.15]) * size * 0.8)
        cv2.putText(
            canvas, text, start, cv2.FONT_HERSHEY_SIMPLEX, size / 65, shade, 1 + int(size / 30), cv2.LINE_AA
        )

    paint, ink = ((any_colour(chance) * 255).tolist() for _ in range(2))
    angle, here, kind = chance.uniform(0, math.tau), np.zeros(2), chance.integers(9)
    along, across = (
        np.array([math.cos(angle), math.sin(angle)]),
        np.array([-math.sin(angle), math.cos(angle)]),
    )
    if kind == 0:  # a card, a board or a laptop
        box(here, size * chance.uniform(2, 8), size * chance.uniform(1, 5), paint)
        write(here, str(chance.integers(10**5)), ink)
    elif kind == 1:  # a cable
        bends = np.cumsum(chance.normal(0, size * 0.4, (8, 2)) + along * size, 0) + place - along * size * 4
        cv2.polylines(
            canvas,
            [bends.astype(np.int32)],
            False,
            paint,
            max(1, round(size * chance.uniform(0.03, 0.3))),
            cv2.LINE_AA,
        )
    elif kind == 2:  # a number token
        disc(here, size * 0.7, paint)
        write(here, str(chance.integers(2, 13)), ink)
        dots = chance.integers(1, 6)
        for dot in range(dots):
            disc(np.array([(dot - dots / 2 + 0.5) * 0.14, 0.38]) * size, size * 0.045, ink)
    elif kind == 3:  # a wooden block
        box(along * size * 0.12, size, size, [part * 0.5 for part in paint])
        box(here, size, size * chance.uniform(0.6, 1), paint)
    elif kind == 4:  # keys
        for key in range(9):
            offset = (along * (key % 3 - 1) + across * (key // 3 - 1)) * size * 1.2
            box(offset, size, size, paint)
            write(offset, chr(65 + chance.integers(26)), ink)
    elif kind == 5:  # a coin, or a counter
        disc(here, size * chance.uniform(0.3, 0.8), paint)
    elif kind == 6:  # stains, knots or crumbs
        for _ in range(chance.integers(1, 8)):
            disc(chance.normal(0, size * 0.4, 2), size * chance.uniform(0.04, 0.13), paint)
    elif kind == 7:
        corners = place + chance.normal(0, size * 1.3, (chance.integers(3, 7), 2))
        cv2.fillPoly(canvas, [corners.astype(np.int32)], paint, cv2.LINE_AA)
    else:  # the rim of a tray
        cv2.circle(
            canvas,
            point(along * size * 3),
            round(size * 3),
            paint,
            round(size * chance.uniform(0.1, 1)) + 1,
            cv2.LINE_AA,
        )
