"""What each screen remembers, for the table and its players' pages."""

from companion.play.doubt import Doubt
from kivy_ui.place import Place, Workplace


class Table(Place, frozen=True):
    pass


class Layout(Place, frozen=True):
    """How the real table should look, for setting a game up again."""


class PlayerScreen(Place, frozen=True):
    seat: int
    in_last_turn: bool = False  # they have said that this is when they used their tile


class PlayerPoints(Place, frozen=True):
    seat: int


class TileScreen(Place, frozen=True):
    tile: str
    taker: int | None = None  # the seat that is choosing a tile, and may take this one


class ExchangePicker(Workplace, frozen=True):
    seat: int


class OtherTilePicker(Workplace, frozen=True):
    """All the tiles, for an exchange whose tile the app does not have on offer."""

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
    """Saying something about one of the numbers of Hilda's holder."""

    seat: int

    is_dialog = True


class ThrowTotal(Workplace, frozen=True):
    doubt: Doubt

    is_dialog = True


class WholeBoard(Place, frozen=True):
    """The board as large as it can be, to lay it out from."""
