"""What has the table's attention, and what waits for it."""

from typing import NamedTuple

from kivy_ui.presenters.intents import Choice, Focus
from kivy_ui.presenters.table import late
from kivy_ui.presenters.table import line as lines
from kivy_ui.presenters.table import questions as asking
from kivy_ui.presenters.table.call import Call, due_call
from kivy_ui.presenters.table.cards import Card, cards_in_play
from kivy_ui.presenters.table.line import Line
from kivy_ui.presenters.view import View


class Stage(NamedTuple):
    shown: Call | Line
    cards: list[Card]
    waiting: Choice | None  # brings the next question on
    notice: str  # one that has to share the screen with a call or a map


def stage(view: View) -> Stage:
    state, when = view.state, view.snapshot.when
    hanging = late.when_call(state, when) if when else None
    call, earlier = due_call(state), late.earlier_call(view.head)
    call = call if call and not call.is_hint else hanging or call
    doubt, notice = asking.doubt(view) or late.uncounted_throw(view), lines.notice(view)
    questions = [line for line in asking.questions(view) if line.id not in view.dismissed]
    if when and not (hanging and call is hanging):
        questions.insert(0, late.when_line(view.head, when))
    wanting: list[Call | Line | None] = [
        notice if view.notice and view.notice.way_on else None,
        *(one for one in (doubt, call, earlier, *questions) if one and one.id == view.focus),
        doubt,
        *(line for line in questions if line.urgent),
        call if call and not call.is_hint and call.id not in view.put_aside else None,
        *(line for line in questions if not line.aside and line.id not in view.put_aside),
    ]
    shown = next(filter(None, wanting), None)
    must_stay = isinstance(shown, Call) or (shown is not None and (shown.shows_map or shown.urgent))
    if notice and not must_stay:
        shown = notice
    shown = shown or lines.resting(view, caller=call.seat if call and not call.is_hint else None)
    beside = notice.title if notice and shown is not notice else ""
    return Stage(shown, cards_in_play(view.head, call, earlier), _waiting([doubt, *questions], shown), beside)


def _waiting(questions: list[Line | None], shown: Call | Line) -> Choice | None:
    """The one after that on show, so that tapping on reaches each in turn."""
    asked = [line for line in questions if line]
    after = asked.index(shown) + 1 if isinstance(shown, Line) and shown in asked else 0
    for line in asked[after:] + asked[:after]:
        if line is not shown and line.chip:
            is_bright = line.urgent or line.has_bright_chip
            return Choice(
                f"call:{line.id}", line.chip[0], Focus(line.id), primary=is_bright, note=line.chip[1]
            )
    return None
