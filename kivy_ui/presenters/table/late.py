"""Catching up, in the table's words: calls that nobody answered, and "before that roll, or after?"."""

from companion.i18n import _
from companion.play.commands import CountThrow, Redate, SetAside
from companion.play.dates.dating import late_by, unanswered_calls
from companion.play.dates.when import When, has_rolled_since
from companion.rules import events as e
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.story.step import Step
from companion.rules.tiles import HILDA, THOROLF, TILES
from companion.words.names import seat_name
from kivy_ui.presenters.intents import Choice, Focus, Send, play
from kivy_ui.presenters.table.answers import use_and_exchange, use_and_keep
from kivy_ui.presenters.table.call import Call, Slots, call_for
from kivy_ui.presenters.table.line import Line
from kivy_ui.presenters.view import View


def earlier_call(head: Step) -> Call | None:
    """The latest. Once that is answered, the one before it takes its place."""
    calls, state = unanswered_calls(head), head.state
    if not calls or not (seat := state.holder(HILDA)):
        return None
    rolls_ago, then = calls[0]
    total, use = open_roll(then.state).total, late_by([e.Use(seat)], rolls_ago)
    slots = Slots(
        use_and_keep(state, seat, use),
        use_and_exchange(seat, use),
        Choice("got-some", _("I got resources"), play(e.Produced(seat, rolls_ago=rolls_ago))),
        Choice("skip", _("Skip"), play(e.Decline(seat, rolls_ago=rolls_ago))),
    )
    return call_for(state, seat, _("Nothing from that {total}?").format(total=total), slots)._replace(
        id="earlier",
        total=total,
        body=_("Nobody answered Hilda then. Say what happened, and the game catches up."),
        folded=Choice("call:earlier", str(total), Focus("earlier")),
        is_hint=True,
    )


def when_line(head: Step, when: When) -> Line:
    """A table that was in time may ignore it. After the next roll it only waits at the top."""
    name, (question, choices) = seat_name(head.state, when.unsure.seat), _asked(when)
    rolled_since = has_rolled_since(head, when.unsure)
    return Line("when", f"{name}: {question}", "", choices, (name, _("When was that?")), aside=rolled_since)


def when_call(state: State, when: When) -> Call | None:
    """If the open roll hangs on the answer, the question is as urgent as the call that it may bring."""
    if not when.call:
        return None
    kind, seat = when.call
    question, choices = _asked(when)
    if kind == "thorolf":
        tile, body = THOROLF, _("If it was earlier, Thorolf is awake and acts on this 7.")
    else:
        tile, body = HILDA, _("If it was earlier, Hilda calls on this roll.")
    call = call_for(state, seat, question, Slots(*choices))
    folded = Choice("call:when-call", _("When was that?"), Focus("when-call"), primary=True)
    return call._replace(id="when-call", tile=tile, body=body, folded=folded)


def uncounted_throw(view: View) -> Line | None:
    """The dice came while the hardware was being tried out, or a new game set up."""
    if not (throw := view.snapshot.unrecorded):
        return None
    choices = (
        Choice("count", _("Count it"), Send(CountThrow(throw)), primary=True),
        Choice("dismiss", _("Not a roll"), Send(SetAside(throw))),
    )
    title = _("Thrown meanwhile: {total}. Does it count?").format(total=throw.total)
    chip = f"{throw.total}?", _("Count it")
    return Line("uncounted", title, choices=choices, chip=chip, urgent=True, total=throw.total)


def _asked(when: When) -> tuple[str, tuple[Choice, ...]]:
    """The earliest date first, and last the one that stands."""
    unsure = when.unsure
    if unsure.tile == HILDA:
        question, earlier, stands = _("Hilda for which roll?"), _("For the {total}"), _("For the {total}")
    else:
        what = TILES[unsure.tile].name if unsure.tile else _("Knight")
        question = _("{what} before the {total}, or after?").format(what=what, total=unsure.total)
        earlier, stands = _("Before the {total}"), _("After the {total}")
    totals = [date.total for date in unsure.dates]
    if unsure.tile != HILDA:
        totals[0] = unsure.total  # as the question has it
    choices = [
        Choice(f"when-{number}", earlier.format(total=total), Send(Redate(unsure, date)), primary=True)
        for number, (date, total) in enumerate(zip(unsure.dates, totals, strict=True), 1)
    ]
    as_it_is = Choice("when-0", stands.format(total=unsure.total), Send(Redate(unsure, None)), primary=True)
    return question, (*choices[::-1], as_it_is)
