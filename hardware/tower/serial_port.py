"""A serial port that is only ever read."""

import errno
import os
import select
import termios
from typing import Literal

import serial

Refusal = Literal["missing", "denied", "busy", "unusable"]
PORT_ERRORS = (OSError, ValueError, termios.error)  # pyserial's own error is an OSError; termios's is not
_MOST_AT_ONCE = 65536
_REFUSALS: dict[int | None, Refusal] = {
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO), "missing"),
    **dict.fromkeys((errno.EACCES, errno.EPERM), "denied"),
    **dict.fromkeys((errno.EBUSY, errno.EAGAIN), "busy"),
}


class TowerPort(serial.Serial):
    def __init__(self, path: str, baud: int) -> None:
        super().__init__(path, baud, timeout=0, exclusive=True)
        self.path = path

    def _reset_input_buffer(self) -> None:
        """pyserial would drop early bytes unseen. The reader needs them, to know if it came in mid-line."""

    def read_waiting(self) -> bytes:
        """What has arrived, without waiting. Raises one of PORT_ERRORS once the device is gone."""
        data = b""
        while len(data) < _MOST_AT_ONCE and select.select([self], [], [], 0)[0]:
            try:
                more = self.read(4096)
            except PORT_ERRORS:
                if not data:
                    raise
                break  # the next call reports it
            if not more:
                break
            data += more
        return data


def is_at(port: serial.Serial, path: str) -> bool:
    """Whether this name leads to the device that is open."""
    try:
        return os.path.samestat(os.fstat(port.fileno()), os.stat(path))  # noqa: PTH116
    except PORT_ERRORS:
        return False


def refusal_of(error: Exception) -> Refusal:
    return _REFUSALS.get(getattr(error, "errno", None), "unusable")
