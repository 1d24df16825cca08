"""What has the table's attention, and what waits for it."""

from typing import NamedTuple

from companion.play.news import call_of
from kivy_ui.intents import Choice, Focus
from kivy_ui.parts.card_facts import Card
from kivy_ui.screens.table.presenters import late
from kivy_ui.screens.table.presenters import line as lines
from kivy_ui.screens.table.presenters.call import Call, open_call
from kivy_ui.screens.table.presenters.cards import cards_in_play
from kivy_ui.screens.table.presenters.doubts import doubt_lines, missing_throw_call
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.questions import questions
from kivy_ui.view import View

_ASKED_BY_A_CALL = {"fell-call": "fell", "roller-call": "whose-turn"}


class Stage(NamedTuple):
    shown: Call | Line
    cards: list[Card]
    waiting: Choice | None  # brings the next question on
    notice: str  # one that has to share the screen with a call or a map


def stage(view: View) -> Stage:
    call, earlier, notice = _call(view), late.earlier_call(view.head), lines.notice(view)
    date = None if call and call.id == "when-call" else late.question_of_a_date(view)
    asked = [line for line in (*doubt_lines(view), date, *questions(view)) if line]
    asked = [line for line in asked if line.id not in view.dismissed]
    wanting: list[Call | Line | None] = [
        notice if view.notice and view.notice.way_on else None,
        *(one for one in (call, earlier, *asked) if one and one.id == view.focus),
        *(line for line in asked if line.urgent),
        lines.taken_up_again(view),
        call if call and call.id not in view.put_aside else None,
        *(line for line in asked if not line.aside and line.id not in view.put_aside),
    ]
    shown = next(filter(None, wanting), None)
    must_stay = isinstance(shown, Call) or (shown is not None and (shown.shows_map or shown.urgent))
    if notice and not must_stay:
        shown = notice
    shown = shown or lines.resting(view, call)
    if isinstance(shown, Call):  # it needs no chip for the question that it asks itself
        same = "robber" if shown.robber else _ASKED_BY_A_CALL.get(shown.id)
        asked = [line for line in asked if line.id != same]
    beside = notice.title if notice and shown is not notice else ""
    return Stage(shown, cards_in_play(view, call, earlier), _waiting(asked, shown), beside)


def needs_the_screen(view: View) -> bool:
    """Whether the table shows something that no other screen may hide."""
    if not view.playing:
        return False
    shown = stage(view).shown
    offers_a_way_on = view.notice is not None and view.notice.way_on is not None
    return isinstance(shown, Call) or shown.urgent or shown.wants_a_total or offers_a_way_on


def _call(view: View) -> Call | None:
    call, when = call_of(view.snapshot), view.snapshot.when
    if call and call.missing == "roller":
        return late.who_rolled_call(view.head, call)
    if call and call.missing == "throw":
        return missing_throw_call(view, call)
    return open_call(view.state) or (late.when_call(view.state, when) if when else None)


def _waiting(asked: list[Line], shown: Call | Line) -> Choice | None:
    """The button for the question after that on show, so that tapping on reaches each in turn."""
    after = asked.index(shown) + 1 if isinstance(shown, Line) and shown in asked else 0
    for line in asked[after:] + asked[:after]:
        if line is not shown and line.chip:
            is_bright = line.urgent or line.has_bright_chip
            return Choice(
                f"call:{line.id}", line.chip[0], Focus(line.id), primary=is_bright, note=line.chip[1]
            )
    return None
