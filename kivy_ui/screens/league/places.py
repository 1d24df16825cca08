"""What each screen remembers, for results, recaps, past games, the league and statistics.

A `game` is the number of the past game that is being looked at, or None for the current one.
"""

from typing import Literal

from companion.store.totals import Standing
from kivy_ui.place import Anywhere, Place, Workplace

Points = tuple[int | None, ...]  # in seat order; None where they are not entered yet


class GameOver(Place, frozen=True):
    pass


class WinnerPicker(Place, frozen=True):
    game: int | None = None
    points: Points | None = None  # as the table has entered them

    is_dialog = True


class Scores(Workplace, frozen=True):
    game: int | None
    winner: int | None
    points: Points

    is_dialog = True


class Share(Place, frozen=True):
    game: int | None = None


class Statistics(Place, frozen=True):
    tab: str = "dice"
    game: int | None = None


class Games(Anywhere, frozen=True):
    page: int = 0


class PastGameScreen(Anywhere, frozen=True):
    game: int


class PastGameMenu(Anywhere, frozen=True):
    game: int


class Standings(Anywhere, frozen=True):
    is_latest: bool = False  # the last ten games, and not all
    page: int = 0


class Regulars(Anywhere, frozen=True):
    purpose: Literal["manage", "seat", "merge"] = "manage"
    merging: Standing | None = None  # the one who is to be merged into another
    page: int = 0


class RegularScreen(Anywhere, frozen=True):
    regular: str  # an id
    page: int = 0  # of their rivals


class RegularChanges(Anywhere, frozen=True):
    page: int = 0
