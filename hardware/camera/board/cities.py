"""Tells a city from the settlement that stood there.

A box's pieces may differ from those that the net knows. So a piece is also compared with how it read before.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from hardware.camera.board.pieces import SURE_PIECE
from hardware.camera.island import Colour, Corner
from hardware.camera.sight import SeenBuilding

Verdict = Literal["settlement", "perhaps", "city"]

# How much a piece must look like a city, and how much more than it did, both as log odds:
FOR_A_CITY = 2.0, 5.0
FOR_A_DOUBT = (-2.5, 5.0), (-1.0, 2.5), (1.0, 1.2)  # any one of these


@dataclass
class _Known:
    colour: Colour
    odds: float  # when it was first seen, or when the verdict last changed
    verdict: Verdict
    doubts: int = 0
    proposed: Verdict | None = None  # by the last look alone


class Cities:
    """A verdict changes once two looks in a row agree."""

    def __init__(self) -> None:
        self.is_pending = False  # something has been seen only once
        self._known: dict[Corner, _Known] = {}

    def judged(
        self, buildings: tuple[SeenBuilding, ...], city_odds: Mapping[Corner, float]
    ) -> tuple[SeenBuilding, ...]:
        """The buildings, each with its piece. One that has no odds is hidden, and stays what it was."""
        self.is_pending = False
        built = {building.corner for building in buildings}
        # A settlement that has gone is remembered, since a city may be about to take its place.
        self._known = {
            corner: known
            for corner, known in self._known.items()
            if corner in built or known.verdict == "settlement"
        }
        for building in buildings:
            if building.corner in city_odds:
                self._take(building, city_odds[building.corner])
        return tuple(map(self._with_its_piece, buildings))

    def _take(self, building: SeenBuilding, odds: float) -> None:
        known = self._known.get(building.corner)
        if not known or known.colour != building.colour:
            verdict: Verdict = "city" if odds > SURE_PIECE else "perhaps" if odds > 0 else "settlement"
            self._known[building.corner] = _Known(building.colour, odds, verdict)
            return
        before, known.proposed = known.proposed, _change(known, odds)
        if known.proposed and before:
            known.verdict = before if before == known.proposed else "perhaps"
            known.odds, known.proposed = odds, None
            known.doubts += known.verdict == "perhaps"
        self.is_pending |= known.proposed is not None

    def _with_its_piece(self, building: SeenBuilding) -> SeenBuilding:
        known = self._known.get(building.corner)
        if not known or known.verdict == "settlement":
            return replace(building, piece="settlement", is_piece_sure=True)
        return replace(building, piece="city", is_piece_sure=known.verdict == "city", doubts=known.doubts)


def _change(known: _Known, odds: float) -> Verdict | None:
    """The new verdict that these odds call for, if any."""
    if known.verdict != "settlement" and odds < -SURE_PIECE:
        return "settlement"
    if known.verdict == "city":
        return None

    def reaches(least: tuple[float, float]) -> bool:
        least_odds, least_gain = least
        return odds > least_odds and odds - known.odds > least_gain

    if reaches(FOR_A_CITY):
        return "city"
    return "perhaps" if any(map(reaches, FOR_A_DOUBT)) else None
