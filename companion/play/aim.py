"""What a command was aimed at, and whether the game has moved away from under it."""

from itertools import islice
from typing import NamedTuple

from companion.errors import UserError
from companion.i18n import _
from companion.play.gestures import open_throw
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import answers_rolls


class Aim(NamedTuple):
    """The game as it was on screen. Its roll, and each seat's tile, follow from the events seen."""

    game: int
    events_seen: int


class Stale(UserError):
    """The command can no longer do what it was aimed to do."""


def other_game() -> Stale:
    return Stale(_("That tap was meant for another game, and was not entered."))


def moved_on() -> Stale:
    return Stale(_("The game moved on just before that tap, so it was not entered."))


def rolls_since(seen: Step, now: Step) -> tuple[int, Step] | None:
    """How many rolls have come since, and the last moment before them. None if that roll has gone."""
    recent = islice(enumerate(now.moments()), e.MOST_ROLLS_AGO + 1)
    return next(((rolls, then) for rolls, then in recent if open_throw(then) == open_throw(seen)), None)


def can_be_dated_back(event: e.Event) -> bool:
    """These are about the moment at which they were tapped, and can still be put there."""
    about_a_roll = e.Use | e.Decline | e.Produced | e.Correct | e.Strike | e.Roll
    return isinstance(event, about_a_roll | e.Build | e.Knights | e.Robber | e.Blocked | e.Pirate)


def require_same_footing(event: e.Event, seen: Step, now: Step) -> None:
    """Raise `Stale` unless the event would mean now what it meant then."""
    if seen.state.ended != now.state.ended or _footing(event, seen) != _footing(event, now):
        raise moved_on()


def _footing(event: e.Event, head: Step) -> object:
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
            return state.tally[7 - 2]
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
