"""The seal stored in front of each event: it says whose the event is, and shows whether it is intact.

SQLite keeps a row's text columns side by side, so sealed events can be found again in a file whose
structure is destroyed.
"""

import re
import zlib
from collections.abc import Iterator

_SEAL = re.compile(rb"@(\d{1,9})/(\d{1,9})/(\d{1,9})/[0-9a-f]{8}")
_SUMMARY_KEY = b',"seal":"'


def seal(game: int, line: int, event: bytes) -> bytes:
    place = b"@%d/%d/%d/" % (game, line, len(event))
    return b"%s%08x" % (place, zlib.crc32(place + event))


def seal_summary(game: int, opened: int, lines: int, summary: bytes) -> bytes:
    """A game's summary with one more JSON key, which vouches for the game's whole row."""
    body = summary.removesuffix(b"}")
    return b'%s%s%08x"}' % (body, _SUMMARY_KEY, zlib.crc32(b"%d/%d/%d/%s" % (game, opened, lines, body)))


def unseal_summary(sealed: bytes) -> bytes:
    body, key, _checksum = sealed.rpartition(_SUMMARY_KEY)
    return body + b"}" if key else sealed


def find_sealed(data: bytes) -> Iterator[tuple[int, int, str]]:
    """The game, line and text of every intact event in these bytes."""
    for found in _SEAL.finditer(data):
        game, line, length = map(int, found.groups())
        event = data[found.end() : found.end() + length]
        if seal(game, line, event) == found[0]:
            yield game, line, event.decode()
