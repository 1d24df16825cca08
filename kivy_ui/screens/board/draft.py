"""A board that is being copied from the table. Each change gives a new draft."""

import random
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.signals import Sight
from companion.rules.events import NUMBERS, Hex, Land, Number, Terrain
from companion.rules.island import maps
from companion.store.shelf import Sketch


class BoardDraft(Struct, frozen=True):
    shape: maps.Map
    terrains: dict[Hex, Terrain] = {}
    numbers: dict[Hex, Number] = {}
    cursor: Hex | None = None
    by_hand: bool = False  # the tokens lie in no order, and are entered one by one
    was_dealt: bool = False
    was_seen: bool = False  # by the camera
    doubtful: tuple[Hex, ...] = ()  # what that was not sure of, and nobody has looked at

    @classmethod
    def blank(cls, *, large: bool) -> "BoardDraft":
        return cls(maps.LARGE if large else maps.BASE)._advanced()

    @classmethod
    def of(cls, sketch: Sketch) -> "BoardDraft":
        terrains = {land.hex: land.terrain for land in sketch.lands}
        numbers = {land.hex: land.number for land in sketch.lands if land.number}
        shape = maps.LARGE if sketch.shape == "large" else maps.BASE
        return cls(shape, terrains, numbers, by_hand=sketch.is_numbering)._advanced()

    @classmethod
    def as_seen(cls, sight: Sight) -> "BoardDraft":
        terrains: dict[Hex, Terrain] = {seen.hex: seen.terrain for seen in sight.hexes}
        numbers = {seen.hex: number for seen in sight.hexes for number in NUMBERS if number == seen.number}
        shape = maps.LARGE if len(terrains) == len(maps.LARGE.hexes) else maps.BASE
        lacks_a_number = cls(shape, terrains, numbers).unnumbered
        doubtful = tuple(seen.hex for seen in sight.hexes if not seen.sure or seen.hex in lacks_a_number)
        return cls(shape, terrains, numbers, was_seen=True, doubtful=doubtful)._advanced()

    @property
    def lands(self) -> tuple[Land, ...]:
        return tuple(self.land(place) for place in self.shape.hexes if place in self.terrains)

    @property
    def is_large(self) -> bool:
        return self.shape is maps.LARGE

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

    @property
    def marked(self) -> list[Hex]:
        if self.cursor:
            return [self.cursor]
        return list(self.spiral_starts if self.wants_spiral else self.doubtful)

    def land(self, place: Hex) -> Land:
        terrain = self.terrains[place]
        return Land(place, terrain, None if terrain == "desert" else self.numbers.get(place))

    def with_terrain(self, terrain: Terrain) -> "BoardDraft":
        """Give the next hex its terrain. Once only one terrain is left in the box, it fills the rest."""
        assert self.cursor
        draft = replace(self, terrains=self.terrains | {self.cursor: terrain})
        remaining = [kind for kind, count in draft.left.items() if count]
        if len(remaining) == 1:
            draft = replace(draft, terrains=draft.terrains | dict.fromkeys(draft.bare, remaining[0]))
        return draft._advanced() if self.bare else draft

    def with_number(self, number: Number) -> "BoardDraft":
        assert self.cursor
        return replace(self, numbers=self.numbers | {self.cursor: number}).checked()

    def tapped(self, place: Hex) -> "BoardDraft":
        if self.wants_spiral and place in self.spiral_starts:
            numbers = maps.with_tokens(self.shape, self.terrains, self.spiral_starts[place])
            return replace(self, numbers=numbers, doubtful=())._advanced()
        return replace(self, cursor=place)

    def checked(self) -> "BoardDraft":
        """The draft once the marked hex is right."""
        return replace(
            self, doubtful=tuple(place for place in self.doubtful if place != self.cursor)
        )._advanced()

    def numbered_by_hand(self) -> "BoardDraft":
        return replace(self, by_hand=True)._advanced()

    def dealt(self) -> "BoardDraft":
        lands = maps.deal(self.shape, random.shuffle)
        terrains = {land.hex: land.terrain for land in lands}
        numbers = {land.hex: land.number for land in lands if land.number}
        return BoardDraft(self.shape, terrains, numbers, was_dealt=True)._advanced()

    def _advanced(self) -> "BoardDraft":
        unfinished = [] if self.wants_spiral else self.bare or self.unnumbered
        return replace(self, cursor=unfinished[0] if unfinished else None)
