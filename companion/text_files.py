"""Text files as people's editors save them."""

import codecs
from pathlib import Path

from companion.errors import UserError
from companion.i18n import _

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# With no mark, the zero bytes around an opening ASCII character give the encoding away.
_ZEROS = (
    ((False, True, True, True), "utf-32-le"),
    ((True, True, True, False), "utf-32-be"),
    ((False, True), "utf-16-le"),
    ((True, False), "utf-16-be"),
)


def read_text(path: Path, limit: int) -> str:
    """The text of a Unicode file of at most `limit` bytes, with no byte order mark and only \\n line ends."""
    return as_text(_read_bytes(path, limit), path)


def as_text(data: bytes, path: Path) -> str:
    """`path` is for naming it in a refusal."""
    encoding = encoding_of(data)
    try:
        return _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        message = _("{file}: line {line}: this is not Unicode text. Save the file as UTF-8.")
        raise UserError(message.format(file=path, line=line)) from None


def encoding_of(data: bytes) -> str:
    """Which Unicode encoding a file that begins with these bytes is in."""
    zeros = tuple(byte == 0 for byte in data[:4])
    marked = (encoding for mark, encoding in _MARKS if data.startswith(mark))
    unmarked = (encoding for pattern, encoding in _ZEROS if zeros[: len(pattern)] == pattern)
    return next(marked, None) or next(unmarked, "utf-8")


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


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise UserError(
            _("{file}: the file is too large. The limit is {size}.").format(file=path, size=_size(limit))
        )
    return data


def _size(limit: int) -> str:
    for unit, *sizes in (("MB", 10**6, 2**20), ("kB", 10**3, 2**10)):
        for size in sizes:
            if limit % size == 0:
                return f"{limit // size} {unit}"
    return f"{limit} B"


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
