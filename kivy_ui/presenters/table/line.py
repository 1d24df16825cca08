"""The line under the cards: the table's quiet voice."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.i18n import _
from companion.play import gestures
from companion.play.commands import Settle
from companion.play.doubt import Verdict
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.prompts import Prompt, prompts
from companion.rules.state import State
from companion.rules.tiles import DIGUR, TILES, in_tile_order, printed_number
from companion.rules.turns import is_on_turn
from companion.words.names import helper_name, seat_name, tile_names
from companion.words.narration import tell, tell_turn
from kivy_ui.presenters.intents import NOTHING, Choice, Dismiss, Open, Say, Send, play
from kivy_ui.presenters.places import BoardMap, Hardware
from kivy_ui.presenters.table.advice import advice
from kivy_ui.presenters.table.answers import exchange, keep, those_that_apply
from kivy_ui.presenters.table.seven import is_being_settled, steps_of_a_seven
from kivy_ui.presenters.view import View


class Line(NamedTuple):
    id: str
    title: str
    body: str = ""
    choices: tuple[Choice, ...] = ()
    chip: tuple[str, str] | None = None  # its two lines while it waits; None if it need not
    steps: tuple[str, ...] = ()
    urgent: bool = False
    aside: bool = False  # it shows only when its chip is tapped
    shows_map: bool = False
    photo: bytes | None = None  # of the two dice side by side, in place of the last roll


def doubt(view: View) -> Line | None:
    """One that must be settled before anything else, since it decides what was rolled."""
    doubted, thrown = view.snapshot.doubt, view.state.roll
    photo = doubted.photo.jpeg if doubted and doubted.photo else None
    if doubted and doubted.kind == "fell" and doubted.throw:
        total = doubted.throw.total
        title, body = _("Is this {total}?").format(total=total), _("If not, tap the total below.")
        yes = _settle("new_roll", _("Yes, {total}").format(total=total))._replace(primary=True)
        answers = (
            yes._replace(note=" + ".join(map(str, doubted.throw.dice or ()))),
            _settle("dismiss", _("Not a roll")),
        )
        return Line("fell", title, body, answers, (_("Dice fell"), f"{total}?"), urgent=True, photo=photo)
    if doubted and doubted.kind == "fell":
        title, body = _("The dice fell. What do they show?"), _("Tap their total below.")
        choices: tuple[Choice, ...] = (_settle("dismiss", _("Not a roll")),)
        return Line("fell", title, body, choices, (_("Dice fell"), _("Total?")), urgent=True)
    if doubted and doubted.throw and thrown and doubted.kind == "toppled":
        total = doubted.throw.total
        title = _("The dice now show {total}. Did a die topple?").format(total=total)
        body = _("Something was already entered for the {total}.").format(total=thrown.total)
        if photo:
            title, body = _("A die moved. Is this {total}?").format(total=total), ""
        choices = (
            _settle("correct", _("It was really {total}").format(total=total))._replace(primary=True),
            _settle("new_roll", _("A new roll")),
            _settle("dismiss", _("Ignore")),
        )
        return Line("toppled", title, body, choices, (_("Dice"), f"{total}?"), urgent=True, photo=photo)
    return None


def notice(view: View) -> Line | None:
    if not view.notice:
        return None
    ok = None if view.locked else Choice("ok", _("OK"), NOTHING)
    return Line("notice", view.notice.text, choices=those_that_apply(view.notice.way_on, ok))


def questions(view: View) -> Iterator[Line]:
    """Most pressing first."""
    state = view.state
    yield from _counted_once(view)
    if state.board and not state.board.robber_known:
        steps = steps_of_a_seven(state) if is_being_settled(view.head) else ()
        chip = _("Robber"), _("Where is it?")
        yield Line(
            "robber", _("Where did the robber go?"), chip=chip, steps=steps, aside=not steps, shows_map=True
        )
    if state.board and (builder := gestures.unbuilt_by_gregor(view.head)):
        yield _gregors_building(state, builder)
    if state.turn_unsure and not gestures.rolls_enter_themselves(view.head):
        yield _who_rolled_last(state)
    yield from _target_reached(state)
    if state.seafarers and state.board and not state.rolls and not board.first_desert(state.board.lands):
        yield from _digur_has_no_desert(state)
    if view.status.tower.link == "choose":
        choices = Choice("choose", _("Choose"), Open(Hardware()), primary=True), _dismiss("tower", _("Later"))
        yield Line("tower", _("Which USB device is the tower?"), "", choices, (_("Tower"), _("Choose")))


def resting(view: View, *, caller: int | None) -> Line:
    """With no question to ask. `caller` has a call folded on their card, which says all that is needed."""
    state, due = view.state, prompts(view.state)
    if is_being_settled(view.head):
        return Line("seven", "", steps=steps_of_a_seven(state))
    for seat in state.seats:
        if seat != caller and _has_just_used(state, seat):
            return _owing(state, seat)
    if gestures.rolls_are_optional(state) and gestures.may_have_lapsed(view.head):
        return Line("rest", _("No need to enter rolls for now"), _("Nobody holds Hilda or Thorolf."))
    roller = seat_name(state, turns.seat_of(state, turns.next_rolling_turn(state)))
    upcoming = _("Next to roll: {name}").format(name=roller)
    if usable := [prompt for prompt in due if prompt.kind in ("own_turn", "up_next")]:
        also = _may_use(state, usable[1]) if usable[1:] else upcoming
        return Line("rest", _may_use(state, usable[0]), advice(state, usable[0].seat) or also)
    if state.rolled and state.roll and state.roll.turn == state.turn:
        return Line("rest", tell(e.Roll(), state), upcoming)
    if not turns.awaits_roll(state):
        return Line("rest", tell_turn(state), upcoming)
    if view.status.camera.state == "watching":
        return Line("rest", tell_turn(state), _("Throw the dice under the camera."))
    if view.status.tower.link == "connected":
        return Line("rest", tell_turn(state), _("Throw the dice in the tower."))
    return Line("rest", tell_turn(state), _("Throw the dice, and tap their total below."))


def _settle(verdict: Verdict, label: str) -> Choice:
    return Choice(verdict, label, Send(Settle(verdict)))


def _dismiss(name: str, label: str) -> Choice:
    return Choice("dismiss", label, Dismiss(name))


def _may_use(state: State, prompt: Prompt) -> str:
    if prompt.kind == "own_turn":
        words = _("{name} may use {tile}")
    elif turns.is_paired(state, turns.turn_for_use(state, prompt.seat) or 0):
        words = _("{name} may use {tile} in the paired turn")
    else:
        words = _("{name} may use {tile} before rolling")
    return words.format(name=seat_name(state, prompt.seat), tile=helper_name(state, prompt.seat))


def _has_just_used(state: State, seat: int) -> bool:
    """An older choice waits on its card, until its player's turn comes round."""
    player = state.player(seat)
    recent = not state.roll or player.used_in >= state.roll.turn or turns.current_seat(state) == seat
    return player.owes and recent


def _owing(state: State, seat: int) -> Line:
    if state.player(seat).moon:
        title = _("{name}: {tile} must be exchanged")
    else:
        title = _("{name}: {tile} is used. Keep or exchange?")
    title = title.format(name=seat_name(state, seat), tile=helper_name(state, seat))
    return Line("owing", title, choices=those_that_apply(keep(state, seat), exchange(state, seat)))


def _counted_once(view: View) -> Iterator[Line]:
    doubted = view.snapshot.doubt
    if doubted and doubted.throw and doubted.kind == "twin":
        yield Line(
            "twin",
            _("The {total} was counted once").format(total=doubted.throw.total),
            _("It was read from the dice, and also entered by hand."),
            (_settle("new_roll", _("Count it again")), _settle("dismiss", _("OK"))),
            (_("Counted once"), _("Count it again")),
            aside=is_being_settled(view.head),
        )


def _gregors_building(state: State, seat: int) -> Line:
    name = seat_name(state, seat)
    build = Choice("build", _("Build"), Open(BoardMap("build", seat)), primary=True)
    return Line(
        "gregor", _("{name}: what did Gregor build?").format(name=name), "", (build,), (name, _("Build"))
    )


def _digur_has_no_desert(state: State) -> Iterator[Line]:
    """Another tile takes his place. Which one looks random, and stays the same while the question stands."""
    boxed = [tile for tile in TILES if tile not in state.offer and not state.holder(tile)]
    drawn = [boxed[sum(map(printed_number, state.offer)) % len(boxed)]] if boxed else []
    offer = in_tile_order({*state.offer, *drawn} - {DIGUR})
    if DIGUR in state.offer and offer:
        words = (
            _("Put Digur (10) in the box, and lay out {tile} ({number}).")
            if drawn
            else _("Put Digur (10) in the box.")
        )
        moves = words.format(tile=tile_names(drawn), number=drawn and printed_number(drawn[0]))
        leave = Choice("box", _("Leave him out"), play(e.Offer(offer), then=Say(moves)), primary=True)
        choices = leave, _dismiss("desert", _("Keep him"))
        yield Line(
            "desert", _("This map has no desert, so Digur cannot act."), "", choices, ("Digur", _("Choose"))
        )


def _who_rolled_last(state: State) -> Line:
    choices = tuple(
        Choice(
            f"turn-{seat}",
            seat_name(state, seat),
            play(*gestures.rolled_last(state, seat)),
            colour=state.player(seat).colour,
        )
        for seat in state.seats
    )
    title = _("Who rolled last?")
    return Line("whose-turn", title, _("Rolls matter again: enter every one."), choices, (title, _("Choose")))


def _target_reached(state: State) -> Iterator[Line]:
    """A game is won only in the winner's own turn."""
    on_turn = [seat for seat in state.seats if state.board and is_on_turn(state, seat)]
    for seat in on_turn:
        if (points := board.visible_points(state, seat)) >= state.target:
            name, line = seat_name(state, seat), f"won-{seat}-{points}"
            end = Choice("end", _("End the game"), play(e.End(seat)), primary=True)
            title = _("{name} has reached the target: {points}").format(name=name, points=points)
            yield Line(line, title, "", (end, _dismiss(line, _("Play on"))), (name, _("End the game")))
