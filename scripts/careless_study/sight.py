"""What the study compares: the calls, and every seat's tile."""

from companion.rules import turns
from companion.rules.prompts import alerts
from companion.rules.state import State
from scripts.careless_study.game import Sight, Tile


def sight(state: State) -> Sight:
    tiles = (
        Tile(player.tile, player.moon, player.owes, turns.is_ready(state, seat, state.turn))
        for seat, player in enumerate(state.players, 1)
    )
    return Sight(frozenset((kind, seat) for kind, seat in alerts(state)), tuple(tiles))
