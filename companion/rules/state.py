"""The state of a game. It is never changed in place: its parts are shared between states."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.events import Colour, Corner, FiveSix, Hex, Land, Piece, Waking
from companion.rules.island.frozen_map import FrozenMap

Dice = tuple[int, int] | None


class Player(Struct, frozen=True):
    name: str
    colour: Colour
    tile: str
    moon: bool = False
    owes: bool = False  # the tile is used, and not yet flipped or exchanged
    used_in: int = 0  # the turn of the last use, from which waking is counted
    or_used_in: int = 0  # the turn before that, if the use may have been told a turn late
    fresh: bool = False  # the tile came by exchange
    numbers: frozenset[int] = frozenset()
    knights: int = 0
    other_points: int = 0
    uses: dict[str, int] = {}


class Building(Struct, frozen=True):
    seat: int
    piece: Piece


class Board(Struct, frozen=True):
    lands: FrozenMap[Hex, Land]
    buildings: FrozenMap[Corner, Building]
    robber: Hex | None  # None: off the map, or nobody said where it went
    robber_known: bool = True
    longest_road: int | None = None
    largest_army: int | None = None
    degrees: int = 0


class Harvest(Struct, frozen=True):
    """What one roll paid each seat, and what the robber withheld."""

    gains: tuple[dict[str, int], ...]
    blocked: tuple[dict[str, int], ...]
    robber_known: bool
    robber_hit: bool  # it stood on a hex with this number
    only_hex: tuple[Hex | None, ...]  # for each seat that one hex alone paid


class RobberFacts(Struct, frozen=True):
    """What has been said of the robber, beyond the hex on which the board has him."""

    is_on_the_desert: bool = True  # by the rules, whichever hex that is
    possible: frozenset[int] = frozenset()  # the numbers that he may stand on, while his hex is not known
    told_by: int | None = None  # the seat that has spoken of its own numbers since he last moved:
    blocks: int | None = None  # the one that he blocks,
    spares: frozenset[int] = frozenset()  # or those that he does not
    moved_in: int = 0  # a turn
    last_hex: Hex | None = None
    before_the_seven: "RobberFacts | None" = None


class OpenRoll(Struct, frozen=True):
    total: int
    dice: Dice
    turn: int
    harvest: Harvest | None = None
    hilda: int | None = None  # the seat that used her on this roll
    thorolf: int | None = None
    declined: bool = False
    robber_told: Hex | None = None  # where he turned out to be, after the harvest was worked out
    is_robber_late: bool = False  # he was moved since, and nobody said whether that came before it
    has_a_knight: bool = False  # one was told since, so a move of the robber is that Knight's
    is_robber_settled: bool = False  # his place was known for this roll, whatever doubt came later


class State(Struct, frozen=True):
    players: tuple[Player, ...]
    offer: tuple[str, ...]
    five_six: FiveSix
    new_helper_wakes: Waking
    target: int
    seafarers: bool = False
    turn: int = 1
    rolled: bool = False
    roll: OpenRoll | None = None
    tally: tuple[int, ...] = (0,) * 11  # how often 2 to 12 came up
    board: Board | None = None
    robber: RobberFacts = RobberFacts()
    turn_unsure: bool = False  # Hilda or Thorolf came into a game that needed no rolls
    ended: bool = False
    winner: int | None = None
    final_points: tuple[int, ...] | None = None  # in seat order, if the table gave them

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def rolls(self) -> int:
        return sum(self.tally)

    @property
    def sevens(self) -> int:
        return self.tally[7 - 2]  # the tally begins at 2

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def holder(self, tile: str) -> int | None:
        for seat, player in enumerate(self.players, 1):
            if player.tile == tile:
                return seat
        return None

    def with_player(self, seat: int, **changes: Any) -> "State":
        changed = replace(self.player(seat), **changes)
        return replace(self, players=(*self.players[: seat - 1], changed, *self.players[seat:]))

    def with_numbers(self, seat: int, numbers: frozenset[int]) -> "State":
        return self.with_player(seat, numbers=_shared(numbers))

    def with_roll(self, **changes: Any) -> "State":
        return replace(self, roll=replace(self.roll, **changes)) if self.roll else self

    def with_board(self, **changes: Any) -> "State":
        return replace(self, board=replace(self.board, **changes)) if self.board else self


@cache
def _shared(numbers: frozenset[int]) -> frozenset[int]:
    """One shared copy of a set of numbers. A set is large, and there are only 1,024 different ones."""
    return numbers
