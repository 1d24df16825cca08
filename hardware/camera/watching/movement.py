"""What the frames between two rests show: which dice stayed in sight, and whether any were thrown."""

import cv2
import numpy as np

from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot
from hardware.camera.watching.change import Thumbnail, from_outside

FOLLOWED = 0.75  # the least correlation with a die's picture at rest
# In edges of a die:
PATCH = 1.4
LONGEST_STEP = 1.2  # from one frame to the next
SAME_PLACE = 0.4
SHADOW = 1.3  # how far from its middle a die changes the picture
THINNEST = 0.55  # of a die or a finger. What is thinner is noise, or a shaken outline.
APART = 0.5  # what is nearer to a hand may be in it

# In squares of a die's edge:
ROLLING = 0.4  # so much has to be there in one frame, and gone in the next
BARE = 0.5  # less than this differs from the empty tray


class Movement:
    def __init__(self, rest: Thumbnail, dice: list[Spot], edge: float, empty: Thumbnail | None) -> None:
        """It starts from the tray at rest, where these dice lie. `empty` is how it looks without any."""
        self.rest = rest
        self.has_rolled = False  # something passed over the tray that no hand held
        self.was_bare = False  # some frame showed the empty tray
        self._dice, self._empty = dice, empty
        self._edge = edge / rest.shrunk
        self._places = {spot: rest.place_of(spot) for spot in dice}  # of those that were never lost
        self._loose: Picture | None = None  # in the last frame

    def add(self, now: Thumbnail, noise: float) -> None:
        """Takes a frame that differs from the one before."""
        steps = ((start, self._step(start, place, now)) for start, place in self._places.items())
        self._places = {start: place for start, place in steps if place}
        changed = _changed(now, self.rest, noise)
        elsewhere = changed & (1 - now.around(self._dice, SHADOW))
        things = cv2.morphologyEx(elsewhere, cv2.MORPH_OPEN, self._square_of(THINNEST))
        if self._loose is not None and (self._loose & (1 - changed)).sum() > ROLLING * self._edge**2:
            self.has_rolled = True
        self._loose = things & (1 - from_outside(cv2.dilate(changed, self._square_of(APART))))
        if self._empty and self._dice and not (self._places or self.was_bare):
            self.was_bare = bool(_changed(now, self._empty, noise).sum() < BARE * self._edge**2)

    def start_of(self, spot: Spot) -> Spot | None:
        """Where the die at that spot lay before, if it was in sight all the way."""
        here = self.rest.place_of(spot)
        return next((start for start, place in self._places.items() if place.gap(here) < SAME_PLACE), None)

    def _square_of(self, edges: float) -> Picture:
        return np.ones((max(1, round(edges * self._edge)),) * 2, np.uint8)

    def _step(self, start: Spot, place: Spot, now: Thumbnail) -> Spot | None:
        """Where the die that lay at `start`, and was last at `place`, is now."""
        side, reach = max(3, round(PATCH * place.edge)), round(LONGEST_STEP * place.edge)
        die = _square(self.rest, self.rest.place_of(start), side)
        likeness = cv2.matchTemplate(_square(now, place, side + 2 * reach), die, cv2.TM_CCOEFF_NORMED)
        _least, best, _where, (x, y) = cv2.minMaxLoc(likeness)
        return Spot(place.x + x - reach, place.y + y - reach, place.edge) if best > FOLLOWED else None


def _changed(now: Thumbnail, before: Thumbnail, noise: float) -> Picture:
    return cv2.medianBlur((now.difference(before) > noise).astype(np.uint8), 3)


def _square(thumbnail: Thumbnail, middle: Spot, side: int) -> Picture:
    height, width = thumbnail.colours.shape[:2]
    inside = min(max(middle.x, 0), width - 1), min(max(middle.y, 0), height - 1)
    return cv2.getRectSubPix(thumbnail.colours, (side, side), inside)
