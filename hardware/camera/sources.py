"""Frames from a Camera Module, a webcam or a film."""

import fcntl
import math
import select
import subprocess
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import NamedTuple, cast

import cv2
import numpy as np

from hardware.camera.finding import MODULE_PROGRAM, Found, NoPictures
from hardware.camera.seeing.inputs import Picture

WIDTH, HEIGHT, RATE = 1280, 720, 10  # a width that is a multiple of 128 has no padding in its rows
USUAL = WIDTH, HEIGHT
FINER = 1536, 864  # for dice beside the large island, where the camera has to hang higher
WARM_UP_SECONDS = 1.0  # while a camera finds its exposure and its focus
SILENT_SECONDS = 6.0  # then the cable is taken to be pulled
MISSING_SECONDS = 0.5  # a whole film may fall short of its header by this much, as when its sound is longer
MOST_PIXELS = 4096 * 2304  # in a film's frame
# Without --mode, a Module takes a sensor mode that crops the tray. It focuses once, as it starts.
_MODULE_OPTIONS = (
    "-t 0 -n --flush --codec yuv420 --mode 1640:1232 --width {} --height {} --framerate {} "
    "--autofocus-mode auto -o -"
)


class Frame(NamedTuple):
    at: float
    picture: Callable[[], Picture]  # a frame that is passed over is never converted


Frames = Generator[Frame, None, None]


def frames_of(camera: Found, *, paced: bool, start: float = 0, size: tuple[int, int] = USUAL) -> Frames:
    """The camera's frames. Raises NoPictures.

    Only a film ends. It begins `start` seconds in, and if it is `paced`, it takes as long as it took.
    """
    if camera.kind == "film" and camera.path:
        frames = (frame for frame in _film(camera.path) if frame.at >= start)
        yield from _at_their_own_pace(frames) if paced else frames
        return
    live, first_at = _webcam(camera.path, size) if camera.path else _module(size), math.inf
    try:
        for frame in live:
            first_at = min(first_at, frame.at)
            if frame.at - first_at >= WARM_UP_SECONDS:
                yield frame
    finally:
        live.close()


def _at_their_own_pace(frames: Frames) -> Frames:
    started = math.inf
    for frame in frames:
        started = started if started < math.inf else time.monotonic() - frame.at
        time.sleep(min(2, max(0, started + frame.at - time.monotonic())))
        yield frame


def _film(path: Path) -> Frames:
    film = cv2.VideoCapture(f"file:{path}", cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        pixels = film.get(cv2.CAP_PROP_FRAME_WIDTH) * film.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if not (0 < pixels <= MOST_PIXELS and film.grab()):
            raise NoPictures("unusable")
        at, step = 0.0, 1 / max(1, film.get(cv2.CAP_PROP_FPS))
        first_stamp = film.get(cv2.CAP_PROP_POS_MSEC)
        while True:
            yield Frame(at, partial(_retrieved, film))
            if not film.grab():
                break
            stamp = (film.get(cv2.CAP_PROP_POS_MSEC) - first_stamp) / 1000
            at = stamp if stamp > at else at + step  # some films have no time stamps
        if _is_cut(path, at + step):
            raise NoPictures("cut")
    finally:
        film.release()


def _is_cut(path: Path, seconds_read: float) -> bool:
    """Whether the film's header promises both more time and more frames than the file holds.

    Time alone would not do: a film that was trimmed keeps frames that it never shows.
    """
    packets = cv2.VideoCapture(f"file:{path}", cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    try:
        promised, rate = packets.get(cv2.CAP_PROP_FRAME_COUNT), max(1, packets.get(cv2.CAP_PROP_FPS))
        held = sum(iter(packets.grab, False))
        return (promised - max(held, seconds_read * rate)) / rate > MISSING_SECONDS
    finally:
        packets.release()


def _webcam(path: Path, size: tuple[int, int]) -> Frames:
    webcam = cv2.VideoCapture(str(path), cv2.CAP_V4L2)
    try:
        if not webcam.isOpened():
            raise NoPictures("unusable")
        if not _gives_what_is_asked(
            webcam, size
        ):  # uncompressed, which costs least, may be too much for its cable
            webcam.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            _gives_what_is_asked(webcam, size)
        webcam.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        trouble = NoPictures("unusable")
        while webcam.grab():
            trouble = NoPictures("missing")
            yield Frame(time.monotonic(), partial(_retrieved, webcam))
        raise trouble
    finally:
        webcam.release()


def _gives_what_is_asked(webcam: cv2.VideoCapture, size: tuple[int, int]) -> bool:
    """Ask for the size and the rate. A webcam takes the nearest that it has, and reports no error."""
    wanted = {cv2.CAP_PROP_FRAME_WIDTH: size[0], cv2.CAP_PROP_FRAME_HEIGHT: size[1], cv2.CAP_PROP_FPS: RATE}
    for setting, value in wanted.items():
        webcam.set(setting, value)
    return all(round(webcam.get(setting)) >= value for setting, value in wanted.items())


def _retrieved(capture: cv2.VideoCapture) -> Picture:
    worked, picture = capture.retrieve()
    if not worked:
        raise NoPictures("unusable")
    return picture


def _module(size: tuple[int, int]) -> Frames:
    command = [MODULE_PROGRAM, *_MODULE_OPTIONS.format(*size, RATE).split()]
    with subprocess.Popen(
        command, 0, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as program:
        pipe = cast(FileIO, program.stdout)
        with suppress(OSError):  # a frame then takes two reads, not twenty
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
        planes = np.empty((size[1] * 3 // 2, size[0]), np.uint8)
        try:
            while True:
                _fill(planes.data.cast("B"), pipe)
                yield Frame(time.monotonic(), partial(from_full_range_planes, planes))
        finally:
            program.kill()


def from_full_range_planes(planes: Picture) -> Picture:
    """Convert a Module's frame. OpenCV expects video's narrower range, and would clip its lights and darks.

    Narrowing the planes first is off by two levels at most, and costs half of a conversion from YCrCb.
    """
    height, narrowed = len(planes) * 2 // 3, np.empty_like(planes)
    cv2.convertScaleAbs(planes[:height], narrowed[:height], 219 / 255, 16)
    cv2.convertScaleAbs(planes[height:], narrowed[height:], 224 / 255, 128 * (1 - 224 / 255))
    return cv2.cvtColor(narrowed, cv2.COLOR_YUV2BGR_I420)


def _fill(room: memoryview, pipe: FileIO) -> None:
    while room:
        if not select.select([pipe], [], [], SILENT_SECONDS)[0] or not (count := pipe.readinto(room)):
            raise NoPictures("missing")
        room = room[count:]
