"""A board that is being copied from the table."""

import random
from collections import Counter
from dataclasses import dataclass, field

from companion.rules import maps
from companion.rules.events import Hex, Land, Number, Terrain


@dataclass
class BoardDraft:
    shape: maps.Map
    terrains: dict[Hex, Terrain] = field(default_factory=dict)
    numbers: dict[Hex, Number] = field(default_factory=dict)
    cursor: Hex | None = None
    by_hand: bool = False  # the tokens lie in no order, and are entered one by one

    def __post_init__(self) -> None:
        if not self.terrains:
            self._advance()

    @property
    def left(self) -> dict[Terrain, int]:
        laid = Counter(self.terrains.values())
        return {terrain: count - laid[terrain] for terrain, count in self.shape.terrains.items()}

    @property
    def bare(self) -> list[Hex]:
        return [place for place in self.shape.hexes if place not in self.terrains]

    @property
    def unnumbered(self) -> list[Hex]:
        return [
            place
            for place in self.shape.hexes
            if self.terrains.get(place) != "desert" and place not in self.numbers
        ]

    @property
    def wants_spiral(self) -> bool:
        return not (self.bare or self.numbers or self.by_hand)

    @property
    def spiral_starts(self) -> dict[Hex, Hex]:
        """Where token A may lie, and the tip that its spiral starts from. They differ after a desert."""
        tips = sorted(self.shape.tips, key=lambda tip: self.terrains[tip] != "desert")
        spirals = {tip: maps.with_tokens(self.shape, self.terrains, tip) for tip in tips}
        return {next(iter(tokens), tip): tip for tip, tokens in spirals.items()}

    def copy(self) -> "BoardDraft":
        return BoardDraft(self.shape, dict(self.terrains), dict(self.numbers), self.cursor, self.by_hand)

    def land(self, place: Hex) -> Land:
        terrain = self.terrains[place]
        return Land(place, terrain, None if terrain == "desert" else self.numbers.get(place))

    def set_terrain(self, terrain: Terrain) -> None:
        """Once only one terrain is left in the box, it fills the rest."""
        if self.cursor is None:
            return
        was_bare = self.cursor in self.bare
        self.terrains[self.cursor] = terrain
        remaining = [kind for kind, count in self.left.items() if count]
        if len(remaining) == 1:
            self.terrains |= dict.fromkeys(self.bare, remaining[0])
        if was_bare or self.bare:
            self._advance()

    def set_number(self, number: Number) -> None:
        if self.cursor is not None:
            self.numbers[self.cursor] = number
            self._advance()

    def tap(self, place: Hex) -> None:
        if self.wants_spiral and place in self.spiral_starts:
            self.numbers = maps.with_tokens(self.shape, self.terrains, self.spiral_starts[place])
            self._advance()
        else:
            self.cursor = place

    def number_by_hand(self) -> None:
        self.by_hand = True
        self._advance()

    def deal(self) -> None:
        lands = maps.deal(self.shape, random.shuffle)
        self.terrains = {land.hex: land.terrain for land in lands}
        self.numbers = {land.hex: land.number for land in lands if land.number}
        self._advance()

    def _advance(self) -> None:
        self.cursor = None if self.wants_spiral else next(iter(self.bare or self.unnumbered), None)
