"""What a player means by "use my helper", as events."""

from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.state import State
from companion.rules.timeline import Step


def open_throw(head: Step) -> e.Roll | None:
    return next((step.event for step in head.story() if isinstance(step.event, e.Roll)), None)


def tower_is_rolling(head: Step) -> bool:
    """The last roll entered itself, so the next ones will too."""
    throw = open_throw(head)
    return throw is not None and throw.source == "tower"


def rolls_are_optional(state: State) -> bool:
    return not state.board and not turns.needs_rolls(state)


def may_have_lapsed(head: Step) -> bool:
    """The table may have stopped entering rolls, so the app's idea of the turn counts for nothing."""
    return rolls_are_optional(head.state) and not tower_is_rolling(head)


def using(head: Step, seat: int) -> list[e.Event]:
    """A use. Where rolls may have lapsed, it also shows whose turn it is."""
    if may_have_lapsed(head) and not play.can_use(head.state, seat):
        return [e.Turn(seat, "unentered"), e.Use(seat, anyway=True)]
    return [e.Use(seat)]
