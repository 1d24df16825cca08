"""Notices a stream that contradicts how it is read."""

from hardware.tower.dice_lines import TowerLine
from hardware.tower.doubts.causes import Cause, TowerDoubt
from hardware.tower.doubts.rhythm import Rhythm
from hardware.tower.doubts.wordings import Wordings

__all__ = ["Cause", "Doubts", "TowerDoubt"]

FRAMES = 4  # no dice topple so often in one throw


class Doubts:
    def __init__(self) -> None:
        self._certain: TowerDoubt | None = None
        self._corrections = 0  # of the last throw
        self._wordings = Wordings()
        self._rhythm = Rhythm()

    def hear(self, line: TowerLine, read_as: str) -> None:
        """`read_as` says whether the line was taken for a "repeat" or a "correction" of the last roll."""
        if line.pairs_anew or line.meaning == "mismatch":
            self._certain = self._certain or TowerDoubt(
                "late_die" if line.pairs_anew else "mismatch", line.text
            )
        if not line.text.startswith("$"):  # a checked line can mean only one thing
            self._corrections = 0 if read_as == "roll" else self._corrections + (read_as == "correction")
            if self._corrections == FRAMES:
                self._certain = self._certain or TowerDoubt("frames", line.text)
            if line.meaning == "impossible" and line.lone in range(7, 13):
                self._certain = self._certain or TowerDoubt("not_one_die", line.text)
            self._wordings.hear(line, is_repeat=read_as == "repeat")
            self._rhythm.hear(line, is_same_throw=read_as in ("repeat", "correction"))

    def found(self) -> TowerDoubt | None:
        return self._certain or self._wordings.doubt() or self._rhythm.doubt()
