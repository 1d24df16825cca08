"""Watches one source. For the dice it is a tower, and says checked lines; of the board it tells news."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from typing import Literal, NamedTuple

from hardware.camera import messages as m
from hardware.camera.board_watch import BoardWatch, tray_beside
from hardware.camera.finding import Found, NoPictures, Search
from hardware.camera.photos import CloseUps, preview
from hardware.camera.seeing.advice import flaws
from hardware.camera.seeing.dice import Die, Eyes
from hardware.camera.seeing.inputs import Picture
from hardware.camera.sources import FINER, USUAL, frames_of
from hardware.camera.watching.tray import SeenThrow
from hardware.camera.watching.watcher import Watcher
from hardware.tower.protocol import checked_line

RETRY_SECONDS = 2.0
PULSE_SECONDS = 1.0
BETWEEN_FRAMES = 0.075  # seconds. Frames that come sooner are passed over.
PREVIEW_SECONDS = 0.19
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
        self._watcher: Watcher | None = None
        self._view: tuple[m.Area, tuple[int, ...]] | None = None  # the frame, and the picture's shape
        self._close_ups = CloseUps()
        self._board = BoardWatch(in_step=not paced)
        self._size = USUAL
        self._thrown = self._rests = 0
        self._tray_pulse = m.Pulse("watching")
        self._pulse: m.Pulse | None = None
        self._pulsed_at = self._previewed_at = 0.0

    def run(self) -> None:
        """Until a film ends, or turns out to be none. A camera that is missing or lost is waited for."""
        self._outlets.say(checked_line(0, "HELLO"))
        search = Search(self._source)
        while True:
            camera = None
            try:
                camera = search.look()
                while self._watch(camera) == "aimed":
                    pass  # the same watcher goes on, so that a throw in between is still seen
            except NoPictures as lack:
                self._board.stop()
                self._stop_watching()
                self._beat(m.Pulse(lack.trouble))
                if camera and camera.kind == "film":
                    return
                search = Search(self._source) if camera else search
            else:
                self._stop_watching()
                self._beat(m.Pulse("ended"))
                return
            time.sleep(RETRY_SECONDS)
            self._outlets.wishes()  # which ends this process, if the table has gone

    def _watch(self, camera: Found) -> Literal["ended", "aimed"]:
        """Until a film ends, or the camera has to start again: to focus, or for a finer picture."""
        wishes, frame_at = self._outlets.wishes(), -math.inf
        with closing(frames_of(camera, paced=self._paced, start=self._start, size=self._size)) as frames:
            for frame in frames:
                if frame.at - frame_at < BETWEEN_FRAMES:
                    continue
                before, wishes, frame_at = wishes, self._outlets.wishes(), frame.at
                has_stopped_aiming = _is_aiming(before) and not _is_aiming(wishes)
                if camera.kind == "module" and (wishes.area != before.area or has_stopped_aiming):
                    return "aimed"
                if camera.kind != "film" and self._size == USUAL and wishes.dice and self._board.is_large:
                    self._size = FINER
                    self._board.stop()
                    return "aimed"
                whole = frame.picture()
                if news := self._board.step(whole, frame.at, wishes.board):
                    self._outlets.tell(news)
                corner, dice = self._watch_tray(whole, frame.at, self._tray_area(wishes))
                if _is_aiming(wishes) and time.monotonic() - self._previewed_at >= PREVIEW_SECONDS:
                    self._previewed_at = time.monotonic()
                    self._outlets.tell(preview(whole, corner, dice))
        return "ended"

    def _tray_area(self, wishes: m.Wishes) -> m.Area | None:
        """The frame. With none, the whole picture, or the part of it that a board leaves free."""
        if not wishes.dice:
            return None
        return tray_beside(self._board.box) if wishes.area == m.WHOLE and self._board.box else wishes.area

    def _watch_tray(
        self, whole: Picture, at: float, area: m.Area | None
    ) -> tuple[tuple[int, int], list[Die]]:
        """Take one frame, and return the tray's top left corner and its dice."""
        if not area:
            self._stop_watching()
            self._beat(m.Pulse("watching", has_a_tray=False))
            return (0, 0), []
        tray, corner = cut(whole, area)
        if self._view != (area, whole.shape) or not self._watcher:
            self._view = area, whole.shape
            self._stop_watching()
            self._watcher, self._rests = Watcher(self._eyes, max(tray.shape[:2]), self._thrown), 0
        throws, dice = self._watcher.feed(tray, at), self._watcher.tray.dice
        if self._rests != self._watcher.rests or throws:
            self._rests = self._watcher.rests
            self._close_ups.take(tray, dice)
            self._tray_pulse = m.Pulse("watching", flaws(tray, dice), self._watcher.tray.lone_die)
            if not self._watcher.tray.is_waiting:
                self._outlets.tell(m.Played(at))
        self._announce(throws)
        self._beat(self._tray_pulse)
        return corner, dice

    def _stop_watching(self) -> None:
        """Reports a die that still waits for a second, since none can be seen now."""
        if watcher := self._watcher:
            self._watcher = None
            self._announce(watcher.tray.overdue(math.inf))

    def _announce(self, throws: list[SeenThrow]) -> None:
        for throw in throws:
            self._thrown = throw.number
            if throw.is_sure:
                self._outlets.say(checked_line(throw.number, "ROLL", *throw.values))
                continue
            if len(throw.dice) == 2:
                first, second = throw.values
                photo = self._close_ups.side_by_side(throw.dice)
                self._outlets.tell(m.Guess(throw.number, (first, second), photo))
            self._outlets.say(checked_line(throw.number, "FELL"))

    def _beat(self, pulse: m.Pulse) -> None:
        if pulse != self._pulse or time.monotonic() - self._pulsed_at >= PULSE_SECONDS:
            self._pulse, self._pulsed_at = pulse, time.monotonic()
            self._outlets.tell(pulse)


def _is_aiming(wishes: m.Wishes) -> bool:
    return wishes.preview or wishes.board.purpose == "lands"


def cut(picture: Picture, area: m.Area) -> tuple[Picture, tuple[int, int]]:
    """The part inside the frame, and its top left corner."""
    height, width = picture.shape[:2]
    left, top, right, bottom = (
        share * length // 100 for share, length in zip(area, (width, height) * 2, strict=True)
    )
    if min(right - left, bottom - top) < LEAST_SIDE:
        return picture, (0, 0)
    return picture[top:bottom, left:right], (left, top)
