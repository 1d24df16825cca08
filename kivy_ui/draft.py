"""A game that is being set up. Each change gives a new draft."""

import random

from msgspec import Struct
from msgspec.structs import replace

from companion.play.gestures import options_of
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.board import first_desert
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import DIGUR, KAJA, TILES, in_tile_order, starting_tiles
from companion.store.seats import as_now_named

ALL_TILES = len(TILES)
NEED_THE_ROBBER = frozenset({DIGUR, KAJA})
SEAFARERS_TARGET, BASE_TARGET = 12, 10


class Draft(Struct, frozen=True):
    players: tuple[e.Seated, ...] = ()  # as they sit
    options: e.Options = e.Options("paired", "own_turn", BASE_TARGET, seafarers=False)
    offer: tuple[str, ...] = ()
    offer_size: int | None = None  # at most; None is one for each player
    left_out: frozenset[str] = frozenset()
    last_board: tuple[e.Event, ...] = ()  # in a rematch, the events that lay it again

    @classmethod
    def rematch(cls, snapshot: Snapshot) -> "Draft":
        assert snapshot.position
        head, start = snapshot.position.head, snapshot.events[0]
        state, left_out = head.state, _left_out(head.state, start)
        size = len(state.offer)
        if size == len(state.players):
            offer_size = None
        else:
            offer_size = ALL_TILES if size + len(state.players) + len(left_out) >= ALL_TILES else size
        players = as_now_named(snapshot.shelf, snapshot.number, _seated(state))
        return cls(players, options_of(state), (), offer_size, left_out, _board_again(head))

    @property
    def free(self) -> tuple[str, ...]:
        taken = {*starting_tiles(len(self.players)), *self.left_out}
        return tuple(tile for tile in TILES if tile not in taken)

    @property
    def in_the_box(self) -> tuple[str, ...]:
        return in_tile_order({*self.free, *self.left_out} - {*self.offer})

    @property
    def start(self) -> e.Start:
        options = self.options
        start = e.Start(
            e.FORMAT, self.players, self.offer, options.five_six, options.new_helper_wakes, options.target
        )
        return replace(start, seafarers=options.seafarers or None, left_out=sorted(self.left_out) or None)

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
        size = min(self.offer_size or len(self.players), len(self.free))
        return replace(self, offer=tuple(random.sample(self.free, size)))

    def with_offer_size(self, size: int | None) -> "Draft":
        return replace(self, offer_size=size).dealt()

    def with_offer(self, offer: tuple[str, ...]) -> "Draft":
        size = ALL_TILES if len(offer) == len(self.free) else len(offer)
        return replace(self, offer=offer, offer_size=None if len(offer) == len(self.players) else size)

    def with_seafarers(self, is_on: bool) -> "Draft":
        """Switch Seafarers on or off. The points to win follow, unless the table has chosen others."""
        usual, wanted = (BASE_TARGET, SEAFARERS_TARGET) if is_on else (SEAFARERS_TARGET, BASE_TARGET)
        target = wanted if self.options.target == usual else self.options.target
        draft = replace(self, options=replace(self.options, seafarers=is_on, target=target))
        return draft if is_on else draft.leaving_out(frozenset())

    def leaving_out(self, tiles: frozenset[str]) -> "Draft":
        """Leave these tiles in the box.

        The other tiles of the offer stay, since they may be on the table already.
        """
        draft = replace(self, left_out=tiles)
        staying, dealt = [tile for tile in self.offer if tile not in tiles], draft.dealt().offer
        offer = [*staying, *(tile for tile in dealt if tile not in staying)]
        return replace(draft, offer=tuple(offer[: len(dealt)]))

    def renamed(self, rename: e.Rename) -> "Draft":
        return replace(self, players=_seated(fixes.rename(self.state, rename)))


def _seated(state: State) -> tuple[e.Seated, ...]:
    return tuple(e.Seated(name=player.name, colour=player.colour) for player in state.players)


def _left_out(state: State, start: e.Event) -> frozenset[str]:
    """The tiles that stay in the box: as was said at the start, or as the tiles in the game show."""
    unused = frozenset(TILES) - {*state.offer, *(player.tile for player in state.players)}
    if unused <= NEED_THE_ROBBER and len(state.offer) != len(state.players):
        return unused
    said = start.left_out if isinstance(start, e.Start) and isinstance(start.left_out, list) else []
    if state.seafarers and state.board and not first_desert(state.board.lands):
        said = [*said, DIGUR]
    return frozenset(tile for tile in NEED_THE_ROBBER & unused if tile in said)


def _board_again(head: Step) -> tuple[e.Event, ...]:
    """The events that lay the same board. What was found in the fog is hidden again."""
    if not (board := head.state.board):
        return ()
    found = {step.event.hex for step in head.story() if isinstance(step.event, e.FindHex)}
    lands = tuple(land for land in board.lands.values() if land.hex not in found) or tuple(
        board.lands.values()
    )
    return (e.LayBoard(lands), e.TurnMap(board.degrees)) if board.degrees else (e.LayBoard(lands),)
