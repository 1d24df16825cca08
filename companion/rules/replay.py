"""The one loop that plays the past again: for a late event, a correction and a re-throw."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from companion.rules import events as e
from companion.rules.apply import apply
from companion.rules.refusal import Refusal
from companion.rules.step import Step


class Replayed(NamedTuple):
    """An event that is to be played again."""

    event: e.Event
    line: int
    was: Step | None = None  # as it has stood so far; None for an event that is new


OnRefusal = Callable[[Replayed, Refusal], None]  # it raises, or returns so that the event is dropped


def drop_it(_replayed: Replayed, _refusal: Refusal) -> None:
    """Go on without an event that can no longer stand."""


def played_again(
    start: Step, events: Iterable[Replayed | None], on_refusal: OnRefusal, *, stored: bool = False
) -> Iterator[Step]:
    """Play the events on from a step, and give the story as it stands after each. None is passed over."""
    step = start
    for replayed in events:
        if replayed:
            try:
                state = apply(step.state, replayed.event, stored=stored)
            except Refusal as refusal:
                on_refusal(replayed, refusal)
            else:
                step = Step(replayed.event, replayed.line, state, step, step)
        yield step


def last_of(start: Step, steps: Iterator[Step]) -> Step:
    """The last of these steps, or `start` if there are none."""
    return [start, *steps][-1]
