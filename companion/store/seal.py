"""The seal stored in front of each event: it says whose the event is, and shows whether it is intact.

SQLite keeps a row's text columns side by side, so sealed events can be found again in a file whose
structure is destroyed.
"""

import re
import zlib
from collections.abc import Iterator

_SEAL = re.compile(rb"@(\d{1,9})/(\d{1,9})/(\d{1,9})/[0-9a-f]{8}")


def seal(game: int, line: int, event: bytes) -> bytes:
    place = b"@%d/%d/%d/" % (game, line, len(event))
    return b"%s%08x" % (place, zlib.crc32(place + event))


def find_sealed(data: bytes) -> Iterator[tuple[int, int, str]]:
    """The game, line and text of every intact event in these bytes."""
    for found in _SEAL.finditer(data):
        game, line, length = map(int, found.groups())
        event = data[found.end() : found.end() + length]
        if seal(game, line, event) == found[0]:
            yield game, line, event.decode()
