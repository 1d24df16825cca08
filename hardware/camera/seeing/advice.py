"""What is wrong with a picture of the tray, for somebody who is setting the camera up."""

import math
from statistics import fmean

import cv2
import numpy as np

from hardware.camera.messages import Flaw
from hardware.camera.seeing.dice import SURE, Die
from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import square_at

LEAST_BRIGHTNESS = 55  # of the brightest parts, out of 255
LEAST_EDGE = 32  # in pixels, and as a share of the longer side:
LEAST_SHARE = 1 / 36
MOST_LEAN = math.sin(math.radians(27))
LEAST_SHARPNESS = 0.48


def flaws(picture: Picture, dice: list[Die]) -> tuple[Flaw, ...]:
    """The one to mend first comes first."""
    dice = [die for die in dice if die.presence > SURE]
    parts = [square_at(picture, die.spot) for die in dice] or [picture[::4, ::4]]
    found: dict[Flaw, bool] = {
        "dark": max(np.percentile(part.max(2), 97) for part in parts) < LEAST_BRIGHTNESS
    }
    if dice:
        edge = max(die.spot.edge for die in dice)
        found["far"] = edge < max(LEAST_EDGE, LEAST_SHARE * max(picture.shape[:2]))
        found["slanted"] = fmean(math.hypot(*die.lean) for die in dice) > MOST_LEAN
        found["blurred"] = not found["far"] and max(map(sharpness, parts)) < LEAST_SHARPNESS
    return tuple(flaw for flaw, applies in found.items() if applies)


def sharpness(square: Picture) -> float:
    """Fine detail against coarse, on and around a die."""
    grey = cv2.cvtColor(square, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, middling, coarse = (cv2.GaussianBlur(grey, (0, 0), blur)[8:-8, 8:-8] for blur in (0.6, 1.3, 2.8))
    return float(np.std(fine - middling) / (np.std(middling - coarse) + 0.1))
