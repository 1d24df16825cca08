"""The two standard maps: their shapes, their tokens, and a fair deal."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from companion.rules.events import Hex, Land, Number, Terrain
from companion.rules.island.geometry import DIRECTIONS, neighbours

BARREN = ("desert", "sea")  # they take no token


class Map(Struct, frozen=True):
    rows: tuple[int, ...]
    terrains: dict[Terrain, int]
    tokens: tuple[Number, ...]  # in letter order

    @property
    def hexes(self) -> list[Hex]:
        """The shape's hexes, in reading order."""
        reach = len(self.rows) // 2
        return [
            (q + max(-reach, -reach - r), r)
            for r, width in enumerate(self.rows, -reach)
            for q in range(width)
        ]

    @property
    def tips(self) -> list[Hex]:
        """The six corner hexes, where the spiral of tokens may start."""
        hexes = self.hexes
        return [place for place in hexes if sum(beside in hexes for beside in neighbours(place)) == 3]


BASE = Map(
    (3, 4, 5, 4, 3),
    {"forest": 4, "hills": 3, "pasture": 4, "fields": 4, "mountains": 3, "desert": 1},
    (5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11),
)
LARGE = Map(
    (3, 4, 5, 6, 5, 4, 3),
    {"forest": 6, "hills": 5, "pasture": 6, "fields": 6, "mountains": 5, "desert": 2},
    (2, 5, 4, 6, 3, 9, 8, 11, 11, 10, 6, 3, 8, 4, 8, 10, 11, 12, 10, 5, 4, 9, 5, 9, 12, 3, 2, 6),
)


def spiral(shape: Map, start: Hex) -> list[Hex]:
    """Every hex, counter-clockwise from a tip and inwards: a walk that keeps the edge on its right."""
    left = set(shape.hexes) - {start}
    path = [start]
    heading = next(way for way, beside in enumerate(neighbours(start)) if beside not in left)
    turns = range(6)
    while left:
        around = neighbours(path[-1])
        heading = next(way for turn in turns if around[way := (heading + turn) % len(DIRECTIONS)] in left)
        path.append(around[heading])
        left.remove(path[-1])
        turns = range(-1, 5)
    return path


def with_tokens(shape: Map, terrains: dict[Hex, Terrain], start: Hex) -> dict[Hex, Number]:
    fertile = [place for place in spiral(shape, start) if terrains[place] != "desert"]
    return dict(zip(fertile, shape.tokens, strict=False))


def is_fair(lands: Sequence[Land]) -> bool:
    """Whether no number touches its like. A 6 counts as like an 8."""
    kinds = {land.hex: 6 if land.number == 8 else land.number for land in lands if land.number}
    return all(kinds.get(beside) != kind for place, kind in kinds.items() for beside in neighbours(place))


def deal(shape: Map, shuffle: Callable[[list[Any]], None]) -> tuple[Land, ...]:
    terrains = [terrain for terrain, count in shape.terrains.items() for _ in range(count)]
    shuffle(terrains)
    while True:
        tokens = list(shape.tokens)
        shuffle(tokens)
        lands = tuple(
            Land(place, terrain, None if terrain == "desert" else tokens.pop())
            for place, terrain in zip(shape.hexes, terrains, strict=True)
        )
        if is_fair(lands):
            return lands
