"""Things that stand on the board, as the flattened picture shows them: leaning away from the camera."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.board.flat import Flat
from scripts.training.rendering.view import Array

SUBPIXELS = 4  # as a shift, for OpenCV


class Prism(NamedTuple):
    """A convex solid between two outlines with as many points. They are rows of x, y and height."""

    foot: Array
    top: Array
    shade: Array


class Ball(NamedTuple):
    middle: Array
    radius: float
    shade: Array


Solid = Prism | Ball


class Lighting(NamedTuple):
    camera: Array  # its place: x, y and height
    lamp: Array  # the direction towards it
    ambient: float
    shadow: float  # how dark one is
    softness: float  # of its edge, in pixels


def ring(middle: complex, radius: float, height: float, points: int = 12) -> Array:
    return outline([middle + cmath.rect(radius, math.tau * n / points) for n in range(points)], height)


def outline(points: Sequence[complex], height: float) -> Array:
    return np.array([(point.real, point.imag, height) for point in points])


def block(
    middle: complex,
    turn: complex,
    size: tuple[float, float],
    heights: tuple[float, float],
    shade: Array,
    ridge: float = 1,
) -> Prism:
    """A box whose length lies along `turn`. With a `ridge` near 0, it is a roof."""
    length, width = size[0] / 2, size[1] / 2
    corners = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    foot, top = (
        [middle + turn * complex(x * length, y * width * narrows) for x, y in corners]
        for narrows in (1, ridge)
    )
    return Prism(outline(foot, heights[0]), outline(top, heights[1]), shade)


def seen_at(flat: Flat, lighting: Lighting, points: Array) -> Array:
    """The pixels at which points above the board appear on it."""
    camera = lighting.camera
    lean = points[..., 2:] / (camera[2] - points[..., 2:])
    return _pixels(flat, points[..., :2] + (points[..., :2] - camera[:2]) * lean)


def cast_shadows(flat: Flat, lighting: Lighting, solids: Sequence[Solid]) -> None:
    mask = np.zeros(flat.picture.shape[:2], np.uint8)
    for solid in solids:
        if isinstance(solid, Ball):
            points = ring(complex(*solid.middle[:2]), solid.radius, solid.middle[2], 8)
        else:
            points = np.concatenate([solid.foot, solid.top])
        fallen = points[:, :2] - lighting.lamp[:2] / lighting.lamp[2] * points[:, 2:]
        hull = cv2.convexHull(
            _fixed(_pixels(flat, np.concatenate([fallen, points[points[:, 2] < 0.02, :2]])))
        )
        cv2.fillConvexPoly(mask, hull, (round(255 * lighting.shadow),), cv2.LINE_8, SUBPIXELS)
    light = cv2.cvtColor(255 - cv2.GaussianBlur(mask, (0, 0), lighting.softness), cv2.COLOR_GRAY2BGR)
    cv2.multiply(flat.picture, light, flat.picture, 1 / 255)


def draw(flat: Flat, lighting: Lighting, solids: Sequence[Solid], cover: Array | None = None) -> None:
    """Draw the solids in their order, and mark in `cover` what they hide."""
    for solid in solids:
        if isinstance(solid, Ball):
            hull = _draw_ball(flat, lighting, solid)
        else:
            hull = _draw_prism(flat, lighting, solid)
        if cover is not None:
            cv2.fillConvexPoly(cover, cv2.convexHull(hull), (1,), cv2.LINE_8, SUBPIXELS)


def _draw_prism(flat: Flat, lighting: Lighting, prism: Prism) -> Array:
    foot, top = prism.foot, prism.top
    following = np.arange(1, len(foot) + 1) % len(foot)
    along, up = foot[following] - foot, top - foot
    normals = along[:, [1, 2, 0]] * up[:, [2, 0, 1]] - along[:, [2, 0, 1]] * up[:, [1, 2, 0]]
    normals /= np.sqrt((normals**2).sum(1, keepdims=True)) + 1e-9
    is_seen = ((lighting.camera - foot) * normals).sum(1) > 0
    lights = _light(lighting, np.append(normals @ lighting.lamp, lighting.lamp[2]))
    low, high = _fixed(seen_at(flat, lighting, np.stack([foot, top])))
    for side in np.flatnonzero(is_seen):
        face = np.array([low[side], low[following[side]], high[following[side]], high[side]])
        cv2.fillConvexPoly(flat.picture, face, (prism.shade * lights[side]).tolist(), cv2.LINE_AA, SUBPIXELS)
    cv2.fillConvexPoly(flat.picture, high, (prism.shade * lights[-1]).tolist(), cv2.LINE_AA, SUBPIXELS)
    return np.concatenate([low, high])


def _draw_ball(flat: Flat, lighting: Lighting, ball: Ball) -> Array:
    """Draw it as smaller and lighter discs towards the lamp, stretched as the slant stretches it."""
    sight = ball.middle - lighting.camera
    stretch, angle = np.linalg.norm(sight) / -sight[2], math.degrees(math.atan2(sight[1], sight[0]))
    for share, facing in ((1, 0.05), (0.88, 0.4), (0.7, 0.7), (0.48, 0.9), (0.25, 1)):
        middle = seen_at(flat, lighting, ball.middle + lighting.lamp * ball.radius * (1 - share) * 0.8)
        width = 2 * ball.radius * share * flat.radius
        shade = (ball.shade * _light(lighting, np.array(facing))).tolist()
        cv2.ellipse(flat.picture, (middle.tolist(), (width * stretch, width), angle), shade, -1, cv2.LINE_AA)
    return _fixed(seen_at(flat, lighting, ring(complex(*ball.middle[:2]), ball.radius, ball.middle[2], 8)))


def _light(lighting: Lighting, facing: Array) -> Array:
    """How bright a face is, where one that lies flat is 1."""
    lit = lighting.ambient + (1 - lighting.ambient) * np.maximum(facing, 0)
    return np.asarray(lit / (lighting.ambient + (1 - lighting.ambient) * lighting.lamp[2]))


def _pixels(flat: Flat, points: Array) -> Array:
    return np.asarray(points * flat.radius + (flat.origin.real, flat.origin.imag))


def _fixed(pixels: Array) -> Array:
    return np.asarray(pixels * (1 << SUBPIXELS), np.int32)
