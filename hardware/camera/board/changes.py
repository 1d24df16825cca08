"""Follows the pieces on a flattened board. A difference says where to look, and a net what stands there."""

import cv2
import numpy as np
from msgspec.structs import replace

from hardware.camera.board.cities import Cities
from hardware.camera.board.flat import Flat
from hardware.camera.board.nets import BoardNets, HexReading
from hardware.camera.board.pieces import LIKELY_ROBBER, SURE_ROBBER, buildings_of, is_unrivalled, unseen_of
from hardware.camera.board.still import Reading
from hardware.camera.island import Corner, Hex, centre_of, tip_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import Pieces

PATCH, SLACK = 13, 3  # in pixels: the side of what is compared, and how far it may have shifted
CHANGED = 0.11  # the mean difference in a patch, as a logarithm of light
COVERED, CORNER_COVERED = 0.5, 0.2  # as chances: of a hex, and of a corner
ENOUGH_WITH_A_CHANGE = 0.55  # for the robber, if he has left his place as this one changed
# In seconds, before the robber is in doubt: when he is nowhere, and when something lies over his hex.
LONGEST_IN_A_HAND, LONGEST_HIDDEN = 4.0, 8.0


def covered_hexes(hexes: dict[Hex, HexReading]) -> set[Hex]:
    """The hexes over which a hand or a card lies."""
    return {place for place, reading in hexes.items() if reading.terrain[-1] > COVERED}


class Texture:
    """A flattened board with the slow changes of its light taken out."""

    def __init__(self, flat: Flat) -> None:
        light = np.log(cv2.blur(flat.picture, (2, 2)).astype(np.float32) + 16)
        self._flat, self._picture = flat, light - cv2.blur(light, (45, 45))

    def patch(self, point: complex, side: int = PATCH) -> Picture:
        pixel = self._flat.pixel(point)
        return cv2.getRectSubPix(self._picture, (side, side), (pixel.real, pixel.imag))

    def differs(self, point: complex, patch: Picture, least: float = CHANGED) -> bool:
        around = self.patch(point, PATCH + 2 * SLACK)
        return bool(cv2.matchTemplate(around, patch, cv2.TM_SQDIFF).min() > least**2 * patch.size)


class Changes:
    """A change counts once two looks in a row show it alike. What a hand or a card covers stays as it was."""

    def __init__(self, nets: BoardNets, first: Reading) -> None:
        self.pieces = first.sight.pieces
        self.is_pending = False  # something has been seen only once
        self._nets = nets
        self._cities = Cities()
        self.pieces = replace(
            self.pieces, buildings=self._cities.judged(self.pieces.buildings, first.city_odds)
        )
        self._corners = dict(first.corners)
        self._last = self._with_the_robber = Texture(first.flat)
        self._patches = {corner: self._last.patch(tip_of(corner)) for corner in first.corners}
        self._robber_at = first.hexes[self.pieces.robber].robber_at if self.pieces.robber else None
        self._surely_on = self.pieces.robber if self.pieces.is_robber_sure else None  # in that picture
        self._covered_then = covered_hexes(first.hexes)
        self._missed_since: float | None = None

    def take(self, fine: Flat, flat: Flat, hexes: dict[Hex, HexReading], at: float) -> None:
        """Take the next look, in both sizes."""
        now, self.is_pending = Texture(flat), False
        covered = [centre_of(place) for place in covered_hexes(hexes)]
        bare = [one for one in self._corners if all(abs(tip_of(one) - centre) > 1.1 for centre in covered)]
        in_sight = [corner for corner in bare if self._bring_up_to_date(flat, now, corner)]
        buildings = buildings_of(self._corners)
        city_odds = {
            one.corner: self._nets.read_piece(fine, one.corner) for one in buildings if one.corner in in_sight
        }
        buildings = self._cities.judged(buildings, city_odds)
        self.is_pending |= self._cities.is_pending
        robber, is_sure = self._robber(flat, now, hexes, at)
        self.pieces, self._last = Pieces(buildings, robber, is_sure, unseen_of(self._corners, buildings)), now

    def _is_steady(self, now: Texture, point: complex) -> bool:
        is_steady = not now.differs(point, self._last.patch(point))
        self.is_pending |= not is_steady
        return is_steady

    def _bring_up_to_date(self, flat: Flat, now: Texture, corner: Corner) -> bool:
        """Read a corner again if it has changed. False if it is not at rest, or something lies over it."""
        if not now.differs(tip_of(corner), self._patches[corner]):
            return True
        if not self._is_steady(now, tip_of(corner)):
            return False
        chances = self._nets.read_corner(flat, corner)
        if chances[-1] >= CORNER_COVERED:
            return False
        self._corners[corner], self._patches[corner] = chances, now.patch(tip_of(corner))
        return True

    def _robber(
        self, flat: Flat, now: Texture, hexes: dict[Hex, HexReading], at: float
    ) -> tuple[Hex | None, bool]:
        known, stood_at = (self.pieces.robber, self.pieces.is_robber_sure), self._robber_at
        if known[1] and stood_at is not None and not self._is_new(now, stood_at):
            self._missed_since = None
            return known
        likely = [place for place, reading in hexes.items() if reading.has_robber > LIKELY_ROBBER / 2]
        readings = {place: self._nets.read_hex(flat, centre_of(place)) for place in likely}
        # What looked like him while he stood elsewhere is part of the board.
        chances = {
            place: reading.has_robber
            for place, reading in readings.items()
            if self._surely_on in (None, place) or self._is_new(now, reading.robber_at)
        }
        best = max(chances, key=chances.__getitem__, default=None)
        if best and chances[best] > LIKELY_ROBBER and not self._is_steady(now, readings[best].robber_at):
            return known
        covered = covered_hexes(hexes)
        is_hidden = known[0] in covered
        enough = ENOUGH_WITH_A_CHANGE if known[1] and not is_hidden else SURE_ROBBER
        is_plain = best and chances[best] > enough and is_unrivalled(chances.values())
        if best and is_plain and not self._may_be_a_finger(best, covered):
            self._robber_at, self._with_the_robber, self._missed_since = readings[best].robber_at, now, None
            self._surely_on, self._covered_then = best, covered
            return best, True
        self._missed_since = at if self._missed_since is None else self._missed_since
        if at - self._missed_since < (LONGEST_HIDDEN if is_hidden else LONGEST_IN_A_HAND):
            self.is_pending = True
            return known
        return best if best and chances[best] > LIKELY_ROBBER and not is_hidden else None, False

    def _may_be_a_finger(self, place: Hex, covered: set[Hex]) -> bool:
        """Whether a new place of the robber is beside something that has come to lie on the board."""
        beside = (abs(centre_of(place) - centre_of(other)) < 2 for other in covered - self._covered_then)
        return place != self._surely_on and any(beside)

    def _is_new(self, now: Texture, point: complex) -> bool:
        return now.differs(point, self._with_the_robber.patch(point))
