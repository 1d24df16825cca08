"""What a tap means, given the game so far."""

from itertools import takewhile

from companion.devices.registry import source_named
from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.state import State
from companion.rules.tiles import GREGOR, HILDA, THOROLF
from companion.rules.timeline import Step, last_two_throws


def open_throw(head: Step) -> Step | None:
    """The step of the open roll. It stays the same one through undo, redo and corrections."""
    return next((step for step in head.story() if isinstance(step.event, e.Roll)), None)


def rolls_enter_themselves(head: Step) -> bool:
    """The last roll did, so the next ones will too."""
    throw = open_throw(head)
    return throw is not None and source_named(throw.event.source).enters_itself


def rolls_are_optional(state: State) -> bool:
    return not state.board and not turns.needs_rolls(state)


def may_have_lapsed(head: Step) -> bool:
    """The table may have stopped entering rolls, so the app's idea of the turn counts for nothing."""
    return rolls_are_optional(head.state) and not rolls_enter_themselves(head)


def using(head: Step, seat: int) -> list[e.Event]:
    """A use. Where rolls may have lapsed, it also shows whose turn it is."""
    if may_have_lapsed(head) and not play.can_use(head.state, seat):
        return [e.Turn(seat, "unentered"), e.Use(seat, anyway=True)]
    return [e.Use(seat)]


def using_late(state: State, seat: int) -> list[e.Event]:
    """Hilda cannot have answered an open 7, nor Thorolf another total, so that was an earlier roll."""
    wrong_tile = state.roll and (HILDA if state.roll.total == 7 else THOROLF)
    return [e.Use(seat, anyway=True, earlier=state.player(seat).tile == wrong_tile)]


def replaceable_total(head: Step) -> int | None:
    """The roll that the open one could be a re-throw of, unless the table has said how the two stand."""
    if not (throws := last_two_throws(head)):
        return None
    earlier, since = throws
    moved_on = any(isinstance(step.event, e.Turn | e.EndTurn) for step in earlier + since)
    settled = any(isinstance(step.event, e.Rethrow) for step in since)
    return None if moved_on or settled else play.open_roll(earlier[-1].state).total


def seconds_between_last_throws(head: Step) -> float | None:
    if not (throws := last_two_throws(head)):
        return None
    first, second = (steps[0].event.play_seconds for steps in throws)
    return None if first is None or second is None else second - first


def unbuilt_by_gregor(head: Step) -> int | None:
    """The seat that has used Gregor since the last roll, and has entered no building."""
    steps = list(takewhile(lambda step: not isinstance(step.event, e.Roll), head.story()))
    builders = {step.event.seat for step in steps if isinstance(step.event, e.Build)}
    for step in steps:
        holder = step.state.holder(GREGOR)
        if isinstance(step.event, e.Use) and step.event.seat == holder and holder not in builders:
            return holder
    return None


def next_to_place(state: State) -> int | None:
    """Whose starting settlement comes next: once round the table, and then back again."""
    order = [*state.seats, *reversed(state.seats)]
    placed = len(state.board.buildings) if state.board else 0
    return order[placed] if placed < len(order) else None


def options_of(state: State) -> e.Options:
    return e.Options(state.five_six, state.new_helper_wakes, state.target)
