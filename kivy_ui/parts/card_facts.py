"""What a player's card shows."""

from typing import NamedTuple

from companion.i18n import _
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.events import Colour
from companion.rules.prompts import is_useless
from companion.rules.state import State
from companion.rules.tiles import TILES, answers_rolls
from companion.words.names import seat_name
from kivy_ui.intents import Choice


class NumberToken(NamedTuple):
    number: e.Number
    is_blocked: bool
    is_rolled: bool


class Card(NamedTuple):
    seat: int
    name: str
    colour: Colour
    tile: str
    moon: bool
    asleep: bool
    on_turn: bool
    detail: str
    points: int | None = None  # None with no board
    largest_army: bool = False
    longest_road: bool = False
    gains: tuple[tuple[str, int], ...] = ()  # what the open roll paid
    blocked: tuple[str, ...] = ()  # and the resources that the robber withheld
    is_paired: bool = False  # their paired turn follows this one
    faces_far: bool = False
    can_be_named: bool = False
    use: Choice | None = None
    is_use_early: bool = False  # something else comes first, so the button is quiet
    tokens: tuple[NumberToken, ...] = ()  # the numbers of Hilda's holder
    may_be_blocked: bool = False  # one of them, for all that the app knows
    about_tokens: Choice | None = None
    reminder: Choice | None = None  # of a call, or of a choice that is owed
    earlier: Choice | None = None  # a call of the last round that nobody answered; its label is the total
    build: Choice | None = None
    knight: Choice | None = None


def card(state: State, seat: int) -> Card:
    """A seat's card, with no buttons."""
    player = state.player(seat)
    asleep = player.fresh and not player.owes and not _is_awake(state, seat)
    on_turn = seat == turns.current_seat(state)
    plain = Card(
        seat,
        seat_name(state, seat),
        player.colour,
        player.tile,
        player.moon,
        asleep,
        on_turn,
        _detail(state, seat),
    )
    if not state.board:
        return plain
    harvest = state.roll.harvest if state.roll else None
    return plain._replace(
        points=board.visible_points(state, seat),
        largest_army=state.board.largest_army == seat,
        longest_road=state.board.longest_road == seat,
        gains=tuple(harvest.gains[seat - 1].items()) if harvest else (),
        blocked=tuple(harvest.blocked[seat - 1]) if harvest else (),
    )


def _is_awake(state: State, seat: int) -> bool:
    """Whether the tile is awake. A paired turn follows its roll with no tap, so a tile for that turn is."""
    is_paired = turns.is_on_turn(state, seat) and seat != turns.current_seat(state)
    is_for_the_paired_turn = is_paired and not answers_rolls(state.player(seat).tile)
    return turns.is_awake(state, seat, state.turn + 1 if is_for_the_paired_turn else state.turn)


def _detail(state: State, seat: int) -> str:
    player = state.player(seat)
    if player.owes:
        return _("Used")
    if not _is_awake(state, seat):
        if player.fresh:
            return _("Asleep for now")
        if not answers_rolls(player.tile):  # those two are ready again for the very next roll
            return _("Used")
    if is_useless(state, seat):
        return _("No effect")
    return _(TILES[player.tile].short)
