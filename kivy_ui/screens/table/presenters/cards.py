"""The players' cards at the table, with their buttons and reminders."""

from companion.i18n import _
from companion.play.late_taps.uses import can_begin_turn, using
from companion.rules import turns
from companion.rules.prompts import is_useless, prompts
from companion.rules.state import State
from companion.rules.tiles import HILDA
from kivy_ui.intents import Choice, Open, tell
from kivy_ui.parts.card_facts import Card, NumberToken, card
from kivy_ui.screens.board.places import BoardMap
from kivy_ui.screens.table.places import NumbersScreen, NumberTokens
from kivy_ui.screens.table.presenters.advice import why_not_yet
from kivy_ui.screens.table.presenters.answers import to_the_offer
from kivy_ui.screens.table.presenters.call import Call
from kivy_ui.screens.table.presenters.numbers import number_tokens
from kivy_ui.screens.table.presenters.robber import holder_in_doubt
from kivy_ui.screens.table.presenters.sides import sits_far
from kivy_ui.view import View


def cards_in_play(view: View, call: Call | None, earlier: Call | None) -> list[Card]:
    head, state = view.head, view.state
    usable = {seat for kind, seat in prompts(state) if kind in ("own_turn", "up_next")}
    if view.rolls_lapsed:  # the app cannot know whose turn it is
        usable |= {seat for seat in state.seats if turns.is_ready(state, seat, state.turn)}
    usable |= {seat for seat in state.seats if can_begin_turn(state, seat) and not is_useless(state, seat)}
    on_turn = {seat for seat in state.seats if view.rolls_lapsed or turns.is_on_turn(state, seat)}
    if len(on_turn & usable) > 1:  # the next roller is two turns away
        usable &= on_turn
    cards = []
    for seat in state.seats:
        shown = card(state, seat)._replace(
            reminder=_reminder(state, seat, call),
            is_paired=turns.is_on_turn(state, seat) and seat != turns.current_seat(state),
            faces_far=sits_far(view, seat),
        )
        if seat in usable and not shown.asleep:
            use = tell(*using(head, seat, view.rolls_lapsed), then=to_the_offer(seat))
            is_early = not view.rolls_lapsed and bool(call or why_not_yet(head, seat))
            shown = shown._replace(use=Choice(f"use:{seat}", _("Use"), use), is_use_early=is_early)
        if shown.tile == HILDA and (tokens := _tokens_worth_showing(state, seat)):
            shown = shown._replace(
                tokens=tokens,
                may_be_blocked=holder_in_doubt(state) == seat,
                about_tokens=Choice(f"numbers:{seat}", _("My numbers"), Open(NumberTokens(seat))),
            )
        if earlier and earlier.seat == seat:
            shown = shown._replace(earlier=earlier.folded)
        if state.board and seat in on_turn:  # the others have both behind their card
            shown = shown._replace(build=building(seat), knight=playing_a_knight(seat))
        cards.append(shown)
    return cards


def _tokens_worth_showing(state: State, seat: int) -> tuple[NumberToken, ...]:
    """Hilda's numbers. With a board, five or six narrow cards show them only for the robber."""
    tokens = number_tokens(state, seat)
    is_about_the_robber = holder_in_doubt(state) == seat or any(token.is_blocked for token in tokens)
    return tokens if len(state.players) < 5 or not state.board or is_about_the_robber else ()


def building(seat: int) -> Choice:
    return Choice(f"build:{seat}", _("Build"), Open(BoardMap("build", seat)))


def playing_a_knight(seat: int) -> Choice:
    return Choice(f"knight:{seat}", _("Knight"), Open(BoardMap("knight", seat)))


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
