"""The camera as a tower: it watches one source, and says checked lines."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera import messages as m
from hardware.camera.finding import Found, NoPictures, find_camera
from hardware.camera.seeing.advice import flaws
from hardware.camera.seeing.dice import Eyes
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sources import frames_of
from hardware.camera.watching.tray import Throw
from hardware.camera.watching.watcher import Watcher
from hardware.tower.protocol import checked_line

RETRY_SECONDS = 2.0
PULSE_SECONDS = 1.0
PREVIEW_SECONDS = 0.19
PREVIEW_WIDTH = 512
GUESS_SIDE = 144
LEAST_SIDE = 16


class Outlets(NamedTuple):
    say: Callable[[str], None]  # a checked line, without its end
    tell: Callable[[m.News], None]
    wishes: Callable[[], m.Wishes]


class Reader:
    def __init__(self, source: str, outlets: Outlets, *, paced: bool, start: float = 0) -> None:
        """`paced` and `start`, in seconds, are for a film."""
        self._source = source
        self._outlets = outlets
        self._paced, self._start = paced, start
        self._eyes = Eyes()
        self._thrown = 0
        self._pulse: m.Pulse | None = None
        self._pulsed_at = self._previewed_at = 0.0

    def run(self) -> None:
        """Until a film ends, or turns out to be none. A camera that is missing or lost is waited for."""
        self._outlets.say(checked_line(0, "HELLO"))
        while True:
            camera = None
            try:
                camera = find_camera(self._source)
                self._watch(camera)
            except NoPictures as lack:
                self._beat(m.Pulse(lack.trouble))
                if camera and camera.kind == "film":
                    return
            else:
                self._beat(m.Pulse("ended"))
                return
            time.sleep(RETRY_SECONDS)
            self._outlets.wishes()  # which ends this process, if the table has gone

    def _watch(self, camera: Found) -> None:
        watcher, view, rests, pulse = Watcher(self._eyes, self._thrown), None, 0, m.Pulse("watching")
        with closing(frames_of(camera, paced=self._paced, start=self._start)) as frames:
            for frame in frames:
                if not watcher.wants(frame.at):
                    continue
                wishes, whole = self._outlets.wishes(), frame.picture()
                if view != (view := (wishes.area, whole.shape)):
                    watcher, rests = Watcher(self._eyes, self._thrown), 0
                tray, corner = _cut(whole, wishes.area)
                throw = watcher.feed(tray, frame.at)
                if rests != (rests := watcher.rests):
                    self._outlets.tell(m.Played(frame.at))
                    pulse = m.Pulse("watching", flaws(tray, watcher.tray.dice), watcher.tray.lone_die)
                if throw:
                    self._announce(throw, tray)
                self._beat(pulse)
                if wishes.preview and time.monotonic() - self._previewed_at >= PREVIEW_SECONDS:
                    self._previewed_at = time.monotonic()
                    self._outlets.tell(_preview(whole, corner, watcher))

    def _announce(self, throw: Throw, tray: Picture) -> None:
        self._thrown = throw.number
        if throw.is_sure:
            self._outlets.say(checked_line(throw.number, "ROLL", *throw.values))
        else:
            self._outlets.tell(m.Guess(throw.number, throw.values, _side_by_side(throw, tray)))
            self._outlets.say(checked_line(throw.number, "FELL"))

    def _beat(self, pulse: m.Pulse) -> None:
        if pulse != self._pulse or time.monotonic() - self._pulsed_at >= PULSE_SECONDS:
            self._pulse, self._pulsed_at = pulse, time.monotonic()
            self._outlets.tell(pulse)


def _cut(picture: Picture, area: m.Area) -> tuple[Picture, tuple[int, int]]:
    """The part inside the frame, and its top left corner."""
    height, width = picture.shape[:2]
    left, top, right, bottom = (
        share * length // 100 for share, length in zip(area, (width, height) * 2, strict=True)
    )
    if min(right - left, bottom - top) < LEAST_SIDE:
        return picture, (0, 0)
    return picture[top:bottom, left:right], (left, top)


def _preview(picture: Picture, corner: tuple[int, int], watcher: Watcher) -> m.Preview:
    height, width = picture.shape[:2]
    size = PREVIEW_WIDTH, max(1, PREVIEW_WIDTH * height // width)
    dice = tuple(
        m.Marked(
            (x + corner[0]) / width, (y + corner[1]) / width, edge / width, None if die.doubt else die.value
        )
        for die in watcher.tray.dice
        for x, y, edge in [die.spot]
    )
    return m.Preview(_photo(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)), dice)


def _side_by_side(throw: Throw, tray: Picture) -> m.Photo:
    squares = [cv2.getRectSubPix(tray, (round(1.9 * die.spot.edge),) * 2, die.spot[:2]) for die in throw.dice]
    return _photo(
        np.hstack(
            [cv2.resize(square, (GUESS_SIDE,) * 2, interpolation=cv2.INTER_CUBIC) for square in squares]
        )
    )


def _photo(picture: Picture) -> m.Photo:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return m.Photo(jpeg.tobytes(), picture.shape[1], picture.shape[0])
