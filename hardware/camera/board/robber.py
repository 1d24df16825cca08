"""Follows the robber from one look at the board to the next."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.camera.board.nets import BoardNets, HexReading
from hardware.camera.board.pieces import LIKELY_ROBBER, SURE_ROBBER, covered_hexes, is_unrivalled
from hardware.camera.board.texture import Texture
from hardware.camera.island import Hex, centre_of
from hardware.camera.sight import Pieces

ENOUGH_WITH_A_CHANGE = 0.55  # if he has left his place as this one changed
# In seconds, before he is in doubt: when he is nowhere, and when something lies over his hex.
LONGEST_IN_A_HAND, LONGEST_HIDDEN = 4.0, 8.0


class _Sighting(NamedTuple):
    """The last look at which his place was sure."""

    place: Hex
    point: complex
    texture: Texture
    covered: set[Hex]


class Robber:
    def __init__(
        self, nets: BoardNets, first: Pieces, texture: Texture, hexes: Mapping[Hex, HexReading]
    ) -> None:
        self.place, self.is_sure = first.robber, first.is_robber_sure
        self.is_pending = False  # another look is needed
        self._nets = nets
        self._sighting: _Sighting | None = None
        self._missed_since: float | None = None
        if self.place and self.is_sure:
            self._sighting = _Sighting(self.place, hexes[self.place].robber_at, texture, covered_hexes(hexes))

    def take(self, now: Texture, last: Texture, hexes: Mapping[Hex, HexReading], at: float) -> None:
        """Take the next look. He moves once two in a row show him alike."""
        self.is_pending, sighting = False, self._sighting
        if self.is_sure and sighting and not now.has_changed(sighting.point, sighting.texture):
            self._missed_since = None
            return
        readings, covered = self._candidates(now, hexes), covered_hexes(hexes)
        chances = {place: reading.has_robber for place, reading in readings.items()}
        likely = [place for place, chance in chances.items() if chance > LIKELY_ROBBER]
        best = max(likely, key=chances.__getitem__, default=None)
        if best and now.has_changed(readings[best].robber_at, last):
            self.is_pending = True
            return
        is_hidden = self.place in covered or (sighting is not None and sighting.place in covered)
        enough = ENOUGH_WITH_A_CHANGE if self.is_sure and not is_hidden else SURE_ROBBER
        is_plain = best and chances[best] > enough and is_unrivalled(chances.values())
        if best and is_plain and not self._may_be_a_finger(best, covered):
            self._sighting = _Sighting(best, readings[best].robber_at, now, covered)
            self.place, self.is_sure, self._missed_since = best, True, None
            return
        self._missed_since = at if self._missed_since is None else self._missed_since
        self.is_pending = at - self._missed_since < (LONGEST_HIDDEN if is_hidden else LONGEST_IN_A_HAND)
        if not self.is_pending:
            self.place, self.is_sure = None if is_hidden else best, False

    def _candidates(self, now: Texture, hexes: Mapping[Hex, HexReading]) -> dict[Hex, HexReading]:
        """The hexes that may have him, read again. What was there while he stood elsewhere is their art."""
        possible = [place for place, reading in hexes.items() if reading.has_robber > LIKELY_ROBBER / 2]
        readings = {place: self._nets.read_hex(now.flat, centre_of(place)) for place in possible}
        if not (sighting := self._sighting):
            return readings
        return {
            place: reading
            for place, reading in readings.items()
            if place == sighting.place or now.has_changed(reading.robber_at, sighting.texture)
        }

    def _may_be_a_finger(self, place: Hex, covered: set[Hex]) -> bool:
        """Whether a new place of his is beside something that has come to lie on the board."""
        if not (sighting := self._sighting) or place == sighting.place:
            return False
        return any(abs(centre_of(place) - centre_of(other)) < 2 for other in covered - sighting.covered)
