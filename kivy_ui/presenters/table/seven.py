"""A 7, as the short sequence that the rules make of it."""

from itertools import takewhile

from companion.i18n import _
from companion.rules import events as e
from companion.rules import turns
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.story.step import Step
from companion.rules.tiles import answers_rolls
from companion.words.names import seat_name


def steps_of_a_seven(state: State, *, with_thorolf: bool = False) -> tuple[str, ...]:
    thrown = open_roll(state)
    roller = seat_name(state, turns.seat_of(state, thrown.turn))
    robber = _("{name} moves the robber, and steals a card.").format(name=roller)
    if with_thorolf:
        thorolf = _("More than 7 cards: keep them all. Otherwise take any 1.")
        return thorolf, _("Everyone else with more than 7 cards discards half."), robber
    if thrown.thorolf:
        discard = _("With more than 7 cards, all but {name} discard half.")
        return discard.format(name=seat_name(state, thrown.thorolf)), robber
    return _("Everyone with more than 7 cards discards half."), robber


def is_being_settled(head: Step) -> bool:
    """From a 7 until the table moves on: by the robber, a building, a helper or a new turn."""
    state = head.state
    if not (state.roll and state.roll.total == 7 and state.rolled and state.roll.turn == state.turn):
        return False
    since = takewhile(lambda step: not isinstance(step.event, e.Roll), head.story())
    return not any(map(_moves_on, since))


def _moves_on(step: Step) -> bool:
    if isinstance(step.event, e.Use):
        return not answers_rolls(step.state.player(step.event.seat).tile)
    return isinstance(step.event, e.Robber | e.Build)
