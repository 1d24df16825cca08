"""Owners' patterns mean what they mean to `regex`, and no line can stall the reader."""

import re
from types import SimpleNamespace

import pytest

from hardware.tower import patterns
from hardware.tower.dice_lines import DiceLines
from hardware.tower.patterns import LINE_SECONDS, BadPattern, LinePattern

TOTAL = r"(?P<total>\d)"


def meanings(pattern, *lines):
    sent = "".join(f"{line}\n" for line in lines).encode()
    return [line.meaning for line in DiceLines(pattern=pattern).feed(sent, 0)]


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("(?P<a>", "syntax"),
        (r"(?P<total>\d{99999999999999999999})", "large"),
        (r"(?P<total>\d{1,99999999999999999999})", "syntax"),
        ("(?fi)(" + "[ß-ﬆ]" * 90 + "){400}" + TOTAL, "large"),
        ("(?au)" + TOTAL, "syntax"),
        ("(?V0)(?V1)" + TOTAL, "syntax"),
        (r"((\d{400}){400}){400}" + TOTAL, "large"),
        ("(?x)[#](\\d{4#\n00}) #\n{4 00}" + TOTAL, "large"),
        ("x{#(\\d{400}){400}\n" + TOTAL, "large"),
        (r"(\d) (\d)", "groups"),
        (r"(?P<a>\d)", "groups"),
        ("x" * 500 + TOTAL, "large"),
        ("x{4000000000}" + TOTAL, "large"),
        (r"(\d{400}){400}" + TOTAL, "large"),
        (r"(?x) (\d{400}) (?#) {400}" + TOTAL, "large"),
        ("(?:" * 22 + "x" + "y)+" * 22 + TOTAL, "large"),
    ],
    ids=lambda value: value[:30],
)
def test_patterns_that_cannot_work_are_refused(pattern, code):
    with pytest.raises(BadPattern) as refused:
        LinePattern(pattern)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r".*\s*.*\s*.*\s*(?P<total>\d+)", "x" + " " * 150 + "x"),
        (r"(\w+\s?)+" + TOTAL, "x" * 150),
        ("(x|xx)*" + TOTAL, "x" * 150),
        (".*.*.*.*.*" + TOTAL, "x" * 150),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_would_take_for_ever_is_unread_and_the_next_is_read(pattern, line):
    assert meanings(pattern, line, "x7") == ["unread", "roll"]


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r"\p{L}+", "Würfel"),
        ("[[:digit:]]", "3"),
        ("(?x) x # a [ or a (\n y", "xy"),
        (r"\w+", "Wu\u0308rfel"),
        ("x{0,4000000000}", "xx"),
        (r"\d+ +" * 20, "1 " * 20),
        (r"(?:\d{2}:){2}(?:\w+ )+(?:-){20}", "12:30:a b " + "-" * 20),
    ],
    ids=lambda value: value[:20],
)
def test_a_pattern_means_what_it_means_to_regex(pattern, line):
    assert meanings(pattern + TOTAL, line + "7") == ["roll"]


class Bench:
    """A pattern on a pretend clock. The line "slow" uses all the time that it is given."""

    def __init__(self, monkeypatch, live=True):
        self.now = self.worked = 0.0
        self.interruptions = 0
        clock = SimpleNamespace(monotonic=lambda: self.now, thread_time=lambda: self.worked)
        monkeypatch.setattr(patterns, "time", clock)
        self.pattern = LinePattern(TOTAL, live)
        monkeypatch.setattr(self.pattern, "_pattern", self)

    def fullmatch(self, line, timeout, concurrent):
        self.given = timeout
        if line == "slow":
            self.worked += timeout
            self.now += timeout
            raise TimeoutError
        if self.interruptions:
            self.interruptions -= 1
            raise TimeoutError
        return re.fullmatch(TOTAL, line)

    def flood(self):
        for _ in range(100):
            self.pattern.groups("slow")


def test_a_flood_of_slow_lines_gets_little_more_time_than_one(monkeypatch):
    bench = Bench(monkeypatch)
    bench.flood()
    assert bench.worked < 2.5 * LINE_SECONDS


def test_the_full_time_comes_back_after_a_flood(monkeypatch):
    bench = Bench(monkeypatch)
    bench.flood()
    bench.now += 1
    bench.pattern.groups("7")
    assert bench.given == LINE_SECONDS


def test_every_line_of_a_capture_gets_the_full_time(monkeypatch):
    bench = Bench(monkeypatch, live=False)
    bench.flood()
    assert bench.given == LINE_SECONDS


def test_a_line_whose_time_went_to_other_threads_is_tried_again(monkeypatch):
    bench = Bench(monkeypatch)
    bench.interruptions = 2
    assert bench.pattern.groups("7") == {"total": "7"}


def test_a_roll_amid_a_flood_of_slow_lines_is_read():
    assert meanings("(x|xx)*" + TOTAL, *["x" * 150] * 50, "x7")[-1] == "roll"
