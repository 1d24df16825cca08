"""Beginning and ending the entry of a map, whichever way it is entered."""

from collections.abc import Iterable

from companion.play.shelf_commands import KeepSketch
from companion.rules import events as e
from companion.rules.state import State
from companion.store.shelf import SavedMap
from kivy_ui.intents import ChangeSettings, Home, Open, Send, in_order, play
from kivy_ui.place import Place
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.draft import BoardDraft
from kivy_ui.screens.board.painting import painter_for
from kivy_ui.screens.board.places import BoardCamera, BoardEntry, MapPainter, Placing
from kivy_ui.screens.setup.places import Naming
from kivy_ui.view import View


def map_entry(view: View, state: State, game: int | None) -> BoardCamera | BoardEntry | MapPainter:
    """The screen on which the table left off entering a map.

    A painted one waits for the next Seafarers game too.
    """
    sketch = view.snapshot.shelf.sketch
    if sketch and ((game and sketch.game == game) or (sketch.shape == "free" and state.seafarers)):
        if sketch.shape == "free":
            return painter_for(sketch.lands, sketch.degrees, is_numbering=sketch.is_numbering)
        return BoardEntry(BoardDraft.of(sketch), degrees=sketch.degrees)
    if state.seafarers:
        return MapPainter()
    if view.status.camera.board.state == "watching":
        return BoardCamera()
    return BoardEntry(BoardDraft.blank(large=len(state.players) > 4))


def switching_on(view: View) -> Intent | None:
    """Switch a camera on for the board, unless one is."""
    camera = view.settings.camera
    changes: dict[str, object] = {"camera.board": None} if camera.board == "off" else {}
    if camera.source == "off" and camera.board in ("same", "off"):
        changes["camera.source"] = "auto"
    return ChangeSettings(changes) if changes else None


def saving(lands: Iterable[e.Land], degrees: int) -> Intent:
    return Open(Naming(SavedMap("", tuple(lands), degrees)))


def lay(lands: Iterable[e.Land], degrees: int) -> Intent:
    events: list[e.Event] = [e.LayBoard(tuple(lands))]
    if degrees:
        events.append(e.TurnMap(degrees))
    return play(*events, then=in_order(Home(Placing()), Send(KeepSketch(None))))


def has_no_board(view: View, _place: Place) -> bool:
    return view.playing and view.state.board is None
