"""An owner's regular expression: checked before the reader depends on it, and run under a time limit."""

import math
import re
import time
from typing import Literal

LONGEST = 500
LINE_SECONDS = 0.05
_LEAST_SECONDS = 0.0005  # what a line gets in a flood; a usual pattern needs a hundredth of it
_SHARE = 0.1  # of the time that passes, matching may have this much
_TRIES = 4
_MOST_PARTS = 200_000
_FULL_FOLDING = 50  # with full case folding, a set becomes many alternatives
# A `+` or a least count. The verbose flag allows spaces and comments among a count's digits.
_REPEAT = re.compile(r"\+|\{(?=((?:[0-9\s]|#.*\n)+))")
_GROUPS = ({"a", "b"}, {"a", "b", "total"}, {"total"}, {"die"})

Groups = dict[str, str | None]


class BadPattern(ValueError):
    def __init__(self, code: Literal["syntax", "groups", "large"], detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class LinePattern:
    """Matches lines under a limit on processor time, so that a busy machine makes no line run out of it.

    Slow lines from a `live` tower use up an allowance, so that a flood of them cannot stall the reader.
    """

    def __init__(self, text: str, live: bool = True) -> None:
        import regex  # slow to load, and most towers need no pattern

        if len(text) > LONGEST or _parts_at_most(text) > _MOST_PARTS:
            raise BadPattern("large")
        try:
            self._pattern = regex.compile(text)
        except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
            raise BadPattern("syntax", str(error)) from None
        if self._pattern.groupindex.keys() & {"a", "b", "total", "die"} not in _GROUPS:
            raise BadPattern("groups")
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


def _parts_at_most(text: str) -> int:
    """A bound on the parts that `regex` would build.

    It copies what is repeated once for each time that it must match. The bound takes every repeated group to
    lie within the others.
    """
    flags = "".join(re.findall(r"\(\?([\w-]+)", text))
    of_groups, of_characters = [], [1]
    for repeat in _REPEAT.finditer(text):
        least = 1 if repeat[0] == "+" else int(re.sub(r"#.*\n|\s", "", repeat[1]) or 0)
        before = text[: repeat.start()][-1:]
        if before == ")" or ("x" in flags and before.isspace()):
            of_groups.append(least + 1)
        else:
            of_characters.append(least)
    folding = _FULL_FOLDING if {"f", "V"} & set(flags) else 1
    return folding * len(text) * max(of_characters) * math.prod(of_groups)
