"""A game's statistics, counted from its events."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from statistics import median, median_low

from companion.fairness import WAYS
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.play import open_roll
from companion.rules.prompts import prompts
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA

# A gap between two rolls was a break if it took this long,
BREAK_SECONDS = 10 * 60
# or if it took this long and so many of the game's median turns.
SHORTEST_BREAK_SECONDS, TURNS_IN_A_BREAK = 4 * 60, 4


@dataclass
class Tallies:
    """One player's counts."""

    turn_seconds: list[float] = field(default_factory=list)
    hilda_passed: int = 0
    collected: int = 0
    promised: float = 0.0  # what their buildings would collect on average, with no robber

    @property
    def median_turn(self) -> float:
        return median(self.turn_seconds) if self.turn_seconds else 0.0


def playing_seconds(head: Step) -> float:
    """The time from the first roll to the game's end. A turn with a break in it counts as a median one."""
    steps = (
        step for step in head.story() if not (step.before and step.before.state.ended and step.state.ended)
    )
    story = [step.event for step in steps]
    marks = story[:1] + [event for event in story[1:] if isinstance(event, e.Roll)]
    gaps = [
        seconds for later, earlier in pairwise(marks) if (seconds := _seconds_between(earlier, later)) > 0
    ]
    turns_taken = _without_breaks(gaps, gaps)
    return sum(turns_taken) + (len(gaps) - len(turns_taken)) * median(turns_taken or [0])


def _without_breaks(gaps: list[float], of_all_players: list[float]) -> list[float]:
    usual = median_low(of_all_players or [0])
    longest = min(BREAK_SECONDS, max(SHORTEST_BREAK_SECONDS, TURNS_IN_A_BREAK * usual))
    return [seconds for seconds in gaps if seconds < longest]


def tallies(head: Step) -> list[Tallies]:
    players = [Tallies() for _ in head.state.players]
    closed, following = head.state, None  # the state as each roll closed, and the roll that closed it
    collectors: set[int] = set()  # who said that this roll brought them something
    for step in head.story():
        if isinstance(step.event, e.Produced):
            collectors.add(step.event.seat)
        if not isinstance(step.event, e.Roll) or not step.before or not closed.roll:
            continue
        roller = players[turns.seat_of(closed, closed.roll.turn) - 1]
        if following and (seconds := _seconds_between(step.event, following)) > 0:
            roller.turn_seconds.append(seconds)
        if following and (seat := _passed_up_hilda(closed, head.state)) and seat not in collectors:
            players[seat - 1].hilda_passed += 1
        if closed.roll.harvest and step.state.board:
            for player, gains in zip(players, closed.roll.harvest.gains, strict=True):
                player.collected += sum(gains.values())
            for building, land in board.holdings(step.state.board):
                players[building.seat - 1].promised += (
                    board.WORTH[building.piece] * WAYS[(land.number or 7) - 2] / 36
                )
        closed, following, collectors = step.before.state, step.event, set()
    gaps = [seconds for player in players for seconds in player.turn_seconds]
    for player in players:
        player.turn_seconds = _without_breaks(player.turn_seconds, gaps)
    return players


def _passed_up_hilda(closed: State, latest: State) -> int | None:
    """Hilda's holder, if she went unused on a roll that is known to have brought them nothing."""
    seat, thrown = closed.holder(HILDA), open_roll(closed)
    if not seat or ("hilda", seat) not in prompts(closed.with_roll(declined=False)):
        return None
    numbers = latest.player(seat).numbers  # a number that was learned later was theirs on this roll too
    if thrown.total in numbers and not (thrown.harvest and thrown.harvest.blocked[seat - 1]):
        return None
    by_the_board = closed.board and thrown.harvest and board.has_built(closed.board, seat)
    return seat if by_the_board or numbers or thrown.declined else None


def _seconds_between(earlier: e.Event, later: e.Event) -> float:
    if earlier.play_seconds is not None and later.play_seconds is not None:
        return later.play_seconds - earlier.play_seconds
    try:
        return (datetime.fromisoformat(later.at) - datetime.fromisoformat(earlier.at)).total_seconds()
    except (TypeError, ValueError):
        return 0.0
