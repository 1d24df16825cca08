"""Why the data folder cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from companion.errors import UserError
from companion.i18n import N_, _

Cause = Literal["damaged", "newer", "unwritable", "uncopied", "busy"]
_UNUSABLE = N_("{path} cannot be used ({detail}). Check the free space and the permissions.")
_FAULTS: dict[Cause, str] = {
    "damaged": N_("{path} is damaged. Open the app: it sets the file aside and recovers what it can."),
    "newer": N_("{path} is from a newer version, and is left untouched. Upgrade helpers-companion."),
    "unwritable": _UNUSABLE,
    "uncopied": _UNUSABLE,  # the database can be written, but the second copy cannot
    "busy": N_(
        "The app is already open on {path}. Close it first; on a Pi: sudo systemctl stop helpers-companion"
    ),
}


class StorageError(UserError):
    def __init__(self, cause: Cause, path: Path, detail: object = "") -> None:
        super().__init__(_(_FAULTS[cause]).format(path=path, detail=detail))
        self.cause: Cause = cause


@contextmanager
def disk_errors(path: Path, cause: Cause = "unwritable") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(cause, path, error.strerror) from error


def no_such_game(game: int) -> UserError:
    return UserError(_("There is no game {game}. 'helpers-companion games' lists them.").format(game=game))
