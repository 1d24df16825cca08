"""What each screen remembers, for set-up. Some of these also mend a running game."""

from typing import Literal

from companion.rules import events as e
from companion.store.shelf import SavedMap
from companion.store.totals import Standing
from kivy_ui.place import Place, Workplace


class Seating(Workplace, frozen=True):
    pass


class Deal(Workplace, frozen=True):
    pass


class DealMenu(Workplace, frozen=True):
    pass


class Joining(Workplace, frozen=True):
    """Asks one player's tile, in a game that is under way.

    Each answer opens a new one, so Back takes one answer back.
    """

    held: tuple[e.Hold, ...] = ()
    moon: bool = False


class Keyboard(Workplace, frozen=True):
    seat: int
    name: str
    colour: e.Colour
    in_game: bool
    shifted: bool | None = None  # None: a capital at the start of a word


class Naming(Workplace, frozen=True):
    """The keyboard, for a map that is to be saved or a regular who is to be renamed."""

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
    purpose: Literal["turn", "join"]
    so_far: tuple[e.Event, ...] = ()  # when joining

    is_dialog = True
