"""Notices a stream that contradicts how it is read."""

from hardware.tower.dice_lines import Line
from hardware.tower.doubts.causes import Cause, Doubt
from hardware.tower.doubts.rhythm import Rhythm
from hardware.tower.doubts.wordings import Wordings

__all__ = ["Cause", "Doubt", "Doubts"]


class Doubts:
    def __init__(self) -> None:
        self._certain: Doubt | None = None
        self._wordings = Wordings()
        self._rhythm = Rhythm()

    def hear(self, line: Line, read_as: str) -> None:
        """`read_as` says whether the line was taken for a "repeat" or a "correction" of the last roll."""
        if line.pairs_anew or line.meaning == "mismatch":
            self._certain = self._certain or Doubt("late_die" if line.pairs_anew else "mismatch", line.text)
        if not line.text.startswith("$"):  # a checked line can mean only one thing
            self._wordings.hear(line, is_repeat=read_as == "repeat")
            self._rhythm.hear(line, is_same_throw=read_as in ("repeat", "correction"))

    def found(self) -> Doubt | None:
        return self._certain or self._wordings.doubt() or self._rhythm.doubt()
