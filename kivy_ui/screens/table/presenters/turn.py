"""Whose turn it is, and what can be taken back."""

from companion.i18n import _
from companion.play import gestures
from companion.play.commands import RedoLast
from companion.play.late_taps.dating import builds_between_turns
from companion.rules import events as e
from companion.rules import turns
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.timeline import Position
from companion.words.names import seat_name
from kivy_ui.intents import Choice, Home, Send, play

QUICK_SECONDS = 10.0  # a cocked die is thrown again sooner than this, and a turn takes longer


def colour_on_turn(state: State) -> e.Colour:
    return state.player(turns.current_seat(state)).colour


def after_this_turn(state: State) -> str:
    """What follows a turn with 5 or 6 players."""
    if builds_between_turns(state):
        return _("then special building: no helpers")
    if not turns.is_paired(state, state.turn + 1):
        return ""
    return _("then {name} (paired)").format(name=seat_name(state, turns.seat_of(state, state.turn + 1)))


def redo(position: Position) -> Choice | None:
    return Choice("redo", _("Redo"), Send(RedoLast())) if position.undone else None


def rethrow(head: Step) -> Choice | None:
    if not (replaced := gestures.replaceable_total(head)):
        return None
    return Choice(
        "answer:rethrow",
        _("Re-throw"),
        play(e.Rethrow(), then=Home()),
        note=_("{total} in place of {replaced}").format(total=open_roll(head.state).total, replaced=replaced),
    )


def quick_rethrow(head: Step) -> Choice | None:
    """The button for a re-throw, when one is likely. History has it for any other time."""
    seconds = gestures.seconds_between_last_throws(head)
    return rethrow(head) if seconds is not None and seconds <= QUICK_SECONDS else None
