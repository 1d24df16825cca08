"""Recognises a wrong baud rate by the bytes that it makes, and says which rate to try next."""

import re

from hardware.tower.line_splitter import text_of

USUAL_RATES = (9600, 115200, 57600, 38400, 19200, 230400, 4800, 2400)
BURST_GAP_SECONDS = 0.3
SHORTEST_SURE_LINE = 3  # noise can spell a shorter one, such as "7"
_LONGEST_BURST = 512
_NOT_TEXT = re.compile(rb"[^\t\r\n -~]")
# Garbled bursts in a row before a rate is given up. Some boards start with one at a rate of their own.
_PATIENCE_AT_FIRST, _PATIENCE_ON_TRIAL, _PATIENCE_WHEN_PROVEN = 2, 1, 5


class BaudHunter:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.hunting = False
        self._rates = [rate, *(usual for usual in USUAL_RATES if usual != rate)]
        self._patience = _PATIENCE_AT_FIRST
        self._burst = b""

    @property
    def in_burst(self) -> bool:
        return bool(self._burst)

    def hear(self, data: bytes) -> None:
        self._burst = (self._burst + data)[-_LONGEST_BURST:]
        if len(self._burst) == _LONGEST_BURST or (self.hunting and _is_clean(self._burst)):
            self.end_burst()

    def end_burst(self) -> None:
        """Judge what came since the last silence."""
        burst, self._burst = self._burst, b""
        if _is_clean(burst):
            self.hunting, self._patience = False, _PATIENCE_WHEN_PROVEN
        elif _is_garbled(burst):
            self._patience -= 1
        if self._patience == 0:
            self.rate = self._rates[(self._rates.index(self.rate) + 1) % len(self._rates)]
            self.hunting, self._patience = True, _PATIENCE_ON_TRIAL


def _is_clean(burst: bytes) -> bool:
    """It ends in a line of text that is too long, or too free of noise before it, to be chance."""
    *lines, unended = burst.replace(b"\r", b"\n").split(b"\n")
    last = next((line for line in reversed(lines) if line), b"")
    if not text_of(last) or _NOT_TEXT.search(unended):
        return False
    return len(last) >= SHORTEST_SURE_LINE or not _NOT_TEXT.search(burst)


def _is_garbled(burst: bytes) -> bool:
    return len(_NOT_TEXT.findall(burst)) * 5 > len(burst)
