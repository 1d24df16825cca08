"""The questions that the dice raise."""

from collections.abc import Iterator

from companion.i18n import _
from companion.play.commands import Settle
from companion.play.doubt import Answer, Doubt
from companion.rules.calls import Verdict
from companion.rules.play import open_roll
from companion.rules.tiles import TILES
from kivy_ui.intents import Choice, Open, Send
from kivy_ui.screens.setup.places import SeatPicker
from kivy_ui.screens.table.places import ThrowTotal
from kivy_ui.screens.table.presenters.call import Call, Slots, call_for
from kivy_ui.screens.table.presenters.line import Line
from kivy_ui.screens.table.presenters.seven import is_being_settled
from kivy_ui.view import View

MANY = 3  # unanswered throws, from which on one tap can dismiss them all
MOST_LISTED = 5


def doubt_lines(view: View) -> Iterator[Line]:
    """The questions about throws, one of each kind at most. One about the latest throw is urgent."""
    by_kind: dict[str, list[Doubt]] = {}
    for doubt in view.snapshot.doubts:
        by_kind.setdefault(doubt.kind, []).append(doubt)
    for kind, doubts in by_kind.items():
        if kind == "fell":
            yield _fell(view, next((doubt for doubt in doubts if doubt.takes_a_tap), doubts[0]), len(doubts))
        elif kind == "toppled":
            yield _toppled(doubts[0])
        elif kind == "meanwhile":
            yield _meanwhile(doubts)
        else:
            yield _counted_once(view, doubts[0])


def missing_throw_call(view: View, call: Verdict) -> Call:
    """The call that asks for an earlier throw, on which the open roll's call hangs."""
    doubt = max((doubt for doubt in view.snapshot.doubts if doubt.call), key=lambda doubt: doubt.takes_a_tap)
    line = _fell(view, doubt._replace(takes_a_tap=False), unanswered=1)
    asked = call_for(view.state, call, line.title, Slots(*line.choices), "fell-call")
    body = _("If it was a roll, {tile} may call on this one.").format(tile=TILES[call.tile].name)
    return asked._replace(body=f"{body} {_('Tap its total below.')}" if doubt.takes_a_tap else body)


def missing_throw(view: View, doubt: Doubt) -> str:
    """Which throw it is, in words."""
    if not doubt.rolls_ago:
        return _("The dice fell. What do they show?")
    following = open_roll(view.head.moment(doubt.rolls_ago - 1).state).total
    return _("A throw before the {total} has no total yet").format(total=following)


def no_roll(doubt: Doubt) -> Choice:
    return _answer(doubt, "dismiss", _("That was no roll"))


def _answer(doubt: Doubt, answer: Answer, label: str, *, primary: bool = False) -> Choice:
    return Choice(answer, label, Send(Settle(doubt, answer)), primary)


def _fell(view: View, doubt: Doubt, unanswered: int) -> Line:
    title, body, choices = missing_throw(view, doubt), _("Tap its total below."), [no_roll(doubt)]
    if doubt.total:
        yes = _answer(doubt, "new_roll", _("Yes, {total}").format(total=doubt.total), primary=True)
        choices.insert(0, yes._replace(note=" + ".join(map(str, doubt.dice or ()))))
        question = _("Was an earlier throw {total}?") if doubt.rolls_ago else _("Is this {total}?")
        title, body = question.format(total=doubt.total), _("If not, tap the total below.")
    if not doubt.takes_a_tap:
        label = _("Another total") if doubt.total else _("Enter it")
        choices.insert(-1, Choice("total", label, Open(ThrowTotal(doubt)), primary=not doubt.total))
        body = ""
    if unanswered >= MANY and len(choices) < 3:
        forget = Send(Settle(doubt, "dismiss_all"), then=Open(SeatPicker("turn")))
        choices.append(Choice("dismiss_all", _("Forget all {count}").format(count=unanswered), forget))
    return Line(
        "fell",
        title,
        body,
        tuple(choices),
        (_("Dice fell"), f"{doubt.total}?" if doubt.total else _("Total?")),
        urgent=not doubt.rolls_ago,
        has_bright_chip=True,
        aside=doubt.rolls_ago > 0 and not doubt.takes_a_tap and is_being_settled(view.head),
        photo=doubt.photo.jpeg if doubt.photo else None,
        wants_a_total=True,
    )


def _toppled(doubt: Doubt) -> Line:
    counted = _("It is entered as {total}.").format(total=doubt.counted)
    new_roll = _answer(doubt, "new_roll", _("A new roll"))
    still = _answer(doubt, "dismiss", _("Still {total}").format(total=doubt.counted))
    choices: tuple[Choice, ...]
    if doubt.total:
        question = (
            _("A die moved. Is this {total}?")
            if doubt.photo
            else _("The dice now show {total}. Did a die topple?")
        )
        title, body = question.format(total=doubt.total), "" if doubt.photo else counted
        really = _("It was really {total}").format(total=doubt.total)
        choices = (_answer(doubt, "correct", really, primary=True), new_roll, still)
    elif doubt.takes_a_tap:
        title, body = _("A die moved. What do the dice show now?"), _("Tap their total below.")
        choices = (new_roll, still)
    else:
        title, body = _("A die moved in an earlier throw."), counted
        choices = (Choice("total", _("Another total"), Open(ThrowTotal(doubt))), new_roll, still)
    if doubt.total and doubt.rolls_ago:
        title, body = _("An earlier throw may have been {total}.").format(total=doubt.total), counted
    return Line(
        "toppled",
        title,
        body,
        choices,
        (_("Dice"), f"{doubt.total or doubt.counted}?"),
        urgent=not doubt.rolls_ago,
        has_bright_chip=True,
        aside=doubt.rolls_ago > 0,
        photo=doubt.photo.jpeg if doubt.photo else None,
        total=doubt.total or doubt.counted,
    )


def _meanwhile(doubts: list[Doubt]) -> Line:
    """The question about throws that came while the hardware was tried out, or a new game set up."""
    last = doubts[0]
    totals = ", ".join(str(doubt.total or "?") for doubt in reversed(doubts[:MOST_LISTED]))
    choices: tuple[Choice, ...]
    if len(doubts) == 1:
        title = _("Thrown meanwhile: {total}. Does it count?").format(total=totals)
        count = _answer(last, "new_roll", _("Count it"), primary=True)
        choices = count._replace(id="count"), no_roll(last)
    else:
        totals = f"… {totals}" if len(doubts) > MOST_LISTED else totals
        title = _("Thrown meanwhile: {totals}. Do they count?").format(totals=totals)
        choices = (
            _answer(last, "count_all", _("All {count}").format(count=len(doubts))),
            _answer(last, "new_roll", _("Only the last"))._replace(id="count"),
            _answer(last, "dismiss", _("None")),
        )
    return Line(
        "uncounted",
        title,
        choices=choices,
        chip=(f"{last.total or ''}?", _("Count it")),
        urgent=not last.rolls_ago,
        aside=last.rolls_ago > 0,
        total=last.total,
        wants_a_total=not last.total,
    )


def _counted_once(view: View, doubt: Doubt) -> Line:
    return Line(
        "twin",
        _("The {total} was counted once").format(total=doubt.total),
        _("It was told twice within seconds."),
        (_answer(doubt, "new_roll", _("Count it again")), _answer(doubt, "dismiss", _("OK"))),
        (_("Counted once"), _("Count it again")),
        aside=is_being_settled(view.head),
    )
