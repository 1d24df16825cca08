"""What the store does with whole files: lock their folder, replace them, and set damaged ones aside."""

import fcntl
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.disk import sync
from companion.store.errors import StorageError, disk_errors


class FolderLock:
    """One writer at a time. The lock is on the folder, so it needs no space and ends with the process."""

    def __init__(self, folder: Path) -> None:
        with disk_errors(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.close()
            raise StorageError("busy", folder) from None

    def close(self) -> None:
        os.close(self._handle)


def contents(path: Path) -> bytes:
    """A file that is gone reads as an empty one."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir()
        sync(folder.parent)


def write_whole(files: dict[Path, bytes]) -> None:
    """Replace files of one folder. A full disk changes none, and a cut of power leaves no half file."""
    drafts = {path: path.with_name(f".{path.name}.new") for path in files}
    try:
        for path, draft in drafts.items():
            draft.write_bytes(files[path])
            sync(draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    sync(next(iter(files)).parent)


def move_aside(path: Path) -> Path:
    """Give a damaged file a name of its own. For one that is gone, an empty file records the loss."""
    aside = _aside(path, _next_number(path))
    if path.exists():
        path.rename(aside)
    else:
        aside.touch()
    return aside


def copy_aside(database: Path) -> Path:
    """Keep a damaged database with its write-ahead file. A mend that is tried again reuses its copy."""
    data, log = contents(database), contents(log_of(database))
    number = _next_number(database)
    last = _aside(database, number - 1)
    if last.exists() and contents(last) == data and contents(log_of(last)) == log:
        return last
    aside = _aside(database, number)
    write_whole({log_of(aside): log, aside: data} if log_of(database).exists() else {aside: data})
    return aside


def files_set_aside(data_dir: Path) -> list[Path]:
    return sorted([*data_dir.glob("[!.]*.damaged-*"), *data_dir.glob("*/[!.]*.damaged-*")])


def log_of(database: Path) -> Path:
    """SQLite's write-ahead file."""
    return Path(f"{database}-wal")


def remove_logs(database: Path) -> None:
    log_of(database).unlink(missing_ok=True)
    Path(f"{database}-shm").unlink(missing_ok=True)


def _aside(path: Path, number: int) -> Path:
    return path.with_name(f"{path.name}.damaged-{number}")


def _next_number(path: Path) -> int:
    return next(number for number in count(1) if not _aside(path, number).exists())
