"""What is seen of a board, as plain data. This needs no OpenCV."""

from typing import Literal

from msgspec import Struct

from hardware.camera.island import Colour, Corner, Hex, Terrain

Piece = Literal["settlement", "city"]
NoBoard = Literal["no_grid", "other_shape"]


class SeenHex(Struct, frozen=True):
    hex: Hex
    terrain: Terrain
    number: int | None  # None: it has no token, or its numeral is hidden
    sure: bool


class SeenBuilding(Struct, frozen=True):
    corner: Corner
    colour: Colour
    piece: Piece
    sure: bool  # that it is there, in that colour
    is_piece_sure: bool = True
    doubts: int = 0  # how often it has changed in a way that may have been a city


class Pieces(Struct, frozen=True):
    buildings: tuple[SeenBuilding, ...] = ()
    robber: Hex | None = None  # the likeliest place, if any is likely
    is_robber_sure: bool = False
    unseen: tuple[Corner, ...] = ()  # what stands there is not known


class Sight(Struct, frozen=True):
    hexes: tuple[SeenHex, ...]
    pieces: Pieces
    degrees: int  # how far the map must be turned, clockwise, to lie as it does in the picture
