"""Text files as people's editors save them."""

import json
from pathlib import Path

from companion.errors import UserError
from companion.i18n import _


def read_text(path: Path, limit: int) -> str:
    """The text of a Unicode file of at most `limit` bytes, with no byte order mark and only \\n line ends."""
    return as_text(_read_bytes(path, limit + 1), path, limit)


def as_text(data: bytes, path: Path, limit: int | None = None) -> str:
    """`path` is for naming it in a refusal."""
    if limit is not None and len(data) > limit:
        message = _("{file}: the file is too large. The limit is {size}.")
        raise UserError(message.format(file=path, size=_size(limit)))
    encoding = json.detect_encoding(data)
    try:
        return _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(error.object[: error.start].decode(encoding, "replace")).count("\n") + 1
        message = _("{file}: line {line}: this is not Unicode text. Save the file as UTF-8.")
        raise UserError(message.format(file=path, line=line)) from None


def placed(path: Path, line: int | None, message: str) -> str:
    """The message behind its file and, where that is known, its line."""
    if line is None:
        return f"{path}: {message}"
    return _("{file}: line {line}: {message}").format(file=path, line=line, message=message)


def unreadable(path: Path, error: OSError) -> UserError:
    """Why a file could not be opened, in words."""
    if isinstance(error, FileNotFoundError):
        message = _("{file}: there is no such file.")
    elif isinstance(error, IsADirectoryError):
        message = _("{file}: this is a folder, not a file.")
    else:
        message = _("{file}: the file cannot be read ({cause}).")
    return UserError(message.format(file=path, cause=error.strerror or error))


def _read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise unreadable(path, error) from None


def _size(limit: int) -> str:
    for unit, *sizes in (("MB", 10**6, 2**20), ("kB", 10**3, 2**10)):
        for size in sizes:
            if limit % size == 0:
                return f"{limit // size} {unit}"
    return f"{limit} B"


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
