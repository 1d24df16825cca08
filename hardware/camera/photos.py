"""The pictures that the table's screen is sent: the live one, and the dice of a question."""

from collections import deque

import cv2
import numpy as np

from hardware.camera import messages as m
from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot

PREVIEW_WIDTH = 512
CLOSE_UP_SIDE = 144
KEPT_CLOSE_UPS = 24


class CloseUps:
    """Each die as it lay. It may have been picked up by the time that it is asked about."""

    def __init__(self) -> None:
        self._kept: deque[tuple[Spot, Picture]] = deque(maxlen=KEPT_CLOSE_UPS)

    def take(self, tray: Picture, dice: list[Die]) -> None:
        for die in dice:
            square = cv2.getRectSubPix(tray, (round(1.9 * die.spot.edge),) * 2, die.spot[:2])
            self._kept.appendleft(
                (die.spot, cv2.resize(square, (CLOSE_UP_SIDE,) * 2, interpolation=cv2.INTER_CUBIC))
            )

    def side_by_side(self, dice: tuple[Die, ...]) -> m.Photo:
        return _photo(np.hstack([self._nearest(die.spot) for die in dice]))

    def _nearest(self, spot: Spot) -> Picture:
        _spot, close_up = min(self._kept, key=lambda kept: spot.gap(kept[0]))
        return close_up


def preview(picture: Picture, corner: tuple[int, int], dice: list[Die]) -> m.Preview:
    """The whole picture. The dice were seen in the part of it that begins at `corner`."""
    height, width = picture.shape[:2]
    size = PREVIEW_WIDTH, max(1, PREVIEW_WIDTH * height // width)
    marked = tuple(
        m.Marked(
            (x + corner[0]) / width, (y + corner[1]) / width, edge / width, None if die.doubt else die.value
        )
        for die in dice
        for x, y, edge in [die.spot]
    )
    return m.Preview(_photo(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)), marked)


def _photo(picture: Picture) -> m.Photo:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return m.Photo(jpeg.tobytes(), picture.shape[1], picture.shape[0])
