"""A game as its events played in order, with those that look back: undo, redo, corrections and rewinds."""

from typing import NamedTuple

from companion.rules import events as e
from companion.rules import fixes
from companion.rules.apply import apply
from companion.rules.budget import ReplayBudget
from companion.rules.corrections import corrected, rethrown
from companion.rules.late import changes_the_past, retold
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.step import Step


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
                return Position(Step(event, line, corrected(head, event, self.budget, stored), head, head))
            case e.Rethrow():
                before = rethrown(head, self.budget, stored)
            case e.Rewind():
                if not 1 <= event.to <= len(self.positions):
                    raise Refusal("no_such_event", given=event.to, most=len(self.positions))
                before = self.positions[event.to - 1].head
            case _:
                return Position(Step(event, line, apply(head.state, event, stored=stored), head, head))
        return Position(Step(event, line, before.state, head, before))
