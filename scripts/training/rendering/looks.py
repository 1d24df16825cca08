"""What dice are made of."""

import colorsys
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from scripts.training.rendering.view import Array


class Look(NamedTuple):
    body: Array
    pips: Array
    corner: float  # the radius of the ball that cuts the corners off; from 0.87 they are whole
    bevel: float
    pip_radius: float
    spread: float  # from the middle pip to the others, along an edge
    six: tuple[float, float]  # its own spread, across its two rows and along them
    depth: float  # of a pip's hollow
    gloss: float
    sharpness: float  # of the highlights
    one_radius: float
    red_pips: tuple[int, ...] = ()  # the faces that have them
    disc: Array | None = None  # a face's round middle, in a colour of its own
    disc_radius: float = 0
    see_through: float = 0
    mottle: float = 0
    metal: float = 0  # such pips are bright or dull, as the light falls


def colour(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(chance: Generator, least: float = 0.05, most: float = 1) -> Array:
    return colour(chance.random(), chance.random() ** 1.3, chance.uniform(least, most))


def brightness(shade: Array) -> float:
    return float(shade @ np.array([0.11, 0.59, 0.3]))


def red_die(chance: Generator) -> Look:
    """Glossy, with dull gold pips."""
    body = colour(chance.uniform(-0.03, 0.02), chance.uniform(0.72, 0.97), chance.uniform(0.42, 0.85))
    pips = colour(chance.uniform(0.08, 0.15), chance.uniform(0.5, 0.9), chance.uniform(0.65, 0.98))
    return _glossy(chance, body, pips)._replace(metal=chance.uniform(0, 0.45))


def yellow_die(chance: Generator) -> Look:
    body = colour(chance.uniform(0.08, 0.16), chance.uniform(0.6, 0.95), chance.uniform(0.8, 1))
    pips = colour(chance.uniform(-0.03, 0.03), chance.uniform(0.7, 0.97), chance.uniform(0.35, 0.8))
    return _glossy(chance, body, pips)


def any_die(chance: Generator) -> Look:
    kind = chance.random()
    if kind < 0.2:
        return red_die(chance)
    if kind < 0.3:
        return yellow_die(chance)
    if kind < 0.58:
        body = colour(chance.uniform(0.05, 0.2), chance.uniform(0, 0.4), chance.uniform(0.7, 1))
        pips = any_colour(chance, 0.02, 0.3)
    else:
        body = any_colour(chance)
        pips = _against(chance, body)
    look = _shaped(chance, body, pips)
    if kind < 0.58 and chance.random() < 0.2:
        look = look._replace(red_pips=(1, 4)[: chance.integers(1, 3)], one_radius=chance.uniform(0.12, 0.25))
    elif kind > 0.87:
        rim = colour(chance.random(), chance.uniform(0, 0.2), chance.uniform(0.8, 1))
        disc = any_colour(chance, 0.15, 1) * min(1.0, 0.88 * brightness(rim))
        pips = rim if chance.random() < 0.8 else _against(chance, disc)
        spread, radius = chance.uniform(0.16, 0.23), chance.uniform(0.06, 0.095)
        six = spread * chance.uniform(0.75, 1), max(spread, 2.1 * radius) * chance.uniform(1, 1.15)
        look = look._replace(body=rim, pips=pips, disc=disc, spread=spread, six=six, pip_radius=radius)
        look = look._replace(
            one_radius=radius * chance.uniform(1, 1.3), disc_radius=chance.uniform(0.36, 0.46)
        )
    elif kind > 0.78:
        look = look._replace(see_through=chance.uniform(0, 0.3), mottle=chance.uniform(0, 0.25))
    return look


def _against(chance: Generator, body: Array) -> Array:
    while True:
        plain = colour(0, 0, chance.choice([0.06, 0.95]))
        pips = plain if chance.random() < 0.7 else any_colour(chance)
        if abs(brightness(pips) - brightness(body)) > 0.2:
            return pips


def _glossy(chance: Generator, body: Array, pips: Array) -> Look:
    look = _shaped(chance, body, pips)
    return look._replace(corner=chance.uniform(0.69, 0.77), gloss=chance.uniform(0.4, 1.3))


def _shaped(chance: Generator, body: Array, pips: Array) -> Look:
    corner = chance.uniform(0.67, 0.8) if chance.random() < 0.7 else 0.9
    spread = chance.uniform(0.19, 0.255 if corner < 0.73 else 0.3)
    radius = min(chance.uniform(0.058, 0.125), spread * 0.5)
    along = min(spread * chance.uniform(1, 1.3), 0.285 if corner < 0.73 else 0.32)
    across = chance.uniform(max(0.135, 1.25 * radius), max(spread, along) * 1.03)
    return Look(
        body,
        pips,
        corner,
        bevel=chance.uniform(0.02, 0.16 if corner > 0.8 else 0.08),
        pip_radius=radius,
        spread=spread,
        six=(across, along) if chance.random() < 0.65 else (spread, spread),
        depth=chance.uniform(0, 1),
        gloss=chance.uniform(0, 1.2),
        sharpness=float(np.exp(chance.uniform(2.5, 5.3))),
        one_radius=radius * (chance.uniform(1, 1.5) if chance.random() < 0.2 else 1),
    )
