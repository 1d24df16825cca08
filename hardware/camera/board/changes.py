"""Follows the pieces on a flattened board. A difference says where to look, and a net what stands there."""

from msgspec.structs import replace

from hardware.camera.board.cities import Cities
from hardware.camera.board.flat import Flat
from hardware.camera.board.nets import BoardNets, HexReading
from hardware.camera.board.pieces import buildings_of, covered_hexes, plainly_empty, unseen_of
from hardware.camera.board.robber import Robber
from hardware.camera.board.still import Reading
from hardware.camera.board.texture import FAINTLY, Texture
from hardware.camera.island import Corner, Hex, centre_of, tip_of
from hardware.camera.sight import Pieces

CORNER_COVERED = 0.2  # as a chance


class Changes:
    """A change counts once two looks in a row show it alike. What a hand or a card covers stays as it was."""

    def __init__(self, nets: BoardNets, first: Reading) -> None:
        seen = first.sight.pieces
        self.is_pending = False  # something has been seen only once
        self._nets = nets
        self._last = Texture(first.flat)
        self._corners, self._were_empty = dict(first.corners), plainly_empty(first.corners)
        self._patches = {corner: self._last.patch(tip_of(corner)) for corner in first.corners}
        self._cities, self._robber = Cities(), Robber(nets, seen, self._last, first.hexes)
        self.pieces = replace(seen, buildings=self._cities.judged(seen.buildings, first.city_odds))

    def take(self, fine: Flat, flat: Flat, hexes: dict[Hex, HexReading], at: float) -> None:
        """Take the next look, in both sizes."""
        now, self.is_pending = Texture(flat), False
        covered = [centre_of(place) for place in covered_hexes(hexes)]
        bare = [one for one in self._corners if all(abs(tip_of(one) - centre) > 1.1 for centre in covered)]
        in_sight = [corner for corner in bare if self._bring_up_to_date(now, corner)]
        self._were_empty |= plainly_empty(self._corners)
        buildings = buildings_of(self._corners, self._were_empty)
        city_odds = {
            one.corner: self._nets.read_piece(fine, one.corner) for one in buildings if one.corner in in_sight
        }
        buildings, robber = self._cities.judged(buildings, city_odds), self._robber
        robber.take(now, self._last, hexes, at)
        self.is_pending |= self._cities.is_pending or robber.is_pending
        self.pieces = Pieces(buildings, robber.place, robber.is_sure, unseen_of(self._corners, buildings))
        self._last = now

    def _bring_up_to_date(self, now: Texture, corner: Corner) -> bool:
        """Read a corner again if it has changed. False if it is not at rest, or something lies over it."""
        point = tip_of(corner)
        if not now.differs(point, self._patches[corner], FAINTLY):
            return True
        if now.has_changed(point, self._last):
            self.is_pending = True
            return False
        chances = self._nets.read_corner(now.flat, corner)
        if chances[-1] >= CORNER_COVERED:
            return False
        self._corners[corner], self._patches[corner] = chances, now.patch(point)
        return True
