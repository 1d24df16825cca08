"""SQLite's write-ahead file, read without SQLite, which drops all that follows a bad frame in silence.

The format is described at https://www.sqlite.org/fileformat2.html#the_write_ahead_log.
"""

import struct
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from companion.store.files import contents, log_of
from companion.store.seal import find_sealed

_HEADER = 32
_FRAME_HEADER = struct.Struct(">II8s8x")
_USUAL_PAGE = 4096
_FEW = 6  # frames: enough for a move or two, and quick to check


class _Frame(NamedTuple):
    offset: int
    page: int
    commits: int  # not 0 in a transaction's last frame
    salt: bytes  # frames with another salt than the header's are left from before a checkpoint


class WriteAheadLog:
    def __init__(self, database: Path) -> None:
        self.data = data = contents(log_of(database))
        self._order = ">" if data[3:4] == b"\x83" else "<"
        self._has_header = (
            len(data) >= _HEADER
            and data.startswith(b"\x37\x7f\x06")
            and self._checksum(bytes(8), data[:24]) == data[24:_HEADER]
        )
        self._page_size = int.from_bytes(data[8:12]) if self._has_header else _USUAL_PAGE
        self._step = _FRAME_HEADER.size + self._page_size
        self._frames = [
            _Frame(offset, *_FRAME_HEADER.unpack_from(data, offset))
            for offset in range(_HEADER, len(data) - self._step + 1, self._step)
        ]
        self._salt = data[16:24]
        if not self._has_header:
            salts = Counter(frame.salt for frame in self._frames[:3] if any(frame.salt))
            self._salt = max(salts, key=salts.__getitem__, default=b"")

    def starts_well(self) -> bool:
        first = [frame for frame in self._frames[:_FEW] if frame.salt == self._salt]
        return not self.data or (self._has_header and all(map(self._is_valid, first)))

    def ends_well(self) -> bool:
        return all(map(self._is_valid, self._committed()[-2 * _FEW :]))

    def last_events(self, pages: int) -> Iterator[tuple[int, int, str]]:
        """The events in so many of the pages that were committed last."""
        latest = {frame.page: frame for frame in self._committed()}
        for frame in sorted(latest.values())[-pages:]:
            yield from find_sealed(self._page(frame))

    def is_broken(self) -> bool:
        """Whether a dropped transaction has another after it, which a cut of power cannot cause."""
        if not self._has_header:
            return any(find_sealed(self.data))
        return any(
            frame.commits and frame.salt == self._salt and self._is_valid(following)
            for frame, following in pairwise(self._dropped())
        )

    def drops_a_transaction(self) -> bool:
        return any(frame.commits and frame.salt == self._salt for frame in self._dropped())

    def played_onto(self, database: bytes) -> bytearray:
        """The database with every committed page in its place, whether or not its checksum holds."""
        image = bytearray(database)
        most_pages = len(database) // self._page_size + len(self._frames) + 1
        for frame in self._committed():
            if 0 < frame.page <= most_pages:
                end = frame.page * self._page_size
                image += bytes(max(0, end - len(image)))
                image[end - self._page_size : end] = self._page(frame)
        return image

    def _committed(self) -> list[_Frame]:
        frames = [frame for frame in self._frames if frame.salt == self._salt]
        while frames and not frames[-1].commits:
            frames.pop()
        return frames

    def _dropped(self) -> list[_Frame]:
        bad = (index for index, frame in enumerate(self._frames) if not self._is_valid(frame))
        return self._frames[next(bad, len(self._frames)) :]

    def _page(self, frame: _Frame) -> bytes:
        return self.data[frame.offset + _FRAME_HEADER.size : frame.offset + self._step]

    def _is_valid(self, frame: _Frame) -> bool:
        """Whether a frame's checksum holds. Each goes on from the one stored before it."""
        if frame.salt != self._salt:
            return False
        at = frame.offset
        before = 24 if at == _HEADER else at - self._step + 16
        covered = self.data[at : at + 8] + self._page(frame)
        return self._checksum(self.data[before : before + 8], covered) == self.data[at + 16 : at + 24]

    def _checksum(self, start: bytes, data: bytes) -> bytes:
        first, second = struct.unpack(">II", start)
        for one, other in struct.iter_unpack(f"{self._order}II", data):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        return struct.pack(">II", first, second)
