"""Owners' patterns mean what they mean to `re`, and no line can stall the reader."""

import random
import re
from types import SimpleNamespace

import pytest

from hardware.tower import patterns
from hardware.tower.dice_lines import DiceLines
from hardware.tower.patterns import LINE_SECONDS, BadPattern, LinePattern

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")  # `re` on sets such as [[:digit:]]
TOTAL = r"(?P<total>\d)"


def meanings(pattern, *lines):
    sent = "".join(f"{line}\n" for line in lines).encode()
    return [line.meaning for line in DiceLines(pattern=pattern).feed(sent, 0)]


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("(?P<a>", "syntax"),
        (r"(?P<total>\d{99999999999999999999})", "syntax"),
        (r"\p{L}" + TOTAL, "syntax"),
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
        ("x{e}", "x{e}"),
        ("x{d<=1}", "x{d<=1}"),
        ("{i}", "{i}"),
        ("[[:digit:]]", "t]"),
        ("(?x) x{1, 2}", "x{1,2}"),
        ("(?x) x # a [ or a (\n y", "xy"),
        (r"(?x) (x)\1 0", "xx0"),
        (r"\N{DIGIT ONE}", "1"),
        (r"\w+", "m²"),
        (r"\W+", "🎲\ufe0f"),
        (r"[\W]+", "🎲\ufe0f"),
        (r"(?a)\W", "ř"),
        ("x{0,4000000000}", "xx"),
    ],
)
def test_what_regex_would_read_differently_keeps_its_meaning(pattern, line):
    assert meanings(pattern + TOTAL, line + "7") == ["roll"]


PLAIN = r"x X e ř 1 : . \d \D \w \W \s \S \b \B ^ $ \Z \1 \{ \[ \x78 { } ] # - , (?#[) (?#\)) (?P=total)"
TRAPS = r"{e} {e<=1} {s} {1,e} {} [[:alpha:]] [[:^digit:]] []x] [^]x] [\w-] [^\W\d] [^\w] [x&&e] [x||e]"
ITEMS = [*PLAIN.split(), *TRAPS.split(), " ", "\n", "[ #]", "{1, 2}", "\u2003"]
REPEATS = ["", "", "", "", "?", "*", "+", "*?", "+?", "{2}", "{,2}", "{1,}", "{,}", " +"]
GROUPS = ["(", "(?:", "(?=", "(?!", "(?<=", "(?>", "(?i:", "(?x:", "(?-x:", "(?a:", "(?u:"]
LETTERS = [*"xxxXeιřŘ11: {}[]#-,&_²\u0301", "{e}", "{1,2}"]


def random_pattern(chance, depth=2):
    if not depth or chance.random() < 0.5:
        return chance.choice(ITEMS) + chance.choice(REPEATS)
    inside = chance.choice(["", "", "|"]).join(random_pattern(chance, depth - 1) for _ in range(2))
    return f"{chance.choice(GROUPS)}{inside}){chance.choice(REPEATS)}"


@pytest.mark.slow
def test_random_patterns_read_lines_as_re_does():
    chance = random.Random(1)
    matches = 0
    for _ in range(3000):
        flags = chance.choice(["", "", "(?x)", "(?i)", "(?a)"])
        text = f"{flags}{TOTAL}(?P<rest>{random_pattern(chance)}{random_pattern(chance)}).?"
        try:
            expected = re.compile(text)
        except re.error:
            continue
        if "(?i" in text and ("(?a:" in text or "(?u:" in text):
            continue  # the one known difference, which docs/towers.md states
        pattern = LinePattern(text)
        for _ in range(30):
            line = "1" + "".join(chance.choices(LETTERS, k=chance.randrange(5)))
            found = expected.fullmatch(line)
            assert pattern.groups(line) == (found and found.groupdict()), (text, line)
            matches += bool(found)
    assert matches > 3000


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
