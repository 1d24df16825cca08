"""The line under the cards, which says whatever is no call."""

from typing import NamedTuple

from companion.devices.camera_reader import SOURCE as CAMERA
from companion.i18n import _
from companion.play.gestures import next_to_place
from companion.rules import events as e
from companion.rules import turns
from companion.rules.production import built_worth
from companion.rules.prompts import Prompt, prompts
from companion.rules.state import State
from companion.rules.tiles import HILDA
from companion.words.games import day
from companion.words.names import helper_name, seat_name
from companion.words.narration import state_after, tell, tell_turn
from kivy_ui.intents import NOTHING, Choice
from kivy_ui.parts.hexes import board_of
from kivy_ui.screens.table.presenters.advice import advice
from kivy_ui.screens.table.presenters.answers import exchange, keep, those_that_apply
from kivy_ui.screens.table.presenters.call import Call
from kivy_ui.screens.table.presenters.numbers import newly_learned, not_my_number
from kivy_ui.screens.table.presenters.robber import RobberAnswers
from kivy_ui.screens.table.presenters.seven import is_being_settled, steps_of_a_seven
from kivy_ui.view import View


class Line(NamedTuple):
    id: str
    title: str
    body: str = ""
    choices: tuple[Choice, ...] = ()
    chip: tuple[str, str] | None = None  # its two lines while it waits; None if it need not
    steps: tuple[str, ...] = ()
    urgent: bool = False  # it comes before a call
    has_bright_chip: bool = False  # as an urgent one has
    aside: bool = False  # it shows only when its chip is tapped
    shows_map: bool = False
    is_only_words: bool = False  # it needs the room in which the last roll would show
    photo: bytes | None = None  # of the two dice side by side, in place of the last roll
    total: int | None = None  # the one that it asks about, in the same place
    wants_a_total: bool = False  # with neither of those, a question mark stands there
    robber: RobberAnswers | None = None  # in a row of their own
    seat: int | None = None  # whom it asks, if that is not the player on turn
    corner: e.Corner | None = None  # that it asks about, shown on a small map in place of the last roll
    hex: e.Hex | None = None  # the same


def notice(view: View) -> Line | None:
    if not view.notice:
        return None
    ok = None if view.locked else Choice("ok", _("OK"), NOTHING)
    return Line("notice", view.notice.text, choices=those_that_apply(view.notice.way_on, ok))


def taken_up_again(view: View) -> Line | None:
    """The line for a game that was put away, whose last roll is long settled."""
    if not view.last_played:
        return None
    title = _("Last played on {date}").format(date=day(view.last_played))
    return Line("resumed", title, next_to_roll(view.state))


def resting(view: View, folded: Call | None) -> Line:
    """The line when there is no question. A call that has folded onto its card comes before other helpers."""
    state = view.state
    if is_being_settled(view.head):
        return Line("seven", "", steps=steps_of_a_seven(state))
    for seat in state.seats:
        if _has_just_used(state, seat) and not (folded and folded.seat == seat):
            return _owing(state, seat)
    if folded and not any(_is_anothers_use(step.event, folded.seat) for step in view.head.since_the_roll()):
        return Line("folded", f"{folded.name}: {folded.question}", _about_the_call(folded), seat=folded.seat)
    quiet = _of_the_turn(view)
    if state.roll and not folded and (holder := newly_learned(view.head)):
        title = _("{name} collects on {total}, so Hilda stays quiet")
        title = title.format(name=seat_name(state, holder), total=state.roll.total)
        return Line("learned", title, quiet.title, (not_my_number(state, holder, state.roll.total),))
    return _of_the_board(view, quiet) or quiet


def _of_the_board(view: View, quiet: Line) -> Line | None:
    """What has just changed on the board, or that the camera waits for the starting settlements."""
    state, changed = view.state, view.head.event
    is_placing = view.snapshot.watch.status == "watching" and not state.rolls
    if isinstance(changed, e.Build | e.Robber | e.Remove) and (state.rolls or is_placing):
        title = tell(changed, state_after(changed, view.head))
        if changed.source == CAMERA:
            title = _("Camera: {words}").format(words=title)
        if is_placing and isinstance(changed, e.Build) and built_worth(board_of(state), changed.seat) == 2:
            return Line(
                "rest", title, _("Take your helper: {tile}").format(tile=helper_name(state, changed.seat))
            )
        return Line("rest", title, _comes_next(state, quiet) if state.rolls else "")
    if is_placing and next_to_place(state):
        return Line("rest", _("Place your starting settlements"), _("The camera enters them."))
    return None


def _comes_next(state: State, quiet: Line) -> str:
    can_help = any(prompt.kind in ("own_turn", "up_next") for prompt in prompts(state))
    return quiet.title if can_help else next_to_roll(state)


def _is_anothers_use(event: e.Event, seat: int) -> bool:
    return isinstance(event, e.Use) and event.seat != seat


def _about_the_call(call: Call) -> str:
    if call.steps:
        return call.steps[0]
    return _("Hilda comes before any other helper.") if call.tile == HILDA else call.body


def next_to_roll(state: State) -> str:
    roller = seat_name(state, turns.seat_of(state, turns.next_rolling_turn(state)))
    return _("Next to roll: {name}").format(name=roller)


def _of_the_turn(view: View) -> Line:
    state, upcoming = view.state, next_to_roll(view.state)
    if view.rolls_lapsed:
        return Line("rest", _("No need to enter rolls for now"), _("Nobody holds Hilda or Thorolf."))
    if view.status.half_roll:
        return Line("rest", _("Now the other die"))
    if usable := [prompt for prompt in prompts(state) if prompt.kind in ("own_turn", "up_next")]:
        first, *others = usable
        also = _may_use(state, others[0]) if others else upcoming
        return Line("rest", _may_use(state, first), advice(state, first.seat) or also)
    if state.rolled and state.roll and state.roll.turn == state.turn:
        return Line("rest", tell(e.Roll(), state), upcoming)
    if not turns.awaits_roll(state):
        return Line("rest", tell_turn(state), upcoming)
    if view.status.camera.state == "watching":
        return Line("rest", tell_turn(state), _("Throw the dice under the camera."))
    if view.status.tower.state in ("connected", "waiting"):
        return Line("rest", tell_turn(state), _("Throw the dice in the tower."))
    return Line("rest", tell_turn(state), _("Throw the dice, and tap their total below."))


def _may_use(state: State, prompt: Prompt) -> str:
    if prompt.kind == "own_turn":
        words = _("{name} may use {tile}")
    elif turns.is_paired(state, turns.turn_for_use(state, prompt.seat) or 0):
        words = _("{name} may use {tile} in the paired turn")
    else:
        words = _("{name} may use {tile} at the start of their turn")
    return words.format(name=seat_name(state, prompt.seat), tile=helper_name(state, prompt.seat))


def _has_just_used(state: State, seat: int) -> bool:
    """Whether the seat's choice is fresh. An older one waits on its card until its player's turn."""
    player = state.player(seat)
    recent = not state.roll or player.used_in >= state.roll.turn or turns.current_seat(state) == seat
    return player.owes and recent


def _owing(state: State, seat: int) -> Line:
    if state.player(seat).moon:
        title = _("{name}: {tile} must be exchanged")
    else:
        title = _("{name}: {tile} is used. Keep or exchange?")
    title = title.format(name=seat_name(state, seat), tile=helper_name(state, seat))
    return Line("owing", title, choices=those_that_apply(keep(state, seat), exchange(state, seat)), seat=seat)
