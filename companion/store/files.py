"""One writer at a time for each data folder."""

import fcntl
import os
from pathlib import Path

from companion.store.journal import StorageError


class FolderLock:
    """A lock on the folder itself, so it needs no free space and ends with the process."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._handle = os.open(folder, os.O_RDONLY)
        except OSError as error:
            raise StorageError("unwritable", folder, error.strerror) from error
        try:
            fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.close()
            raise StorageError("busy", folder) from None

    def close(self) -> None:
        os.close(self._handle)
