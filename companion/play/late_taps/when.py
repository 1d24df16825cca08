"""The question "before that roll, or after?". It is asked only while the answers lead to different tables."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from companion.play.late_taps import dating
from companion.rules import events as e
from companion.rules import turns
from companion.rules.calls import Verdict, verdict
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA, TILES, answers_rolls

MOST_DATES = 3  # beside the one that stands


class Date(NamedTuple):
    """Another moment at which it may have happened."""

    before_line: int  # the roll that it would come just before
    total: int  # the roll that Hilda would have answered; otherwise that of `before_line`
    roller: int  # the seat that threw it


class Unsure(NamedTuple):
    """Something that was entered with a guess at its date."""

    seat: int
    tile: str | None  # None: a Knight
    lines: tuple[int, ...]  # its events
    total: int  # of the roll that it stands after
    roller: int
    dates: tuple[Date, ...]


class When(NamedTuple):
    unsure: Unsure  # with the dates on offer, of which one at least would change the table
    call: Verdict | None  # one that the open roll would make, had it been earlier


def unsure_of(before: Step, event: e.Event, line: int) -> Unsure | None:
    """The doubt about this event's date, if any. Only a use or a Knight can have two dates."""
    rolls_ago = event.rolls_ago or 0
    if not isinstance(event, e.Use | e.Knights):
        return None
    then = before.moment(rolls_ago).state
    seat, tile = event.seat, then.player(event.seat).tile if isinstance(event, e.Use) else None
    if not then.roll or (tile and answers_rolls(tile) and getattr(event, "anyway", False)):
        return None
    rolls = list(islice(before.rolls(), e.MOST_ROLLS_AGO))
    if tile == HILDA:
        # A table that is in time is not asked about rolls that only may have called her.
        in_time = verdict(then) is not None and not (rolls_ago or _is_catching_up(before))
        calls = dating.unanswered_calls(before, or_unsure=not in_time)
        earlier = [(ago, call) for ago, call in calls if ago > rolls_ago]
        dates = [Date(rolls[ago - 1].line, *_open_roll_of(call.state)) for ago, call in earlier]
    else:
        following = [rolls[ago - 1] for ago in _other_turns(before, then, event, tile) if ago <= len(rolls)]
        dates = [Date(roll.line, *_open_roll_of(roll.state)) for roll in following]
    return Unsure(seat, tile, (line,), *_open_roll_of(then), tuple(dates)) if dates else None


def what_is_left(head: Step, unsure: Unsure) -> Unsure | None:
    """The doubt without what has been undone, or lies too far back to matter."""
    recent = _recent_steps(head)
    lines = tuple(line for line in unsure.lines if line in recent)
    dates = tuple(date for date in unsure.dates if date.before_line in recent)
    return unsure._replace(lines=lines, dates=dates) if dates and unsure.lines[0] in lines else None


def redated(head: Step, unsure: Unsure, date: Date) -> list[e.Event]:
    """The gesture that moves a tap to that date."""
    steps = _recent_steps(head)
    rolls = next(count for count, roll in enumerate(head.rolls(), 1) if roll.line == date.before_line)
    moved = [replace(steps[line].event, rolls_ago=rolls, instead_of=line) for line in unsure.lines]
    if not isinstance(moved[0], e.Use):
        return moved
    moved[0] = dating.placed(head, moved[0])
    # The tile that was taken may seem to have reached the offer later. Waking counts from the use.
    return moved if dating.tried(head, moved) else moved[:1]


def question(head: Step, unsure: Unsure) -> When | None:
    state = head.state
    if state.ended or (
        unsure.tile and state.player(unsure.seat).owes and state.player(unsure.seat).tile == unsure.tile
    ):
        return None
    tried = ((date, dating.tried(head, redated(head, unsure, date))) for date in unsure.dates)
    others = {date: other.state for date, other in tried if other}
    tables = [_table(state)]
    telling: list[Date] = []
    for date, other in others.items():
        if _table(other) not in tables and len(telling) < MOST_DATES:
            tables.append(_table(other))
            telling.append(date)
    if not telling:
        return None
    calls = (call for date in telling if (call := verdict(others[date])) and not verdict(state))
    # Hilda's own question follows her call on the open roll, which need not take the screen again.
    may_call = unsure.tile != HILDA or has_rolled_since(head, unsure)
    # A player looks for the date that is true, so the latest of the others fill the free places.
    spare = [date for date in others if date not in telling]
    offered = [*telling, *spare][:MOST_DATES]
    dates = tuple(date for date in others if date in offered)
    return When(unsure._replace(dates=dates), next(calls, None) if may_call else None)


def has_rolled_since(head: Step, unsure: Unsure) -> bool:
    return any(roll.line > unsure.lines[0] for roll in islice(head.rolls(), 1))


def _open_roll_of(state: State) -> tuple[int, int]:
    """The open roll's total and roller."""
    return open_roll(state).total, turns.seat_of(state, open_roll(state).turn)


def _is_catching_up(head: Step) -> bool:
    """Whether something was entered late since the last roll."""
    step: Step | None = head
    while step and not (isinstance(step.event, e.Roll) and step.landed is None):
        if step.event.rolls_ago:
            return True
        step = step.parent
    return False


def _recent_steps(head: Step) -> dict[int, Step]:
    """The steps of the last two rounds, by their lines."""
    steps, rolls = {}, 0
    for step in head.story():
        steps[step.line] = step
        rolls += isinstance(step.event, e.Roll)
        if rolls == 2 * len(head.state.players):
            break
    return steps


def _other_turns(before: Step, then: State, event: e.Use | e.Knights, tile: str | None) -> Iterator[int]:
    """In rolls ago, the latest first: when else something may have been done in the seat's own turn."""
    seat, rolls_ago = event.seat, event.rolls_ago or 0
    if _may_precede_own_roll(then, seat, tile):
        yield rolls_ago + 1
    elif not (tile or rolls_ago) and (last_turn := dating.rolls_since_turn(before, seat)):
        yield last_turn  # the next roller's Knight, or one from their last turn
    if isinstance(event, e.Use) and (rolls_ago or event.anyway or event.turn_passed):
        # With paired players, "my last turn" may be either of two.
        yield from (ago for ago in dating.usable_turns(before, seat) if rolls_ago < ago < len(then.players))


def _may_precede_own_roll(state: State, seat: int, tile: str | None) -> bool:
    has_rolled = state.rolled or bool(turns.passed_turn(state, seat))
    is_own_roll = has_rolled and turns.seat_of(state, open_roll(state).turn) == seat
    return is_own_roll and (tile is None or answers_rolls(tile) or TILES[tile].may_precede_roll)


def _table(state: State) -> object:
    """The part of a state in which the players would see a difference."""
    tiles = [
        (player.tile, player.moon, player.owes, player.fresh and turns.is_awake(state, seat, state.turn))
        for seat, player in enumerate(state.players, 1)
    ]
    harvest = state.roll and state.roll.harvest
    return tiles, verdict(state), harvest and harvest.gains, state.board and state.board.robber
