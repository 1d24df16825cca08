"""An owner's regular expression: checked before the reader depends on it, and run under a time limit."""

import re
import time
import warnings
from typing import Literal

from hardware.tower.dialect import respelled

LONGEST = 500
LINE_SECONDS = 0.05
_LEAST_SECONDS = 0.0005  # what a line gets in a flood; a usual pattern needs a hundredth of it
_SHARE = 0.1  # of the time that passes, matching may have this much
_TRIES = 4
_MOST_PARTS = 50_000
_GROUPS = ({"a", "b"}, {"a", "b", "total"}, {"total"}, {"die"})

Groups = dict[str, str | None]


class BadPattern(ValueError):
    def __init__(self, code: Literal["syntax", "groups", "large"], detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class LinePattern:
    """Times here are the processor's, so a busy machine makes no line run out of time.

    Slow lines from a `live` tower use up an allowance, so that a flood of them cannot stall the reader.
    """

    def __init__(self, text: str, live: bool = True) -> None:
        import regex  # slow to load, and most towers need no pattern

        spelled = _checked(text)
        try:
            self._pattern = regex.compile(spelled, regex.VERSION0)
        except (regex.error, RecursionError) as error:
            raise BadPattern("syntax", str(error)) from None
        self._live = live
        self._allowance = LINE_SECONDS
        self._topped_up_at = time.monotonic()

    def groups(self, line: str) -> Groups | None:
        """The named groups, if the whole line matches in time."""
        limit = self._limit()
        began = time.thread_time()
        found = None
        for _try in range(_TRIES):
            try:
                # The limit counts every thread's time, so the others wait instead of using it up.
                found = self._pattern.fullmatch(line, timeout=limit, concurrent=False)
                break
            except TimeoutError:
                # Threads outside Python, such as the graphics driver's, may still have had most of it.
                if time.thread_time() - began > limit / 2:
                    break
        self._allowance = max(0.0, self._allowance - (time.thread_time() - began))
        return found.groupdict() if found else None

    def _limit(self) -> float:
        now = time.monotonic()
        self._allowance = min(LINE_SECONDS, self._allowance + (now - self._topped_up_at) * _SHARE)
        self._topped_up_at = now
        return max(self._allowance, _LEAST_SECONDS) if self._live else LINE_SECONDS


def _checked(text: str) -> str:
    """The pattern as `regex` must be given it. What is a pattern at all is for `re` to say."""
    if len(text) > LONGEST:
        raise BadPattern("large")
    try:
        with warnings.catch_warnings(action="ignore"):
            names = set(re.compile(text).groupindex)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise BadPattern("syntax", str(error)) from None
    if names & {"a", "b", "total", "die"} not in _GROUPS:
        raise BadPattern("groups")
    spelled, parts = respelled(text)
    if parts > _MOST_PARTS:
        raise BadPattern("large")
    return spelled
