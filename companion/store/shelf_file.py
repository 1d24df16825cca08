"""The shelf on the disk: two whole copies, each with a checksum. The first is written first."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.store.errors import StorageError, disk_errors
from companion.store.files import contents, make_folder, move_aside, write_whole
from companion.store.health import Repair
from companion.store.shelf import VERSION, Shelf
from companion.store.text_copy import FOLDER_NAME

FILE_NAME = "shelf"


class _Versioned(msgspec.Struct):
    version: int


class _Copy(_Versioned):
    revision: int
    shelf: Shelf


class Reading(NamedTuple):
    shelf: Shelf
    revision: int  # 0 if there is no sound copy
    damaged: list[Path]
    is_whole: bool  # both copies are sound and alike, or there is none


def read_shelf(data_dir: Path) -> Reading:
    """It mends nothing, and works while the table is open. Raises StorageError if it is a newer version's."""
    first, second = _files(data_dir)
    # In the opposite order to that of writing, so that the first can never seem to trail.
    text_copy = {file: _read(file) for file in (second, first)}
    newest = max(filter(None, text_copy.values()), key=lambda copy: copy.revision, default=None)
    damaged = [file for file, copy in text_copy.items() if not copy and _is_there(file)]
    if newest and text_copy[first] != newest and first not in damaged:
        damaged.append(first)
    is_whole = not damaged and text_copy[first] == text_copy[second]
    return Reading(newest.shelf if newest else Shelf(), newest.revision if newest else 0, damaged, is_whole)


class ShelfFile:
    """For the one process that holds the folder's lock."""

    def __init__(self, data_dir: Path) -> None:
        self.shelf = Shelf()
        self.repairs: list[Repair] = []
        self._data_dir = data_dir
        with suppress(StorageError):  # `change` tries again, and says why it cannot
            self.shelf = read_shelf(data_dir).shelf
            self.change(lambda shelf: shelf)

    def change(self, change: Callable[[Shelf], Shelf]) -> None:
        """Raises StorageError, and then nothing has changed."""
        stored = read_shelf(self._data_dir)
        shelf = change(stored.shelf if stored.revision else self.shelf)
        if stored.is_whole and stored.shelf == shelf:
            self.shelf = shelf
            return
        body = msgspec.json.encode(_Copy(VERSION, stored.revision + 1, shelf)) + b"\n"
        sealed = b"%08x %s" % (zlib.crc32(body), body)
        first, second = _files(self._data_dir)
        with disk_errors(first):
            self._set_aside(stored)
            write_whole({first: sealed})
        self.shelf = shelf
        with suppress(OSError):  # the next change or start makes up for it
            make_folder(second.parent)
            write_whole({second: sealed})

    def _set_aside(self, stored: Reading) -> None:
        for file in stored.damaged:
            gone = None if file.exists() else file.name
            aside = move_aside(file)
            self.repairs = [Repair(aside.name, 0 if stored.revision else None, gone, of_shelf=True)]


def _files(data_dir: Path) -> tuple[Path, Path]:
    return data_dir / FILE_NAME, data_dir / FOLDER_NAME / FILE_NAME


def _is_there(file: Path) -> bool:
    with disk_errors(file):
        return file.exists()


def _read(file: Path) -> _Copy | None:
    with disk_errors(file):
        checksum, _space, body = (contents(file) if file.is_file() else b"").partition(b" ")
    if checksum != b"%08x" % zlib.crc32(body):
        return None
    try:
        if msgspec.json.decode(body, type=_Versioned).version > VERSION:
            raise StorageError("newer", file)
        return msgspec.json.decode(body, type=_Copy)
    except msgspec.DecodeError:
        return None
