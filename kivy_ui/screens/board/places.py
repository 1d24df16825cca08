"""What each screen remembers, for the board."""

from typing import Literal

from msgspec import field

from companion.rules import events as e
from kivy_ui.place import Workplace
from kivy_ui.scene.scene import Point
from kivy_ui.screens.board.draft import BoardDraft

Tool = Literal["build", "knight", "robber", "move", "remove", "hex", "fog"]


class BoardEntry(Workplace, frozen=True):
    draft: BoardDraft
    earlier: tuple[BoardDraft, ...] = ()  # for Undo: nothing is in the game yet
    degrees: int = 0


class BoardCamera(Workplace, frozen=True):
    taps: tuple[Point, ...] | None = (
        None  # on the outer hexes, as shares of the picture; None until asked for
    )


class MapPainter(Workplace, frozen=True):
    """A map of any shape: first its terrains are painted, and then its tokens are entered."""

    lands: dict[e.Hex, e.Land] = field(default_factory=dict)
    degrees: int = 0
    is_numbering: bool = False
    centre: Point = (0, 0)  # of the part on show
    brush: e.Terrain | None = "sea"  # None rubs out
    chosen: e.Hex | None = None  # for a token; otherwise the first that has none is next
    earlier: tuple[dict[e.Hex, e.Land], ...] = ()  # for Undo
    is_in_a_stroke: bool = False
    was_asked_for_numbers: bool = False  # Done has been tapped while some were missing


class SavedMaps(Workplace, frozen=True):
    page: int = 0


class OnTheMap(Workplace, frozen=True, kw_only=True):
    zoom: Point | None = None


class Placing(OnTheMap, frozen=True):
    """The starting settlements."""


class BoardMap(OnTheMap, frozen=True):
    tool: Tool
    seat: int  # who builds, or plays the Knight. A roll does not change it.
    stays: bool = False  # otherwise one entry leads back to the table
    lifted: e.Corner | None = None


class HexEditor(OnTheMap, frozen=True):
    hex: e.Hex
