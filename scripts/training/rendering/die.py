"""Draws one die, by following a ray through each of its pixels."""

import itertools
import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering.looks import Look, colour
from scripts.training.rendering.view import UP, Array, View, direction, rotation, unit

# For each value, where its pips are on a grid of three by three.
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_HAS_PIP = np.array(
    [[[(u, v) in PIPS.get(value, []) for v in (-1, 0, 1)] for u in (-1, 0, 1)] for value in range(7)]
)
_CUBE = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
_RED = colour(0, 0.9, 0.7)


class Light(NamedTuple):
    towards: Array  # the main lamp
    ambient: float
    lamps: tuple[Array, ...]  # all that give a highlight
    shadow: float
    softness: float

    @classmethod
    def any(cls, chance: Generator) -> "Light":
        lamps = [
            direction(chance.uniform(0.1, 1.15), chance.uniform(0, math.tau))
            for _ in range(chance.integers(1, 4))
        ]
        ambient = chance.uniform(0.3, 0.9)
        return cls(
            lamps[0],
            ambient,
            tuple(lamps),
            (1 - ambient) * chance.uniform(0.6, 1.3),
            chance.uniform(0.02, 0.25),
        )


class Die(NamedTuple):
    look: Look
    value: int  # on its own z axis
    sides: tuple[int, int]  # on its x and y axes
    centre: Array
    turned: Array
    size: float = 1

    @classmethod
    def lying(cls, chance: Generator, look: Look, value: int, x: float, y: float, size: float = 1) -> "Die":
        first = int(chance.choice([side for side in PIPS if side not in (value, 7 - value)]))
        second = int(
            chance.choice([side for side in PIPS if side not in (value, 7 - value, first, 7 - first)])
        )
        turned = rotation(UP, chance.uniform(0, math.tau))
        return cls(look, value, (first, second), np.array([x, y, size / 2]), turned, size)

    def tipped(self, axis: Array, angle: float) -> "Die":
        turned = rotation(axis, angle) @ self.turned
        height = self.size / 2 * np.abs(turned[2]).sum()
        return self._replace(turned=turned, centre=np.array([*self.centre[:2], height]))

    def at(self, points: Array) -> Array:
        """From rows of its own coordinates to the world's."""
        return np.asarray(points * self.size @ self.turned.T + self.centre)

    def on_top(self, places: list[tuple[int, int]]) -> Array:
        """Where these places of the grid are, on its top face."""
        across, along = self.look.six if self.value == 6 else (self.look.spread, self.look.spread)
        return self.at(np.array([(u * across, v * along, 0.5) for u, v in places]))


def cast_shadow(picture: Array, view: View, die: Die, light: Light) -> None:
    corners = die.at(_CUBE * 0.9)
    thrown = corners - light.towards * (corners[:, 2:] / light.towards[2])
    pixels = view.pixels_at(die.centre)
    darken(picture, view.project(thrown), light.shadow, light.softness * pixels)
    darken(picture, view.project(corners * [1, 1, 0]), 0.35, 0.09 * pixels)


def darken(picture: Array, points: Array, amount: float, blur: float) -> None:
    """Inside the outline of the points."""
    left, top, right, bottom = _bounds(picture, points, 2.5 * blur + 2)
    if right > left and bottom > top:
        mask = np.zeros((bottom - top, right - left), np.float32)
        cv2.fillConvexPoly(mask, cv2.convexHull(np.round(points - (left, top)).astype(np.int32)), (amount,))
        width = max(2, round(blur * 2.4))
        picture[top:bottom, left:right] *= (
            1 - cv2.blur(cv2.blur(mask, (width, width)), (width, width))[..., None]
        )


def draw(picture: Array, view: View, die: Die, light: Light) -> None:
    left, top, right, bottom = _bounds(picture, view.project(die.at(_CUBE)), 1)
    if right <= left or bottom <= top:
        return
    y, x = (grid.ravel() for grid in np.mgrid[top:bottom, left:right])
    into_die = die.turned.T.astype(np.float32)
    eye = (into_die @ (view.place - die.centre) / die.size).astype(np.float32)[:, None]
    rays = into_die @ view.rays(x, y)
    pixel = 1 / (view.pixels_at(die.centre) * die.size)
    points, cover = _surface(eye, rays, die.look, pixel)
    hit = cover > 0
    lamps = [into_die @ lamp.astype(np.float32) for lamp in light.lamps]
    shade = _shade(points[:, hit], -rays[:, hit], die, light.ambient, lamps, pixel)
    y, x, cover = y[hit], x[hit], cover[hit, None]
    picture[y, x] = picture[y, x] * (1 - cover) + shade * cover


def _bounds(picture: Array, points: Array, margin: float) -> tuple[int, int, int, int]:
    size = picture.shape[1::-1]
    left, top = np.clip(points.min(0) - margin, 0, size).astype(int)
    right, bottom = np.clip(points.max(0) + margin + 1, 0, size).astype(int)
    return left, top, right, bottom


def _surface(eye: Array, rays: Array, look: Look, pixel: float) -> tuple[Array, Array]:
    """Where each ray meets the die, and how much of its pixel the die covers."""
    safe = np.where(np.abs(rays) < 1e-6, 1e-6, rays)
    to_cube = ((-np.sign(safe) * 0.5 - eye) / safe).max(0)
    nearest = -(eye * rays).sum(0)
    to_ball = nearest - np.sqrt(np.maximum(look.corner**2 - (eye * eye).sum() + nearest**2, 0))
    points = eye + rays * np.maximum(to_cube, to_ball)
    least = np.full(rays.shape[1], 1, np.float32)
    for _ in range(5):
        beyond = np.maximum(np.abs(points) - (0.5 - look.bevel), 0)
        to_box = np.sqrt((beyond * beyond).sum(0)) - look.bevel
        gap = np.maximum(to_box, np.sqrt((points * points).sum(0)) - look.corner)
        least = np.minimum(least, gap)
        points = points + rays * np.minimum(gap * 1.3, 0.1)
    return points, np.clip(1.15 - least / pixel, 0, 1)


def _shade(points: Array, to_eye: Array, die: Die, ambient: float, lamps: list[Array], pixel: float) -> Array:
    look, index = die.look, np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    u_axis, v_axis = (axis + 1) % 3, (axis + 2) % 3
    u, v = points[u_axis, index], points[v_axis, index]
    value = np.array([*die.sides, die.value])[axis]
    value = np.where(points[axis, index] > 0, value, 7 - value)
    pip, off_u, off_v = _pips(u, v, value, look, pixel)

    radius = np.sqrt((points * points).sum(0))
    on_ball = np.clip((radius - look.corner) / 0.035 + 1, 0, 1)
    flat = unit(np.sign(points) * np.maximum(np.abs(points) - (0.49 - look.bevel), 0))
    normal = flat * (1 - on_ball) + points / radius * on_ball
    normal[u_axis, index] -= off_u * pip * look.depth
    normal[v_axis, index] -= off_v * pip * look.depth
    normal = unit(normal)

    body = np.broadcast_to(look.body, (len(index), 3))
    if look.disc is not None:
        inside = np.clip((look.disc_radius - np.hypot(u, v)) / pixel + 0.5, 0, 1)[:, None]
        body = body * (1 - inside) + look.disc * inside
    if look.mottle:
        body = body * (1 + look.mottle * np.sin(9 * u + 3 * np.sin(7 * v + value)))[:, None]
    if look.see_through:
        behind = _pips(
            u * 1.2 - 0.3 * to_eye[u_axis, index],
            v * 1.2 - 0.3 * to_eye[v_axis, index],
            7 - value,
            look,
            0.08,
        )
        body = body + (look.pips - body) * look.see_through * behind[0][:, None]
    paint = np.where(np.isin(value, look.red_pips)[:, None], _RED, look.pips) if look.red_pips else look.pips
    facing = np.maximum(lamps[0] @ normal, 0)
    paint = paint * (1 - look.metal * (1 - facing**2))[:, None]
    lit = ambient * (0.8 + 0.2 * (die.turned[2] @ normal)) + (1 - ambient) * facing / max(
        0.6, (die.turned @ lamps[0])[2]
    )
    shine = sum(
        np.maximum((unit(to_eye + lamp[:, None]) * normal).sum(0), 0) ** look.sharpness for lamp in lamps
    )
    # A flat face mirrors a lamp only faintly, since the lamp is small. A curve always finds it.
    curved = np.clip(on_ball + pip * look.depth + 4 * (1 - np.abs(flat).max(0)), 0.22, 1)
    albedo = body + (paint - body) * pip[:, None]
    return np.asarray(albedo * lit[:, None] + (shine * curved * look.gloss * 0.8)[:, None])


def _pips(u: Array, v: Array, value: Array, look: Look, pixel: float) -> tuple[Array, Array, Array]:
    """How much of each point is pip, and where in the pip it lies."""
    across, along = (np.where(value == 6, of_a_six, look.spread) for of_a_six in look.six)
    column = np.clip(np.rint(u / across), -1, 1) * (value > 1)
    row = np.clip(np.rint(v / along), -1, 1) * (value > 1)
    radius = np.where(value == 1, look.one_radius, look.pip_radius)
    off_u, off_v = u - column * across, v - row * along
    has_pip = _HAS_PIP[value, column.astype(int) + 1, row.astype(int) + 1]
    amount = np.clip((radius - np.hypot(off_u, off_v)) / pixel + 0.5, 0, 1) * has_pip
    return amount, off_u / radius, off_v / radius
