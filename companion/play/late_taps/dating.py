"""Finds the moment that a tap belongs to. `dated` gives a gesture its date."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import robber, turns
from companion.rules.apply import apply
from companion.rules.budget import ReplayBudget
from companion.rules.calls import verdict
from companion.rules.late import changes_the_past, retold
from companion.rules.play import can_use, open_roll
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA, answers_rolls

Gesture = Sequence[e.Event]


def late_by(gesture: Gesture, rolls: int) -> list[e.Event]:
    """The gesture, dated that many rolls earlier than it says already."""
    late = []
    for event in gesture:
        rolls_ago = (event.rolls_ago or 0) + rolls
        late.append(replace(event, rolls_ago=rolls_ago or None))
    return late


def tried(head: Step, gesture: Gesture, line: int = 0) -> Step | None:
    """The story with the gesture in it, or None if it cannot stand. The game itself does not change."""
    try:
        for event in gesture:
            if changes_the_past(event):
                head = retold(head, event, line, ReplayBudget())
            else:
                head = Step(event, line, apply(head.state, event), head, head)
    except Refusal:
        return None
    return head


def dated(head: Step, gesture: Gesture) -> list[e.Event]:
    """The gesture at the moment that it belongs to."""
    first, *rest = gesture
    if first.rolls_ago and isinstance(first, e.Use):
        return _each_at_its_own_moment(head, [placed(head, first)], rest)
    if isinstance(first, e.Exchange) and rest and isinstance(rest[0], e.Exchange):  # of another player
        return _each_at_its_own_moment(head, dated(head, [first]), rest)
    if first.rolls_ago or not (dates := _likely_dates(head, first)):
        return list(gesture)
    for rolls in dates:
        late = late_by(gesture, rolls)
        if (then := tried(head, late)) and is_unharmed(head, gesture, then):
            return late
    return list(gesture)


def _each_at_its_own_moment(head: Step, dated_part: Gesture, rest: Gesture) -> list[e.Event]:
    after_it = tried(head, dated_part) if rest else None
    return [*dated_part, *(dated(after_it, rest) if after_it else rest)]


def is_unharmed(head: Step, gesture: Gesture, late: Step) -> bool:
    """Whether the gesture keeps its effect under that earlier date, and no later entry overwrites it."""
    if isinstance(gesture[0], e.Build | e.Knights):
        aspect = _built
    elif isinstance(gesture[0], e.Robber | e.Blocked | e.Pirate):
        aspect = _robbers_place
    else:
        return True
    as_of_now = tried(head, gesture)
    return as_of_now is not None and aspect(as_of_now.state) == aspect(late.state)


def rolls_since_turn(head: Step, seat: int) -> int | None:
    """How late something is that the seat did in its last turn. None if that ended since the last roll."""
    if turns.passed_turn(head.state, seat):
        return None
    return next((rolls for rolls, then in _round(head) if had_turn(then.state, seat)), None)


def rolls_since_usable(head: Step, seat: int) -> int | None:
    """How late a use of the seat's tile is, if it could be used in its last turn and is still held."""
    rolls = rolls_since_turn(head, seat)
    return rolls if rolls in usable_turns(head, seat) else None


def usable_turns(head: Step, seat: int) -> list[int]:
    """In rolls ago, the seat's turns of the last round in which its tile could be used, the latest first."""
    player = head.state.player(seat)
    return [
        rolls
        for rolls, then in _round(head)
        if not answers_rolls(player.tile)
        and (then.state.player(seat).tile, then.state.player(seat).uses) == (player.tile, player.uses)
        and _could_use(then.state, seat)
    ]


def placed(head: Step, use: e.Use) -> e.Use:
    """A late use of any tile, ready to be entered. That of Hilda or Thorolf needs no change."""
    then = head.moment(use.rolls_ago or 0).state
    return use if answers_rolls(then.player(use.seat).tile) else in_its_turn(head, use)


def in_its_turn(head: Step, use: e.Use) -> e.Use:
    """A late use of an own-turn tile, marked as before the seat's roll or after its turn, as need be."""
    then, seat = head.moment(use.rolls_ago or 0).state, use.seat
    # It lands after all that was entered for its roll, by when the next player may have begun.
    begins_turn = turns.is_next_to_roll(then, seat) and not had_turn(then, seat)
    return replace(
        use, anyway=False, turn_passed=bool(turns.passed_turn(then, seat)), before_roll=begins_turn
    )


def unanswered_calls(head: Step, *, or_unsure: bool = False) -> list[tuple[int, Step]]:
    """Hilda's calls of the last round that can still be answered: how late, and the moment. Newest first."""
    seat = head.state.holder(HILDA)
    if not seat or head.state.player(seat).owes or head.state.ended:
        return []
    holder = head.state.player(seat)

    def was_called(then: State) -> bool:
        call = verdict(then)
        if not call or (call.tile, call.seat) != (HILDA, seat) or call.missing in ("kept", "taken", "turn"):
            return False
        if call.missing in ("robber", "knight"):
            return or_unsure
        thrown = open_roll(then)
        is_learned_since = thrown.total in holder.numbers - then.player(seat).numbers
        return or_unsure or thrown.harvest is not None or not is_learned_since

    return [
        (rolls, then)
        for rolls, then in _round(head)
        if then.state.player(seat).uses == holder.uses and was_called(then.state)
    ]


def _round(head: Step) -> Iterator[tuple[int, Step]]:
    return islice(enumerate(head.moments()), 1, len(head.state.players) + 1)


def had_turn(state: State, seat: int) -> bool:
    """Whether the seat had a turn with the open roll: as its roller, or as the paired player."""
    return (turns.is_on_turn(state, seat) and not turns.awaits_roll(state)) or bool(
        turns.passed_turn(state, seat)
    )


def _could_use(state: State, seat: int) -> bool:
    if turn := turns.passed_turn(state, seat):
        return turns.is_ready(state, seat, turn)
    return had_turn(state, seat) and can_use(state, seat)


def _likely_dates(head: Step, event: e.Event) -> list[int]:
    """The event's possible dates in rolls ago, the likeliest first, which is the earliest.

    An empty list means now.
    """
    state = head.state
    match event:
        case e.Flip(seat) | e.Exchange(seat):
            # With its use, or as soon after as the tile that was taken lay in the offer.
            uses = state.player(seat).uses
            return _as_far_back_as(
                head, lambda then: then.player(seat).owes and then.player(seat).uses == uses
            )
        case e.Wake(seat):
            uses = state.player(seat).uses
            return _as_far_back_as(
                head, lambda then: then.player(seat).or_used_in > 0 and then.player(seat).uses == uses
            )
        case e.Robber() | e.Blocked() | e.Pirate():
            sevens = state.sevens
            return _as_far_back_as(head, lambda then: _awaits_robber(then) and then.sevens == sevens)
        case e.EditHex(place, terrain, number) if number:
            # A number that was never entered has lain there all along.
            blank = e.Land(place, terrain)
            return _as_far_back_as(
                head, lambda then: bool(then.board and then.board.lands.get(place) == blank)
            )
        case e.Knights(seat) if not (turns.is_on_turn(state, seat) or turns.is_next_to_roll(state, seat)):
            return list(filter(None, [rolls_since_turn(head, seat)]))
        case e.Build(seat) if not (turns.is_on_turn(state, seat) or builds_between_turns(state)):
            return list(filter(None, [rolls_since_turn(head, seat)]))
    return []


def _as_far_back_as(head: Step, holds: Callable[[State], bool]) -> list[int]:
    """The dates since which this has held without a break, the earliest first."""
    moments = islice(head.moments(), e.MOST_ROLLS_AGO + 1)
    held = len(list(takewhile(holds, (moment.state for moment in moments))))
    return list(range(held - 1, 0, -1))


def _awaits_robber(state: State) -> bool:
    return bool(robber.possible_numbers(state)) and not state.robber.blocks


def _robbers_place(state: State) -> object:
    facts = state.robber
    return state.board and state.board.robber, facts.possible, facts.told_by, facts.blocks, facts.spares


def builds_between_turns(state: State) -> bool:
    return len(state.players) >= 5 and state.five_six == "special_build"


def _built(state: State) -> object:
    return state.board and dict(state.board.buildings), [player.knights for player in state.players]
