"""What a player's card shows."""

from typing import NamedTuple

from companion.i18n import _
from companion.play.late_taps.uses import can_begin_turn, using
from companion.rules import board, turns
from companion.rules.events import Colour
from companion.rules.prompts import is_useless, prompts
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES, answers_rolls
from companion.words.names import seat_name
from kivy_ui.presenters.intents import Choice, Open, tell
from kivy_ui.presenters.places import BoardMap, NumbersScreen, NumberTokens
from kivy_ui.presenters.table.advice import why_not_yet
from kivy_ui.presenters.table.answers import to_the_offer
from kivy_ui.presenters.table.call import Call
from kivy_ui.presenters.table.numbers import NumberToken, number_tokens
from kivy_ui.presenters.table.robber import holder_in_doubt
from kivy_ui.presenters.view import View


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
    blocked: int = 0  # and how many cards the robber withheld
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
    """With no buttons."""
    player = state.player(seat)
    asleep = player.fresh and not player.owes and not turns.is_awake(state, seat, state.turn)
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
        blocked=sum(harvest.blocked[seat - 1].values()) if harvest else 0,
    )


def cards_in_play(view: View, call: Call | None, earlier: Call | None) -> list[Card]:
    head, state = view.head, view.state
    usable = {seat for kind, seat in prompts(state) if kind in ("own_turn", "up_next")}
    if view.rolls_lapsed:  # the app cannot know whose turn it is
        usable |= {seat for seat in state.seats if turns.is_ready(state, seat, state.turn)}
    usable |= {seat for seat in state.seats if can_begin_turn(state, seat) and not is_useless(state, seat)}
    cards = []
    for seat in state.seats:
        shown = card(state, seat)._replace(reminder=_reminder(state, seat, call))
        if seat in usable and not shown.asleep:
            use = tell(*using(head, seat, view.rolls_lapsed), then=to_the_offer(seat))
            is_early = not view.rolls_lapsed and bool(call or why_not_yet(head, seat))
            shown = shown._replace(use=Choice(f"use:{seat}", _("Use"), use), is_use_early=is_early)
        if shown.tile == HILDA and (tokens := number_tokens(state, seat)):
            shown = shown._replace(
                tokens=tokens,
                may_be_blocked=holder_in_doubt(state) == seat,
                about_tokens=Choice(f"numbers:{seat}", _("My numbers"), Open(NumberTokens(seat))),
            )
        if earlier and earlier.seat == seat:
            shown = shown._replace(earlier=earlier.folded)
        if state.board:
            shown = shown._replace(
                build=Choice(f"build:{seat}", _("Build"), Open(BoardMap("build", seat))),
                knight=Choice(f"knight:{seat}", _("Knight"), Open(BoardMap("knight", seat))),
            )
        cards.append(shown)
    return cards


def _reminder(state: State, seat: int, call: Call | None) -> Choice | None:
    player = state.player(seat)
    if call and call.seat == seat:
        return call.folded
    if player.owes:
        label = _("Exchange") if player.moon else _("Keep?")
        return Choice(f"call:owes-{seat}", label, to_the_offer(seat), primary=True)
    if player.tile == HILDA and not (state.roll or state.board or player.numbers):
        return Choice("answer:numbers", _("My numbers"), Open(NumbersScreen(seat)))
    return None


def _detail(state: State, seat: int) -> str:
    player = state.player(seat)
    if player.owes:
        return _("Used")
    if not turns.is_awake(state, seat, state.turn):
        if player.fresh:
            return _("From next turn")
        if not answers_rolls(player.tile):  # those two are ready again for the very next roll
            return _("Used")
    if is_useless(state, seat):
        return _("No effect")
    return _(TILES[player.tile].short)
