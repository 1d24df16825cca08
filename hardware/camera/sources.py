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
WARM_UP_SECONDS = 1.0  # while a camera finds its exposure and its focus
SILENT_SECONDS = 6.0  # then the cable is taken to be pulled
MOST_PIXELS = 4096 * 2304  # in a film's frame
_MODULE_OPTIONS = (
    f"-t 0 -n --flush --codec yuv420 --width {WIDTH} --height {HEIGHT} --framerate {RATE} "
    "--autofocus-mode auto -o -"
)


class Frame(NamedTuple):
    at: float
    picture: Callable[[], Picture]  # a frame that is passed over is never converted


Frames = Generator[Frame, None, None]


def frames_of(camera: Found, *, paced: bool) -> Frames:
    """Only a film ends. A film that is `paced` takes as long as it took. Raises NoPictures."""
    if camera.kind == "film" and camera.path:
        yield from _film(camera.path, paced)
        return
    live, first_at = _webcam(camera.path) if camera.path else _module(), math.inf
    try:
        for frame in live:
            first_at = min(first_at, frame.at)
            if frame.at - first_at >= WARM_UP_SECONDS:
                yield frame
    finally:
        live.close()


def _film(path: Path, paced: bool) -> Frames:
    film = cv2.VideoCapture(f"file:{path}", cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        pixels = film.get(cv2.CAP_PROP_FRAME_WIDTH) * film.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if not (0 < pixels <= MOST_PIXELS and film.grab()):
            raise NoPictures("unusable")
        started, at, step = time.monotonic(), 0.0, 1 / max(1, film.get(cv2.CAP_PROP_FPS))
        first_stamp = film.get(cv2.CAP_PROP_POS_MSEC)
        while True:
            if paced:
                time.sleep(min(2, max(0, started + at - time.monotonic())))
            yield Frame(at, partial(_retrieved, film))
            if not film.grab():
                return
            stamp = (film.get(cv2.CAP_PROP_POS_MSEC) - first_stamp) / 1000
            at = stamp if stamp > at else at + step  # some films have no time stamps
    finally:
        film.release()


def _webcam(path: Path) -> Frames:
    webcam = cv2.VideoCapture(str(path), cv2.CAP_V4L2)
    try:
        if not webcam.isOpened():
            raise NoPictures("unusable")
        for setting, value in (
            (cv2.CAP_PROP_FRAME_WIDTH, WIDTH),
            (cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT),
            (cv2.CAP_PROP_FPS, RATE),
            (cv2.CAP_PROP_BUFFERSIZE, 2),
        ):
            webcam.set(setting, value)
        trouble = NoPictures("unusable")
        while webcam.grab():
            trouble = NoPictures("missing")
            yield Frame(time.monotonic(), partial(_retrieved, webcam))
        raise trouble
    finally:
        webcam.release()


def _retrieved(capture: cv2.VideoCapture) -> Picture:
    worked, picture = capture.retrieve()
    if not worked:
        raise NoPictures("unusable")
    return picture


def _module() -> Frames:
    command = [MODULE_PROGRAM, *_MODULE_OPTIONS.split()]
    with subprocess.Popen(
        command, 0, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as program:
        pipe = cast(FileIO, program.stdout)
        with suppress(OSError):  # a frame then takes two reads, not twenty
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
        planes = np.empty((HEIGHT * 3 // 2, WIDTH), np.uint8)
        try:
            while True:
                _fill(planes.data.cast("B"), pipe)
                yield Frame(time.monotonic(), partial(cv2.cvtColor, planes, cv2.COLOR_YUV2BGR_I420))
        finally:
            program.kill()


def _fill(room: memoryview, pipe: FileIO) -> None:
    while room:
        if not select.select([pipe], [], [], SILENT_SECONDS)[0] or not (count := pipe.readinto(room)):
            raise NoPictures("missing")
        room = room[count:]
