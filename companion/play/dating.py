"""When a tap really happened. Players act first, and tell the screen a roll or two later."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import turns
from companion.rules.apply import apply
from companion.rules.play import can_use, open_roll
from companion.rules.prompts import prompts
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.story.budget import ReplayBudget
from companion.rules.story.late import changes_the_past, retold
from companion.rules.story.step import Step
from companion.rules.tiles import HILDA, answers_rolls

Gesture = Sequence[e.Event]


def late_by(gesture: Gesture, rolls: int) -> list[e.Event]:
    """That many rolls earlier than it says already."""
    return [replace(event, rolls_ago=(event.rolls_ago or 0) + rolls or None) for event in gesture]


def tried(head: Step, gesture: Gesture) -> Step | None:
    """The story with the gesture in it, or None if it cannot stand. The game itself does not change."""
    try:
        for event in gesture:
            if changes_the_past(event):
                head = retold(head, event, 0, ReplayBudget())
            else:
                head = Step(event, 0, apply(head.state, event), head, head)
    except Refusal:
        return None
    return head


def dated(head: Step, gesture: Gesture) -> list[e.Event]:
    """The gesture at the moment that it belongs to. It stays as it is if that makes no difference."""
    first = gesture[0]
    if first.rolls_ago:
        return [placed(head, first) if isinstance(first, e.Use) else first, *gesture[1:]]
    for rolls in _likely_dates(head, first):
        late = late_by(gesture, rolls)
        if then := stands_unharmed(head, late, gesture):
            changes_what_was_paid = isinstance(first, e.Build | e.Robber)
            now = None if changes_what_was_paid else tried(head, gesture)
            return list(gesture) if now and now.state == then.state else late
    return list(gesture)


def stands_unharmed(head: Step, late: Gesture, as_of_now: Gesture) -> Step | None:
    """As `tried`, but an earlier date must not let a later entry paint over this one."""
    then = tried(head, late)
    if then and isinstance(late[0], e.Build | e.Knights):
        now = tried(head, as_of_now)
        return then if now and _built(now.state) == _built(then.state) else None
    return then


def is_on_turn(state: State, seat: int) -> bool:
    """A paired turn follows its roll with no tap, so it may have begun."""
    partner_may_act = state.rolled and turns.is_paired(state, state.turn + 1)
    return seat == turns.current_seat(state) or (
        partner_may_act and seat == turns.seat_of(state, state.turn + 1)
    )


def is_next_to_roll(state: State, seat: int) -> bool:
    return seat == turns.seat_of(state, turns.next_rolling_turn(state))


def passed_turn(state: State, seat: int) -> int | None:
    """The seat's turn with the open roll, if the paired player or the next roller has begun theirs."""
    if not state.roll or state.rolled:
        return None
    passed = range(state.roll.turn, state.turn)
    if len(passed) > turns.turns_per_roll(state):
        return None
    return next((turn for turn in passed if turns.seat_of(state, turn) == seat), None)


def rolls_since_turn(head: Step, seat: int) -> int | None:
    """How late something is that the seat did in its last turn. None if that ended since the last roll."""
    if passed_turn(head.state, seat):
        return None
    return next((rolls for rolls, then in _round(head) if _had_turn(then.state, seat)), None)


def rolls_since_usable(head: Step, seat: int) -> int | None:
    """The same for a use of the seat's tile, if it could be used then and has been theirs since."""
    rolls = rolls_since_turn(head, seat)
    return rolls if rolls in usable_turns(head, seat) else None


def usable_turns(head: Step, seat: int) -> list[int]:
    """Each such turn of the last round, the latest first. With paired players there can be two."""
    player = head.state.player(seat)
    return [
        rolls
        for rolls, then in _round(head)
        if not answers_rolls(player.tile)
        and (then.state.player(seat).tile, then.state.player(seat).uses) == (player.tile, player.uses)
        and _could_use(then.state, seat)
    ]


def placed(head: Step, use: e.Use) -> e.Use:
    """A late use of an own-turn tile, in the form that its moment accepts."""
    then, seat = next(islice(head.moments(), use.rolls_ago, None), head).state, use.seat
    if answers_rolls(then.player(seat).tile):
        return use
    # It lands after all that was entered for its roll, by when the next player may have begun.
    begins_turn = is_next_to_roll(then, seat) and not _had_turn(then, seat)
    return replace(use, anyway=bool(passed_turn(then, seat)), before_roll=begins_turn)


def unanswered_calls(head: Step) -> list[tuple[int, Step]]:
    """Hilda's calls of the last round that can still be answered: how late, and the moment. Newest first."""
    seat = head.state.holder(HILDA)
    if not seat or head.state.player(seat).owes or head.state.ended:
        return []
    holder = head.state.player(seat)
    return [
        (rolls, then)
        for rolls, then in _round(head)
        if ("hilda", seat) in prompts(then.state)
        and then.state.player(seat).uses == holder.uses
        and (open_roll(then.state).harvest or open_roll(then.state).total not in holder.numbers)
    ]


def _round(head: Step) -> Iterator[tuple[int, Step]]:
    return islice(enumerate(head.moments()), 1, len(head.state.players) + 1)


def _had_turn(state: State, seat: int) -> bool:
    """With the open roll: as its roller, or as the paired player."""
    return (is_on_turn(state, seat) and not turns.awaits_roll(state)) or bool(passed_turn(state, seat))


def _could_use(state: State, seat: int) -> bool:
    if turn := passed_turn(state, seat):
        return turns.is_ready(state, seat, turn)
    return _had_turn(state, seat) and can_use(state, seat)


def _likely_dates(head: Step, event: e.Event) -> list[int]:
    """In rolls ago, the likeliest first. None of them means now."""
    state = head.state
    match event:
        case e.Flip(seat) | e.Exchange(seat):
            # With its use, or as soon after as the tile that was taken lay in the offer.
            uses = state.player(seat).uses
            return _as_far_back_as(
                head, lambda then: then.player(seat).owes and then.player(seat).uses == uses
            )
        case e.Robber():
            sevens = state.tally[7 - 2]
            return _as_far_back_as(head, lambda then: _awaits_robber(then) and then.tally[7 - 2] == sevens)
        case e.Knights(seat) if not (is_on_turn(state, seat) or is_next_to_roll(state, seat)):
            return list(filter(None, [rolls_since_turn(head, seat)]))
        case e.Build(seat) if not (is_on_turn(state, seat) or _builds_between_turns(state)):
            return list(filter(None, [rolls_since_turn(head, seat)]))
    return []


def _as_far_back_as(head: Step, holds: Callable[[State], bool]) -> list[int]:
    """The dates since which this has held without a break, the earliest first."""
    moments = islice(head.moments(), e.MOST_ROLLS_AGO + 1)
    held = len(list(takewhile(holds, (moment.state for moment in moments))))
    return list(range(held - 1, 0, -1))


def _awaits_robber(state: State) -> bool:
    return state.board is not None and not state.board.robber_known


def _builds_between_turns(state: State) -> bool:
    return len(state.players) >= 5 and state.five_six == "special_build"


def _built(state: State) -> object:
    return state.board and dict(state.board.buildings), [player.knights for player in state.players]
