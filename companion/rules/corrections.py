"""Giving the open roll other dice: by a correction, or by a re-throw that was entered as a second roll."""

from itertools import islice

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import play
from companion.rules.apply import apply
from companion.rules.budget import ReplayBudget
from companion.rules.late import without_its_seven
from companion.rules.refusal import Refusal
from companion.rules.replay import Replayed, drop_it, last_of, played_again
from companion.rules.state import OpenRoll, State
from companion.rules.step import Step

_POINTERS = (e.Correct, e.Rethrow, e.Rewind)  # these steps only point at a rewritten story
_LEFT_OUT = (*_POINTERS, e.Decline, e.Produced)  # and these two speak of a throw that a correction replaces
RETHROW_REACH = 100


def corrected(head: Step, event: e.Correct, budget: ReplayBudget, stored: bool) -> State:
    """The state if the open roll had had these dice."""
    play.open_roll(head.state)
    total = play.total_of(event)
    start, since = _last_known_with(total, head)
    budget.spend((step.event for step in since if not isinstance(step.event, _LEFT_OUT)), stored=stored)

    def refuse(_replayed: Replayed, refusal: Refusal) -> None:
        raise Refusal("correction_conflicts", total=total, cause=refusal) from refusal

    state = start.state
    steps = played_again(start, (_under(total, step) for step in since), refuse, stored=stored)
    for was, step in zip(since, steps, strict=True):
        state = step.state
        was.had_it_been = (was.had_it_been or {}) | {total: state}
    return state.with_roll(dice=event.dice)


def _last_known_with(total: int, head: Step) -> tuple[Step, list[Step]]:
    """The latest step whose state under this total is known, and the steps after it in order."""
    since: list[Step] = []
    for step in head.story():
        if step.had_it_been and total in step.had_it_been:
            state = step.had_it_been[total]
            break
        if isinstance(step.event, e.Roll) and step.before:
            state = apply(step.before.state, e.Roll(total=total, seat=step.event.seat))
            break
        since.append(step)
    return Step(step.event, step.line, state, None, None), since[::-1]


def _under(total: int, step: Step) -> Replayed | None:
    """What is left of a step since the open roll, once that roll has this total."""
    event = step.event if total == 7 else without_its_seven(step)
    return Replayed(event, step.line) if event and not isinstance(event, _LEFT_OUT) else None


def last_two_throws(head: Step) -> tuple[list[Step], list[Step]] | None:
    """The steps from the roll before the open one, and those from the open one, if they are within reach."""
    steps = list(islice(head.story(), RETHROW_REACH))[::-1]
    throws = [index for index, step in enumerate(steps) if isinstance(step.event, e.Roll)]
    return (steps[throws[-2] : throws[-1]], steps[throws[-1] :]) if len(throws) > 1 else None


def rethrown(head: Step, budget: ReplayBudget, stored: bool) -> Step:
    """The story with its last two rolls as one. What cannot stand, such as a flip with no use, is dropped."""
    throws = last_two_throws(head)
    if not throws or not (start := throws[0][0].before):
        raise Refusal("nothing_to_rethrow")
    last = next(step for step in head.story() if not isinstance(step.event, e.Rewind))
    if not last.rethrown:
        events = _as_one_throw(*throws)
        budget.spend((replayed.event for replayed in events), stored=stored)
        last.rethrown = last_of(start, played_again(start, events, drop_it))
    return last.rethrown


def _as_one_throw(earlier: list[Step], later: list[Step]) -> list[Replayed]:
    """The earlier roll with the later one's dice, and what was done since that still makes sense."""
    false_roll, thrown = play.open_roll(earlier[-1].state), play.open_roll(later[-1].state)
    roll = replace(earlier[0].event, dice=thrown.dice, total=thrown.total)
    between = [step for step in earlier[1:] if not _answers(step.event, false_roll, thrown.total)]
    since = [step for step in later[1:] if not isinstance(step.event, _POINTERS)]
    return [Replayed(roll, later[0].line), *map(_whatever_the_timing, between + since)]


def _whatever_the_timing(step: Step) -> Replayed:
    event = replace(step.event, anyway=True) if isinstance(step.event, e.Use) else step.event
    return Replayed(event, step.line)


def _answers(event: e.Event, false: OpenRoll, total: int) -> bool:
    """Whether the event was about the false throw, and goes with it. A Knight's robber does not."""
    if isinstance(event, e.Robber | e.Blocked | e.Pirate):
        return false.total == 7 != total and not event.same_gesture
    return isinstance(event, _LEFT_OUT) or (isinstance(event, e.Use) and event.seat == false.hilda)
