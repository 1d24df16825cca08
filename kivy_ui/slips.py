"""Tells a slip of the finger from a second tap that is meant."""

import math
from typing import NamedTuple

from kivy_ui.intents import Back, Send
from kivy_ui.place import Place
from kivy_ui.scene.scene import Target

SAME_SPOT = 40
CHATTER_SECONDS = 0.12  # no finger lifts and lands again this quickly
BOUNCE_SECONDS = 0.28  # for a button that is meant once
UNSEEN_SECONDS = 0.65  # a button that has only just come under the finger has not been read


class _Tap(NamedTuple):
    at: float
    spot: tuple[float, float]
    target: Target | None
    place: Place | None


class Slips:
    def __init__(self) -> None:
        self._tap = _Tap(-math.inf, (0, 0), None, None)

    def is_second_tap(
        self, now: float, spot: tuple[float, float], target: Target | None, place: Place
    ) -> bool:
        """Says whether this tap only repeats the last one. If not, it is remembered as the last."""
        last = self._tap
        if math.dist(last.spot, spot) < SAME_SPOT and now - last.at < _least_gap(last, target, place):
            return True
        self._tap = _Tap(now, spot, target, place)
        return False


def _least_gap(last: _Tap, target: Target | None, place: Place) -> float:
    if not (target and last.target):
        return CHATTER_SECONDS
    if isinstance(target.action, Back) and isinstance(last.target.action, Back):
        return BOUNCE_SECONDS  # the way out of several screens
    if type(place) is not type(last.place):
        return UNSEEN_SECONDS
    if target.repeats and last.target.repeats:
        return CHATTER_SECONDS
    if target.id != last.target.id:  # a neighbour was there all along, and may be what was meant
        return UNSEEN_SECONDS if _overlap(target, last.target) else BOUNCE_SECONDS
    means_something_new = isinstance(target.action, Send) and target.action != last.target.action
    return UNSEEN_SECONDS if means_something_new else BOUNCE_SECONDS


def _overlap(one: Target, other: Target) -> bool:
    (x, y, w, h), (other_x, other_y, other_w, other_h) = one.rect, other.rect
    return x < other_x + other_w and other_x < x + w and y < other_y + other_h and other_y < y + h
