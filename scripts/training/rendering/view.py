"""A pinhole camera over the floor. Lengths are in edges of a die, and the floor is z = 0."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # a picture is height x width x (blue, green, red), from 0 to 1 until it is developed


def unit(vectors: Array) -> Array:
    """Along the first axis."""
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(0) + 1e-12))


def rotation(axis: Array, angle: float) -> Array:
    x, y, z = unit(np.asarray(axis, float))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


def direction(from_above: float, around: float) -> Array:
    """Both angles are in radians."""
    level = math.sin(from_above)
    return np.array([level * math.cos(around), level * math.sin(around), math.cos(from_above)])


UP = np.array([0.0, 0.0, 1.0])


class View(NamedTuple):
    width: int
    height: int
    place: Array
    axes: Array  # rows: right, down and forward
    focal: Array  # across and down, in pixels

    @classmethod
    def of(
        cls,
        size: tuple[int, int],
        die_pixels: float,
        distance: float,
        slant: float,
        roll: float,
        stretch: float = 1,
    ) -> "View":
        """It looks at the top of a die in the middle of the floor."""
        forward = -direction(slant, -math.pi / 2)
        right = rotation(forward, roll) @ np.array([1.0, 0, 0])
        axes = np.stack([right, np.cross(forward, right), forward])
        focal = die_pixels * distance * np.array([stretch**0.5, stretch**-0.5])
        return cls(*size, UP - forward * distance, axes, focal)

    @property
    def middle(self) -> Array:
        return np.array([(self.width - 1) / 2, (self.height - 1) / 2])

    def project(self, points: Array) -> Array:
        """From rows of x, y and z to rows of pixels."""
        seen = (points - self.place) @ self.axes.T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.3) * self.focal + self.middle)

    def pixels_at(self, point: Array) -> float:
        """The length of a die's edge there."""
        return float(math.sqrt(self.focal.prod()) / max(0.3, (point - self.place) @ self.axes[2]))

    def rays(self, x: Array, y: Array) -> Array:
        """Columns of x, y and z."""
        across, down = (x - self.middle[0]) / self.focal[0], (y - self.middle[1]) / self.focal[1]
        return np.asarray(unit(self.axes.T @ np.stack([across, down, np.ones_like(across)])), np.float32)

    def under(self, pixel: Array, height: float) -> Array:
        """The point at that height which is seen at that pixel."""
        ray = self.rays(pixel[:1], pixel[1:])[:, 0]
        return np.asarray(self.place + ray * (height - self.place[2]) / min(ray[2], -0.1))
