"""What one line from a tower can say."""

from typing import Literal

from msgspec import Struct

# "number" is a total or a die, as the owner has set; "first" and "second" are dice that say which they are.
Kind = Literal[
    "pair",
    "total",
    "number",
    "die",
    "first",
    "second",
    "fell",
    "hello",
    "impossible",
    "damaged",
    "unread",
    "frame",  # it looks like a result, and is only one of an animation, or a count
]


class LineReading(Struct, frozen=True):
    kind: Kind
    values: tuple[int, ...] = ()
    throw: int | None = None  # where the tower numbers its throws


UNREAD = LineReading("unread")
IMPOSSIBLE = LineReading("impossible")
DAMAGED = LineReading("damaged")


def reading_of(numbers: dict[str, int]) -> LineReading:
    """The reading of numbers named `a`, `b`, `total`, `die`, `number` or `seq`, if dice can show them."""
    a, b, total, throw = (numbers.get(name) for name in ("a", "b", "total", "seq"))
    if not all(1 <= numbers.get(name, 1) <= 6 for name in ("a", "b", "die")):
        return IMPOSSIBLE
    if a is not None and b is not None:
        return LineReading("pair", (a, b), throw) if total in (None, a + b) else IMPOSSIBLE
    if total is not None:
        return LineReading("total", (total,), throw) if 2 <= total <= 12 else IMPOSSIBLE
    singles: tuple[tuple[str, Kind], ...] = (
        ("a", "first"),
        ("b", "second"),
        ("die", "die"),
        ("number", "number"),
    )
    return next(
        (LineReading(kind, (numbers[name],), throw) for name, kind in singles if name in numbers), UNREAD
    )
