"""What a command was aimed at, and the refusal of one that the game has overtaken."""

from typing import NamedTuple

from companion.errors import UserError
from companion.i18n import _


class Aim(NamedTuple):
    """The game as it was on screen. Its roll, and each seat's tile, follow from the events seen."""

    game: int
    events_seen: int


class Stale(UserError):
    """The command can no longer do what it was aimed to do."""


def other_game() -> Stale:
    return Stale(_("That tap was meant for another game, and was not entered."))


def moved_on() -> Stale:
    return Stale(_("The game moved on just before that tap, so it was not entered."))
