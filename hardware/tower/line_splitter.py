"""Cuts a stream of bytes into lines, in bounded memory."""

import re

LONGEST_LINE = 200
_LINE_END = re.compile(rb"[\r\n]")
_COLOUR = re.compile(rb"\x1b\[[0-9;]{0,12}m")  # for a terminal, as ESP-IDF sends


class LineSplitter:
    def __init__(self) -> None:
        self.unended = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that these bytes end. One that is too long keeps just enough to show that it is."""
        *lines, rest = _LINE_END.split(self.unended + data)
        self.unended = rest[: LONGEST_LINE + 1]
        return [line[: LONGEST_LINE + 1] for line in lines]

    def take_unended(self) -> bytes:
        unended, self.unended = self.unended, b""
        return unended


def text_of(line: bytes) -> str | None:
    """The line without its padding and colours, or None if it is not text."""
    try:
        text = _COLOUR.sub(b"", line).decode().strip(" \t\ufeff")
    except UnicodeDecodeError:
        return None
    return text if text.replace("\t", " ").isprintable() else None


def shown(line: bytes) -> str:
    """Any bytes as something that a screen can show."""
    return "".join(chr(byte) if 32 <= byte < 127 else "·" for byte in line[:60])
