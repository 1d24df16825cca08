"""What the game so far says about its rolls and turns, for the screen and for the taps that rest on them."""

from itertools import takewhile

from companion.devices.registry import source_named
from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.calls import Verdict, if_awake
from companion.rules.corrections import last_two_throws
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import GREGOR, answers_rolls

LAPSE_SECONDS = 180.0  # with no roll for this long, a table that need not enter them may have stopped


def open_throw(head: Step) -> int | None:
    """The open roll's line. It stays the same through undo, redo, corrections and late entries."""
    return next((roll.line for roll in head.rolls()), None)


def rolls_enter_themselves(head: Step) -> bool:
    """Whether the last roll came from a source that needs no tap, as the next ones then will."""
    throw = next(head.rolls(), None)
    return throw is not None and source_named(throw.event.source).enters_itself


def rolls_are_optional(state: State) -> bool:
    return not state.board and not turns.needs_rolls(state)


def rolls_go_on(head: Step, play_seconds: float) -> bool:
    """Whether the table is still entering rolls, although no helper needs them."""
    roll = next(head.rolls(), None)
    if not roll or not roll.before or not rolls_are_optional(roll.before.state):
        return False
    is_recent = play_seconds - (roll.event.play_seconds or 0) < LAPSE_SECONDS
    since = takewhile(lambda step: step is not roll, head.story())
    return is_recent and not any(_shows_a_gap(step.event) for step in since)


def _shows_a_gap(event: e.Event) -> bool:
    return (isinstance(event, e.Use) and event.anyway) or (
        isinstance(event, e.Turn) and event.roll == "unentered"
    )


def may_have_lapsed(head: Step, play_seconds: float) -> bool:
    """Whether the table may have stopped entering rolls, so that the app does not know the turn."""
    keeps_count = rolls_enter_themselves(head) or rolls_go_on(head, play_seconds)
    return rolls_are_optional(head.state) and not keeps_count


def has_lost_count(head: Step) -> bool:
    """Whether Hilda or Thorolf came in while rolls may have lapsed, and no roller has been named."""
    if not head.state.turn_unsure:
        return False
    taking = _taking(head)
    gesture_began = taking.before.before if taking.event.same_gesture and taking.before else None
    if gesture_began and turns.needs_rolls(gesture_began.state):  # the tile only changed hands
        return False
    return not (rolls_enter_themselves(taking) or rolls_go_on(taking, taking.event.play_seconds or 0))


def has_rolled_since_losing_count(head: Step) -> bool:
    return head.state.rolls > _taking(head).state.rolls


def call_if_count_is_lost(head: Step) -> Verdict | None:
    """The call that the open roll would make, if its roller is not the one that the app takes it for."""
    if head.state.ended or not (has_lost_count(head) and has_rolled_since_losing_count(head)):
        return None
    call = if_awake(head.state)
    return call and call._replace(missing="roller")


def _taking(head: Step) -> Step:
    """The step with which the turn became unsure."""
    *_later, taking = takewhile(lambda step: step.state.turn_unsure, head.story())
    return taking


def rolled_last(head: Step, seat: int) -> list[e.Event]:
    """Picks the turns up again, once Hilda or Thorolf has been taken in a game that needed no rolls."""
    state = head.state
    if has_rolled_since_losing_count(head):
        return [e.Turn(seat, "last", back=seat == turns.current_seat(state))]
    gesture: list[e.Event] = [e.Turn(seat, "unentered", back=seat == turns.current_seat(state))]
    paired_turn = turns.next_rolling_turn(state, seat) + 1
    partner = state.player(turns.seat_of(state, paired_turn))
    if turns.is_paired(state, paired_turn) and partner.fresh and answers_rolls(partner.tile):
        # It was taken in this roller's paired turn, which therefore must not wake it.
        gesture += [e.EndTurn(), e.Hold(turns.seat_of(state, paired_turn), partner.tile, asleep=True)]
    return gesture


def replaceable_total(head: Step) -> int | None:
    """The roll that the open one could be a re-throw of, unless the table has said how the two stand."""
    if not (throws := last_two_throws(head)):
        return None
    earlier, since = throws
    moved_on = any(isinstance(step.event, e.Turn | e.EndTurn) for step in earlier + since)
    settled = any(isinstance(step.event, e.Rethrow) for step in since)
    return None if moved_on or settled else play.open_roll(earlier[-1].state).total


def seconds_between_last_throws(head: Step) -> float | None:
    """The time between the last two rolls. None if the earlier one was put in afterwards."""
    if not (throws := last_two_throws(head)) or throws[0][0].line > throws[1][0].line:
        return None
    first, second = (steps[0].event.play_seconds for steps in throws)
    return None if first is None or second is None else second - first


def unbuilt_by_gregor(head: Step) -> int | None:
    """The seat that has used Gregor since the last roll, and has entered no building."""
    steps = head.since_the_roll()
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
    return e.Options(state.five_six, state.new_helper_wakes, state.target, state.seafarers)
