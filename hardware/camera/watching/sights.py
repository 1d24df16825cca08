"""The last few sights of the tray at rest. What is in none of them is new: a die that landed, or a hand."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot, square_at
from hardware.camera.watching.change import OTHER_COLOUR, Thumbnail, from_outside
from hardware.camera.watching.following import Past

KEPT = 6
DETAIL = 640  # about so many pixels along the longer side of a kept picture
ALIKE = 0.85  # the correlation of two pictures of a die that has not moved
# In squares of a die's edge:
DIE_AREAS = (0.3, 3.0)
HAND_AREA = 2.5


class _Sight(NamedTuple):
    thumbnail: Thumbnail
    detail: Thumbnail
    dice: list[Die]
    litter: list[Die]


class Sights:
    def __init__(self) -> None:
        self._kept: deque[_Sight] = deque(maxlen=KEPT)
        self.empty: Thumbnail | None = None  # the last with no dice, however long ago

    def keep(self, picture: Picture, thumbnail: Thumbnail, dice: list[Die], litter: list[Die]) -> None:
        self._kept.append(_Sight(thumbnail, Thumbnail(picture, DETAIL), dice, litter))
        self.empty = self.empty if dice else thumbnail

    def compare(self, picture: Picture, found: list[Die]) -> dict[Die, Past]:
        """What each of the found was before.

        A die in any sight but the last says nothing, since another may have landed just like it.
        Litter that reads as it did is still litter, although a die beside it has changed its looks.
        """
        now, last = Thumbnail(picture, DETAIL), self._kept[-1]
        litter = [thing for sight in self._kept for thing in sight.litter]

        def past(die: Die) -> Past:
            bare = (sight for sight in self._kept if _is_apart(die, sight.dice))
            reads_as_litter = any(die.value == old.value and die.spot.gap(old.spot) < 0.2 for old in litter)
            if reads_as_litter or any(_look_alike(now, sight.detail, die.spot) for sight in bare):
                return "litter"
            return "unchanged" if _look_alike(now, last.detail, die.spot) else "new"

        return {die: past(die) for die in found}

    def has_hand(self, now: Thumbnail, dice: list[Spot], *, or_shadow: bool) -> bool:
        """Whether something new reaches in from outside, as far as one of the dice."""
        hand = from_outside(self._new_in(now, or_shadows=or_shadow)) & (1 - now.around(dice, 0.9))
        a_die = max((spot.edge / now.shrunk for spot in dice), default=0) ** 2
        return bool(hand.sum() > HAND_AREA * a_die and (hand & now.around(dice, 1.3)).any())

    def new_things(self, now: Thumbnail, edge: float, besides: list[Spot]) -> list[Spot]:
        """Whatever is new, and about as large as a die with that edge."""
        new = self._new_in(now, or_shadows=False) & (1 - now.around(besides, 0.8))
        solid = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        _count, _parts, shapes, middles = cv2.connectedComponentsWithStats(solid)
        areas = shapes[1:, cv2.CC_STAT_AREA] / (edge / now.shrunk) ** 2
        spots = [
            Spot(x, y, edge)
            for area, (x, y) in zip(areas, ((middles[1:] + 0.5) * now.shrunk).tolist(), strict=True)
            if DIE_AREAS[0] < area < DIE_AREAS[1]
        ]
        return [spot for spot in spots if all(spot.gap(other) > 0.9 for other in besides)]

    def _new_in(self, now: Thumbnail, *, or_shadows: bool) -> Picture:
        """Where the picture differs from every sight that shows the tray itself there, and not a die."""
        hidden = np.array([now.around([die.spot for die in sight.dice], 0.9) for sight in self._kept])
        differs = np.array(
            [now.things_not_in(sight.thumbnail, or_shadows=or_shadows) for sight in self._kept]
        )
        return np.asarray((differs | hidden).all(0) & ~hidden.all(0), np.uint8)


def _is_apart(die: Die, others: list[Die]) -> bool:
    return all(die.spot.gap(other.spot) > 0.5 for other in others)


def _look_alike(now: Thumbnail, before: Thumbnail, spot: Spot) -> bool:
    """Whether two pictures agree at that spot, in colour and in fine pattern."""
    square, old = (square_at(each.colours, each.place_of(spot)) for each in (now, before))
    face, old_face = (each[11:-11, 11:-11].mean((0, 1)) + 12 for each in (square, old))
    pattern, old_pattern = _fine_pattern(square)[8:-8, 8:-8], _fine_pattern(old)[6:-6, 6:-6]
    likeness = cv2.matchTemplate(old_pattern, pattern, cv2.TM_CCOEFF_NORMED).max()
    return bool(np.ptp(np.log(face / old_face)) < OTHER_COLOUR and pattern.std() > 0.1 and likeness > ALIKE)


def _fine_pattern(square: Picture) -> Picture:
    """The pips and the outline, without the slope of a glare, which is the same with a die and without."""
    grey = cv2.cvtColor(square, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1.2) - cv2.GaussianBlur(grey, (0, 0), 3))
