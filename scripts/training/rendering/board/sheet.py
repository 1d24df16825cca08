"""What lies flat: the table, the frame with its harbours, and the hexes."""

import cmath
import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from hardware.camera.board.flat import FINE, Flat, blank
from hardware.camera.island import DIRECTIONS, Hex, Island, Terrain, centre_of, clockwise_corners, tip_of
from scripts.training.rendering.board import terrains
from scripts.training.rendering.board.terrains import SIDE, SIZE
from scripts.training.rendering.ground import any_ground, noise
from scripts.training.rendering.looks import any_colour, colour
from scripts.training.rendering.view import Array

Art = Mapping[Terrain, Sequence[Array]]  # pictures of hexes, from photos that may be learned from

_POINTS = (np.arange(SIDE)[None] + 1j * np.arange(SIDE)[:, None] - (SIDE - 1) / 2 * (1 + 1j)) / FINE
# How far each pixel of a hex's square is from its middle, as a share of the way to its edge.
OUTWARDS = (
    np.max([(_POINTS * cmath.rect(1, n * math.pi / 3)).real for n in range(6)], 0).astype(np.float32) / 0.866
)


def lay_sheet(chance: Generator, island: Island, lands: Mapping[Hex, Terrain], art: Art) -> Flat:
    flat = blank(island, FINE)
    height, width = flat.picture.shape[:2]
    table = any_ground(chance, (width // 2, height // 2), 12)
    flat.picture[:] = cv2.resize(cv2.convertScaleAbs(table, alpha=255), (width, height))
    sand = colour(chance.uniform(0.1, 0.145), chance.uniform(0.25, 0.56), chance.uniform(0.78, 0.95)) * 255
    if chance.random() < 0.96:
        _sea(chance, flat, island, sand)
    is_from_photos = bool(art) and chance.random() < 0.55
    made_up = {terrain: terrains.any_art(chance, terrain) for terrain in dict.fromkeys(lands.values())}
    rim, fade = chance.uniform(0.8, 0.88 if is_from_photos else 0.95), chance.uniform(0.02, 0.1)
    seam, is_loose = chance.uniform(0.05, 0.85), chance.random() < 0.5
    for place, terrain in lands.items():
        picture = (
            art[terrain][int(chance.integers(len(art[terrain])))] if is_from_photos else made_up[terrain]
        )
        ragged = OUTWARDS + noise(chance, SIZE, 9) * fade * 0.3
        share = np.clip((ragged - rim) / fade + 0.8, 0, 1)[..., None]
        tile = cv2.convertScaleAbs(picture * (1 - share) + share * sand * chance.uniform(0.96, 1.04))
        centre = centre_of(place) + complex(*chance.normal(0, 0.012 if is_loose else 0.004, 2))
        _lay_hex(flat, tile, centre, int(chance.integers(6)) * math.pi / 3 + chance.normal(0, 0.008))
    for place in lands:
        tips = [tip_of(corner) for corner in clockwise_corners(place)]
        for start, end in zip(tips, [*tips[1:], tips[0]], strict=True):
            dark = min(1.0, seam * chance.uniform(0.4, 1.4))
            _line(flat, start, end, sand * (1 - dark), 2 if is_loose and chance.random() < 0.15 else 1)
    return flat


def fill(flat: Flat, points: Sequence[complex], shade: Array) -> None:
    pixels = np.array([flat.pixel(point) for point in points]) * 16
    hull = cv2.convexHull(np.stack([pixels.real, pixels.imag], 1).astype(np.int32))
    cv2.fillConvexPoly(flat.picture, hull, shade.tolist(), cv2.LINE_AA, 4)


def _line(flat: Flat, start: complex, end: complex, shade: Array, width: int) -> None:
    first, last = (
        (round(pixel.real * 16), round(pixel.imag * 16)) for pixel in map(flat.pixel, (start, end))
    )
    cv2.line(flat.picture, first, last, shade.tolist(), width, cv2.LINE_AA, 4)


def _lay_hex(flat: Flat, tile: Array, centre: complex, angle: float) -> None:
    pixel, turn = flat.pixel(centre), cmath.rect(1, angle)
    left, top = round(pixel.real) - SIDE // 2, round(pixel.imag) - SIDE // 2
    shift = pixel - complex(left, top) - turn * (SIDE - 1) / 2 * (1 + 1j)
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    mask = cv2.warpAffine((OUTWARDS < 1.01).astype(np.uint8), matrix, SIZE)
    under = flat.picture[top : top + SIDE, left : left + SIDE]
    np.copyto(under, cv2.warpAffine(tile, matrix, SIZE), where=mask[..., None] > 0)


def _sea(chance: Generator, flat: Flat, island: Island, sand: Array) -> None:
    """Draw a frame with a beach or, as in older boxes, a ring of sea hexes."""
    water = terrains.main_colour(chance, "sea") * 255
    around = {(q + dq, r + dr) for q, r in island.hexes for dq, dr in DIRECTIONS} - set(island.hexes)
    if chance.random() < 0.82:
        fill(
            flat,
            [centre_of(place) + cmath.rect(0.75, n * math.pi / 3) for place in around for n in range(6)],
            water,
        )
        for shade, reach in (
            (water * 0.55 + 110, chance.uniform(0.1, 0.3)),
            (sand, chance.uniform(0.03, 0.17)),
        ):
            for place in island.hexes:
                tips = (
                    cmath.rect(1 + reach * chance.uniform(0.6, 1.3), math.pi * (n + 0.5) / 3)
                    for n in range(6)
                )
                fill(flat, [centre_of(place) + tip for tip in tips], shade)
    else:
        for place in sorted(around):
            tips_of_it = [tip_of(corner) - centre_of(place) for corner in clockwise_corners(place)]
            fill(flat, [centre_of(place) + tip for tip in tips_of_it], sand * chance.uniform(0.8, 1))
            fill(
                flat,
                [centre_of(place) + tip * 0.94 for tip in tips_of_it],
                water * chance.uniform(0.92, 1.08),
            )
    for place in sorted(around)[:: 2 if chance.random() < 0.9 else 100]:
        _harbour(chance, flat, island, centre_of(place), sand)


def _harbour(chance: Generator, flat: Flat, island: Island, middle: complex, sand: Array) -> None:
    jetty = colour(0.09, chance.uniform(0.1, 0.5), chance.uniform(0.4, 0.7)) * 255
    for tip in sorted(map(tip_of, island.corners), key=lambda tip: abs(tip - middle))[:2]:
        _line(
            flat, tip + (middle - tip) * 0.1, tip + (middle - tip) * 0.45, jetty, int(chance.integers(4, 10))
        )
    middle += complex(*chance.normal(0, 0.12, 2))
    for shade, size in ((jetty * 0.7, 0.17), (sand * 0.3 + 170, 0.15), (any_colour(chance) * 255, 0.05)):
        fill(flat, [middle + complex(*chance.normal(0, size, 2)) for _point in range(7)], shade)
