"""Works out an unknown tower's line shape from throws whose dice were tapped in. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from msgspec.structs import replace

from companion.devices.throws import same_roll
from companion.devices.tower_patterns import NUMBER, patterns
from companion.settings import SerialSettings
from hardware.tower.dice_lines import DiceLines, TowerLine
from hardware.tower.patterns import BadPattern
from hardware.tower.transcript import Heard
from hardware.tower.wrappers.prefixes import unwrapped

THROWS_NEEDED = 3
LONGEST_PAUSE_SECONDS = 2.0  # people take their time between two dice while they read the screen
# What a lesson does not name goes back to its default.
UNTAUGHT = dict.fromkeys(
    f"serial.{key}" for key in ("pattern", "first_face", "line_end", "take", "ends_with")
)

Changes = Mapping[str, object]


class Sample(NamedTuple):
    lines: Sequence[str]  # what the tower sent during one throw
    dice: tuple[int, int]
    times: Sequence[float] = ()  # of each line; with none, they came at once
    has_line_ends: bool = True

    @classmethod
    def of(cls, heard: Sequence[Heard], dice: tuple[int, int]) -> "Sample":
        lines = tuple(unwrapped(line.text) for line in heard)
        has_line_ends = all(line.is_ended for line in heard if NUMBER.search(line.text))
        pauses = (min(later.at - earlier.at, LONGEST_PAUSE_SECONDS) for earlier, later in pairwise(heard))
        return cls(lines, dice, tuple(accumulate(pauses, initial=0.0)), has_line_ends)


class Lesson(NamedTuple):
    """How far teaching has come."""

    samples: tuple[Sample, ...] = ()  # the throws that agree with each other
    changes: Changes | None = None  # the plainest settings that read them all, for `save_settings`
    is_learned: bool = False
    has_stumbled: bool = False  # a throw was left out, so it takes one more to be sure

    @property
    def throws_needed(self) -> int:
        return THROWS_NEEDED + self.has_stumbled


def after_a_throw(lesson: Lesson, sample: Sample) -> Lesson:
    """The lesson with one more throw. It is learned once settings from earlier throws have read a fresh one.

    A throw that nothing reads is left out. Earlier ones that it contradicts were mistapped, and are dropped.
    """
    samples = (*lesson.samples, sample)
    if lesson.changes is not None and check(lesson.changes, sample):
        is_learned = len(samples) >= lesson.throws_needed and _each_number_varies(lesson.changes, samples)
        return lesson._replace(samples=samples, is_learned=is_learned)
    for first in range(len(samples)):
        if (changes := _plainest(samples[first:])) is not None:
            return Lesson(samples[first:], changes, has_stumbled=lesson.has_stumbled or first > 0)
    return lesson._replace(has_stumbled=True)


def _plainest(samples: Sequence[Sample]) -> Changes | None:
    # A double hides which number is which die, so shapes are drawn from another throw if there is one.
    model = min(samples, key=lambda sample: sample.dice[0] == sample.dice[1])
    fitting = (changes for changes in _proposals(model) if all(check(changes, each) for each in samples))
    return next(fitting, None)


def _each_number_varies(changes: Changes, samples: Sequence[Sample]) -> bool:
    """One that stays the same may be a label, which happened to equal a die."""
    rolls = [_rolls(_played(changes, sample)[0])[0] for sample in samples]
    return all(len(set(numbers)) > 1 for numbers in zip(*rolls, strict=False))


def _rolls(lines: list[TowerLine]) -> list[tuple[int, ...]]:
    return [line.values for line in lines if line.meaning == "roll"]


def check(changes: Changes, sample: Sample) -> bool:
    """Whether these settings read the sample as its dice, with nothing left over that looks like a roll."""
    lines, has_half_a_roll = _played(changes, sample)
    rolls = _rolls(lines)
    is_contradicted = has_half_a_roll or any(line.meaning in ("impossible", "mismatch") for line in lines)
    return bool(rolls) and all(same_roll(roll, sample.dice) for roll in rolls) and not is_contradicted


def _played(changes: Changes, sample: Sample) -> tuple[list[TowerLine], bool]:
    """As the tower's reader would have heard it, pause for pause."""
    serial = replace(
        SerialSettings(), **{key.removeprefix("serial."): value for key, value in changes.items()}
    )
    try:
        reader = DiceLines(serial.single_number, serial.pattern, tower_format=serial.tower_format)
    except BadPattern:
        return [], False
    lines, now, end = [], 0.0, "\n" if sample.has_line_ends else ""
    for text, now in zip(sample.lines, sample.times or repeat(0.0), strict=False):
        lines += reader.feed(f"{text}{end}".encode(), now)
    return lines + reader.feed(b"", now + 1), reader.half_roll(now + 1) is not None


def _proposals(sample: Sample) -> Iterator[dict[str, object]]:
    """The plainest first: every wording as it is, then with only some of its lines, then counted from 0."""
    for first_face in (1, 0):
        tower_format: dict[str, object] = {} if first_face else {"serial.first_face": 0}
        if not sample.has_line_ends:
            tower_format["serial.line_end"] = "pause"
        shown = sample.dice[0] - 1 + first_face, sample.dice[1] - 1 + first_face
        wordings = [wording | tower_format for wording in _wordings(sample.lines, shown)]
        yield from wordings
        for wording in wordings:
            yield from (wording | dict(sieve) for sieve in _sieves(wording, sample))


def _sieves(wording: Changes, sample: Sample) -> Iterator[Changes]:
    """Ways to pick the right ones among more results than a throw has."""
    lines = _played(wording, sample)[0]
    results = sum(line.kind != "unread" for line in lines)
    after_a_result = (
        later.text for earlier, later in pairwise(lines) if earlier.values and later.kind == "unread"
    )
    closing = [text for text in dict.fromkeys(after_a_result) if not NUMBER.search(text)]
    yield from ({"serial.ends_with": text} for text in closing[:3])
    yield from ({"serial.take": take} for take in ("last", "first"))
    yield from ({"serial.take": every} for every in (results // 2, results) if 1 < every <= 1000)


def _wordings(heard: Sequence[str], dice: tuple[int, int]) -> Iterator[dict[str, object]]:
    """The built-in shapes, and then patterns."""
    for single_number in ("total", "die"):
        yield {"serial.pattern": None, "serial.single_number": single_number}
    for pattern in patterns(heard, dice):
        yield {"serial.pattern": pattern, "serial.single_number": "total"}
