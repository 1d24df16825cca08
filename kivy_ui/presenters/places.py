"""Where a player can be: each screen as plain data, with all that it remembers."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.devices.button_layouts import Wiring
from companion.devices.tower_learner import Lesson
from companion.play.doubt import Doubt
from companion.rules import events as e
from companion.store.shelf import SavedMap
from companion.store.totals import Standing
from kivy_ui.presenters.board_draft import BoardDraft
from kivy_ui.scene.scene import Intent

Point = tuple[float, float]
Tool = Literal["build", "knight", "robber", "move", "remove", "hex", "fog"]


class Place(Struct, frozen=True):
    holds_work: ClassVar[bool] = False  # a total that is tapped on it does not close it
    is_dialog: ClassVar[bool] = False  # it takes the keys for itself
    outlives_game: ClassVar[bool] = False  # it stays open when another game, or none, is opened


class Workplace(Place, frozen=True):
    holds_work = True


class Anywhere(Place, frozen=True):
    outlives_game = True


# In play


class Table(Place, frozen=True):
    pass


class GameOver(Place, frozen=True):
    pass


class PlayerScreen(Place, frozen=True):
    seat: int


class TileScreen(Place, frozen=True):
    tile: str


class ExchangePicker(Workplace, frozen=True):
    seat: int


class OtherTilePicker(Workplace, frozen=True):
    """For an exchange whose tile the app does not have on offer."""

    seat: int
    tile: str | None = None  # once chosen: its holder is asked what they hold in its place


class HoldPicker(Workplace, frozen=True):
    seat: int
    from_fix: bool = False  # and so back to there
    moon: bool = False
    asleep: bool = False


class NumbersScreen(Workplace, frozen=True):
    """Choosing the numbers of Hilda's holder."""

    seat: int

    is_dialog = True


class NumberTokens(Place, frozen=True):
    """Saying something about one of them."""

    seat: int

    is_dialog = True


class ThrowTotal(Workplace, frozen=True):
    doubt: Doubt

    is_dialog = True


# Setting up. Some of these also mend a running game.


class Seating(Workplace, frozen=True):
    pass


class Deal(Workplace, frozen=True):
    pass


class Joining(Workplace, frozen=True):
    """Each answer opens a new one, so Back takes one answer back."""

    held: tuple[e.Hold, ...] = ()
    moon: bool = False


class Keyboard(Workplace, frozen=True):
    seat: int
    name: str
    colour: e.Colour
    in_game: bool
    shifted: bool | None = None  # None: a capital at the start of a word


class Naming(Workplace, frozen=True):
    """A map that is to be saved, or a regular who is to be renamed."""

    subject: SavedMap | Standing
    name: str = ""
    shifted: bool | None = None


class SeafarersScreen(Place, frozen=True):
    pass


class OptionsScreen(Place, frozen=True):
    in_game: bool


class OfferPicker(Workplace, frozen=True):
    purpose: Literal["deal", "join", "fix"]
    picked: frozenset[str] = frozenset()
    held: tuple[e.Hold, ...] = ()  # when joining


class SeatPicker(Place, frozen=True):
    purpose: Literal["winner", "turn", "join"]
    so_far: tuple[e.Event, ...] = ()  # when joining

    is_dialog = True


# The board


class BoardEntry(Workplace, frozen=True):
    draft: BoardDraft
    earlier: tuple[BoardDraft, ...] = ()  # for Undo: nothing is in the game yet
    degrees: int = 0


class MapPainter(Workplace, frozen=True):
    """A map of any shape: first its terrains are painted, and then its tokens are entered."""

    lands: dict[e.Hex, e.Land] = {}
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


# Behind the menu


class Menu(Anywhere, frozen=True):
    pass


class Fix(Place, frozen=True):
    pass


class History(Place, frozen=True):
    page: int = 0


class RollEditor(Workplace, frozen=True):
    line: int  # the roll's, in the record


class Statistics(Place, frozen=True):
    tab: str = "dice"


class Games(Anywhere, frozen=True):
    page: int = 0


class PastGameScreen(Anywhere, frozen=True):
    number: int


class Regulars(Anywhere, frozen=True):
    purpose: Literal["manage", "seat", "merge"] = "manage"
    merging: Standing | None = None  # the one who is to be merged into another
    page: int = 0


class RegularScreen(Anywhere, frozen=True):
    regular: str  # an id


class RegularChanges(Anywhere, frozen=True):
    page: int = 0


class HowToPlay(Anywhere, frozen=True):
    page: int = 0


class TileBrowser(Anywhere, frozen=True):
    tile: str | None = None  # None: all twelve
    seafarers: bool = False


class Confirm(Anywhere, frozen=True):
    """A question before one of the few things that cannot be undone."""

    question: str
    label: str
    intent: Intent

    is_dialog = True


class Preferences(Anywhere, frozen=True):
    pass


class Hardware(Anywhere, frozen=True):
    tab: Literal["tower", "camera", "buttons", "sound", "check"] = "tower"
    framing: tuple[int, int, int, int] | None = None  # the camera's frame, while it is being dragged
    page: int = 0  # of the findings
    details: bool = False


class ButtonLayouts(Anywhere, frozen=True):
    pass


class WiringScreen(Anywhere, frozen=True):
    before: Wiring | None = None  # set just after a change, which can then be taken back
    left_out: tuple[str, ...] = ()  # wires of the chosen layout, whose pins other buttons have


class ButtonTeaching(Anywhere, frozen=True):
    before: Wiring
    layout: int | None = None  # whose buttons are asked for, once that is chosen
    pins: tuple[int | None, ...] = ()  # for each button so far; None if there is no such button
    mark: int = 0  # the last press that has been dealt with
    pressed: int | None = None  # and its pin


class FirstCheck(Anywhere, frozen=True):
    confirmed: frozenset[str] = frozenset()  # the questions that got a Yes


class StickScreen(Anywhere, frozen=True):
    choosing: Literal["", "game", "backup"] = ""
    page: int = 0


class SettingPicker(Anywhere, frozen=True):
    key: str

    is_dialog = True


class Teaching(Anywhere, frozen=True):
    mark: int | None = None  # the tower's last line before this throw. It is set as the screen opens.
    lesson: Lesson = Lesson()
    first_die: int | None = None
    misfits: int = 0  # throws in a row that nothing could read
    remark: str = ""


class Troubles(Anywhere, frozen=True):
    page: int = 0
