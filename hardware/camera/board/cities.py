"""Tells a city from the settlement that stood there.

Moulded pieces look much alike from above. So a piece is compared with how its corner read before.
"""

import math
from collections import Counter

from hardware.camera.board.nets import CornerReading
from hardware.camera.island import Corner

SETTLEMENT, PERHAPS_A_CITY, CITY = 0.0, 0.7, 1.0
# As log odds of a city:
PLAINLY_A_CITY = 3.5
UNCLEAR = 1.2  # within this, the net cannot tell, so any change of the piece is asked about
SURE_GAIN, LIKELY_GAIN, LEAST_CHANGE = 1.6, 0.7, 0.3


class Cities:
    def __init__(self, first: dict[Corner, CornerReading]) -> None:
        self.doubts: Counter[Corner] = Counter()
        # For each corner: the colour that stands there, how much it looked like a city, and the verdict.
        self._known = {
            corner: (colour, _odds(reading), reading.is_city if abs(_odds(reading)) > 2 else SETTLEMENT)
            for corner, reading in first.items()
            if (colour := _colour(reading))
        }

    def judged(
        self, corner: Corner, reading: CornerReading, *, is_relit: bool, is_replaced: bool = False
    ) -> CornerReading:
        """The reading with the verdict on its piece. Under another light, nothing can be compared.

        `is_replaced` says that its picture has changed by more than a shift or a shadow would explain.
        """
        if not (colour := _colour(reading)):
            return reading
        odds, (was, before, verdict) = _odds(reading), self._known.get(corner, (0, 0.0, SETTLEMENT))
        if was != colour:
            before, verdict = odds, CITY if odds > PLAINLY_A_CITY else SETTLEMENT
        elif odds < -PLAINLY_A_CITY:
            before, verdict = odds, SETTLEMENT
        elif verdict < CITY:
            gain = odds - before
            is_another_piece = abs(before) < UNCLEAR and (is_replaced or abs(gain) > LEAST_CHANGE)
            is_sure = (gain > SURE_GAIN and odds > UNCLEAR) or (gain > 2 * SURE_GAIN and odds > 0)
            if is_sure and (odds > PLAINLY_A_CITY or not is_relit):
                verdict = CITY
            elif is_relit:
                before = odds
            elif odds > -UNCLEAR and (gain > LIKELY_GAIN or is_another_piece):
                before = odds
                verdict = PERHAPS_A_CITY
                self.doubts[corner] += 1
        self._known[corner] = colour, before, verdict
        return reading._replace(is_city=verdict)


def _colour(reading: CornerReading) -> int:
    """The class of the building's colour, or 0 if there is none."""
    return int(reading.kind[1:-1].argmax()) + 1 if reading.kind[1:-1].sum() > 0.5 else 0


def _odds(reading: CornerReading) -> float:
    return math.log((reading.is_city + 1e-4) / (1 - reading.is_city + 1e-4))
