"""What must be settled before OpenCV is imported. This module does not import it."""

import os
from importlib.util import find_spec

MOST_PIXELS = 64_000_000


def is_installed() -> bool:
    return all(find_spec(name) for name in ("cv2", "numpy"))


def prepare() -> None:
    """It is to keep quiet, to leave cores for the table, and to open nothing but local files."""
    os.environ.update(
        OPENCV_IO_MAX_IMAGE_PIXELS=str(MOST_PIXELS),
        OPENCV_FFMPEG_CAPTURE_OPTIONS="protocol_whitelist;file",
        OPENBLAS_NUM_THREADS="1",
    )
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", str(min(2, max(1, (os.cpu_count() or 1) - 1))))
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
