"""From the middles of hexes in a picture to where an island may lie."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.board.flat import Homography, mapped
from hardware.camera.board.nets import Points
from hardware.camera.island import DIRECTIONS, ISLANDS, Hex, Island, centre_of

SEEDS = 6
MOST_POINTS = 120
NEAR = 0.22  # how far a middle may lie from its place in the grid, in steps of the grid
LEAST_SHARE = 0.55  # of an island's hexes, that must have been found
# At a slant, the shortest steps need not lead to a hex's neighbours. These turn one grid into any such other.
_SKEWS = [(a, b, c, d) for a, b, c, d in product(range(-2, 3), repeat=4) if a * d - b * c == 1]


class Placement(NamedTuple):
    island: Island
    mapping: Homography
    found: int = 0  # of its hexes
    strays: tuple[Hex, ...] = ()  # hexes that were found beside it

    @property
    def merit(self) -> float:
        """Higher for an island that has more of the hexes that were found, and fewer that were not."""
        return 2 * self.found - len(self.island.hexes)

    @property
    def is_whole(self) -> bool:
        return self.found >= len(self.island.hexes) - 1 and len(self.strays) <= 1

    @property
    def degrees(self) -> float:
        """How far the island is turned in the picture, clockwise."""
        here, across, down = mapped(self.mapping, [0, 1, 1j])
        return math.degrees(cmath.phase(across - here + (down - here) / 1j))


def homography(points: Sequence[complex] | Points, pixels: Sequence[complex] | Points) -> Homography | None:
    """The view that takes those points nearest to those pixels. None if they lie in a line."""
    source, target = (np.stack([np.real(some), np.imag(some)], 1) for some in (points, pixels))
    found = cv2.findHomography(source, target)[0]
    return None if found is None or abs(np.linalg.det(found)) < 1e-9 else np.asarray(found, np.float64)


def placements(centres: Points) -> list[Placement]:
    """The likeliest few ways in which an island covers the largest grid among these pixels."""
    centres = centres[:MOST_POINTS]
    if len(centres) < LEAST_SHARE * len(ISLANDS[0].hexes):
        return []
    grid = max((_grown(centres, seed) for seed in range(SEEDS)), key=len)
    best = (_on(island, cells) for island in ISLANDS for cells in _best_covers(island, grid))
    return sorted(filter(None, best), key=lambda placement: -placement.merit)


def from_four_taps(island: Island, pixels: Sequence[complex]) -> list[Placement]:
    """The island whose outer hexes are these, in any order: two ways, as either pair may be its top row."""
    middle = sum(pixels) / 4
    clockwise = sorted(pixels, key=lambda pixel: cmath.phase(pixel - middle))
    if not cv2.isContourConvex(np.array([(pixel.real, pixel.imag) for pixel in clockwise], np.float32)):
        return []
    outer = [centre_of(place) for place in island.outer_hexes]
    mappings = (homography(outer, clockwise[first:] + clockwise[:first]) for first in (0, 1))
    return [Placement(island, mapping) for mapping in mappings if mapping is not None]


def upright(placement: Placement) -> Placement:
    """The same island, at whichever of its turns is nearest to how it lies in the picture."""
    centres = np.array([centre_of(place) for place in placement.island.hexes])
    middle, turns = centres.mean(), []
    for sixths in range(6):
        turn = cmath.rect(1, sixths * math.pi / 3)
        if np.abs(((centres - middle) * turn + middle)[:, None] - centres).min(1).max() < 0.01:
            shift = middle * (1 - turn)
            matrix = np.array(
                [[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]]
            )
            turns.append(placement._replace(mapping=placement.mapping @ matrix, strays=()))
    return min(turns, key=lambda turned: abs(turned.degrees))


def _grown(centres: Points, seed: int) -> dict[Hex, complex]:
    """The grid that spreads from one middle and two of its nearest, each new cell foretold by the others."""
    steps = sorted(np.delete(centres, seed) - centres[seed], key=abs)[:6]
    first = steps[0]
    second = next((step for step in steps if abs(math.sin(cmath.phase(step / first))) > 0.5), None)
    if second is None:
        return {}
    first, second = (first, second) if (second / first).imag > 0 else (second, first)
    grid = {(0, 0): centres[seed], (1, 0): centres[seed] + first, (0, 1): centres[seed] + second}
    while (view := _view_of(grid)) is not None:
        cells = mapped(np.linalg.inv(view).astype(np.float64), centres)
        nearest = np.rint(cells.real) + 1j * np.rint(cells.imag)
        more = {
            cell: centres[index]
            for index in np.flatnonzero(np.abs(cells - nearest) < NEAR)[::-1]
            if (cell := (int(nearest[index].real), int(nearest[index].imag))) not in grid
            and any((cell[0] + q, cell[1] + r) in grid for q, r in (*DIRECTIONS, (1, 1), (-1, -1)))
        }
        if not more:
            break
        grid |= more
    return grid


def _view_of(grid: Mapping[Hex, complex]) -> Homography | None:
    """From cells to pixels. A few cells cannot show the perspective."""
    cells, pixels = np.array([complex(*cell) for cell in grid]), np.array(list(grid.values()))
    if len(grid) >= 9:
        return homography(cells, pixels)
    fit = np.linalg.lstsq(np.stack([cells.real, cells.imag, np.ones(len(grid))], 1), pixels, rcond=None)[0]
    view = np.stack([fit.real, fit.imag, [0, 0, 1]])
    return view if np.linalg.det(view) > 1 else None


def _best_covers(island: Island, grid: Mapping[Hex, complex]) -> Iterator[dict[Hex, complex]]:
    """The grid in the island's coordinates, for each way in which the island covers nearly most of it."""
    if len(grid) < LEAST_SHARE * len(island.hexes):
        return
    cells, hexes, covers = np.array(list(grid)), np.array(island.hexes), {}
    for skew in np.reshape(_SKEWS, (-1, 2, 2)):
        skewed = cells @ skew.T
        steps = (hexes[:, None] - skewed).reshape(-1, 2)
        codes, counts = np.unique(steps[:, 0] + 1j * steps[:, 1], return_counts=True)
        for index in np.argsort(-counts)[:3]:
            moved = skewed + np.array([codes[index].real, codes[index].imag], int)
            covered = np.rint(np.linalg.inv(skew)).astype(int) @ (hexes - moved[0] + skewed[0]).T
            off_centre = np.abs(moved.mean(0) - hexes.mean(0)).sum()
            covers[frozenset(map(tuple, covered.T.tolist()))] = (counts[index] - off_centre / 10, moved)
    ranked = sorted(covers.values(), key=lambda cover: -cover[0])[:3]
    for merit, moved in ranked:
        if merit > ranked[0][0] - 1.5:
            yield {(q, r): pixel for (q, r), pixel in zip(moved.tolist(), grid.values(), strict=True)}


def _on(island: Island, cells: Mapping[Hex, complex]) -> Placement | None:
    found = [place for place in island.hexes if place in cells]
    if len(found) < LEAST_SHARE * len(island.hexes):
        return None
    mapping = homography([centre_of(place) for place in found], [cells[place] for place in found])
    strays = tuple(place for place in cells if place not in island.hexes)
    return None if mapping is None else Placement(island, mapping, len(found), strays)
