"""Making a write survive a cut of power."""

import os
from pathlib import Path


def sync(path: Path) -> None:
    """Flush a file's contents, or a folder's list of names, to the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
