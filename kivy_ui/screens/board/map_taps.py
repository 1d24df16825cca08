"""What a tap on the map means."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.play import gestures
from companion.play.moves import PlaceStartingSettlement, PlayKnight
from companion.rules import board
from companion.rules import events as e
from companion.rules.island.geometry import neighbours
from companion.rules.state import Board, State
from companion.words.names import helper_name, seat_name
from kivy_ui.intents import NOTHING, Change, Home, Open, Say, Send, in_order, play, tell
from kivy_ui.parts.hexes import REACH, board_of
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.places import BoardMap, HexEditor


class Placement(NamedTuple):
    seat: int
    is_second: bool
    request: str


def fog_of(lands: Collection[e.Hex]) -> list[e.Hex]:
    """Where a hex can be found: every place beside the map."""
    beside = dict.fromkeys(other for place in lands for other in neighbours(place))
    return [place for place in beside if place not in lands and max(map(abs, place)) <= REACH]


def placement(state: State) -> Placement:
    seat = gestures.next_to_place(state)
    assert seat, "the screen closes after the last one"
    is_second = len(board_of(state).buildings) >= len(state.players)
    if not is_second:
        text = _("{name}: tap your first settlement.")
    elif state.rolls:
        text = _("{name}: tap your second settlement.")
    else:
        text = _("{name}: tap your second settlement, and take your helper: {tile}.")
    return Placement(seat, is_second, text.format(name=seat_name(state, seat), tile=helper_name(state, seat)))


def place_at(state: State, corner: e.Corner) -> Intent:
    if corner in board_of(state).buildings:
        return Say(_("That corner is taken."))
    return Send(PlaceStartingSettlement(corner), _warning(board_of(state), corner))


def tap_hex(place: BoardMap, tapped: e.Hex) -> Intent:
    if place.tool in ("hex", "fog"):
        return Open(HexEditor(tapped)) if place.stays else Home(HexEditor(tapped))
    if place.tool == "knight":
        return Send(PlayKnight(place.seat, tapped), _entered(place))
    return tell(e.Robber(tapped), then=_entered(place))


def tap_corner(state: State, place: BoardMap, corner: e.Corner) -> Intent:
    here = board_of(state).buildings.get(corner)
    if place.tool == "move":
        return _move(board_of(state), place, corner)
    if place.tool == "remove":
        shrunk = e.Build(here.seat, "settlement", corner) if here and here.piece == "city" else None
        return play(shrunk or e.Remove(corner), then=_entered(place))
    if not here:
        then = in_order(_entered(place), _warning(board_of(state), corner))
        return tell(e.Build(place.seat, "settlement", corner), then=then)
    if here.piece == "settlement":
        return tell(e.Build(here.seat, "city", corner), then=_entered(place))
    return Say(_("That corner is taken."))


def _move(before: Board, place: BoardMap, corner: e.Corner) -> Intent:
    if corner in before.buildings:
        return Change(replace(place, lifted=corner))
    others = dict(before.buildings)
    if not place.lifted or not (moving := others.pop(place.lifted, None)):
        return NOTHING
    then = in_order(_entered(place), _warning(replace(before, buildings=others), corner))
    put_down = Change(replace(place, lifted=None))
    return in_order(
        put_down, play(e.Remove(place.lifted), e.Build(moving.seat, moving.piece, corner), then=then)
    )


def _entered(place: BoardMap) -> Intent | None:
    return None if place.stays else Home()


def _warning(before: Board, corner: e.Corner) -> Say | None:
    if board.is_crowded(before, corner):
        return Say(_("That is next to another building. It stands; Undo takes it back."))
    return None
