"""Catching up, in the table's words: calls that nobody answered, and "before that roll, or after?"."""

from companion.i18n import _
from companion.play.commands import Redate
from companion.play.gestures import has_lost_count
from companion.play.late_taps.dating import late_by, unanswered_calls
from companion.play.late_taps.when import When, has_rolled_since
from companion.rules import events as e
from companion.rules.calls import Verdict, may_be_awake
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA, TILES
from companion.words.names import helper_name, seat_name
from kivy_ui.intents import Choice, Focus, Send, play
from kivy_ui.screens.table.presenters.answers import rollers, use_and_exchange, use_and_keep, when_taken
from kivy_ui.screens.table.presenters.call import Call, Slots, call_for, got_resources, if_it_was_earlier
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.view import View


def earlier_call(head: Step) -> Call | None:
    """Hilda's latest unanswered call. Once that is answered, the one before it takes its place."""
    calls, state = unanswered_calls(head), head.state
    if not calls or not (seat := state.holder(HILDA)):
        return None
    rolls_ago, then = calls[0]
    total, use = open_roll(then.state).total, late_by([e.Use(seat)], rolls_ago)
    slots = Slots(
        use_and_keep(state, seat, use),
        use_and_exchange(seat, use),
        got_resources(total)._replace(intent=play(e.Produced(seat, rolls_ago=rolls_ago))),
        Choice("skip", _("Skip"), play(e.Decline(seat, rolls_ago=rolls_ago))),
    )
    question = _("Nothing from that {total}?").format(total=total)
    return call_for(state, Verdict(HILDA, seat), question, slots, "earlier")._replace(
        total=total,
        body=_("Nobody answered Hilda then. Say what happened, and the game catches up."),
        folded=Choice("call:earlier", str(total), Focus("earlier")),
    )


def question_of_a_date(view: View) -> Line | None:
    """The question when a tap happened. It may be ignored, and after the next roll it waits at the top."""
    state, when = view.state, view.snapshot.when
    if has_lost_count(view.head):  # whose turn it is comes first
        return None
    if seat := next((seat for seat in state.seats if may_be_awake(state, seat)), None):
        question = _("When did you take {tile}?").format(tile=helper_name(state, seat))
        choices: tuple[Choice, ...] = when_taken(state, seat)
        rolled_since = state.roll is not None and state.roll.turn > state.player(seat).used_in
    elif when:
        seat, (question, choices) = when.unsure.seat, _asked(state, when)
        rolled_since = has_rolled_since(view.head, when.unsure)
    else:
        return None
    name = seat_name(state, seat)
    return Line(
        "when", f"{name}: {question}", "", choices, (name, _("When was that?")), aside=rolled_since, seat=seat
    )


def who_rolled_call(head: Step, call: Verdict) -> Call:
    asked = call_for(head.state, call, _("Who rolled last?"), Slots(), "roller-call")
    body = _("{tile} may be awake by now, and then calls on this roll.").format(tile=TILES[call.tile].name)
    return asked._replace(body=body, seats=rollers(head))


def when_call(state: State, when: When) -> Call | None:
    """The question of a date as a call, if the open roll's call hangs on the answer."""
    if not when.call:
        return None
    question, choices = _asked(state, when)
    call = call_for(state, when.call, question, Slots(*choices), "when-call")
    return call._replace(body=if_it_was_earlier(when.call))


def _asked(state: State, when: When) -> tuple[str, tuple[Choice, ...]]:
    """The question's words and answers: the earliest date first, and last the one that stands."""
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
    choices = [*choices[::-1], as_it_is]
    if len({choice.label for choice in choices}) < len(choices):  # the same total twice: say who rolled each
        rollers = [*(date.roller for date in reversed(unsure.dates)), unsure.roller]
        choices = [
            choice._replace(note=seat_name(state, seat))
            for choice, seat in zip(choices, rollers, strict=True)
        ]
    return question, tuple(choices)
