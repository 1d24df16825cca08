"""What a tap means, given the game so far."""

from itertools import islice, takewhile

from msgspec.structs import replace

from companion.devices.registry import source_named
from companion.play.late_taps import dating
from companion.rules import events as e
from companion.rules import play, turns
from companion.rules.calls import Verdict, if_awake
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import DIGUR, GREGOR, HILDA, THOROLF, answers_rolls
from companion.rules.timeline import last_two_throws

LAPSE_SECONDS = 180.0  # with no roll for this long, a table that need not enter them may have stopped


def open_throw(head: Step) -> int | None:
    """The open roll's line. It stays the same through undo, redo, corrections and late entries."""
    return next((roll.line for roll in head.rolls()), None)


def rolls_enter_themselves(head: Step) -> bool:
    """The last roll did, so the next ones will too."""
    throw = next(head.rolls(), None)
    return throw is not None and source_named(throw.event.source).enters_itself


def rolls_are_optional(state: State) -> bool:
    return not state.board and not turns.needs_rolls(state)


def rolls_go_on(head: Step, play_seconds: float) -> bool:
    """The table is still entering rolls, although no helper needs them."""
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
    """The table may have stopped entering rolls, so the app's idea of the turn counts for nothing."""
    keeps_count = rolls_enter_themselves(head) or rolls_go_on(head, play_seconds)
    return rolls_are_optional(head.state) and not keeps_count


def has_lost_count(head: Step) -> bool:
    """Hilda or Thorolf came into the game while rolls may have lapsed, and no roller has been named."""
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


def using(head: Step, seat: int, has_lapsed: bool) -> list[e.Event]:
    """A use as of now. Where rolls may have lapsed, it also shows whose turn it is."""
    state = head.state
    if play.can_use(state, seat):
        return _or_last_turn(head, [], e.Use(seat))
    if can_begin_turn(state, seat):
        return _or_last_turn(head, [], e.Use(seat, before_roll=True))
    if has_lapsed and turns.is_awake(state, seat, state.turn):
        return _in_a_new_turn(head, seat)
    return [e.Use(seat)]


def _or_last_turn(head: Step, before: list[e.Event], use: e.Use) -> list[e.Event]:
    """The gesture, with its use marked if the tile could have been used in the seat's turn before too."""
    seat, state = use.seat, head.state
    used = dating.tried(head, [*before, use])
    if not used or answers_rolls(state.player(seat).tile):
        return [*before, use]
    last_turn = turns.own_turn_before(state, seat, used.state.player(seat).used_in)
    moments = (moment.state for moment in islice(head.moments(), len(state.players) + 2))
    then = next((moment for moment in moments if moment.turn <= last_turn), state)
    player = state.player(seat)
    earliest = state.with_player(seat, used_in=player.or_used_in or player.used_in)  # that may be late too
    had_it = turns.is_awake(earliest, seat, last_turn) and (
        then.player(seat).tile == player.tile or player.or_used_in > 0
    )
    had_no_use = state.player(seat).tile == DIGUR and then.robber.is_on_the_desert
    return [*before, replace(use, or_last_turn=bool(last_turn) and had_it and not had_no_use)]


def can_begin_turn(state: State, seat: int) -> bool:
    """The seat rolls next, and may use its tile before that."""
    return not state.player(seat).owes and play.why_not_before_roll(state, seat) is None


def using_in_last_turn(head: Step, seat: int) -> e.Use | None:
    """A use in the seat's last turn, if the seat has held this tile since then and could use it."""
    state = head.state
    if state.player(seat).owes or answers_rolls(state.player(seat).tile):
        return None
    if turn := turns.passed_turn(state, seat):
        return e.Use(seat, turn_passed=True) if turns.is_ready(state, seat, turn) else None
    rolls = dating.rolls_since_usable(head, seat)
    return e.Use(seat, rolls_ago=rolls) if rolls else None


def using_late(head: Step, seat: int, has_lapsed: bool) -> list[e.Event]:
    """A use that cannot be now: in the holder's last turn if it can have been there, and otherwise anyway."""
    state = head.state
    if has_lapsed:
        return _in_a_new_turn(head, seat)
    if use := using_in_last_turn(head, seat):
        return [use]
    if state.player(seat).tile == HILDA and (calls := dating.unanswered_calls(head)):
        return [e.Use(seat, rolls_ago=calls[0][0])]
    # Hilda cannot have answered an open 7, nor Thorolf another total, so that was an earlier roll.
    wrong_tile = state.roll and (HILDA if state.roll.total == 7 else THOROLF)
    return [e.Use(seat, anyway=True, earlier=state.player(seat).tile == wrong_tile)]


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


def _in_a_new_turn(head: Step, seat: int) -> list[e.Event]:
    return _or_last_turn(head, [e.Turn(seat, "unentered")], e.Use(seat, anyway=True))


def replaceable_total(head: Step) -> int | None:
    """The roll that the open one could be a re-throw of, unless the table has said how the two stand."""
    if not (throws := last_two_throws(head)):
        return None
    earlier, since = throws
    moved_on = any(isinstance(step.event, e.Turn | e.EndTurn) for step in earlier + since)
    settled = any(isinstance(step.event, e.Rethrow) for step in since)
    return None if moved_on or settled else play.open_roll(earlier[-1].state).total


def seconds_between_last_throws(head: Step) -> float | None:
    """None if the earlier one was put in afterwards."""
    if not (throws := last_two_throws(head)) or throws[0][0].line > throws[1][0].line:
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
    return e.Options(state.five_six, state.new_helper_wakes, state.target, state.seafarers)
