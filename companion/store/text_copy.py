"""The second copy: a plain file of sealed events for each game, and a catalogue of the games.

It is written after the database, and the catalogue last of all. So the database never has less than
a game's file, and that file never less than the catalogue says. Whatever does have less is damaged.
"""

import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.disk import sync, write_whole
from companion.store.database import FILE_NAME, Stored, schema_version
from companion.store.errors import StorageError, disk_errors
from companion.store.files import contents, make_folder
from companion.store.seal import find_sealed, seal

FOLDER_NAME = "second-copy"


class Entry(NamedTuple):
    opened: int = 0  # these two are as in the game's head
    lines: int = 0
    copied_lines: int = 0  # what follows these in the game's file may have been torn by a cut of power
    copied_bytes: int = 0


class CatalogueHeader(msgspec.Struct, frozen=True):
    schema: int


class Catalogue(CatalogueHeader, frozen=True):
    highest: int
    games: dict[int, Entry]
    deleted: frozenset[int]


def sealed_lines(game: int, lines: Sequence[str]) -> bytes:
    """The lines as a game's file holds them."""
    events = (line.encode() for line in lines)
    return b"".join(seal(game, line, event) + event + b"\n" for line, event in enumerate(events, 1))


def events_of(game: int, data: bytes) -> dict[int, str]:
    """The game's intact events in these bytes, by their line."""
    return {line: event for owner, line, event in find_sealed(data) if owner == game}


class TextCopy:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / FOLDER_NAME
        self.catalogue_file = self.folder / "catalogue"

    def file(self, game: int) -> Path:
        return self.folder / f"game-{game}"

    def games(self) -> set[int]:
        """The numbers of the games that have a file."""
        names = [file.name for file in self.folder.iterdir()] if self.folder.is_dir() else []
        return {int(found[1]) for name in names if (found := re.fullmatch(r"game-([1-9][0-9]{0,5})", name))}

    def read(self, game: int) -> bytes:
        return self._read(self.file(game))

    def read_catalogue(self) -> Catalogue | None:
        """Read the catalogue. None if there is none, or none that can be trusted."""
        checksum, _space, body = self._read(self.catalogue_file).partition(b" ")
        if checksum != b"%08x" % zlib.crc32(body):
            return None
        try:
            if msgspec.json.decode(body, type=CatalogueHeader).schema > schema_version():
                raise StorageError("newer", self.folder.with_name(FILE_NAME))
            return msgspec.json.decode(body, type=Catalogue)
        except msgspec.DecodeError:
            return None

    def was_begun(self) -> bool:
        """Whether there ought to be a catalogue, since one is written before the first game's file."""
        return self.catalogue_file.exists() or bool(self.games())

    def write_catalogue(self, catalogue: Catalogue) -> None:
        body = msgspec.json.encode(catalogue) + b"\n"
        make_folder(self.folder)
        write_whole({self.catalogue_file: b"%08x %s" % (zlib.crc32(body), body)})

    def append(self, game: int, entry: Entry, stored: Stored) -> Entry:
        """Write the lines that follow those already copied, over any torn end."""
        lines, data = stored
        make_folder(self.folder)
        with os.fdopen(os.open(self.file(game), os.O_CREAT | os.O_WRONLY, 0o664), "wb") as file:
            file.seek(entry.copied_bytes)
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())
        if not entry.copied_bytes:
            sync(self.folder)
        return entry._replace(
            copied_lines=entry.copied_lines + len(lines), copied_bytes=entry.copied_bytes + len(data)
        )

    def remove(self, game: int) -> None:
        if self.file(game).exists():
            self.file(game).unlink()
            sync(self.folder)

    def _read(self, path: Path) -> bytes:
        with disk_errors(path):
            return contents(path) if self.folder.is_dir() else b""
