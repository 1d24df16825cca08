"""From a board to one input for a net, with the answer that it should give."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from hardware.camera.board import flat as flats
from hardware.camera.board.flat import (
    CORNER_SQUARE,
    FINDER_RADII,
    HEX_MAP,
    HEX_SQUARE,
    PIECE_SQUARE,
    TOKEN_SQUARE,
    Flat,
    Square,
)
from hardware.camera.board.nets import MAP_POINTS
from hardware.camera.island import BASE, COLOURS, NUMBERS, TERRAINS, Hex, centre_of, tip_of
from hardware.camera.seeing.inputs import CELL, PATCH, for_the_finder
from scripts.training.board_nets.boards import Board
from scripts.training.dice_nets.samples import UNDECIDED, ForFinder
from scripts.training.rendering import ground
from scripts.training.rendering.view import Array

_CELLS = (np.arange(PATCH // CELL) * CELL + (CELL - 1) / 2) * np.array([[[1]], [[1j]]])
_CELLS = _CELLS[0] + _CELLS[1].T
_CENTRES = np.array([centre_of(place) for place in BASE.hexes])
_BEYOND_THE_COAST = [
    point for q in range(-3, 4) for r in range(-3, 4) if 4 < abs(point := centre_of((q, r))) < 4.7
]


class Shown(NamedTuple):
    board: Board
    flat: Flat  # coarse


class TokenShown(NamedTuple):
    flat: Flat  # a small part of a fine one
    point: complex
    kind: int
    angle: float | None


class PieceShown(NamedTuple):
    flat: Flat  # a small part of a fine one
    point: complex
    is_city: bool


class ForHexNet(NamedTuple):
    square: Array
    terrain: int
    present: Array  # whether there is a token, and the robber: 1, 0 or UNDECIDED
    places: Array  # a map for each, which sums to 1 if the place is known


class ForCornerNet(NamedTuple):
    square: Array
    kind: int  # nothing, a colour, or covered


class ForPieceNet(NamedTuple):
    square: Array
    is_city: float


class ForTokenNet(NamedTuple):
    square: Array
    kind: int  # a number, or none to be read
    pose: Array  # across and down to its middle, and its turn
    known: Array  # which of those are


def tokens_of(board: Board, chance: Generator) -> list[TokenShown]:
    """Each token's surroundings, and a place or two with no token."""
    flat, truth, shown = board.flat(), board.truth, []

    def around(point: complex, kind: int, angle: float | None = None) -> TokenShown:
        return TokenShown(_part_of(flat, point), point, kind, angle)

    for place, (number, middle, angle) in truth.tokens.items():
        hidden = board.numerals_hidden[place]
        if middle is not None and not 0.15 <= hidden <= 0.45:
            shown.append(around(middle, NUMBERS.index(number) if hidden < 0.15 else len(NUMBERS), angle))
    bare = [place for place in BASE.hexes if place not in truth.tokens]
    return shown + [around(centre_of(place) + _off(chance, 0.1), len(NUMBERS)) for place in bare[:1]]


def pieces_of(board: Board) -> list[PieceShown]:
    """The surroundings of each building that is in plain sight."""
    flat = board.flat()
    return [
        PieceShown(_part_of(flat, tip_of(corner)), tip_of(corner), built.is_city)
        for corner, built in board.truth.buildings.items()
        if board.corners_covered[corner] < 0.05
    ]


def _part_of(flat: Flat, point: complex, side: int = 84) -> Flat:
    origin = (side - 1) / 2 * (1 + 1j) - point * flat.radius
    return Flat(flat.cut(Square(side, flat.radius), point), origin, flat.radius)


def for_finder(chance: Generator, shown: Shown) -> ForFinder:
    kind = chance.random()
    span = (5, 9) if kind < 0.04 else (55, 110) if kind < 0.14 else FINDER_RADII
    radius, flat = math.exp(chance.uniform(*np.log(span))), shown.flat
    slant = chance.uniform(0.8, 1) if chance.random() < 0.6 else chance.uniform(0.45, 0.8)
    first, second = (cmath.rect(1, chance.uniform(0, math.tau)) for _turn in range(2))
    point, middle = complex(*chance.uniform(-4.3, 4.3, 2)), (PATCH - 1) / 2 * (1 + 1j)

    def in_the_patch(points: Array) -> Array:
        turned = (points - point) * first
        return np.asarray(
            (turned.real + 1j * turned.imag * slant) / math.sqrt(slant) * second * radius + middle
        )

    basis = np.array([0, 1, 1j])
    source, target = (
        np.stack([z.real, z.imag], 1).astype(np.float32)
        for z in (flat.origin + basis * flat.radius, in_the_patch(basis))
    )
    picture = (
        cv2.blur(flat.picture, (2, 2), anchor=(0, 0))
        if radius < 22 and chance.random() < 0.7
        else flat.picture
    )
    patch = _clutter(chance) if radius < 30 or kind > 0.86 else np.zeros((PATCH, PATCH, 3), np.uint8)
    has_a_board = kind <= 0.92
    if has_a_board:
        cv2.warpAffine(
            picture,
            cv2.getAffineTransform(source, target),
            (PATCH, PATCH),
            patch,
            borderMode=cv2.BORDER_TRANSPARENT,
        )
    heat, has_shape = np.zeros((2, *_CELLS.shape), np.float32)
    counts, shape = np.ones_like(heat), np.zeros((3, *heat.shape), np.float32)
    for place, centre in zip(BASE.hexes, in_the_patch(_CENTRES), strict=True):
        from_the_border = PATCH / 2 - max(abs((centre - middle).real), abs((centre - middle).imag))
        if not has_a_board or span != FINDER_RADII or from_the_border < -CELL:
            continue
        offset = (centre - _CELLS) / CELL
        distance = np.abs(offset)
        if from_the_border < 5 or shown.board.hexes_covered[place] > 0.3:
            counts[distance < 1.6] = 0
            continue
        heat, near = (
            np.maximum(heat, np.exp(distance.min() ** 2 - distance**2).astype(np.float32)),
            distance < 1,
        )
        size = math.log(radius / math.sqrt(math.prod(FINDER_RADII)))
        shape[0, near], shape[1, near], shape[2, near], has_shape[near] = (
            offset.real[near],
            offset.imag[near],
            size,
            1,
        )
    return ForFinder(for_the_finder(_relit(chance, patch, 2)), heat, counts, shape, has_shape)


def for_hex_net(chance: Generator, shown: Shown) -> ForHexNet:
    board, truth, kind = shown.board, shown.board.truth, chance.random()
    place: Hex = truth.robber if truth.robber and kind < 0.3 else BASE.hexes[chance.integers(len(BASE.hexes))]
    is_sea = kind > 0.975
    point = (
        _BEYOND_THE_COAST[chance.integers(len(_BEYOND_THE_COAST))] if is_sea else centre_of(place)
    ) + _off(chance, 0.035)
    turn, mirrored = _any_turn(chance, 6), chance.random() < 0.5
    square = flats.for_a_net([_relit(chance, shown.flat.cut(HEX_SQUARE, point, turn, mirrored=mirrored))])[0]
    places, covered = np.zeros((2, HEX_MAP, HEX_MAP), np.float32), board.hexes_covered[place]
    if is_sea or covered > 0.1:
        terrain = len(TERRAINS) if is_sea or covered > 0.45 else UNDECIDED
        return ForHexNet(
            square,
            terrain,
            np.array([0 if is_sea else UNDECIDED, 0 if place != truth.robber else UNDECIDED]),
            places,
        )
    token, has_robber = truth.tokens.get(place), place == truth.robber
    for index, spot in enumerate((token and token.middle, truth.robber_at if has_robber else None)):
        if isinstance(spot, complex):
            offset = (spot - point) / turn
            blob = np.exp(-((np.abs(MAP_POINTS - (offset.conjugate() if mirrored else offset)) / 0.1) ** 2))
            places[index] = blob / blob.sum() if blob.sum() > 0.5 else 0
    has_token = UNDECIDED if has_robber and board.is_a_photo and not token else int(token is not None)
    terrain = TERRAINS.index(truth.lands[place]) if place in truth.lands else UNDECIDED
    return ForHexNet(square, terrain, np.array([has_token, int(has_robber)]), places)


def for_corner_net(chance: Generator, shown: Shown) -> ForCornerNet:
    board, buildings = shown.board, shown.board.truth.buildings
    corners = list(buildings) if buildings and chance.random() < 0.3 else BASE.corners
    corner = corners[chance.integers(len(corners))]
    turn = _any_turn(chance, 3) * (1 if corner[2] == "N" else -1)
    point, mirrored = tip_of(corner) + _off(chance, 0.03), chance.random() < 0.5
    square = shown.flat.cut(CORNER_SQUARE, point, -turn if mirrored else turn, mirrored=mirrored)
    built, covered = buildings.get(corner), board.corners_covered[corner]
    kind = COLOURS.index(built.colour) + 1 if built else 0
    if covered > 0.05:
        kind = len(COLOURS) + 1 if covered > 0.5 else UNDECIDED
    return ForCornerNet(flats.for_a_net([_relit(chance, square)])[0], kind)


def for_piece_net(chance: Generator, shown: PieceShown) -> ForPieceNet:
    point, turn = shown.point + _off(chance, 0.03), _any_turn(chance, 360)
    square = shown.flat.cut(PIECE_SQUARE, point, turn, mirrored=chance.random() < 0.5)
    return ForPieceNet(flats.for_a_net([_relit(chance, square, 1.5)])[0], float(shown.is_city))


def for_token_net(chance: Generator, shown: TokenShown) -> ForTokenNet:
    slip, turn = _off(chance, 0.022 if chance.random() < 0.8 else 0.05), _any_turn(chance, 360, 0.07)
    square = flats.for_the_token_net(
        [_relit(chance, shown.flat.cut(TOKEN_SQUARE, shown.point + slip, turn))]
    )[0]
    back, upright = -slip / turn * 10, cmath.rect(1, (shown.angle or 0) - cmath.phase(turn))
    is_legible = shown.kind < len(NUMBERS)
    known = np.array([is_legible, is_legible, *[is_legible and shown.angle is not None] * 2], np.float32)
    return ForTokenNet(
        square, shown.kind, np.array([back.real, back.imag, upright.real, upright.imag], np.float32), known
    )


def _off(chance: Generator, spread: float) -> complex:
    return complex(chance.normal(0, spread), chance.normal(0, spread))


def _any_turn(chance: Generator, steps: int, zoom: float = 0.04) -> complex:
    return cmath.rect(
        math.exp(chance.normal(0, zoom)), math.tau * chance.integers(steps) / steps + chance.normal(0, 0.03)
    )


def _clutter(chance: Generator) -> Array:
    picture = ground.any_ground(chance, (PATCH, PATCH), chance.uniform(6, 30))
    ground.litter(chance, picture, chance.uniform(8, 30), int(chance.integers(0, 8)))
    return cv2.convertScaleAbs(picture, alpha=255)


def _relit(chance: Generator, picture: Array, strength: float = 1) -> Array:
    """The picture under a somewhat other light, with other contrast, and perhaps less sharp."""
    noise = chance.standard_normal(6) * strength
    saturation, contrast = math.exp(0.12 * noise[0]), math.exp(0.1 * noise[1])
    mixing = (saturation * np.eye(3) + (1 - saturation) * np.array([0.11, 0.59, 0.3])) * contrast
    gains = np.exp(noise[2:5, None] * [[0.06], [0.02], [0.03]] + 0.1 * noise[5])
    relit = cv2.transform(picture, np.hstack([mixing, np.full((3, 1), 150 * (1 - contrast))]) * gains)
    return cv2.GaussianBlur(relit, (0, 0), chance.uniform(0.4, 1)) if chance.random() < 0.15 else relit
