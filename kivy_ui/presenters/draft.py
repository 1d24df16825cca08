"""A game that is being set up."""

import random
from dataclasses import dataclass, field

from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import TILES, starting_tiles
from companion.rules.timeline import Timeline


@dataclass
class Draft:
    players: list[e.Seated] = field(default_factory=list)  # as they sit
    options: e.Options = field(default_factory=lambda: e.Options("paired", "own_turn", 10))
    offer: tuple[str, ...] = ()

    @classmethod
    def rematch(cls, state: State) -> "Draft":
        players = [e.Seated(name=player.name, colour=player.colour) for player in state.players]
        return cls(players, options_of(state))

    @property
    def free(self) -> list[str]:
        return [tile for tile in TILES if tile not in starting_tiles(len(self.players))]

    @property
    def start(self) -> e.Start:
        options = self.options
        return e.Start(
            e.FORMAT,
            tuple(self.players),
            self.offer,
            options.five_six,
            options.new_helper_wakes,
            options.target,
        )

    @property
    def state(self) -> State:
        return Timeline(self.start).state

    def toggle(self, colour: e.Colour) -> None:
        others = [player for player in self.players if player.colour != colour]
        self.players = others if len(others) < len(self.players) else [*others, e.Seated(colour=colour)]

    def start_with(self, index: int) -> None:
        self.players = self.players[index:] + self.players[:index]
        self.deal()

    def deal(self) -> None:
        self.offer = tuple(random.sample(self.free, len(self.players)))

    def rename(self, seat: int, name: str, colour: e.Colour) -> None:
        timeline = Timeline(self.start)
        timeline.add(e.Rename(seat, name, colour))
        self.players = Draft.rematch(timeline.state).players


def options_of(state: State) -> e.Options:
    return e.Options(state.five_six, state.new_helper_wakes, state.target)
