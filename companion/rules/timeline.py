"""A game as the fold of its events, with the events that look back: undo, redo, corrections and rewinds."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules import fixes, play
from companion.rules.apply import apply
from companion.rules.budget import ReplayBudget
from companion.rules.late import changes_the_past, retold, without_its_seven
from companion.rules.refusal import Refusal
from companion.rules.state import OpenRoll, State
from companion.rules.step import Step

_POINTERS = (e.Correct, e.Rethrow, e.Rewind)  # these steps only point at a rewritten story
_LEFT_OUT = (*_POINTERS, e.Decline, e.Produced)  # and these two speak of a throw that a correction replaces
RETHROW_REACH = 100


class Undone(NamedTuple):
    step: Step
    rest: "Undone | None"


class Position(NamedTuple):
    head: Step
    undone: Undone | None = None

    def to_undo(self) -> list[Step]:
        """The last gesture, in order. The one that started the game cannot be undone."""
        steps = [self.head]
        while steps[-1].event.same_gesture and steps[-1].parent:
            steps.append(steps[-1].parent)
        return steps[::-1] if steps[-1].parent else []

    def to_redo(self) -> list[Step]:
        steps: list[Step] = []
        undone = self.undone
        while undone and (not steps or undone.step.event.same_gesture):
            steps.append(undone.step)
            undone = undone.rest
        return steps


class Timeline:
    """Every event of one game, and the position after each. Both lists only ever grow."""

    def __init__(self, first: e.Event) -> None:
        if not isinstance(first, e.Start):
            raise Refusal("start_first")
        self.events: list[e.Event] = [first]
        self.positions = [Position(Step(first, 1, fixes.start(first), None, None))]
        self.budget = ReplayBudget()

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def state(self) -> State:
        return self.position.head.state

    def add(self, *events: e.Event, stored: bool = False) -> None:
        """Add all of the events or, on a Refusal, none."""
        positions = [self.position]
        for line, event in enumerate(events, len(self.events) + 1):
            positions.append(self._after(positions[-1], event, line, stored))
        self.budget.count_map_changes(events, stored=stored)
        self.events += events
        self.positions += positions[1:]

    def _after(self, position: Position, event: e.Event, line: int, stored: bool) -> Position:
        head, undone = position
        if changes_the_past(event):
            return Position(retold(head, event, line, self.budget, stored=stored))
        match event:
            case e.Undo():
                if not head.parent:
                    raise Refusal("nothing_to_undo")
                return Position(head.parent, Undone(head, undone))
            case e.Redo():
                if not undone:
                    raise Refusal("nothing_to_redo")
                return Position(*undone)
            case e.Correct():
                return Position(Step(event, line, _corrected(head, event, self.budget, stored), head, head))
            case e.Rethrow():
                before = _rethrown(head, self.budget, stored)
            case e.Rewind():
                if not 1 <= event.to <= len(self.positions):
                    raise Refusal("no_such_event", given=event.to, most=len(self.positions))
                before = self.positions[event.to - 1].head
            case _:
                return Position(Step(event, line, apply(head.state, event, stored=stored), head, head))
        return Position(Step(event, line, before.state, head, before))


def _corrected(head: Step, event: e.Correct, budget: ReplayBudget, stored: bool) -> State:
    play.open_roll(head.state)
    total = play.total_of(event)
    since: list[Step] = []
    for step in head.story():
        if step.had_it_been and total in step.had_it_been:
            state = step.had_it_been[total]
            break
        if isinstance(step.event, e.Roll) and step.before:
            state = apply(step.before.state, e.Roll(total=total, seat=step.event.seat))
            break
        since.append(step)
    budget.spend((step.event for step in since if not isinstance(step.event, _LEFT_OUT)), stored=stored)
    for step in reversed(since):
        again = step.event if total == 7 else without_its_seven(step)
        if again and not isinstance(again, _LEFT_OUT):
            try:
                state = apply(state, again, stored=stored)
            except Refusal as refusal:
                raise Refusal("correction_conflicts", total=total, cause=refusal) from refusal
        step.had_it_been = (step.had_it_been or {}) | {total: state}
    return state.with_roll(dice=event.dice)


def last_two_throws(head: Step) -> tuple[list[Step], list[Step]] | None:
    """The steps from the roll before the open one, and those from the open one, if they are within reach."""
    steps = list(islice(head.story(), RETHROW_REACH))[::-1]
    throws = [index for index, step in enumerate(steps) if isinstance(step.event, e.Roll)]
    return (steps[throws[-2] : throws[-1]], steps[throws[-1] :]) if len(throws) > 1 else None


def _rethrown(head: Step, budget: ReplayBudget, stored: bool) -> Step:
    throws = last_two_throws(head)
    if not throws or not (start := throws[0][0].before):
        raise Refusal("nothing_to_rethrow")
    last = next(step for step in head.story() if not isinstance(step.event, e.Rewind))
    if not last.rethrown:
        events = _as_one_throw(*throws)
        budget.spend((event for event, _line in events), stored=stored)
        last.rethrown = _retold(start, events)
    return last.rethrown


def _as_one_throw(earlier: list[Step], later: list[Step]) -> list[tuple[e.Event, int]]:
    """The earlier roll with the later one's dice, and what was done since that still makes sense."""
    false_roll, thrown = play.open_roll(earlier[-1].state), play.open_roll(later[-1].state)
    roll = replace(earlier[0].event, dice=thrown.dice, total=thrown.total)
    between = [step for step in earlier[1:] if not _answers(step.event, false_roll, thrown.total)]
    since = [step for step in later[1:] if not isinstance(step.event, _POINTERS)]
    return [(roll, later[0].line), *((step.event, step.line) for step in between + since)]


def _answers(event: e.Event, false: OpenRoll, total: int) -> bool:
    """What was done about a false throw goes with it. A Knight's move of the robber is part of a gesture."""
    if isinstance(event, e.Robber | e.Blocked | e.Pirate):
        return false.total == 7 != total and not event.same_gesture
    return isinstance(event, _LEFT_OUT) or (isinstance(event, e.Use) and event.seat == false.hilda)


def _retold(step: Step, events: Iterable[tuple[e.Event, int]]) -> Step:
    """Events that can no longer stand, such as a flip whose use is gone, are left out."""
    for event, line in events:
        if isinstance(event, e.Use):
            event = replace(event, anyway=True)
        try:
            step = Step(event, line, apply(step.state, event), step, step)
        except Refusal:
            continue
    return step
