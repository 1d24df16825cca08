"""All that can be asked of `Session`, as plain data."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from companion.play.doubt import Answer, Doubt
from companion.play.late_taps.when import Date, Unsure
from companion.rules.events import End, Event
from companion.store.backup.layout import Backup


class Command(Struct, frozen=True):
    adds_up: ClassVar[bool] = False  # sent twice, it is meant twice
    in_any_game: ClassVar[bool] = False  # it means the same whichever game is open


class Begin(Command, frozen=True):
    gesture: tuple[Event, ...]


class UndoLast(Command, frozen=True):
    pass


class RedoLast(Command, frozen=True):
    pass


class EnterRoll(Command, frozen=True):
    """A total from the strip or the keyboard or, with none, a throw of the app's own dice."""

    total: int | None = None

    adds_up = True


class Redate(Command, frozen=True):
    """Answers "before that roll, or after?". With no date, it stays where it is."""

    asked: Unsure
    date: Date | None


class Settle(Command, frozen=True):
    """Answers a doubt that was on screen."""

    doubt: Doubt
    answer: Answer
    total: int | None = None  # in place of the one that was reported


class SetRecording(Command, frozen=True):
    """Count throws, or only show them: while a game is being set up, or the hardware tried out."""

    recording: bool

    adds_up = in_any_game = True


class ListGames(Command, frozen=True):
    in_any_game = True


class OnStoredGame(Command, frozen=True):
    number: int

    in_any_game = True


class Reopen(OnStoredGame, frozen=True):
    adds_up = True


class LookAt(OnStoredGame, frozen=True):
    """Put a stored game into the snapshot. The current game stays the current one."""


class EndStoredGame(OnStoredGame, frozen=True):
    """Give a stored game this result, or correct the one that it has."""

    end: End

    adds_up = True


class Export(OnStoredGame, frozen=True):
    pass


class Delete(OnStoredGame, frozen=True):
    pass


class TakeABreak(Command, frozen=True):
    wanted: bool


class Restore(Command, frozen=True):
    backup: Backup

    in_any_game = True


class SaveSettings(Command, frozen=True):
    """Write changes to the settings file. The game's thread does it, since that one may wait for the disk."""

    changes: Mapping[str, object]
    asked: bool  # by a player, who is then told if it fails

    adds_up = in_any_game = True
