"""What each screen remembers, for recaps, past games, regulars and statistics."""

from typing import Literal

from companion.store.totals import Standing
from kivy_ui.place import Anywhere, Place


class GameOver(Place, frozen=True):
    pass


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
