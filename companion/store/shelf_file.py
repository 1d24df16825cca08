"""The shelf on the disk: two whole copies, each with a checksum. The first is written first."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec

from companion.disk import write_whole
from companion.store.errors import StorageError, disk_errors
from companion.store.files import contents, make_folder, move_aside
from companion.store.health import Repair
from companion.store.shelf import VERSION, Shelf
from companion.store.shelf_format_1 import ShelfFormat1
from companion.store.text_copy import FOLDER_NAME

FILE_NAME = "shelf"

T = TypeVar("T")


class _Header(msgspec.Struct):
    version: int


class _Copy(_Header, Generic[T]):
    revision: int
    shelf: T


class FoundShelf(NamedTuple):
    shelf: Shelf | ShelfFormat1
    revision: int  # 0 if there is no sound copy
    damaged: list[Path]
    is_whole: bool  # both copies are sound and alike, or there is none
    sealed: bytes  # the first copy's bytes


def find_shelf(data_dir: Path) -> FoundShelf:
    """Read the newest sound copy, and mend nothing. Raises StorageError if it is a newer version's."""
    first, second = _files(data_dir)
    # In the opposite order to that of writing, so that the first can never seem to trail.
    second_bytes, first_bytes = _bytes_of(second), _bytes_of(first)
    copies = {second: _unsealed(second, second_bytes)}
    copies[first] = copies[second] if first_bytes == second_bytes else _unsealed(first, first_bytes)
    newest = max(filter(None, copies.values()), key=lambda copy: copy.revision, default=None)
    damaged = [file for file, copy in copies.items() if not copy and _is_there(file)]
    if newest and copies[first] != newest and first not in damaged:
        damaged.append(first)
    is_whole = not damaged and first_bytes == second_bytes
    shelf, revision = (newest.shelf, newest.revision) if newest else (Shelf(), 0)
    return FoundShelf(shelf, revision, damaged, is_whole, first_bytes)


class ShelfFile:
    """Reads and writes both copies, for the one process that holds the folder's lock."""

    def __init__(self, data_dir: Path) -> None:
        self.repairs: list[Repair] = []
        self._data_dir = data_dir
        self._files = _files(data_dir)
        self._found: FoundShelf | None = None  # as it was last read or written

    def read(self) -> Shelf | ShelfFormat1:
        """Read the newest sound copy. Raises StorageError."""
        self._found = find_shelf(self._data_dir)
        return self._found.shelf

    def write(self, shelf: Shelf) -> None:
        """Write the shelf, unless both copies have it. On a StorageError, the stored one is as it was."""
        found = self._found
        if found and found.is_whole and found.shelf == shelf:
            return
        if not found or any(_bytes_of(file) != found.sealed for file in self._files):
            found = self._found = find_shelf(self._data_dir)
        first, second = self._files
        if found.damaged or found.shelf != shelf:
            body = msgspec.json.encode(_Copy(VERSION, found.revision + 1, shelf)) + b"\n"
            sealed = b"%08x %s" % (zlib.crc32(body), body)
            with disk_errors(first):
                self._set_aside(found)
                write_whole({first: sealed})
            found = self._found = FoundShelf(shelf, found.revision + 1, [], False, sealed)
        with suppress(OSError):  # the next write makes up for it
            make_folder(second.parent)
            write_whole({second: found.sealed})
            self._found = found._replace(is_whole=True)

    def _set_aside(self, found: FoundShelf) -> None:
        for file in found.damaged:
            gone = None if file.exists() else file.name
            aside = move_aside(file)
            self.repairs = [Repair(aside.name, 0 if found.revision else None, gone, of_shelf=True)]


def _files(data_dir: Path) -> tuple[Path, Path]:
    return data_dir / FILE_NAME, data_dir / FOLDER_NAME / FILE_NAME


def _is_there(file: Path) -> bool:
    with disk_errors(file):
        return file.exists()


def _bytes_of(file: Path) -> bytes:
    with disk_errors(file):
        return contents(file) if file.is_file() else b""


def _unsealed(file: Path, sealed: bytes) -> _Copy[Shelf] | _Copy[ShelfFormat1] | None:
    """The copy in these bytes, or None if they are damaged."""
    checksum, _space, body = sealed.partition(b" ")
    if checksum != b"%08x" % zlib.crc32(body):
        return None
    try:
        version = msgspec.json.decode(body, type=_Header).version
        if version > VERSION:
            raise StorageError("newer", file)
        if version == 1:
            return msgspec.json.decode(body, type=_Copy[ShelfFormat1])
        return msgspec.json.decode(body, type=_Copy[Shelf])
    except msgspec.DecodeError:
        return None
