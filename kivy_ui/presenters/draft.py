"""A game that is being set up. Each change gives a new draft."""

import random

from msgspec import Struct
from msgspec.structs import replace

from companion.play.gestures import options_of
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.state import State
from companion.rules.tiles import TILES, starting_tiles


class Draft(Struct, frozen=True):
    players: tuple[e.Seated, ...] = ()  # as they sit
    options: e.Options = e.Options("paired", "own_turn", 10)
    offer: tuple[str, ...] = ()

    @classmethod
    def rematch(cls, state: State) -> "Draft":
        return cls(_seated(state), options_of(state))

    @property
    def free(self) -> tuple[str, ...]:
        return tuple(tile for tile in TILES if tile not in starting_tiles(len(self.players)))

    @property
    def start(self) -> e.Start:
        options = self.options
        return e.Start(
            e.FORMAT, self.players, self.offer, options.five_six, options.new_helper_wakes, options.target
        )

    @property
    def state(self) -> State:
        return fixes.start(self.start)

    def toggled(self, colour: e.Colour) -> "Draft":
        others = tuple(player for player in self.players if player.colour != colour)
        was_seated = len(others) < len(self.players)
        return replace(self, players=others if was_seated else (*others, e.Seated(colour=colour)))

    def starting_with(self, index: int) -> "Draft":
        return replace(self, players=self.players[index:] + self.players[:index]).dealt()

    def dealt(self) -> "Draft":
        return replace(self, offer=tuple(random.sample(self.free, len(self.players))))

    def renamed(self, rename: e.Rename) -> "Draft":
        return replace(self, players=_seated(fixes.rename(self.state, rename)))


def _seated(state: State) -> tuple[e.Seated, ...]:
    return tuple(e.Seated(name=player.name, colour=player.colour) for player in state.players)
