"""The turn clock, and when a game was last played. They only show: nothing waits for them."""

from datetime import UTC, date, datetime, timedelta

from companion.i18n import _
from companion.play.commands import TakeABreak
from companion.play.snapshot import Snapshot
from companion.play.statistics import BREAK_SECONDS
from companion.rules import events as e
from companion.words.games import minutes_and_seconds
from kivy_ui.intents import Choice, Send
from kivy_ui.view import View

PUT_AWAY = timedelta(hours=2)  # with no move for this long, the evening has ended


def last_played(snapshot: Snapshot) -> date | None:
    """The local date of the game's last move, if that was long ago."""
    try:
        at = datetime.fromisoformat(snapshot.events[-1].at).astimezone()
    except (IndexError, TypeError, ValueError, OverflowError):  # a record may hold anything there
        return None
    return at.date() if datetime.now(UTC) - at >= PUT_AWAY else None


def turn_seconds(view: View, now: float) -> int | None:
    """The time since this turn began. It stops by itself once that can only have been a break."""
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
