"""What is on screen and is no move: a break, and questions about throws. It outlives a restart.

It is no part of the game, so a file that is missing, damaged or cannot be written stops nothing.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from companion.disk import write_whole
from companion.play.throw_list import Throw

FILE_NAME = "table-notes"


class Notes(msgspec.Struct, frozen=True):
    game: int | None = None
    events: int = 0  # how many the game had when the break began
    break_at: float | None = None  # by the game's clock
    throws: tuple[Throw, ...] = ()


class NotesFile:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE_NAME
        self._written = msgspec.json.encode(Notes())

    def read(self, game: int | None) -> Notes:
        """Read the notes of this game."""
        with suppress(OSError, msgspec.DecodeError):
            self._written = self._path.read_bytes()
            notes = msgspec.json.decode(self._written, type=Notes)
            return notes if notes.game == game else Notes()
        return Notes()

    def keep(self, notes: Notes) -> None:
        """Write the notes, if they have changed."""
        text = msgspec.json.encode(notes if notes.throws or notes.break_at is not None else Notes())
        if text != self._written:
            with suppress(OSError):
                write_whole({self._path: text})
                self._written = text
