"""The turn clock. It only shows: nothing waits for it."""

from companion.i18n import _
from companion.play.commands import TakeABreak
from companion.play.statistics import BREAK_SECONDS
from companion.rules import events as e
from companion.words.games import minutes_and_seconds
from kivy_ui.presenters.intents import Choice, Send
from kivy_ui.presenters.view import View


def turn_seconds(view: View, now: float) -> int | None:
    """Since this turn began. It stops by itself once that can only have been a break."""
    if not (view.settings.screen.turn_clock and view.playing) or view.stack:
        return None
    began = next(
        step.event for step in view.head.story() if isinstance(step.event, e.Roll | e.EndTurn | e.Start)
    )
    seconds = view.snapshot.play_clock.seconds(now) - (began.play_seconds or 0)
    return int(min(max(0, seconds), BREAK_SECONDS))


def clock_button(view: View) -> Choice | None:
    if view.turn_seconds is None:
        return None
    is_paused = view.snapshot.play_clock.paused_at is not None
    is_a_break = is_paused or view.turn_seconds >= BREAK_SECONDS
    label = _("Break") if is_a_break else minutes_and_seconds(view.turn_seconds)
    return Choice("clock", label, Send(TakeABreak(not is_paused)), primary=is_paused)
