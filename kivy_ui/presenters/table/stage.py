"""Everything that wants the stage, most pressing first."""

from collections.abc import Iterator

from companion.i18n import _
from companion.play import gestures
from companion.play.commands import Settle
from companion.play.doubt import Verdict
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.play import can_use, open_roll
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from companion.words.narration import tell, tell_harvest, tell_turn
from kivy_ui.presenters.intents import NOTHING, Choice, Dismiss, Open, Send, play
from kivy_ui.presenters.places import BoardMap, Hardware, NumbersScreen
from kivy_ui.presenters.table.call import Call
from kivy_ui.presenters.table.helper_calls import blocked_hint, helper_calls
from kivy_ui.presenters.view import View


def stage(view: View) -> tuple[Call, list[Call]]:
    """The call on stage, and those that wait beside it."""
    helpers = helper_calls(view.head)
    urgent = [call for call in helpers if call.urgent]
    calls = [
        *_doubts(view),
        *([] if view.locked and urgent else _notice(view)),  # a child's taps must not hide Hilda or Thorolf
        *urgent,
        *_twin(view),
        *_questions(view),
        *(call for call in helpers if not call.urgent),
    ]
    holder = view.state.holder(HILDA)
    # A Knight can go unentered, so with a board her holder keeps the hint whatever the board says.
    unasked = holder and not any(call.seat == holder for call in helpers)
    if holder and unasked and can_use(view.state, holder) and not open_roll(view.state).declined:
        calls.append(blocked_hint(view.state, holder))
    calls = [call for call in calls if call.id not in view.dismissed]
    focused = [call for call in calls if call.id == view.focus and not view.notice]
    shown = next(iter(focused + [call for call in calls if not call.aside]), None)
    if not shown:
        return _resting(view), calls
    place = calls.index(shown)
    return shown, [call for call in calls[place + 1 :] + calls[:place] if call.chip[0]]


def _dismiss(name: str, label: str) -> Choice:
    return Choice("dismiss", label, Dismiss(name))


def _settle(verdict: Verdict, label: str, primary: bool = False) -> Choice:
    return Choice(verdict, label, Send(Settle(verdict)), primary)


def _doubts(view: View) -> Iterator[Call]:
    doubt, thrown = view.snapshot.doubt, view.state.roll
    if doubt and doubt.kind == "fell":
        title, body = _("The dice fell. What do they show?"), _("Tap their total below.")
        yield Call(
            "fell",
            title,
            body,
            (_settle("dismiss", _("Not a roll")),),
            (_("Dice fell"), _("Total?")),
            urgent=True,
        )
    if doubt and doubt.throw and thrown and doubt.kind == "toppled":
        total = doubt.throw.total
        yield Call(
            "toppled",
            _("The tower now reads {total}. Did a die topple?").format(total=total),
            _("Something was already entered for the {total}.").format(total=thrown.total),
            (
                _settle("correct", _("It was really {total}").format(total=total), True),
                _settle("new_roll", _("A new roll")),
                _settle("dismiss", _("Ignore")),
            ),
            (_("Tower"), f"{total}?"),
            urgent=True,
        )


def _twin(view: View) -> Iterator[Call]:
    doubt = view.snapshot.doubt
    if doubt and doubt.throw and doubt.kind == "twin":
        yield Call(
            "twin",
            _("The {total} was counted once").format(total=doubt.throw.total),
            _("It came from the tower and was also entered by hand."),
            (_settle("new_roll", _("Count it again")), _settle("dismiss", _("OK"))),
            (_("Counted once"), _("Count it again")),
        )


def _notice(view: View) -> Iterator[Call]:
    if (notice := view.notice) and not notice.in_passing:
        way_on = [notice.way_on] if notice.way_on else []
        ok = [] if view.locked else [Choice("ok", _("OK"), NOTHING)]
        yield Call("notice", notice.text, choices=(*way_on, *ok))


def _questions(view: View) -> Iterator[Call]:
    state = view.state
    if state.board and not state.board.robber_known:
        just_moved = state.roll is not None and state.roll.total == 7
        yield Call(
            "robber",
            _("Where did the robber go?"),
            chip=(_("Robber"), _("Where is it?")),
            aside=not just_moved,
            shows_map=True,
        )
    if state.board and (builder := gestures.unbuilt_by_gregor(view.head)):
        yield _gregors_building(view, builder)
    if state.turn_unsure and not gestures.rolls_enter_themselves(view.head):
        yield _whose_turn(view)
    for seat in state.seats if state.board else ():
        if (points := board.visible_points(state, seat)) >= state.target:
            name, call = seat_name(state, seat), f"won-{seat}-{points}"
            end = Choice("end", _("End the game"), play(e.End(seat)), True)
            title = _("{name} has reached the target: {points}").format(name=name, points=points)
            yield Call(call, title, "", (end, _dismiss(call, _("Play on"))), (name, _("End the game")), seat)
    if view.status.tower.link == "choose":
        choose = Choice("choose", _("Choose"), Open(Hardware()), True)
        later = _dismiss("tower", _("Later"))
        yield Call(
            "tower", _("Which USB device is the tower?"), "", (choose, later), (_("Tower"), _("Choose"))
        )


def _gregors_building(view: View, seat: int) -> Call:
    name = seat_name(view.state, seat)
    build = Choice("build", _("Build"), Open(BoardMap("build", seat)), True)
    title = _("{name}: what did Gregor build?").format(name=name)
    return Call("gregor", title, "", (build,), (name, _("Build")), seat)


def _whose_turn(view: View) -> Call:
    state = view.state
    choices = tuple(
        Choice(
            f"turn-{seat}",
            seat_name(state, seat),
            play(e.Turn(seat, "unentered", back=seat == turns.current_seat(state))),
            colour=state.player(seat).colour,
        )
        for seat in state.seats
    )
    body = _("Rolls matter again. Tap who rolled last, and enter every roll from now on.")
    return Call("whose-turn", _("Whose turn is it?"), body, choices, (_("Whose turn is it?"), _("Choose")))


def _resting(view: View) -> Call:
    state = view.state
    if gestures.rolls_are_optional(state):
        body = _("Nobody holds Hilda or Thorolf. To use a helper, tap its card.")
        return Call("rest", _("No need to enter rolls for now"), body)
    roller = seat_name(state, turns.seat_of(state, turns.next_rolling_turn(state)))
    upcoming = _("Next to roll: {name}").format(name=roller)
    if state.rolled and state.roll and state.roll.turn == state.turn:
        return Call("rest", tell(e.Roll(), state), "; ".join(tell_harvest(state)) or upcoming)
    call = Call("rest", tell_turn(state), _("Throw the dice, and tap their total below."))
    if not turns.awaits_roll(state):
        return call._replace(body=upcoming)
    if view.status.tower.link == "connected":
        call = call._replace(body=_("Throw the dice in the tower."))
    holder = state.holder(HILDA)
    if holder and not state.roll and not state.board and not state.player(holder).numbers:
        label = _("{name}: tap your numbers for Hilda").format(name=seat_name(state, holder))
        return call._replace(choices=(Choice("numbers", label, Open(NumbersScreen(holder))),))
    return call
