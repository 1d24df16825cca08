"""What a tap on the map means."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.play import gestures
from companion.play.moves import PlaceStartingSettlement, PlayKnight
from companion.play.shelf_commands import KeepSketch
from companion.rules import board, turns
from companion.rules import events as e
from companion.rules.island.geometry import neighbours
from companion.rules.state import Board, State
from companion.store.shelf import SavedMap, Sketch
from companion.words.names import helper_name, seat_name
from kivy_ui.presenters.board_draft import BoardDraft
from kivy_ui.presenters.intents import NOTHING, Change, Home, Open, Say, Send, in_order, play, tell
from kivy_ui.presenters.painting import REACH, painter_for
from kivy_ui.presenters.places import BoardEntry, BoardMap, HexEditor, MapPainter, Naming, Placing, Tool
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent


class Placement(NamedTuple):
    seat: int
    is_second: bool
    request: str


def board_of(state: State) -> Board:
    assert state.board, "this screen needs a board"
    return state.board


def map_entry(view: View, state: State, game: int | None) -> BoardEntry | MapPainter:
    """Where the table left off. A painted map is much work, so it waits for the next Seafarers game too."""
    sketch = view.snapshot.shelf.sketch
    if sketch and ((game and sketch.game == game) or (sketch.shape == "free" and state.seafarers)):
        if sketch.shape == "free":
            return painter_for(sketch.lands, sketch.degrees, is_numbering=sketch.is_numbering)
        return BoardEntry(BoardDraft.of(sketch), degrees=sketch.degrees)
    return MapPainter() if state.seafarers else BoardEntry(BoardDraft.blank(large=len(state.players) > 4))


def sketch_on_show(view: View) -> Sketch | None:
    """None unless there is work on screen that is to be kept."""
    place, game = view.place, view.snapshot.number
    if isinstance(place, BoardEntry) and (place.earlier or place.draft.terrains):
        draft = place.draft
        return Sketch(game, "large" if draft.is_large else "base", draft.lands, place.degrees, draft.by_hand)
    if isinstance(place, MapPainter) and (place.earlier or place.lands) and not place.is_in_a_stroke:
        return Sketch(game, "free", tuple(place.lands.values()), place.degrees, place.is_numbering)
    return None


def saving(lands: Iterable[e.Land], degrees: int) -> Intent:
    return Open(Naming(SavedMap("", tuple(lands), degrees)))


def fog_of(lands: Collection[e.Hex]) -> list[e.Hex]:
    """Where a hex can be found: every place beside the map."""
    beside = dict.fromkeys(other for place in lands for other in neighbours(place))
    return [place for place in beside if place not in lands and max(map(abs, place)) <= REACH]


def map_for(state: State, tool: Tool, *, stays: bool = False) -> BoardMap:
    return BoardMap(tool, turns.current_seat(state), stays)


def lay(lands: Iterable[e.Land], degrees: int) -> Intent:
    events: list[e.Event] = [e.LayBoard(tuple(lands))]
    if degrees:
        events.append(e.TurnMap(degrees))
    return play(*events, then=in_order(Home(Placing()), Send(KeepSketch(None))))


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
