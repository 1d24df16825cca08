"""The game in words, newest first. Any moment can be returned to, even one that was undone."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.i18n import _
from companion.rules import events as e
from companion.rules import turns
from companion.rules.timeline import Step
from companion.words.narration import tell
from kivy_ui.presenters.intents import Choice, Home, play
from kivy_ui.presenters.view import View


class Moment(NamedTuple):
    words: str
    stands: bool
    go_back: Choice | None  # None: the game is here now
    total: int | None  # of a roll
    tile: str | None  # that it is about
    colour: e.Colour | None  # of the player that it is about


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
    standing = set(view.head.story())
    told = []
    for lines in page:
        steps = [view.snapshot.positions[line].head for line in lines]
        telling = steps[:1] if lines[0] == 0 else steps[-2:]
        words = " · ".join(tell(step.event, step.state) for step in telling)
        stands, number = steps[-1] in standing, lines[-1] + 1
        go_back = Choice(f"rewind:{number}", _("Go back to here"), play(e.Rewind(number), then=Home()))
        told.append(
            Moment(
                words if stands else _("Undone: {move}").format(move=words),
                stands,
                None if steps[-1] is view.head else go_back,
                *_signs(telling[-1]),
            )
        )
    return told


def _signs(step: Step) -> tuple[int | None, str | None, e.Colour | None]:
    event, state = step.event, step.state
    if isinstance(event, e.Thrown | e.Rethrow) and state.roll:
        return state.roll.total, None, state.player(turns.seat_of(state, state.roll.turn)).colour
    if not (seat := e.seat_named(event)):
        return None, None, None
    about_a_tile = isinstance(event, e.Use | e.Flip | e.Exchange | e.Hold | e.Decline)
    return None, state.player(seat).tile if about_a_tile else None, state.player(seat).colour
