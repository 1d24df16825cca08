"""Reads a whole board from one picture."""

from typing import NamedTuple

from hardware.camera.board.flat import Flat, balanced, flattened
from hardware.camera.board.grid import Placement
from hardware.camera.board.lands import read_lands
from hardware.camera.board.locating import locate
from hardware.camera.board.nets import BoardNets, CornerReading, HexReading
from hardware.camera.board.pieces import pieces_of
from hardware.camera.island import Corner, Hex, centre_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import NoBoard, Sight


class Reading(NamedTuple):
    sight: Sight
    flat: Flat  # coarse
    hexes: dict[Hex, HexReading]
    corners: dict[Corner, CornerReading]


def look(nets: BoardNets, picture: Picture) -> Sight | NoBoard:
    placement = locate(nets, picture)
    return placement if isinstance(placement, str) else read(nets, picture, placement).sight


def read(nets: BoardNets, picture: Picture, placement: Placement) -> Reading:
    island = placement.island
    fine = balanced(flattened(picture, placement.mapping, island), island)
    flat = fine.coarse()
    hexes = {place: nets.read_hex(flat, centre_of(place)) for place in island.hexes}
    corners = {corner: read_corner(nets, flat, corner) for corner in island.corners}
    lands = read_lands(nets, fine, island, list(hexes.values()))
    sight = Sight(lands, pieces_of(corners, hexes), round(placement.degrees / 30) * 30 % 360)
    return Reading(sight, flat, hexes, corners)


def read_corner(nets: BoardNets, flat: Flat, corner: Corner) -> CornerReading:
    """Read a corner from every side, unless two show that it is empty."""
    first = nets.read_corner(flat, corner, sides=2)
    return first if first.kind[0] > 0.97 else nets.read_corner(flat, corner)
