"""Fitting a text into its rectangle."""

from collections.abc import Callable
from typing import NamedTuple

SMALLEST = 15
LEADING = 1.18

Measure = Callable[[str, int], float]  # a line's width at a size


class Fit(NamedTuple):
    lines: tuple[str, ...]
    size: int
    clipped: bool = False


def fit(text: str, width: float, height: float, size: int, squeeze: float, measure: Measure) -> Fit:
    """The largest size that fits. A line that is still too wide is condensed by the painter."""
    paragraphs = text.split("\n")
    for tried in range(size, max(SMALLEST, size - 2) - 1, -1):  # a little smaller is better than wrapped
        if len(paragraphs) * tried * LEADING <= height + 1 and all(
            measure(line, tried) <= width for line in paragraphs
        ):
            return Fit(tuple(paragraphs), tried)
    tries = [(tried, width) for tried in range(size, SMALLEST - 1, -1)]
    tries += [(SMALLEST, width / share) for share in (0.9, 0.8, 0.7, squeeze) if share >= squeeze]
    for tried, room in tries:
        lines = _wrap(text, room, tried, measure)
        if len(lines) * tried * LEADING <= height + 1 and all(measure(line, tried) <= room for line in lines):
            return Fit(tuple(lines), tried)
    shown = lines[: max(1, int((height + 1) / (SMALLEST * LEADING)))]
    if len(shown) < len(lines):
        shown[-1] += "…"
    return Fit(tuple(_shorten(line, room, measure) for line in shown), SMALLEST, clipped=True)


def _wrap(text: str, room: float, size: int, measure: Measure) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        if measure(paragraph, size) <= room:
            lines.append(paragraph)
            continue
        line, *words = paragraph.split(" ")
        for word in words:
            if measure(f"{line} {word}", size) <= room:
                line += f" {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def _shorten(line: str, room: float, measure: Measure) -> str:
    while len(line) > 1 and measure(line, SMALLEST) > room:
        line = line[:-2] + "…"
    return line
