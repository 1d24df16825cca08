"""The photos that may be learned from: as boards to train on, and as art for rendered hexes."""

from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.board.flat import FINE, Flat, Square, balanced, flattened
from hardware.camera.board.grid import homography
from hardware.camera.island import BASE, Terrain, centre_of, clockwise_corners
from scripts.training.rendering.board.scene import BoardStill, Built, Token, Truth
from scripts.training.rendering.board.sheet import Art
from scripts.training.rendering.board.terrains import SIDE
from scripts.training.rendering.view import Array
from scripts.trials.board_labels import Label, read_labels

# By each source's own terms. docs/board-camera.md has the credits.
MAY_BE_LEARNED_FROM = ("Paolo-Fermin+CatanAI/*", "lbraby+SettlersEye/0[3-8].jpg")
TOKEN_RADIUS = 0.275


def load_photos(folder: Path) -> list[BoardStill]:
    allowed = (
        label for label in read_labels(folder) if any(fnmatch(label.file, one) for one in MAY_BE_LEARNED_FROM)
    )
    return [_still(folder, label) for label in allowed]


def art_of(photos: list[BoardStill]) -> Art:
    """Each hex's picture, with a patch of its own art where the token lay."""
    art: dict[Terrain, list[Array]] = defaultdict(list)
    for flat, truth, _hidden, _covered in photos:
        even = balanced(flat, BASE)
        for place, terrain in truth.lands.items():
            token = truth.tokens.get(place)
            is_bare = terrain == "desert" or not truth.tokens
            is_clear = place != truth.robber and truth.buildings.keys().isdisjoint(clockwise_corners(place))
            if is_clear and (is_bare or (token and token.middle is not None)):
                art[terrain].append(_without_token(even, centre_of(place), token.middle if token else None))
    return art


def _still(folder: Path, label: Label) -> BoardStill:
    picture = cv2.imread(str(folder / label.file))
    assert picture is not None, label.file
    centres = np.array([centre_of(place) for place in BASE.outer_hexes])
    height, width = picture.shape[:2]
    mapping = homography(centres, [complex(x * width, y * height) for x, y in label.centres])
    assert mapping is not None, label.file
    flat = flattened(picture, mapping, BASE)
    tokens = {
        one.hex: Token(one.number, _token_near(flat, centre_of(one.hex))) for one in label.hexes if one.number
    }
    buildings = {one.corner: Built(one.colour, one.piece == "city") for one in label.buildings or ()}
    lands = {one.hex: one.terrain for one in label.hexes if one.terrain}
    return BoardStill(flat, Truth(lands, tokens, label.robber, buildings))


def _token_near(flat: Flat, centre: complex) -> complex | None:
    """The middle of the clearest circle of a token's size."""
    square = flat.cut(Square(96, FINE), centre)
    radius = round(TOKEN_RADIUS * FINE)
    circles = cv2.HoughCircles(
        cv2.GaussianBlur(square[..., 0], (0, 0), 1),
        cv2.HOUGH_GRADIENT,
        1,
        99,
        param1=70,
        param2=11,
        minRadius=radius - 1,
        maxRadius=radius + 1,
    )
    return None if circles is None else centre + (complex(*circles[0, 0, :2]) - 48 - 48j) / FINE


def _without_token(flat: Flat, centre: complex, token: complex | None) -> Array:
    picture = flat.cut(Square(SIDE, FINE), centre)
    if token is None:
        return picture
    # Each point of the patch comes from its mirror image outside the token's rim.
    rim = (TOKEN_RADIUS + 0.055) * FINE
    middle = (token - centre) * FINE + (SIDE - 1) / 2 * (1 + 1j)
    offsets = np.arange(SIDE)[None] + 1j * np.arange(SIDE)[:, None] - middle
    distances = np.abs(offsets) + 1e-6
    source = (
        np.where(distances < rim, offsets * (rim + (rim - distances) * 0.7) / distances, offsets) + middle
    )
    return cv2.remap(
        picture, source.real.astype(np.float32), source.imag.astype(np.float32), cv2.INTER_LINEAR
    )
