"""Backing up, exporting and restoring with a USB stick. A file on it is never replaced, and never run."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from companion.disk import write_whole
from companion.errors import UserError
from companion.i18n import _
from companion.jobs.background_job import BackgroundJob
from companion.paths import Paths
from companion.store.backup.settings import missing_settings
from hardware.sticks import Stick as Stick
from hardware.sticks import is_mounted, sticks

EJECT_SECONDS = 30
MOST_LISTED = 60


def copy_to(stick: Stick, paths: Paths, game: int | None) -> BackgroundJob:
    """Write that game to the stick or, with none, a backup."""
    from companion.jobs.child_process import ask

    files = ask(paths, str(game or "backup")).files
    first = f"helpers-companion-game-{game}" if game else "helpers-companion-backup"
    with _in_use(stick):
        taken = {file.name.lower() for file in stick.folder.iterdir()}
        stems = (first if game and number == 1 else f"{first}-{number}" for number in count(1))
        stem = next(stem for stem in stems if taken.isdisjoint(stem + ending for ending in files))
        write_whole({stick.folder / (stem + ending): data for ending, data in files.items()})
    saved = _("Saved as {file}.").format(file=stem + next(iter(files)))
    return BackgroundJob("export" if game else "backup", words=f"{saved} {_ejected(stick)}")


def list_backups(stick: Stick) -> BackgroundJob:
    """List the backups on the stick, the highest number first."""
    with _in_use(stick):
        names = [file.name for file in stick.folder.iterdir() if file.suffix.lower() == ".zip"]
    names = [name for name in names if name.isprintable() and not name.startswith(".")]
    names.sort(key=lambda name: (name.startswith("helpers-companion"), len(name), name), reverse=True)
    none = "" if names else f"{_('There is no backup on this stick.')} {_ejected(stick)}"
    return BackgroundJob("list", words=none, files=tuple(names[:MOST_LISTED]))


def fetch_backup(stick: Stick, paths: Paths, name: str) -> BackgroundJob:
    """Read a backup from the stick. Of its settings, only those that are to be restored are left."""
    from companion.store.backup.reading import read_backup

    with _in_use(stick):
        backup = read_backup(stick.folder / name)
    backup = backup._replace(settings=missing_settings(backup, paths.config))
    return BackgroundJob("restore", words=_ejected(stick), backup=backup)


@contextmanager
def _in_use(stick: Stick) -> Iterator[None]:
    """Guard work on a stick.

    Once it is pulled, its folder is the machine's own, and must not be written to.
    """
    try:
        _require(stick)
        yield
        _require(stick)
    except (OSError, UserError) as error:
        if stick not in sticks():
            raise UserError(
                _("The stick was pulled out too early. Nothing is lost: plug it in, and try again.")
            ) from None
        cause = _cause(error) if isinstance(error, OSError) else str(error)
        raise UserError(f"{cause} {_ejected(stick)}") from None


def _require(stick: Stick) -> None:
    if stick not in sticks():
        raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))


def _cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return _("The stick is full, so nothing was saved. Make room, or use another.")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return _("The stick is read-only, so nothing was saved. Unlock it, or use another.")
    return _("The stick does not work ({cause}). Nothing is lost: try another.").format(cause=error.strerror)


def _ejected(stick: Stick) -> str:
    """Wait until the stick is ejected, and say how it stands."""
    if not stick.ejects_itself:
        return _("All is written. Eject the stick on the desktop.")
    deadline = time.monotonic() + EJECT_SECONDS
    while is_mounted(stick):
        if time.monotonic() > deadline:
            return _("Something else still uses the stick. Shut down before you pull it.")
        time.sleep(0.2)
    return _("The stick is safe to pull.")
