"""Plays a plan through the screens, and notes what is wrong whenever the table has caught up."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple, Protocol

from scripts.careless_study.game import Deed, Game, Sight, Tile
from scripts.careless_study.lateness import Plan


class Players(Protocol):
    thrown: int

    @property
    def taps(self) -> int: ...
    def look(self) -> Sight: ...
    def tell(self, deed: Deed, following: Deed | None) -> None: ...
    def put_right(self, seat: int, tile: Tile) -> None: ...


class Fault(NamedTuple):
    rolls: int
    kind: str  # "wrong", "missing" or "tile"
    seat: int
    tile: str


class Score(NamedTuple):
    faults: list[Fault]
    checked: int  # rolls in which the table was caught up at some point
    taps: int

    def count(self, kind: str) -> int:
        return sum(fault.kind == kind for fault in self.faults)


def score(game: Game, plan: Plan, players: Players) -> Score:
    """A tile counts once for as long as it stays wrong. The table mends one whose name or side is wrong."""
    faults: set[Fault] = set()
    checked: set[int] = set()
    wrong_seats: set[int] = set()
    untold = set(game.deeds)
    for rolls, deeds in plan.items():
        players.thrown = rolls
        for deed, following in zip_longest(deeds, deeds[1:]):
            players.tell(deed, following)
            untold.remove(deed)
            if (deed.kind, deed.rolls) == ("roll", rolls) and all(other.rolls >= rolls for other in untold):
                checked.add(rolls)
                faults.update(_wrong_calls(game, rolls, players.look(), game.at_roll[rolls]))
        if any(deed.rolls <= rolls for deed in untold):
            continue
        checked.add(rolls)
        seen, truth = players.look(), game.at_end[rolls]
        faults.update(_wrong_calls(game, rolls, seen, truth))
        wrong = {seat: tile for seat, tile in enumerate(truth.tiles, 1) if tile != seen.tiles[seat - 1]}
        faults.update(Fault(rolls, "tile", seat, wrong[seat].name) for seat in wrong.keys() - wrong_seats)
        wrong_seats = set(wrong)
        for seat, tile in wrong.items():
            if players.look().tiles[seat - 1]._replace(awake=tile.awake) != tile:
                players.put_right(seat, tile)
    return Score(sorted(faults), len(checked), players.taps)


def _wrong_calls(game: Game, rolls: int, seen: Sight, truth: Sight) -> Iterator[Fault]:
    """Hilda's call is not missed by a holder whom the roll paid."""
    for tile, seat in seen.calls - truth.calls:
        yield Fault(rolls, "wrong", seat, tile)
    for tile, seat in truth.calls - seen.calls:
        if seat not in game.paid[rolls]:
            yield Fault(rolls, "missing", seat, tile)
