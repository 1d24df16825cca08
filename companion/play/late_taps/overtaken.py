"""A tap that the game has overtaken: something was entered since the screen that it was aimed at."""

from collections.abc import Sequence
from itertools import islice

from companion.play.aim import moved_on
from companion.play.gestures import open_throw
from companion.play.late_taps import dating
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import answers_rolls


def where_aimed(events: Sequence[e.Event], seen: Step, now: Step, *, is_dated: bool) -> Sequence[e.Event]:
    """Date the events before any rolls that got in first. Raises `Stale` if their meaning changed."""
    rolls, then = _rolls_since(seen, now) or (0, now)
    is_late = rolls > 0 and _can_be_dated_back(events[0])
    for event in events:
        _require_same_meaning(event, seen, then if is_late else now)
    if not is_late:
        return events
    when_seen = events if is_dated or events[0].rolls_ago else dating.dated(then, events)
    late = dating.late_by(when_seen, rolls)
    told = dating.tried(now, late) if (late[0].rolls_ago or 0) <= e.MOST_ROLLS_AGO else None
    if not (told and dating.is_unharmed(now, events, told)):
        raise moved_on()
    return late


def _rolls_since(seen: Step, now: Step) -> tuple[int, Step] | None:
    """How many rolls have come since, and the last moment before them. None if that roll has gone."""
    recent = islice(enumerate(now.moments()), e.MOST_ROLLS_AGO + 1)
    return next(((rolls, then) for rolls, then in recent if open_throw(then) == open_throw(seen)), None)


def _can_be_dated_back(event: e.Event) -> bool:
    """Whether the event is about the moment at which it was tapped, and can still be put there."""
    about_a_roll = e.Use | e.Decline | e.Produced | e.Correct | e.Strike | e.Roll
    return isinstance(event, about_a_roll | e.Build | e.Knights | e.Robber | e.Blocked | e.Pirate)


def _require_same_meaning(event: e.Event, seen: Step, now: Step) -> None:
    """Raise `Stale` unless the event would mean now what it meant then."""
    if seen.state.ended != now.state.ended or _what_it_rests_on(event, seen) != _what_it_rests_on(event, now):
        raise moved_on()


def _what_it_rests_on(event: e.Event, head: Step) -> object:
    """All that the event's meaning rests on. Whatever else changes leaves it as it was meant."""
    state = head.state
    roll = open_throw(head), state.roll and state.roll.total
    match event:
        case e.Event() if event.rolls_ago and isinstance(event, e.BySeat):
            return roll, _roll_meant(event, head), _tile_of(state, event.seat)
        case e.Event() if event.rolls_ago:
            return roll, _roll_meant(event, head), state.tally
        case e.Use(seat) if answers_rolls(state.player(seat).tile):
            return roll, _tile_of(state, seat)
        case e.Use(seat):
            return roll, state.turn, _tile_of(state, seat)
        case e.Flip(seat) | e.Exchange(seat) | e.Wake(seat) | e.InTime(seat):
            return _tile_of(state, seat)
        case e.Decline(seat) | e.Produced(seat):
            return roll, state.player(seat).tile
        case e.Correct() | e.Rethrow() | e.Strike() | e.Roll():
            return roll
        case e.Turn() | e.EndTurn():
            return roll, state.turn
        case e.Hold(seat, tile):
            return _tile_of(state, seat), state.holder(tile)
        case e.Offer():
            return state.offer
        case e.Build(corner=corner) | e.Remove(corner):
            return state.board and state.board.buildings.get(corner)
        case e.Robber() | e.Blocked() | e.Pirate():
            return state.sevens
        case e.LayBoard():
            return state.board is None
        case e.Rewind():
            return head  # going back would take with it whatever came since
    return None


def _roll_meant(event: e.Event, head: Step) -> tuple[int, int | None]:
    """The number and the line of the roll that a late event is about."""
    then = head.moment(event.rolls_ago or 0)
    return then.state.rolls, next((roll.line for roll in then.rolls()), None)


def _tile_of(state: State, seat: int) -> object:
    player = state.player(seat)
    return player.tile, player.moon, player.owes, player.uses
