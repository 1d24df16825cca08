"""Follows the pieces on a flattened board. A difference says where to look, and a net what stands there."""

import cv2
import numpy as np
from msgspec.structs import replace

from hardware.camera.board.cities import Cities
from hardware.camera.board.flat import Flat
from hardware.camera.board.nets import BoardNets, CornerReading, HexReading
from hardware.camera.board.pieces import LIKELY_ROBBER, RIVAL, SURE_ROBBER, buildings_of, unseen_of
from hardware.camera.board.still import Reading, read_corner
from hardware.camera.island import Corner, Hex, centre_of, tip_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sight import Pieces

PATCH, SLACK = 13, 3  # in pixels: the side of what is compared, and how far it may have shifted
CHANGED = 0.11  # the mean difference in a patch, as a logarithm of light
REPLACED = 0.22
COVERED = 0.5
ENOUGH_WITH_A_CHANGE = 0.55  # for the robber, if he has left his place as this one changed
LONGEST_IN_A_HAND = 4.0  # in seconds, before a robber that is nowhere is in doubt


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
        self._cities = Cities(first.corners)
        self._corners = {
            corner: self._cities.judged(corner, one, is_relit=False) for corner, one in first.corners.items()
        }
        self.pieces = replace(self.pieces, buildings=buildings_of(self._corners))
        self._last = self._with_the_robber = Texture(first.flat)
        self._patches = {corner: self._last.patch(tip_of(corner)) for corner in first.corners}
        self._robber_at = first.hexes[self.pieces.robber].robber_at if self.pieces.robber else None
        self._missed_since: float | None = None

    def take(self, flat: Flat, hexes: dict[Hex, HexReading], at: float) -> None:
        now, self.is_pending = Texture(flat), False
        covered = [centre_of(place) for place, reading in hexes.items() if reading.terrain[-1] > COVERED]
        changed = [corner for corner, patch in self._patches.items() if now.differs(tip_of(corner), patch)]
        built = {building.corner for building in self.pieces.buildings}
        is_relit = len(built.intersection(changed)) > max(2, len(built) / 4)
        for corner in changed:
            if reading := self._read_again(flat, now, corner, covered):
                is_replaced = now.differs(tip_of(corner), self._patches[corner], REPLACED)
                self._corners[corner] = self._cities.judged(
                    corner, reading, is_relit=is_relit, is_replaced=is_replaced
                )
                self._patches[corner] = now.patch(tip_of(corner))
        robber, is_sure = self._robber(flat, now, hexes, at)
        buildings = tuple(
            replace(one, doubts=self._cities.doubts[one.corner]) for one in buildings_of(self._corners)
        )
        self.pieces, self._last = Pieces(buildings, robber, is_sure, unseen_of(self._corners, buildings)), now

    def _is_steady(self, now: Texture, point: complex) -> bool:
        is_steady = not now.differs(point, self._last.patch(point))
        self.is_pending |= not is_steady
        return is_steady

    def _read_again(
        self, flat: Flat, now: Texture, corner: Corner, covered: list[complex]
    ) -> CornerReading | None:
        """What stands at a corner, if it is at rest and in plain sight."""
        point = tip_of(corner)
        if any(abs(point - centre) < 1.1 for centre in covered) or not self._is_steady(now, point):
            return None
        reading = read_corner(self._nets, flat, corner)
        return reading if reading.kind[-1] < 0.2 else None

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
            if place == known[0] or not known[1] or self._is_new(now, reading.robber_at)
        }
        best = max(chances, key=chances.__getitem__, default=None)
        if best and chances[best] > LIKELY_ROBBER and not self._is_steady(now, readings[best].robber_at):
            return known
        is_hidden = known[0] is not None and hexes[known[0]].terrain[-1] > COVERED
        enough = ENOUGH_WITH_A_CHANGE if known[1] and not is_hidden else SURE_ROBBER
        if best and chances[best] > enough and sum(chance > RIVAL for chance in chances.values()) == 1:
            self._robber_at, self._with_the_robber, self._missed_since = readings[best].robber_at, now, None
            return best, True
        if is_hidden:
            return known
        self._missed_since = at if self._missed_since is None else self._missed_since
        if at - self._missed_since < LONGEST_IN_A_HAND:
            self.is_pending = True
            return known
        return best if best and chances[best] > LIKELY_ROBBER else None, False

    def _is_new(self, now: Texture, point: complex) -> bool:
        return now.differs(point, self._with_the_robber.patch(point))
