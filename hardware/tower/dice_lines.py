"""Bytes in, whole rolls out. The caller says what time it is."""

import re
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hardware.tower.line_shapes import read_by_pattern, read_line
from hardware.tower.line_splitter import LONGEST_LINE, LineSplitter, shown, text_of
from hardware.tower.patterns import LinePattern
from hardware.tower.readings import Kind, LineReading, reading_of
from hardware.tower.tower_format import QUIET_SECONDS, ResultFilter, Said, TowerFormat, counted_from_zero
from hardware.tower.wrappers.prefixes import unwrapped

HALF_ROLL_SECONDS = 8.0
PAUSE_SECONDS = 1.0  # no tower pauses this long in noise, or in the line that it was sending when we came
# A die that came this long after its partner belongs to the next instead, if that one follows this soon.
LATE_SECONDS, PROMPT_SECONDS = 2.5, 1.2

Meaning = Literal[
    "roll",
    "half",  # one die, waiting for the other
    "sum",  # the total of the dice just read
    "frame",
    "mismatch",  # a total that is not that of the dice just read
    "fell",
    "hello",
    "stray",  # a second die with no first
    "impossible",
    "damaged",
    "cut",
    "noise",
    "too_long",
    "unread",
]


class TowerLine(Struct, frozen=True):
    text: str
    meaning: Meaning
    values: tuple[int, ...] = ()  # two dice, a total, or the die of a half roll
    throw: int | None = None
    kind: Kind = "unread"  # as its wording has it
    pairs_anew: bool = False  # the roll before it paired the wrong two dice
    lone: int | None = None  # a number with no label, unless it was taken for a die


class DiceLines:
    def __init__(
        self,
        single_number: str = "total",
        pattern: str | None = None,
        live: bool = True,
        tower_format: TowerFormat | None = None,
    ) -> None:
        self._live = live
        self._splitter = LineSplitter()
        self._heard_at = 0.0
        self._head = b""  # the start of a line that was cut
        self._in_cut_line = False
        self._half: LineReading | None = None
        self._sum: int | None = None  # of the dice just read
        self._sum_expected = False
        self._dice_at = 0.0
        self._late_die: int | None = None  # the second of the roll just read
        self._has_labels = False  # those dice were named as dice
        self.reshape(single_number, pattern, tower_format)

    def reshape(
        self, single_number: str, pattern: str | None, tower_format: TowerFormat | None = None
    ) -> None:
        self._format = tower_format = tower_format or TowerFormat()
        self._number_is_die = single_number == "die"
        judge = (
            reading_of
            if tower_format.first_face
            else partial(counted_from_zero, number_is_die=self._number_is_die)
        )
        read = partial(read_by_pattern, LinePattern(pattern, self._live)) if pattern else read_line
        self._read = partial(read, judge=judge)
        self._filter = ResultFilter(tower_format, self._live)
        self._forget_dice()

    def half_roll(self, now: float) -> int | None:
        return self._half.values[0] if self._half and now - self._dice_at <= HALF_ROLL_SECONDS else None

    def hold(self, face: int, now: float) -> None:
        """Let a die that came earlier wait for the other, from now on."""
        self._half, self._dice_at = LineReading("number", (face,)), now

    @property
    def unended(self) -> bytes:
        return self._splitter.unended

    def cut(self, now: float, missed: bytes = b"") -> None:
        """The stream broke here. `missed` is what came too early to trust, or too fast to read."""
        unended = self._splitter.take_unended()
        self._head = unended if text_of(unended) else self._head
        self._in_cut_line = False
        if missed:
            self._splitter.feed(missed[-LONGEST_LINE:])
            self._head = self._splitter.take_unended()
            self._in_cut_line = bool(self._head)
        self._heard_at = now
        self._forget_dice()

    def feed(self, data: bytes, now: float) -> list[TowerLine]:
        """With no data, it only says that time has passed."""
        lines = self._when_quiet(now) if now - self._heard_at >= QUIET_SECONDS else []
        if not data:
            return lines + self._understood(self._filter.after_a_pause(now), now)
        lines += self._after_a_pause() if now - self._heard_at > PAUSE_SECONDS else []
        lines += self._understood(self._filter.after_a_pause(now), now)
        self._heard_at = now
        if self._format.line_end == "pause" and not self._live and data.isdigit():  # a capture has no pauses
            data = re.sub(rb"\d" if self._number_is_die else rb"1[012]|\d", rb"\g<0>\n", data)
        return lines + [line for raw in self._splitter.feed(data) for line in self._lines(raw, now)]

    def _when_quiet(self, now: float) -> list[TowerLine]:
        if self._format.line_end != "pause" or not self.unended:
            return []
        return self._lines(self._splitter.take_unended(), self._heard_at)

    def _after_a_pause(self) -> list[TowerLine]:
        """A board that resets sends a stray byte or two, which must not spoil its next line."""
        self._in_cut_line = False
        if text_of(self.unended) is None and not any(chr(byte).isdigit() for byte in self.unended[-1:]):
            return [TowerLine(shown(self._splitter.take_unended()), "noise")]
        return []

    def _lines(self, raw: bytes, now: float) -> list[TowerLine]:
        is_tail = self._is_tail(raw)
        self._head, self._in_cut_line = b"", False
        text = text_of(raw)
        if len(raw) > LONGEST_LINE or text is None:
            self._half = None  # this may have been the other die
            return [TowerLine(shown(raw), "too_long" if len(raw) > LONGEST_LINE else "noise")]
        if not text or is_tail:
            return [TowerLine(text, "cut")] if text else []
        is_closing = bool(self._format.ends_with) and unwrapped(text) == self._format.ends_with
        return self._understood(self._filter.filter(text, self._read(text), now, is_closing=is_closing), now)

    def _understood(self, said: list[Said], now: float) -> list[TowerLine]:
        return [replace(self._understand(text, reading, now), kind=reading.kind) for text, reading in said]

    def _is_tail(self, raw: bytes) -> bool:
        """After a cut the tower may carry on or start afresh. Whatever could be carrying on is dropped."""
        if not self._head:
            return False
        joined = text_of(self._head + raw) or ""
        return self._in_cut_line or raw.strip().isdigit() or bool(self._read(joined).values)

    def _understand(self, text: str, reading: LineReading, now: float) -> TowerLine:
        if now - self._dice_at > HALF_ROLL_SECONDS:
            self._forget_dice()
        match reading.kind:
            case "pair":
                return self._roll(text, reading.values, reading, now)
            case "total":
                return self._total(text, reading)
            case "number" if self._is_their_total(reading):
                return self._total(text, reading)
            case "number" if not self._number_is_die:
                self._forget_dice()
                if 2 <= reading.values[0] <= 12:
                    return TowerLine(text, "roll", reading.values, reading.throw, lone=reading.values[0])
                return TowerLine(text, "impossible", lone=reading.values[0])
            case "number" | "die" | "first" | "second":
                return self._die(text, reading, now)
            case meaning:
                if meaning not in ("unread", "frame"):
                    self._half = None
                return TowerLine(text, meaning, throw=reading.throw)

    def _is_their_total(self, number: LineReading) -> bool:
        """Where a lone number is a die, a low one after two others is the next die."""
        may_be_a_die = self._number_is_die and not self._has_labels and number.values[0] <= 6
        return number.values[0] == self._sum and number.throw is None and not may_be_a_die

    def _die(self, text: str, reading: LineReading, now: float) -> TowerLine:
        half, late_die, gap = self._half, self._late_die, now - self._dice_at
        self._forget_dice()
        if not 1 <= reading.values[0] <= 6:
            return TowerLine(text, "impossible", lone=reading.values[0] if reading.kind == "number" else None)
        if reading.kind in ("number", "die"):  # such a line's number may count dice, not throws
            reading = LineReading(reading.kind, reading.values)
            if late_die and gap <= PROMPT_SECONDS:
                return replace(self._roll(text, (late_die, *reading.values), reading, now), pairs_anew=True)
            self._late_die = reading.values[0] if half and gap >= LATE_SECONDS else None
        if half and reading.kind != "first" and half.throw in (None, reading.throw):
            return self._roll(text, half.values + reading.values, reading, now)
        if reading.kind == "second":
            return TowerLine(text, "stray")
        self._half, self._dice_at = reading, now
        return TowerLine(text, "half", reading.values)

    def _roll(self, text: str, dice: tuple[int, ...], reading: LineReading, now: float) -> TowerLine:
        self._half, self._dice_at = None, now
        self._sum, self._sum_expected = sum(dice), reading.kind != "pair"
        self._has_labels = reading.kind != "number"
        return TowerLine(text, "roll", dice, reading.throw)

    def _total(self, text: str, reading: LineReading) -> TowerLine:
        """Sketches often follow the dice with their total, which is then no new roll."""
        dice_sum, expected = self._sum, self._sum_expected
        self._forget_dice()
        if reading.values[0] == dice_sum and reading.throw is None:
            return TowerLine(text, "sum", reading.values)
        return (
            TowerLine(text, "mismatch")
            if expected
            else TowerLine(text, "roll", reading.values, reading.throw)
        )

    def _forget_dice(self) -> None:
        self._half, self._sum, self._sum_expected, self._late_die = None, None, False, None
