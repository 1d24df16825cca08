"""A board in play, with the truth about it."""

import cmath
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from hardware.camera.board.flat import FINE, Flat
from hardware.camera.island import (
    COLOURS,
    NUMBERS,
    TERRAINS,
    Colour,
    Corner,
    Hex,
    Island,
    Terrain,
    centre_of,
    clockwise_corners,
    tip_of,
)
from scripts.training.rendering import optics
from scripts.training.rendering.board import pieces, solids, tokens
from scripts.training.rendering.board.pieces import PieceStyle, any_turn
from scripts.training.rendering.board.sheet import Art, fill, lay_sheet
from scripts.training.rendering.board.solids import Lighting, Prism, Solid, ring
from scripts.training.rendering.board.tokens import TokenStyle
from scripts.training.rendering.ground import noise
from scripts.training.rendering.hand import Hand
from scripts.training.rendering.looks import any_colour
from scripts.training.rendering.view import Array, direction

TOKEN_HEIGHT = 0.04
DIE_PIXELS = 0.35 * FINE


class Token(NamedTuple):
    number: int
    middle: complex | None  # None in a photo, unless it was found
    angle: float | None = None


class Built(NamedTuple):
    colour: Colour
    is_city: bool


class Truth(NamedTuple):
    lands: dict[Hex, Terrain]
    tokens: dict[Hex, Token]
    robber: Hex | None
    buildings: dict[Corner, Built]
    robber_at: complex | None = None


class Box(NamedTuple):
    """One box of the game, laid out, with no piece on it yet."""

    island: Island
    sheet: Flat
    lands: dict[Hex, Terrain]
    tokens: dict[Hex, Token]
    pieces: PieceStyle
    lighting: Lighting


def any_lighting(chance: Generator, slant: float) -> Lighting:
    camera = direction(slant, chance.uniform(0, math.tau)) * chance.uniform(10, 24)
    lamp = direction(chance.uniform(0.1, 1), chance.uniform(0, math.tau))
    return Lighting(
        camera, lamp, chance.uniform(0.35, 0.8), chance.uniform(0.1, 0.65), chance.uniform(0.8, 4)
    )


def lay_out(
    chance: Generator,
    island: Island,
    lighting: Lighting,
    fonts: Sequence[Path],
    art: Art,
    *,
    has_tokens: bool = True,
) -> Box:
    """Shuffle the box's hexes and tokens, and lay them out."""
    kinds = [terrain for terrain, count in zip(TERRAINS, island.terrains, strict=True) for _ in range(count)]
    lands = {
        place: kinds[index] for place, index in zip(island.hexes, chance.permutation(len(kinds)), strict=True)
    }
    sheet, style = lay_sheet(chance, island, lands, art), TokenStyle.any(chance, fonts)
    numbers = chance.permutation(np.repeat(NUMBERS, island.tokens)).tolist()
    carelessness = chance.uniform(0.03, 0.17)
    laid = {
        place: Token(
            numbers.pop(), centre_of(place) + _slip(chance, carelessness, 0.45), chance.uniform(0, math.tau)
        )
        for place, terrain in lands.items()
        if terrain != "desert" and has_tokens
    }
    discs = [
        Prism(
            ring(middle, style.radius, 0, 20), ring(middle, style.radius, TOKEN_HEIGHT, 20), style.paper * 0.8
        )
        for _number, middle, _angle in laid.values()
        if middle is not None
    ]
    solids.cast_shadows(sheet, lighting._replace(softness=1), discs)
    solids.draw(sheet, lighting, discs)
    for disc, token in zip(discs, laid.values(), strict=True):
        middle = complex(*solids.seen_at(sheet, lighting, disc.top.mean(0)))
        face = tokens.token_face(chance, style, token.number)
        tokens.lay_token(sheet.picture, face, middle, style.radius * FINE - 0.6, token.angle or 0)
    return Box(island, sheet, lands, laid, PieceStyle.any(chance), lighting)


def building_on(box: Box, corner: Corner, built: Built, seed: int) -> list[Solid]:
    """A building's solids. With the same seed, it stands as it stood."""
    chance = default_rng(seed)
    middle = tip_of(corner) + _slip(chance, 0.045, 0.15)
    return pieces.building(chance, box.pieces, built.colour, middle, is_city=built.is_city)


def road_on(box: Box, ends: tuple[Corner, Corner], colour: Colour, seed: int) -> list[Solid]:
    chance, (start, end) = default_rng(seed), map(tip_of, ends)
    middle = (start + end) / 2 + (end - start) * chance.normal(0, 0.06) + _slip(chance, 0.02, 0.06)
    return pieces.road(
        chance, box.pieces, colour, middle, (end - start) * cmath.rect(1, chance.normal(0, 0.09))
    )


def robber_on(box: Box, place: Hex, seed: int) -> tuple[complex, list[Solid]]:
    """Where the robber stands, mostly on the token, and his solids."""
    chance, token = default_rng(seed), box.tokens.get(place)
    if token and token.middle is not None and chance.random() < 0.7:
        middle, floor = token.middle + _slip(chance, 0.05, 0.14), TOKEN_HEIGHT
    elif token and token.middle is not None:
        away = (centre_of(place) - token.middle) + _slip(chance, 0.1, 0.3)
        middle, floor = token.middle + away / abs(away) * chance.uniform(0.42, 0.55), 0
    else:
        middle, floor = centre_of(place) + _slip(chance, 0.17, 0.5), 0
    return middle, pieces.robber(chance, box.pieces, middle, floor)


def with_pieces(box: Box, standing: Sequence[list[Solid]]) -> tuple[Flat, Array]:
    """The board with these pieces on it, and which of its pixels they hide."""
    flat, lighting = box.sheet._replace(picture=box.sheet.picture.copy()), box.lighting
    hidden = np.zeros(flat.picture.shape[:2], np.uint8)
    solids.cast_shadows(flat, lighting, [solid for piece in standing for solid in piece])

    def distance(piece: list[Solid]) -> float:
        assert isinstance(piece[0], Prism), "each piece begins with its base"
        return float(np.linalg.norm(piece[0].foot.mean(0) - lighting.camera))

    for piece in sorted(standing, key=distance, reverse=True):
        solids.draw(flat, lighting, piece, hidden)
    return flat, hidden


class BoardStill(NamedTuple):
    flat: Flat
    truth: Truth
    hidden: Array | None = None  # by pieces
    covered: Array | None = None  # by hands, sleeves and cards


def any_still(chance: Generator, island: Island, fonts: Sequence[Path], art: Art) -> BoardStill:
    """A board at any stage of a game, through any camera."""
    slant = math.radians(chance.uniform(0, 22) if chance.random() < 0.68 else chance.uniform(22, 56))
    box = lay_out(chance, island, any_lighting(chance, slant), fonts, art, has_tokens=chance.random() < 0.93)
    buildings, standing = _any_pieces(chance, box)
    robber, robber_at = None, None
    for place in chance.permutation(island.hexes)[:1].tolist() if chance.random() < 0.95 else ():
        deserts = [place for place, terrain in box.lands.items() if terrain == "desert"]
        robber = deserts[0] if chance.random() < 0.25 else (place[0], place[1])
        robber_at, figure = robber_on(box, robber, int(chance.integers(1 << 30)))
        standing.append(figure)
    flat, hidden = with_pieces(box, standing)
    picture = flat.picture * np.float32(1 / 255)
    covered = _cover(chance, flat._replace(picture=picture))
    truth = Truth(box.lands, box.tokens, robber, buildings, robber_at)
    return BoardStill(
        flat._replace(picture=_photographed(chance, picture, box.lighting)), truth, hidden, covered
    )


def _slip(chance: Generator, spread: float, most: float) -> complex:
    slip = complex(*chance.normal(0, spread, 2))
    return slip * min(1, most / (abs(slip) + 1e-9))


def _any_pieces(chance: Generator, box: Box) -> tuple[dict[Corner, Built], list[list[Solid]]]:
    island, buildings = box.island, dict[Corner, Built]()

    def any_colour_in_play() -> Colour:
        return COLOURS[chance.integers(4) if chance.random() < 0.75 else chance.integers(4, 6)]

    for index in chance.permutation(len(island.corners))[: chance.integers(4, 45)]:
        corner = island.corners[index]
        if all(abs(tip_of(corner) - tip_of(other)) > 1.1 for other in buildings) or chance.random() < 0.04:
            buildings[corner] = Built(any_colour_in_play(), chance.random() < 0.4)
    standing = [building_on(box, *built, int(chance.integers(1 << 30))) for built in buildings.items()]
    rims = map(clockwise_corners, island.hexes)
    edges = {tuple(sorted((ends[n - 1], ends[n]))) for ends in rims for n in range(6)}
    share, usual = chance.uniform(0.05, 0.75), any_colour_in_play()
    for start, end in sorted(edges):
        owner = buildings.get(start) or buildings.get(end)
        usual = usual if chance.random() < 0.7 else any_colour_in_play()
        if chance.random() < share:
            colour = owner.colour if owner and chance.random() < 0.8 else usual
            standing.append(road_on(box, (start, end), colour, int(chance.integers(1 << 30))))
    for _die in range(chance.choice([0, 0, 2, 4])):
        middle = complex(*chance.uniform(-3.8, 3.8, 2))
        if all(abs(middle - tip_of(corner)) > 0.45 for corner in buildings):
            standing.append(pieces.die(chance, middle))
    return buildings, standing


def card_on(chance: Generator, flat: Flat, middle: complex) -> list[complex]:
    """Draw a playing card, and return its corners."""
    turn, scale = any_turn(chance), 255 if flat.picture.dtype == np.uint8 else 1
    corners = [middle + turn * complex(0.9 * x, 0.6 * y) for x in (-1, 1) for y in (-1, 1)]
    fill(flat, corners, np.array([0.85, 0.92, 0.95]) * scale)
    fill(flat, [middle + (corner - middle) * 0.88 for corner in corners], any_colour(chance) * scale)
    for _part in range(6):
        spot = middle + turn * complex(chance.normal(0, 0.25), chance.normal(0, 0.12))
        fill(flat, [spot + _slip(chance, 0.15, 0.3) for _point in range(5)], any_colour(chance) * scale)
    return corners


def _cover(chance: Generator, flat: Flat) -> Array:
    """Perhaps put a card, a sleeve or a hand over the board, and return what is covered."""
    mask = flat._replace(picture=np.zeros((*flat.picture.shape[:2], 1), np.float32))
    kind, middle = chance.random(), complex(*chance.uniform(-3.5, 3.5, 2))
    if kind < 0.1:
        fill(mask, card_on(chance, flat, middle), np.ones(1))
    elif kind < 0.2:
        along = middle / abs(middle) * cmath.rect(1, chance.normal(0, 0.5))
        arm = [
            middle + along * complex(x, y * chance.uniform(0.6, 1.1)) for x in (0, 0.4, 9) for y in (-1, 1)
        ]
        fill(mask, arm, np.ones(1))
        folds = 1 + 0.15 * noise(chance, mask.picture.shape[1::-1], 14, 50)[..., None]
        flat.picture[:] += mask.picture * (any_colour(chance) * folds - flat.picture)
    elif kind < 0.28:
        tip = flat.pixel(middle)
        return np.asarray(
            Hand.any(chance).draw(flat.picture, np.array([tip.real, tip.imag]), 1.2 * DIE_PIXELS) > 0.5
        )
    return np.asarray(mask.picture[..., 0] > 0.5)


def _photographed(chance: Generator, picture: Array, lighting: Lighting) -> Array:
    """The board under a room's light, with only the detail that a camera at that slant keeps."""
    size = picture.shape[1], picture.shape[0]
    picture *= optics.room_light(chance, size, 0.3)
    if chance.random() < 0.35:  # a lamp's reflection, on the grain of the cardboard
        radii = FINE * math.exp(chance.uniform(-0.3, 1.3)) * chance.uniform(0.7, 1.3, 2)
        washed = optics.glare(size, chance.random(2) * size, radii, chance.uniform(0.15, 0.95))
        washed *= 1 + noise(chance, size, 2) * np.float32(chance.uniform(0, 0.25))
        picture += (1 - picture) * washed[..., None]
    saturation = math.exp(chance.normal(0, 0.2))
    picture = cv2.transform(
        picture, saturation * np.eye(3) + (1 - saturation) * np.array([[0.11, 0.59, 0.3]] * 3)
    )
    x, y, z = lighting.camera
    detail = chance.uniform(0.55, 1) if chance.random() < 0.4 else 1
    smear = (math.hypot(x, y, z) / z - 0.8) / detail * np.array([x, y]) / math.hypot(x, y)
    picture = optics.smeared(picture, smear * chance.uniform(0, 3))
    small = cv2.resize(picture, None, fx=detail, fy=detail, interpolation=cv2.INTER_AREA)
    return cv2.resize(optics.developed(chance, small, 22 * detail), size, interpolation=cv2.INTER_CUBIC)
