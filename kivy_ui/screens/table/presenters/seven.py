"""A 7, as the short sequence that the rules make of it."""

from companion.i18n import _
from companion.rules import events as e
from companion.rules import turns
from companion.rules.calls import verdict
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import answers_rolls
from companion.words.names import seat_name


def steps_with_thorolf(state: State) -> tuple[str, ...]:
    """A 7's steps as Thorolf's call shows them."""
    thorolf = _("More than 7 cards: keep them all. Otherwise take any 1.")
    return thorolf, _("Everyone else with more than 7 cards discards half."), _robber(state)


def steps_of_a_seven(state: State) -> tuple[str, ...]:
    """A 7's steps as the table shows them. Thorolf stays the first while his call is unanswered."""
    thrown, everyone = open_roll(state), _("Everyone with more than 7 cards discards half.")
    if call := verdict(state):
        name = seat_name(state, call.seat)
        if call.missing:
            return _("{name}: answer Thorolf's call.").format(name=name), everyone, _robber(state)
        thorolf = _("{name}, with Thorolf: keep more than 7 cards, or take any 1.").format(name=name)
        return thorolf, *steps_with_thorolf(state)[1:]
    if thrown.thorolf:
        discard = _("With more than 7 cards, all but {name} discard half.")
        return discard.format(name=seat_name(state, thrown.thorolf)), _robber(state)
    return everyone, _robber(state)


def is_being_settled(head: Step) -> bool:
    """Whether a 7 is open, and its roller has not moved on: by the robber, a building, a helper or the turn's
    end.
    """
    state = head.state
    if not (state.roll and state.roll.total == 7):
        return False
    roller = turns.seat_of(state, state.roll.turn)
    return not any(_moves_on(step, roller) for step in head.since_the_roll())


def _robber(state: State) -> str:
    roller = seat_name(state, turns.seat_of(state, open_roll(state).turn))
    return _("{name} moves the robber, and steals a card.").format(name=roller)


def _moves_on(step: Step, roller: int) -> bool:
    match step.event:
        case e.Use(seat):
            return seat == roller and not answers_rolls(step.state.player(seat).tile)
        case e.Turn(roll=roll):
            return roll != "last"
    return isinstance(step.event, e.Robber | e.Blocked | e.Pirate | e.Build | e.EndTurn)
