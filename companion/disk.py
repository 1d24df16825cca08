"""Making a write survive a cut of power."""

import errno
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Replace files of one folder. A full disk changes none, and a cut of power leaves no half file."""
    if any(path.exists() and not path.is_file() for path in files):  # such as /dev/null
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    drafts = {path: path.with_name(f".{path.name}.new") for path in files}
    try:
        for path, draft in drafts.items():
            draft.unlink(missing_ok=True)  # one that a cut of power left may be another user's
            with draft.open("xb") as file:
                _keep_access(file.fileno(), path)
                file.write(files[path])
            sync(draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    sync(next(iter(files)).parent)


def sync(path: Path) -> None:
    """Flush a file's contents, or a folder's list of names, to the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _keep_access(descriptor: int, path: Path) -> None:
    """Let whoever could write the file write its draft, since the service and a login share files."""
    if path.exists():
        model = path.stat()
        mode = model.st_mode
    else:
        model = path.parent.stat()
        mode = os.fstat(descriptor).st_mode | (
            model.st_mode & stat.S_IWGRP if model.st_mode & stat.S_ISGID else 0
        )
    for owner in ((-1, model.st_gid), (model.st_uid, -1)):
        with suppress(OSError):  # only root may give a file away, and FAT has no owners or modes
            os.fchown(descriptor, *owner)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(mode))
