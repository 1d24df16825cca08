"""Rectangles, and ways to cut them up. The origin is top left; a unit is one pixel at 800x480."""

from collections.abc import Sequence
from typing import NamedTuple

GAP = 6


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float | None = None) -> "Rect":
        h = w if h is None else h
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.w and self.y <= y <= self.y + self.h

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def centred(self, w: float, h: float | None = None) -> "Rect":
        h = w if h is None else h
        return Rect(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def turned_in(self, other: "Rect") -> "Rect":
        """This rectangle after half a turn about the other's centre."""
        x, y = other.centre
        return Rect(2 * x - self.x - self.w, 2 * y - self.y - self.h, self.w, self.h)

    # Each of these four gives the piece cut off, then the rest.
    def top(self, h: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return Rect(self.x, self.y, self.w, h), Rect(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def bottom(self, h: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return Rect(self.x, self.y + self.h - h, self.w, h), Rect(self.x, self.y, self.w, self.h - h - gap)

    def left(self, w: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return Rect(self.x, self.y, w, self.h), Rect(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def right(self, w: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return Rect(self.x + self.w - w, self.y, w, self.h), Rect(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, shares: int | Sequence[float], gap: float = GAP) -> list["Rect"]:
        return [Rect(x, self.y, w, self.h) for x, w in _share(self.x, self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = GAP) -> list["Rect"]:
        return [Rect(self.x, y, self.w, h) for y, h in _share(self.y, self.h, shares, gap)]

    def grid(self, columns: int, rows: int, gap: float = GAP) -> list["Rect"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]


def _share(
    start: float, length: float, shares: int | Sequence[float], gap: float
) -> list[tuple[float, float]]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    spans = []
    for weight in weights:
        spans.append((start, weight * unit))
        start += weight * unit + gap
    return spans
