"""What follows from knowing the board: production, points and the largest army."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import robber
from companion.rules.island.frozen_map import FrozenMap
from companion.rules.island.geometry import adjacent_corners, hexes_at
from companion.rules.production import RESOURCES as RESOURCES
from companion.rules.production import WORTH as WORTH
from companion.rules.production import built_worth, harvest_of, lands_of, worths
from companion.rules.refusal import Refusal
from companion.rules.state import Board, Building, Harvest, State

MAX_BUILDINGS = 100


def first_desert(lands: Mapping[e.Hex, e.Land]) -> e.Hex | None:
    return next((land.hex for land in lands.values() if land.terrain == "desert"), None)


def robbed_land(board: Board) -> e.Land | None:
    return board.lands[board.robber] if board.robber else None


def holdings(board: Board) -> Iterator[tuple[Building, e.Land]]:
    """Each building with each producing hex that it touches."""
    lands = board.lands.as_dict()
    for corner, building in board.buildings.items():
        for place in hexes_at(corner):
            land = lands.get(place)
            if land and land.number and land.terrain in RESOURCES:
                yield building, land


def harvest(state: State, total: int) -> Harvest | None:
    return harvest_of(state.board, state.seats, total) if state.board else None


def has_built(board: Board, seat: int) -> bool:
    return built_worth(board, seat) > 0


def blank_hexes(board: Board, seat: int) -> list[e.Hex]:
    """The hexes that the seat has built on, and whose number was never entered."""
    return [land.hex for land in lands_of(board, seat) if not land.number]


def is_robbed(board: Board, seat: int) -> bool:
    return any(building.seat == seat and land.hex == board.robber for building, land in holdings(board))


def is_crowded(board: Board, corner: e.Corner) -> bool:
    """Whether a building here would break the distance rule."""
    return any(beside in board.buildings for beside in adjacent_corners(corner))


def points_by_seat(state: State) -> list[int]:
    """Everybody's visible points, from the first seat on."""
    points = [player.other_points for player in state.players]
    if board := state.board:
        for seat, worth in worths(board.buildings).items():
            points[seat - 1] += worth
        for holder in (board.longest_road, board.largest_army):
            if holder:
                points[holder - 1] += 2
    return points


def visible_points(state: State, seat: int) -> int:
    return points_by_seat(state)[seat - 1]


def seats_ahead(state: State, seat: int) -> list[int]:
    points = points_by_seat(state)
    return [other for other, theirs in enumerate(points, 1) if theirs > points[seat - 1]]


def with_knights(state: State, seat: int, count: int) -> State:
    """Set a seat's Knights.

    The holder of the largest army keeps it on a tie; a tie among others leaves it with nobody.
    """
    state = state.with_player(seat, knights=count)
    most = max(player.knights for player in state.players)
    leaders = [other for other in state.seats if most >= 3 and state.player(other).knights == most]
    if state.board and state.board.largest_army in leaders:
        return state
    return state.with_board(largest_army=leaders[0] if len(leaders) == 1 else None)


def lay_board(state: State, event: e.LayBoard) -> State:
    lands = {land.hex: land for land in event.hexes}
    if len(lands) < len(event.hexes):
        raise Refusal("hex_twice")
    board = state.board or Board(FrozenMap(), FrozenMap(), None)
    kept = [
        (corner, building)
        for corner, building in board.buildings.items()
        if not lands.keys().isdisjoint(hexes_at(corner))
    ]
    board = replace(
        board,
        lands=FrozenMap(lands.items()),
        buildings=board.buildings if len(kept) == len(board.buildings) else FrozenMap(kept),
        robber=first_desert(lands),
        robber_known=True,
    )
    return robber.with_a_new_board(replace(state, board=board))


def drop_board(state: State, event: e.DropBoard) -> State:
    """Remove the board. What the board knew of each player's numbers goes on serving Hilda."""
    require_board(state)
    state = robber.without_the_board(state)
    for seat in state.seats:
        state = state.with_numbers(seat, robber.numbers_of_seat(state, seat))
    players = tuple(replace(player, knights=0, other_points=0) for player in state.players)
    return replace(state, board=None, players=players).with_roll(harvest=None)


def edit_hex(state: State, event: e.EditHex) -> State:
    lands = _board_with(state, event.hex).lands
    return state.with_board(lands=lands.with_entry(event.hex, e.Land(event.hex, event.terrain, event.number)))


def find_hex(state: State, event: e.FindHex) -> State:
    lands = require_board(state).lands
    if event.hex in lands:
        raise Refusal("on_the_map", place=list(event.hex))
    if len(lands) >= e.MAX_HEXES:
        raise Refusal("too_many_hexes", most=e.MAX_HEXES)
    return state.with_board(lands=lands.with_entry(event.hex, e.Land(event.hex, event.terrain, event.number)))


def turn_map(state: State, event: e.TurnMap) -> State:
    return replace(state, board=replace(require_board(state), degrees=event.degrees))


def build(state: State, event: e.Build) -> State:
    board = require_board(state)
    if not _touches(board, event.corner):
        raise Refusal("off_the_map", place=list(event.corner))
    buildings = board.buildings.with_entry(event.corner, Building(event.seat, event.piece))
    if len(buildings) > MAX_BUILDINGS:
        raise Refusal("too_many_buildings", most=MAX_BUILDINGS)
    return state.with_board(buildings=buildings)


def remove(state: State, event: e.Remove) -> State:
    buildings = require_board(state).buildings
    if event.corner not in buildings:
        raise Refusal("nothing_built")
    return state.with_board(buildings=buildings.without(event.corner))


def move_robber(state: State, event: e.Robber) -> State:
    land = _board_with(state, event.hex).lands[event.hex]
    placed = robber.placed(state, event.hex, is_desert=land.terrain == "desert")
    if event.after_the_roll is True:
        was_known = not robber.possible_numbers(state) or (state.roll and state.roll.is_robber_settled)
        placed = replace(placed, roll=state.roll).with_roll(is_robber_settled=bool(was_known))
    return robber.lost(placed) if event.or_elsewhere else placed


def set_knights(state: State, event: e.Knights) -> State:
    require_board(state)
    return with_knights(state, event.seat, event.count).with_roll(has_a_knight=True)


def set_points(state: State, event: e.Points) -> State:
    require_board(state)
    return state.with_player(event.seat, other_points=event.count)


def set_longest_road(state: State, event: e.LongestRoad) -> State:
    return replace(state, board=replace(require_board(state), longest_road=event.seat))


def _touches(board: Board, corner: e.Corner) -> bool:
    return any(place in board.lands for place in hexes_at(corner))


def require_board(state: State) -> Board:
    """The game's board, or a Refusal if it has none."""
    if not state.board:
        raise Refusal("no_board")
    return state.board


def _board_with(state: State, place: e.Hex) -> Board:
    board = require_board(state)
    if place not in board.lands:
        raise Refusal("off_the_map", place=list(place))
    return board
