"""The reference tower's lines: `$DICE,12,ROLL,3,4*CRC`, with a throw's number and a checksum."""

import binascii
import re

from hardware.tower.readings import DAMAGED, UNREAD, LineReading, reading_of

_FRAME = re.compile(r"\$(.*)\*([0-9A-Fa-f]{4})")
_BODY = re.compile(
    r"DICE,(?P<seq>\d{1,9}),(?:ROLL,(?P<a>\d),(?P<b>\d)|TOTAL,(?P<total>\d\d?)|FELL|HELLO)", re.ASCII
)


def checked_line(throw: int, *fields: object) -> str:
    """The line that a tower sends for, say, `12, "ROLL", 3, 4`, without its line end."""
    body = ",".join(map(str, ("DICE", throw, *fields)))
    return f"${body}*{_checksum(body):04X}"


def read_checked(line: str) -> LineReading | None:
    """None if the line does not look like this protocol at all."""
    frame = _FRAME.fullmatch(line)
    if not frame:
        return DAMAGED if "DICE," in line and ("$" in line or "*" in line) else None
    if _checksum(frame[1]) != int(frame[2], 16):
        return DAMAGED
    body = _BODY.fullmatch(frame[1])
    if not body:
        return UNREAD
    if frame[1].endswith("HELLO"):
        return LineReading("hello")
    if frame[1].endswith("FELL"):
        return LineReading("fell", throw=int(body["seq"]))
    return reading_of({name: int(digits) for name, digits in body.groupdict().items() if digits})


def _checksum(body: str) -> int:
    return binascii.crc_hqx(body.encode(), 0)  # CRC-16/XMODEM
