"""Everything that wants the stage, most pressing first."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal

from companion.i18n import _
from companion.play import gestures
from companion.rules import board, play, turns
from companion.rules import events as e
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from companion.words.narration import tell, tell_harvest, tell_turn
from kivy_ui.presenters.call import Call, Choice
from kivy_ui.presenters.helper_calls import blocked_hint, helper_calls
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.board_map import BoardMap
from kivy_ui.screens.hardware import Hardware
from kivy_ui.screens.numbers import NumbersScreen

if TYPE_CHECKING:
    from kivy_ui.ui import Ui


def stage(ui: "Ui") -> tuple[Call, list[Call]]:
    """The call on stage, and those that wait beside it."""
    helpers = helper_calls(ui)
    urgent = [call for call in helpers if call.urgent]
    calls = [
        *_doubts(ui),
        *([] if ui.locked and urgent else _notice(ui)),  # a child's taps must not hide Hilda or Thorolf
        *urgent,
        *_twin(ui),
        *_questions(ui),
        *(call for call in helpers if not call.urgent),
    ]
    holder = ui.state.holder(HILDA)
    # A Knight can go unentered, so with a board her holder keeps the hint whatever the board says.
    unasked = holder and not any(call.seat == holder for call in helpers)
    if holder and unasked and play.can_use(ui.state, holder) and not play.open_roll(ui.state).declined:
        calls.append(blocked_hint(ui, holder))
    calls = [call for call in calls if call.id not in ui.dismissed]
    focused = [call for call in calls if call.id == ui.focus and not ui.notice]
    shown = next(iter(focused + [call for call in calls if not call.aside]), None)
    if not shown:
        return _resting(ui), calls
    place = calls.index(shown)
    return shown, [call for call in calls[place + 1 :] + calls[:place] if call.chip[0]]


def _dismiss(ui: "Ui", name: str, label: str) -> Choice:
    return Choice("dismiss", label, partial(ui.dismissed.add, name))


def _settle(
    ui: "Ui", answer: Literal["new_roll", "correct", "dismiss"], label: str, primary: bool = False
) -> Choice:
    return Choice(
        answer, label, partial(ui.do, partial(ui.session.inputs.settle, answer), seen=ui.snapshot), primary
    )


def _doubts(ui: "Ui") -> Iterator[Call]:
    doubt, thrown = ui.snapshot.doubt, ui.state.roll
    if doubt and doubt.kind == "fell":
        title, body = _("The dice fell. What do they show?"), _("Tap their total below.")
        yield Call(
            "fell",
            title,
            body,
            (_settle(ui, "dismiss", _("Not a roll")),),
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
                _settle(ui, "correct", _("It was really {total}").format(total=total), True),
                _settle(ui, "new_roll", _("A new roll")),
                _settle(ui, "dismiss", _("Ignore")),
            ),
            (_("Tower"), f"{total}?"),
            urgent=True,
        )


def _twin(ui: "Ui") -> Iterator[Call]:
    doubt = ui.snapshot.doubt
    if doubt and doubt.throw and doubt.kind == "twin":
        yield Call(
            "twin",
            _("The {total} was counted once").format(total=doubt.throw.total),
            _("It came from the tower and was also entered by hand."),
            (_settle(ui, "new_roll", _("Count it again")), _settle(ui, "dismiss", _("OK"))),
            (_("Counted once"), _("Count it again")),
        )


def _notice(ui: "Ui") -> Iterator[Call]:
    if notice := ui.notice:
        way_on = [Choice("way-on", notice.choice, notice.action, True)] if notice.action else []
        ok = [] if ui.locked else [Choice("ok", _("OK"), lambda: None)]
        yield Call("notice", notice.text, choices=(*way_on, *ok))


def _questions(ui: "Ui") -> Iterator[Call]:
    state = ui.state
    if state.board and not state.board.robber_known:
        just_moved = state.roll is not None and state.roll.total == 7
        yield Call(
            "robber",
            _("Where did the robber go?"),
            chip=(_("Robber"), _("Where is it?")),
            aside=not just_moved,
        )
    if state.board and (builder := gestures.unbuilt_by_gregor(ui.position.head)):
        yield _gregors_building(ui, builder)
    if state.turn_unsure and not gestures.rolls_enter_themselves(ui.position.head):
        yield _whose_turn(ui)
    for seat in state.seats if state.board else ():
        if (points := board.visible_points(state, seat)) >= state.target:
            name, call = seat_name(state, seat), f"won-{seat}-{points}"
            end = Choice("end", _("End the game"), ui.answer([e.End(seat)]), True)
            title = _("{name} has reached the target: {points}").format(name=name, points=points)
            yield Call(
                call, title, "", (end, _dismiss(ui, call, _("Play on"))), (name, _("End the game")), seat
            )
    if ui.status.tower.link == "choose":
        choose = Choice("choose", _("Choose"), lambda: ui.open(Hardware(ui)), True)
        later = _dismiss(ui, "tower", _("Later"))
        yield Call(
            "tower", _("Which USB device is the tower?"), "", (choose, later), (_("Tower"), _("Choose"))
        )


def _gregors_building(ui: "Ui", seat: int) -> Call:
    name = seat_name(ui.state, seat)
    build = Choice("build", _("Build"), lambda: ui.open(BoardMap(ui, "build", seat)), True)
    title = _("{name}: what did Gregor build?").format(name=name)
    return Call("gregor", title, "", (build,), (name, _("Build")), seat)


def _whose_turn(ui: "Ui") -> Call:
    state = ui.state
    choices = tuple(
        Choice(
            f"turn-{seat}",
            seat_name(state, seat),
            ui.answer([e.Turn(seat, "unentered", back=seat == turns.current_seat(state))]),
            paint=PLAYERS[state.player(seat).colour],
        )
        for seat in state.seats
    )
    body = _("Rolls matter again. Tap who rolled last, and enter every roll from now on.")
    return Call("whose-turn", _("Whose turn is it?"), body, choices, (_("Whose turn is it?"), _("Choose")))


def _resting(ui: "Ui") -> Call:
    state = ui.state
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
    if ui.status.tower.link == "connected":
        call = call._replace(body=_("Throw the dice in the tower."))
    holder = state.holder(HILDA)
    if holder and not state.roll and not state.board and not state.player(holder).numbers:
        label = _("{name}: tap your numbers for Hilda").format(name=seat_name(state, holder))
        return call._replace(choices=(Choice("numbers", label, lambda: ui.open(NumbersScreen(ui, holder))),))
    return call
