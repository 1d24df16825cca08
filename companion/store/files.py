"""What the store does with whole files: lock their folder, read them, and set damaged ones aside."""

import fcntl
import os
from itertools import count
from pathlib import Path

from companion.disk import sync, write_whole
from companion.store.errors import StorageError, disk_errors


class FolderLock:
    """Lets one process write at a time. The lock needs no space, and ends with the process."""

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
    """The file's bytes. One that is gone reads as an empty one."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir()
        sync(folder.parent)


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
