"""One event of a story, and the ways back from it."""

from collections.abc import Iterator
from itertools import islice, takewhile

from companion.rules import events as e
from companion.rules.state import State


class Step:
    """An event that stands. `parent` is where undo leads; `before` is the story as the table now tells it."""

    __slots__ = ("before", "event", "had_it_been", "landed", "line", "parent", "rethrown", "state")

    def __init__(
        self, event: e.Event, line: int, state: State, parent: "Step | None", before: "Step | None"
    ) -> None:
        self.event = event
        self.line = line  # the event's number in the record. It stays when the story is told anew.
        self.state = state
        self.parent = parent
        self.before = before
        # Of an event that changes the past: the state at the moment that it is about.
        self.landed: State | None = None
        # This state under another total for the open roll. Keeping it makes many corrections linear.
        self.had_it_been: dict[int, State] | None = None
        # The story that a re-throw here tells. Keeping it makes the same re-throw free after an undo.
        self.rethrown: Step | None = None

    def story(self) -> Iterator["Step"]:
        """This step and those before it, newest first. A late event stands where it belongs."""
        step: Step | None = self
        while step:
            if step.landed is None:
                yield step
            step = step.before

    def since_the_roll(self) -> list["Step"]:
        """The steps after the last roll, the newest first."""
        return list(takewhile(lambda step: not isinstance(step.event, e.Roll), self.story()))

    def rolls(self) -> Iterator["Step"]:
        """The rolls that stand, newest first."""
        return (step for step in self.story() if isinstance(step.event, e.Roll))

    def moments(self) -> Iterator["Step"]:
        """Where an event lands that is 0, 1, 2 and more rolls late: now, and then just before each roll."""
        yield self
        for roll in self.rolls():
            if roll.before:
                yield roll.before

    def moment(self, rolls_ago: int) -> "Step":
        """One of the `moments`. If the game has had fewer rolls, the earliest."""
        *_later, moment = islice(self.moments(), rolls_ago + 1)
        return moment
