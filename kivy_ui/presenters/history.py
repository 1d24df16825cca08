"""The game in words, newest first. Any moment can be returned to, and a recent roll changed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from companion.i18n import _
from companion.play.moves import InsertRoll
from companion.rules import events as e
from companion.rules import turns
from companion.rules.play import open_roll
from companion.rules.step import Step
from companion.words.narration import state_after, tell
from kivy_ui.presenters.intents import Choice, Home, Open, Send, play
from kivy_ui.presenters.places import RollEditor
from kivy_ui.presenters.view import View


class Moment(NamedTuple):
    words: str
    stands: bool
    go_back: Choice | None  # None: the game is here now
    change: Choice | None  # for one of the last rolls
    total: int | None  # of a roll
    tile: str | None  # that it is about
    colour: e.Colour | None  # of the player that it is about


class RollQuestion(NamedTuple):
    title: str
    total: int
    corrections: list[Choice]
    insertions: list[Choice]
    strike: Choice


def gestures(events: Sequence[e.Event]) -> list[list[int]]:
    """The events' indexes by gesture, newest first. Undo and redo show as what they did to the others."""
    found: list[list[int]] = []
    for line, event in enumerate(events):
        if isinstance(event, e.Undo | e.Redo):
            continue
        if event.same_gesture and found:
            found[-1].append(line)
        else:
            found.append([line])
    return found[::-1]


def moments(view: View, page: list[list[int]]) -> list[Moment]:
    """One that stands is told as the story now has it, which a late entry may have changed."""
    standing = {step.line: step for step in view.head.story()} | {
        step.line: step for step in _mends(view.head)
    }
    changeable = recent_rolls(view.head) if view.playing else []
    told = []
    for indexes in page:
        entered = [view.snapshot.positions[index].head for index in indexes]
        steps = [standing.get(step.line, step) for step in _worth_telling(entered)]
        words = " · ".join(tell(step.event, state_after(step.event, step)) for step in steps)
        last = entered[-1]
        stands = last.line in standing
        go_back = Choice(f"rewind:{last.line}", _("Go back to here"), play(e.Rewind(last.line), then=Home()))
        change = Choice(f"change:{entered[0].line}", _("Change"), Open(RollEditor(entered[0].line)))
        told.append(
            Moment(
                words if stands else _("Undone: {move}").format(move=words),
                stands,
                None if last is view.head else go_back,
                change if entered[0].line in changeable else None,
                *_signs(steps[-1]),
            )
        )
    return told


def recent_rolls(head: Step) -> list[int]:
    """The lines of those that can still be changed, newest first."""
    return [roll.line for roll in islice(head.rolls(), e.MOST_ROLLS_AGO)]


def roll_question(view: View, place: RollEditor) -> RollQuestion:
    later = recent_rolls(view.head).index(place.line)  # how many rolls have come since
    state = view.head.moment(later).state
    total = open_roll(state).total

    def correction(other: int) -> Choice:
        correct = play(e.Correct(total=other, rolls_ago=later or None), then=Home())
        return Choice(f"correct:{other}", str(other), None if other == total else correct)

    def insertion(other: int) -> Choice:
        return Choice(f"insert:{other}", str(other), Send(InsertRoll(other, later + 1), Home()))

    strike = Choice("strike", _("Strike it out"), play(e.Strike(rolls_ago=later or None), then=Home()))
    totals = range(2, 13)
    return RollQuestion(
        tell(e.Roll(), state), total, list(map(correction, totals)), list(map(insertion, totals)), strike
    )


def _worth_telling(gesture: list[Step]) -> list[Step]:
    """A missed roll may have other taps in tow, which it moved."""
    first = gesture[0].event
    if isinstance(first, e.Start):
        return gesture[:1]
    return gesture[:2] if isinstance(first, e.Roll) else gesture[-2:]


def _mends(head: Step) -> Iterator[Step]:
    """They leave the story when it is told anew, and stand all the same until they are undone."""
    step: Step | None = head
    while step:
        if isinstance(step.event, e.Correct | e.Rethrow | e.Strike):
            yield step
        step = step.before if isinstance(step.event, e.Rewind) else step.parent


def _signs(step: Step) -> tuple[int | None, str | None, e.Colour | None]:
    event, state = step.event, state_after(step.event, step)
    if isinstance(event, e.Thrown | e.Rethrow | e.Strike) and state.roll:
        return state.roll.total, None, state.player(turns.seat_of(state, state.roll.turn)).colour
    if not (seat := e.seat_named(event)):
        return None, None, None
    about_a_tile = isinstance(event, e.Use | e.Flip | e.Exchange | e.Hold | e.Decline)
    return None, state.player(seat).tile if about_a_tile else None, state.player(seat).colour
