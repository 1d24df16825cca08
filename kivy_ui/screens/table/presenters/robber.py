"""The question "Where is the robber?", and its answers."""

from typing import NamedTuple

from companion.i18n import _
from companion.play.moves import PlayKnight
from companion.rules import events as e
from companion.rules import robber
from companion.rules.calls import Verdict, verdict
from companion.rules.production import hexes_by_number
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from kivy_ui.intents import Choice, Home, Send, tell
from kivy_ui.navigation import is_seafarers
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.places import BoardMap


class RobberAnswers(NamedTuple):
    """The answers that Hilda's holder can give about the robber."""

    name: str
    colour: e.Colour
    numbers: tuple[Choice, ...]  # with a board, the map takes their place
    not_on_me: Choice
    pirate: Choice | None
    hexes: tuple[e.Hex, ...] = ()  # on which he would block the open roll


def robber_answers(state: State, seat: int, then: Intent | None = None) -> RobberAnswers:
    hexes = hexes_by_number(state.board, seat) if state.board else {}
    told = [number for number in e.NUMBERS if number in state.player(seat).numbers and not state.board]
    return RobberAnswers(
        seat_name(state, seat),
        state.player(seat).colour,
        tuple(Choice(f"robber:{number}", str(number), tell(e.Blocked(seat, number))) for number in told),
        Choice("not_on_me", _("Not on me"), tell(e.Blocked(seat, None), then=then)),
        pirate_moved(state),
        tuple(hexes.get(state.roll.total, ())) if state.roll else (),
    )


def pirate_moved(state: State, then: Intent | None = None) -> Choice | None:
    """The button "The pirate moved": in Seafarers, while a 7 has left the robber's place unknown."""
    if not (is_seafarers(state) and state.robber.before_the_seven):
        return None
    return Choice("pirate", _("The pirate moved"), tell(e.Pirate(), then=then))


def pirate_instead(state: State, place: BoardMap) -> Choice | None:
    """The pirate's button on the map that asks where a 7 or a Knight sent the robber."""
    if place.tool == "knight" and is_seafarers(state):
        return Choice("pirate", _("The pirate moved"), Send(PlayKnight(place.seat, None), Home()))
    return pirate_moved(state, Home()) if place.tool == "robber" else None


def holder_in_doubt(state: State) -> int | None:
    """Hilda's holder, if the robber may block one of their numbers."""
    seat = state.holder(HILDA)
    return seat if seat and robber.doubtful_numbers(state, seat) else None


def is_newly_in_doubt(head: Step) -> bool:
    """Whether Hilda's holder is in doubt since the open roll, or its call hangs on the robber."""
    state, roll = head.state, next(head.rolls(), None)
    if not (seat := holder_in_doubt(state)):
        return False
    if not (roll and roll.before) or verdict(state) == Verdict(HILDA, seat, "robber"):
        return True
    before = roll.before.state
    was_asked = holder_in_doubt(before) == seat and before.sevens == state.sevens
    return not (was_asked and robber.doubtful_numbers(state, seat) <= robber.doubtful_numbers(before, seat))


def is_off_the_map(state: State) -> bool:
    """Whether there is a board, and the robber's hex is worth asking for."""
    return state.board is not None and (not state.board.robber_known or holder_in_doubt(state) is not None)
