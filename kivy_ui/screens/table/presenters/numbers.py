"""The numbers of Hilda's holder: as tokens, and what can be said about each."""

from itertools import islice

from companion.i18n import _
from companion.play.moves import ToggleNumber
from companion.rules import events as e
from companion.rules import robber
from companion.rules.production import hexes_by_number
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA
from kivy_ui.intents import Choice, Home, Send, tell
from kivy_ui.parts.card_facts import NumberToken
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.places import BoardMap

MOST_STEPS_BACK = 300  # in which to look for the last roll of a total


def number_tokens(state: State, seat: int) -> tuple[NumberToken, ...]:
    numbers, blocked = robber.numbers_of_seat(state, seat), robber.blocked_number(state, seat)
    total = state.roll.total if state.roll else None
    return tuple(
        NumberToken(number, number == blocked, number == total) for number in e.NUMBERS if number in numbers
    )


def about_the_robber(state: State, seat: int, token: NumberToken) -> Choice:
    """ "He has left" for the number that he is on, and "The robber is on it" for any other."""
    if not token.is_blocked:
        return Choice(f"robber:{token.number}", _("The robber is on it"), _he_is_on(state, seat, token))
    left = Home(BoardMap("robber", seat)) if state.board else tell(e.Blocked(seat, None), then=Home())
    return Choice(f"left:{token.number}", _("He has left"), left, primary=True)


def not_my_number(state: State, seat: int, number: int) -> Choice:
    """The button "Not my number". A number that comes from a building is mended on the map."""
    intent: Intent = Home(BoardMap("move", seat, stays=True))
    if number in state.player(seat).numbers:
        intent = Send(ToggleNumber(seat, number), Home())
    return Choice(f"not-mine:{number}", _("Not my number"), intent)


def newly_learned(head: Step) -> int | None:
    """Hilda's holder, if "I got resources" made the open total theirs on this roll or on its last."""
    state = head.state
    seat = state.holder(HILDA)
    if not (seat and state.roll and state.roll.total in state.player(seat).numbers) or state.roll.hilda:
        return None
    rolls_of_it = 0
    for step in islice(head.story(), MOST_STEPS_BACK):
        if not step.before or not step.state.roll or rolls_of_it == 2:
            break
        if state.roll.total not in step.before.state.player(seat).numbers:
            return seat if isinstance(step.event, e.Produced) else None
        rolls_of_it += isinstance(step.event, e.Roll) and step.state.roll.total == state.roll.total
    return None


def _he_is_on(state: State, seat: int, token: NumberToken) -> Intent:
    hexes = hexes_by_number(state.board, seat).get(token.number, ()) if state.board else ()
    if not hexes:
        return tell(e.Blocked(seat, token.number), then=Home())
    if len(hexes) > 1:
        return Home(BoardMap("robber", seat))
    return tell(e.Robber(hexes[0]), then=Home())
