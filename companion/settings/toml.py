"""The settings file as text: what parses, and on which line each key stands."""

import re
import tomllib
from typing import NamedTuple

from companion.settings.check import flatten, plain_key

_MOST_BROKEN_LINES = 10
_HEADER = re.compile(r"\s*\[+([^\]#]*)\]")
_KEY = re.compile(r"([^=#]+)=")


class BrokenLine(NamedTuple):
    number: int | None
    cause: str


def parse(text: str) -> tuple[list[tuple[str, object]], BrokenLine | None]:
    """The keys and values on the lines that parse, and the first line that does not."""
    lines = text.split("\n")
    first = None
    for _attempt in range(_MOST_BROKEN_LINES):
        try:
            return list(flatten(tomllib.loads("\n".join(lines)))), first
        except (ValueError, RecursionError) as error:
            broken = _broken_line(str(error), lines)
        first = first or broken
        if broken.number is None:
            break
        lines[broken.number - 1] = ""
    return [], first


def line_of(key: str, text: str) -> int | None:
    """Where a dotted key is set or, failing that, the table that holds it."""
    places: dict[str, int] = {}
    table = ""
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            table = _dotted(header[1]) + "."
            places[table[:-1]] = number
        elif assignment := _KEY.match(line):
            places[table + _dotted(assignment[1])] = number
    inside = (number for place, number in places.items() if place.startswith(f"{key}."))
    holders = (places.get(key.rsplit(".", depth)[0]) for depth in (1, 2))
    return places.get(key) or next(inside, None) or next(filter(None, holders), None)


def _dotted(text: str) -> str:
    return ".".join(plain_key(part.strip().strip("\"'")) for part in text.split("."))


def _broken_line(error: str, lines: list[str]) -> BrokenLine:
    cause, _at, place = error.partition(" (at ")
    if found := re.match(r"line (\d+)", place):
        return BrokenLine(min(int(found[1]), len(lines)), cause)
    if place:  # the end of the file: blame the last line that opens something, or else the last line
        filled = [number for number, line in enumerate(lines, 1) if line.strip()]
        unclosed = [number for number in filled if lines[number - 1].partition("#")[0].count("'") % 2]
        return BrokenLine((unclosed or filled)[-1], cause)
    return BrokenLine(None, cause[:80])
