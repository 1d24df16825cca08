"""The commands that add events to the game. Each works its events out from the game as it is by then."""

from collections.abc import Sequence
from typing import ClassVar, Literal, cast

from msgspec.structs import replace

from companion.play import gestures
from companion.play.aim import moved_on
from companion.play.commands import Command
from companion.rules import events as e
from companion.rules.board import edit_hex, first_desert, require_board, robbed_land
from companion.rules.island.maps import BARREN
from companion.rules.state import State

MOST = 99  # Knights, or other points


class Move(Command, frozen=True):
    is_undated: ClassVar[bool] = False  # the app works out when it happened

    def events(self, state: State) -> Sequence[e.Event]:
        raise NotImplementedError

    def still_holds(self, seen: State, now: State) -> bool:
        """Whether the move still means the same, beyond what late_taps/overtaken.py checks of each event."""
        return True


class Play(Move, frozen=True):
    """These very events, as one gesture."""

    gesture: tuple[e.Event, ...]

    def events(self, state: State) -> Sequence[e.Event]:
        return self.gesture


class Tell(Play, frozen=True):
    """These events as one gesture, when a player says what has happened with no word of when."""

    is_undated = True


class InsertRoll(Move, frozen=True):
    """A roll that was missed."""

    total: int
    rolls_ago: int

    is_undated = True  # what was told while it was missing is dated again

    def events(self, state: State) -> Sequence[e.Event]:
        return [e.Roll(total=self.total, rolls_ago=self.rolls_ago)]


class DroppingConflicts(Move, frozen=True):
    """A move that changes the past, although later taps cannot stand with it."""

    move: Move

    def events(self, state: State) -> Sequence[e.Event]:
        return [replace(event, drop_conflicts=True) for event in self.move.events(state)]


class ToggleNumber(Move, frozen=True):
    seat: int
    number: int

    adds_up = True

    def events(self, state: State) -> Sequence[e.Event]:
        numbers = sorted(state.player(self.seat).numbers ^ {self.number})
        return [e.Numbers(self.seat, cast("tuple[e.Number, ...]", tuple(numbers)))]


class Count(Move, frozen=True):
    seat: int
    what: Literal["knights", "other_points"]
    by: int

    adds_up = True

    def events(self, state: State) -> Sequence[e.Event]:
        count = max(0, min(MOST, getattr(state.player(self.seat), self.what) + self.by))
        return [e.Knights(self.seat, count) if self.what == "knights" else e.Points(self.seat, count)]


class SetHouseRule(Move, frozen=True):
    rule: str  # a field of `Options`
    value: object

    adds_up = True

    def events(self, state: State) -> Sequence[e.Event]:
        return [replace(gestures.options_of(state), **{self.rule: self.value})]


class PlayKnight(Move, frozen=True):
    seat: int
    robber: e.Hex | None  # None: it moved the pirate

    is_undated = True

    def events(self, state: State) -> Sequence[e.Event]:
        knight = Count(self.seat, "knights", 1).events(state)
        return [*knight, e.Robber(self.robber)] if self.robber else knight


class PlaceStartingSettlement(Move, frozen=True):
    """A settlement for the seat that is next in the order of placing, however quick the taps."""

    corner: e.Corner

    def events(self, state: State) -> Sequence[e.Event]:
        seat = gestures.next_to_place(state)
        if seat is None:
            raise moved_on()
        return [e.Build(seat, "settlement", self.corner)]

    def still_holds(self, seen: State, now: State) -> bool:
        """If one was taken back in the meantime, this would go to an earlier seat."""
        return require_board(seen).buildings.items() <= require_board(now).buildings.items()


class TurnTheMap(Move, frozen=True):
    adds_up = True

    def events(self, state: State) -> Sequence[e.Event]:
        return [e.TurnMap((require_board(state).degrees + 30) % 360)]


class ChangeHex(Move, frozen=True):
    """Change a hex. What is not given stays as it is. A place beside the map joins it.

    A robber who is on the desert by the rules goes to wherever the desert now is.
    """

    place: e.Hex
    terrain: e.Terrain | None = None
    number: e.Number | None = None

    adds_up = is_undated = True

    def events(self, state: State) -> Sequence[e.Event]:
        land = require_board(state).lands.get(self.place)
        if land is None and self.terrain:
            return [e.FindHex(self.place, self.terrain)]
        if land is None:
            raise moved_on()
        terrain = self.terrain or land.terrain
        edit = e.EditHex(self.place, terrain, None if terrain in BARREN else self.number or land.number)
        board = require_board(edit_hex(state, edit))
        stands_on, desert = robbed_land(board), first_desert(board.lands)
        has_lost_his_desert = state.robber.is_on_the_desert and not (
            stands_on and stands_on.terrain == "desert"
        )
        return [edit, e.Robber(desert)] if desert and has_lost_his_desert else [edit]
