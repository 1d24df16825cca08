"""Turns a tower's bytes into signals, and keeps what the Hardware screen shows of them. Pure."""

import math
from collections import Counter, deque
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from companion.devices.lone_die import LoneDie
from companion.devices.lone_numbers import LoneNumbers
from companion.devices.signals import DiceFell, DiceRead, Signal
from companion.devices.throws import FloodGate, NumberedThrows, TimedThrows, Verdict
from companion.settings import SerialSettings
from hardware.tower.baud import BURST_GAP_SECONDS, SHORTEST_SURE_LINE
from hardware.tower.dice_lines import DiceLines, Meaning, TowerLine
from hardware.tower.doubts import Doubts
from hardware.tower.transcript import Transcript
from hardware.tower.unread import OtherWordings, UnreadThrows

ReadAs = Meaning | Literal["repeat", "correction", "flood"]
UNREAD: tuple[ReadAs, ...] = (
    "stray",
    "impossible",
    "mismatch",
    "cut",
    "noise",
    "too_long",
    "unread",
    "flood",
)
SOURCE = "tower"
MOST_LOST = 12  # of one gap; no more rolls can be put in afterwards
_KEPT_LINES = 200
_MOST_BYTES = 2048  # of one gulp from a live tower; its older bytes are skipped


class SeenLine(Struct, frozen=True):
    number: int  # counts from 1 and never goes back
    text: str
    read_as: ReadAs
    values: tuple[int, ...] = ()  # two dice, a total, or the die of a half roll


class TowerReader:
    def __init__(self, serial: SerialSettings, live: bool = True) -> None:
        """A capture is not `live`: it has no pace, so nothing in it is a flood or a timed repeat."""
        self.lines: deque[SeenLine] = deque(maxlen=_KEPT_LINES)
        self.lines_seen = 0
        self.counts: Counter[ReadAs] = Counter()
        self.dice_lines = DiceLines(serial.single_number, serial.pattern, live, serial.tower_format)
        self.doubts = Doubts()
        self.transcript = Transcript()
        self.unread_throws = _unread_throws(serial)
        self.lone_numbers = LoneNumbers()
        self.has_read = False  # a die, a roll or a greeting, since the port was opened
        self.last_roll: tuple[int, ...] = ()  # since then too, and as lines are read now
        self.bare_rolls = 0  # those that were a lone number, which may mean anything
        self._serial = serial
        self.numbered = NumberedThrows()
        self.gate = FloodGate()
        self.proven = False  # this port and speed have given a roll
        self.garbled = False  # the speed is in doubt, and noise can spell a short line
        self._timed = TimedThrows(serial.same_throw_seconds if live else 0)
        self._noise_at = deque([-math.inf] * 2, maxlen=2)  # one line of noise may be a board that reset
        self._live = live
        self._dropped = False
        self._lone_die = LoneDie(SOURCE)
        self._other_wordings = OtherWordings()

    def configure(self, serial: SerialSettings) -> None:
        """A port or a speed that is only being remembered leaves a half roll, and any doubt, as they are."""
        old, self._serial = self._serial, serial
        reading = serial.single_number, serial.pattern, serial.tower_format
        if reading != (old.single_number, old.pattern, old.tower_format):
            self.dice_lines.reshape(*reading)
            self.doubts = Doubts()
            self.lone_numbers = LoneNumbers()
            self._lone_die = LoneDie(SOURCE)
            self._forget_wordings()
            self.lines.clear()  # they tell how it was read before
            self.counts.clear()
        self._timed.seconds = serial.same_throw_seconds

    def opened(self, early: bytes, now: float) -> None:
        self.dice_lines.cut(now, early)
        self.numbered.reconnected()
        self.proven = self.has_read = False
        self._forget_wordings()

    def hold(self, face: int, now: float) -> None:
        """Let a die that was taken for a total wait for the other."""
        self.dice_lines.hold(face, now)
        self._lone_die.wait(face, now)

    def lapse(self, now: float) -> list[Signal]:
        """The throws that time has shown to be unread: a die with no partner, or a line in other words."""
        lone, worded_at = self._lone_die.lapse(now), self._other_wordings.take_throw(now)
        fell = [lone, None if worded_at is None else DiceFell(worded_at, SOURCE)]
        return [signal for signal in fell if signal]

    def feed(self, data: bytes, now: float) -> list[Signal]:
        if self._live and len(data) > _MOST_BYTES:
            skipped, data = data[:-_MOST_BYTES], data[-_MOST_BYTES:]
            self.counts["flood"] += skipped.count(b"\n")
            self.dice_lines.cut(now, skipped)
        heard = self.transcript.feed(data, now) if self._live else []
        signals = self.lapse(now)
        for line in self.dice_lines.feed(data, now):
            read_as = self._judge(line, now)
            may_be_mispaired = line.kind in ("number", "die") and self._lone_die.is_paired_in_doubt(now)
            self._note(line, read_as)
            if read_as not in ("noise", "flood") and not self.garbled:
                self.doubts.hear(line, read_as)
                self._follow(line, read_as, now)
            if read_as in ("roll", "correction", "fell"):
                self.proven = True
                is_bare = line.kind == "number" and len(line.values) == 1
                self.bare_rolls += is_bare and read_as == "roll"
                is_misread = may_be_mispaired or (
                    is_bare and self._live and self._serial.bare_numbers == "wrong"
                )
                signals += self._signals(line, now, corrects=read_as == "correction", is_unread=is_misread)
        if not self.proven:
            for said in heard:
                self.unread_throws.hear(said)
        return signals

    def _forget_wordings(self) -> None:
        """Drop what earlier lines showed, when the tower or the way to read it may be another."""
        self.last_roll = ()
        self.unread_throws = _unread_throws(self._serial)
        self._other_wordings = OtherWordings()

    def _follow(self, line: TowerLine, read_as: ReadAs, now: float) -> None:
        if line.lone is not None:
            self.lone_numbers.hear(line.lone, now, is_a_new_roll=read_as == "roll")
        self.has_read |= line.meaning in ("roll", "half", "fell", "hello")
        if line.meaning in ("roll", "fell"):
            self.last_roll = line.values
            self._lone_die.forget()
        elif line.meaning == "half":
            self._lone_die.wait(line.values[0], now)
        if line.meaning != "unread":
            self._other_wordings.hear_dice(now, is_a_roll=read_as in ("roll", "fell"))
        elif not line.text.startswith("$"):  # a checked line's number would show a lost throw
            self._other_wordings.hear_unread(line.text, now)

    def _signals(self, line: TowerLine, now: float, *, corrects: bool, is_unread: bool) -> Iterator[Signal]:
        """The line's throw, after each that its number shows to be lost."""
        number = None
        if line.throw is not None:
            number = self.numbered.count, line.throw
            for lost in self.numbered.skipped[-MOST_LOST:]:
                yield DiceFell(now, SOURCE, number=(self.numbered.count, lost), is_lost=True)
        if is_unread or not line.values:
            yield DiceFell(now, SOURCE, corrects, number)
        else:
            dice = (line.values[0], line.values[1]) if len(line.values) == 2 else None
            yield DiceRead(sum(line.values), dice, SOURCE, now, corrects, number)

    def _judge(self, line: TowerLine, now: float) -> ReadAs:
        if line.meaning == "hello":
            self.numbered.restarted()
        if line.meaning == "noise" and self._live:
            self._noise_at.append(now)
        if line.meaning == "sum" and line.kind == "number":  # it may as well be one more echo of the throw
            self._timed.judge(line.values, now)
        if line.meaning not in ("roll", "fell"):
            return line.meaning
        amid_noise = self.garbled or now - self._noise_at[0] < BURST_GAP_SECONDS
        if amid_noise and len(line.text) < SHORTEST_SURE_LINE:
            return "noise"
        verdict = self._verdict(line, now)
        if verdict == "repeat":
            return "repeat"
        if self._live and not self.gate.admits(now):
            self._dropped = self._dropped or verdict == "new"
            return "flood"
        # What corrects a throw that was never passed on must not change the one before it.
        corrects, self._dropped = verdict == "correction" and not self._dropped, False
        return "correction" if corrects else line.meaning

    def _verdict(self, line: TowerLine, now: float) -> Verdict:
        if line.throw is None:
            verdict = self._timed.judge(line.values, now)
            return "correction" if line.pairs_anew and verdict == "new" else verdict
        return self.numbered.judge(line.throw, line.values, now)

    def _note(self, line: TowerLine, read_as: ReadAs) -> None:
        self.counts[read_as] += 1
        self.lines_seen += 1
        self.lines.append(SeenLine(self.lines_seen, line.text, read_as, line.values))


def _unread_throws(serial: SerialSettings) -> UnreadThrows:
    return UnreadThrows(is_taught=serial.pattern is not None or serial.bare_numbers == "right")
