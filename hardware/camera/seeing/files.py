"""Opens a picture's file, within bounds."""

from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from hardware.camera.opencv import MOST_PIXELS
from hardware.camera.seeing.inputs import Picture

MOST_BYTES = 50_000_000
LONGEST_SIDE = 2400  # more adds nothing to a reading
_HEIC_MARKS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")


class BadPicture(Exception):
    def __init__(self, code: Literal["not_a_picture", "heic", "too_large"]) -> None:
        super().__init__(code)
        self.code = code


def load_picture(path: Path) -> Picture:
    """Raises BadPicture or OSError."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadPicture("too_large")
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    except cv2.error as error:  # OpenCV checks the size that a file states before it unpacks anything
        raise BadPicture("too_large" if "CV_IO_MAX_IMAGE" in str(error) else "not_a_picture") from None
    if picture is None:
        raise BadPicture("heic" if data[4:12] in _HEIC_MARKS else "not_a_picture")
    if picture.shape[0] * picture.shape[1] > MOST_PIXELS:
        raise BadPicture("too_large")
    if (scale := LONGEST_SIDE / max(picture.shape[:2])) < 1:
        size = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return picture
