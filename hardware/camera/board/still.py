"""Reads a whole board from one picture."""

from typing import NamedTuple

from hardware.camera.board.flat import Flat, balanced, flattened
from hardware.camera.board.grid import Placement
from hardware.camera.board.lands import read_lands
from hardware.camera.board.locating import locate
from hardware.camera.board.nets import BoardNets, Chances, HexReading
from hardware.camera.board.pieces import buildings_of, robber_of, unseen_of, with_its_piece
from hardware.camera.island import Corner, Hex, centre_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import NoBoard, Pieces, Sight


class Reading(NamedTuple):
    sight: Sight
    flat: Flat  # coarse
    hexes: dict[Hex, HexReading]
    corners: dict[Corner, Chances]
    city_odds: dict[Corner, float]  # of each building


def look(nets: BoardNets, picture: Picture) -> Sight | NoBoard:
    placement = locate(nets, picture)
    return placement if isinstance(placement, str) else read(nets, picture, placement).sight


def read(nets: BoardNets, picture: Picture, placement: Placement) -> Reading:
    island = placement.island
    fine = balanced(flattened(picture, placement.mapping, island), island)
    flat = fine.coarse()
    hexes = {place: nets.read_hex(flat, centre_of(place)) for place in island.hexes}
    corners = {corner: nets.read_corner(flat, corner) for corner in island.corners}
    standing = buildings_of(corners)
    city_odds = {one.corner: nets.read_piece(fine, one.corner) for one in standing}
    buildings = tuple(with_its_piece(one, city_odds[one.corner]) for one in standing)
    pieces = Pieces(buildings, *robber_of(hexes), unseen_of(corners, buildings))
    lands = read_lands(nets, fine, island, list(hexes.values()))
    sight = Sight(lands, pieces, round(placement.degrees / 30) * 30 % 360)
    return Reading(sight, flat, hexes, corners, city_odds)
