"""Finds the island in a picture, and finds it again after a nudge."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from hardware.camera.board import grid
from hardware.camera.board.flat import COARSE, Homography, balanced, flattened, mapped, radius_in
from hardware.camera.board.grid import Placement
from hardware.camera.board.nets import BoardNets, Points
from hardware.camera.island import ISLANDS, centre_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import NoBoard

SHORTER_SIDES = (280, 200, 420, 640)  # at which the finder is shown the picture, the likeliest first
MOST_PIXELS = 900_000  # that it is shown at once
FITTING_RADIUS = 25
SNAP = 0.45  # how far a hex may have moved and be known again, in radii
AGREEMENT = 0.15  # how far it may be from where the others put it
MOVED = 0.06  # a board whose hexes have moved by less lies where it lay
FEW = 3  # hexes, that a good fit may lack
LEAST_RADIUS = 12  # in pixels
LEAST_LAND = 0.8  # the share of an island's hexes that must look like land
MOST_TRIED = 5


def locate(nets: BoardNets, picture: Picture) -> Placement | NoBoard:
    found: list[Placement] = []
    height, width = picture.shape[:2]
    for side in SHORTER_SIDES:
        scale = min(side / min(height, width), (MOST_PIXELS / height / width) ** 0.5, 2)
        found += grid.placements(nets.centres(picture, scale))
        if any(placement.is_whole for placement in found):
            break
    if not found:
        return "no_grid"
    best = _likeliest(nets, picture, sorted(found, key=lambda placement: -placement.merit)[:MOST_TRIED])
    if not best:
        return "other_shape" if max(placement.found for placement in found) >= 16 else "no_grid"
    return "other_shape" if _has_land_beside(nets, picture, best) else grid.upright(best)


def locate_by_taps(nets: BoardNets, picture: Picture, pixels: Sequence[complex]) -> Placement | NoBoard:
    """The island whose four outer hexes were tapped."""
    ways = (placement for island in ISLANDS for placement in grid.from_four_taps(island, pixels))
    best = _likeliest(nets, picture, ways, least_land=0.5)
    return grid.upright(best) if best else "no_grid"


def fitted(nets: BoardNets, picture: Picture, placement: Placement) -> Placement | None:
    """The placement, moved onto the hexes that show from above. None if too few are near their places."""
    if not LEAST_RADIUS <= radius_in(placement.mapping) <= max(picture.shape):
        return None
    flat = flattened(picture, placement.mapping, placement.island, FITTING_RADIUS)
    seen = (nets.centres(flat.picture) - flat.origin) / flat.radius
    centres = np.array([centre_of(place) for place in placement.island.hexes])
    if not len(seen):
        return None
    nearest = seen[np.abs(centres[:, None] - seen).argmin(1)]
    is_near = np.abs(nearest - centres) < SNAP
    if (rough := _shift(centres, nearest, is_near)) is None:
        return None
    agrees = is_near & (np.abs(mapped(rough, centres) - nearest) < AGREEMENT)
    if (shift := _shift(centres, nearest, agrees)) is None:
        return None
    return placement._replace(mapping=placement.mapping @ shift, found=int(agrees.sum()))


def followed(nets: BoardNets, picture: Picture, last: Placement) -> Placement | None:
    """Where a board that lay at `last` lies now. None if it is hidden, or has moved too far.

    A fit to only part of the hexes is worse than the last one, unless the board has moved.
    """
    placement = fitted(nets, picture, last)
    if not placement or placement.found >= len(last.island.hexes) - FEW:
        return placement
    centres = [centre_of(place) for place in last.island.hexes]
    moves = np.abs(mapped(placement.mapping, centres) - mapped(last.mapping, centres))
    if np.median(moves) < MOVED * radius_in(last.mapping):
        return last
    return fitted(nets, picture, placement) or placement


def _shift(centres: Points, seen: Points, counts: NDArray[np.bool_]) -> Homography | None:
    """The mapping from the hexes' middles to where they are seen, if enough of them count."""
    has_enough = counts.sum() >= grid.LEAST_SHARE * len(centres)
    return grid.homography(centres[counts], seen[counts]) if has_enough else None


def _likeliest(
    nets: BoardNets, picture: Picture, placements: Iterable[Placement], least_land: float = LEAST_LAND
) -> Placement | None:
    """The likeliest island. A patterned table can look like land, so only tokens speak for one."""
    best, most = None, -math.inf
    for rough in placements:
        if not LEAST_RADIUS <= radius_in(rough.mapping) <= max(picture.shape):
            continue
        placement = fitted(nets, picture, rough) or rough
        island = placement.island
        flat = balanced(flattened(picture, placement.mapping, island, COARSE), island)
        readings = [nets.read_hex(flat, centre_of(place), sides=1) for place in island.hexes]
        land = sum(1 - reading.terrain[-1] for reading in readings)
        tokens = sum(reading.has_token for reading in readings)
        merit = tokens - (len(island.hexes) - land) + placement.merit / 4
        if land >= least_land * len(island.hexes) and merit > most:
            best, most = placement, merit
        if best and rough.is_whole:
            break
    return best


def _has_land_beside(nets: BoardNets, picture: Picture, placement: Placement) -> bool:
    """Whether the island is part of a larger map: two hexes beside it have a terrain and a token."""
    count = 0
    for place in placement.strays[:24]:
        centre = centre_of(place)
        moved = placement.mapping @ np.array([[1, 0, centre.real], [0, 1, centre.imag], [0, 0, 1]])
        reading = nets.read_hex(flattened(picture, moved, placement.island, COARSE), 0j, sides=2)
        count += reading.has_token > 0.8
        if count == 2:
            return True
    return False
