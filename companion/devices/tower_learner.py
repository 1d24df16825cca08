"""Works out an unknown tower's line shape from throws whose dice were tapped in. Pure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, pairwise, permutations, repeat
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.devices.throws import same_roll
from companion.settings import SerialSettings
from hardware.tower.dice_lines import DiceLines, Line
from hardware.tower.patterns import BadPattern
from hardware.tower.transcript import Heard
from hardware.tower.wrappers.prefixes import unwrapped

SAMPLES_NEEDED = 3
# What a lesson does not name goes back to its default.
UNTAUGHT = dict.fromkeys(
    f"serial.{key}" for key in ("pattern", "first_face", "line_end", "take", "ends_with")
)
_MOST_SHAPES = 300
_NUMBER = re.compile(r"([0-9]+)")

Changes = Mapping[str, object]


class Sample(NamedTuple):
    lines: Sequence[str]  # what the tower sent during one throw
    dice: tuple[int, int]
    times: Sequence[float] = ()  # of each line; with none, they came at once
    has_line_ends: bool = True

    @classmethod
    def of(cls, heard: Sequence[Heard], dice: tuple[int, int]) -> "Sample":
        lines = tuple(unwrapped(line.text) for line in heard)
        has_line_ends = all(line.is_ended for line in heard if _NUMBER.search(line.text))
        return cls(lines, dice, tuple(line.at for line in heard), has_line_ends)


class Lesson(NamedTuple):
    # "silent": the last throw sent nothing, so leave that sample out. "cannot": start again.
    state: Literal["more", "silent", "cannot", "ready"]
    changes: dict[str, object]  # for `save_settings`, when ready


def learn(samples: Sequence[Sample]) -> Lesson:
    if samples and not samples[-1].lines:
        return Lesson("silent", {})
    samples = [sample for sample in samples if sample.lines]
    if not samples:
        return Lesson("more", {})
    # A double hides which number is which die, so shapes are drawn from another throw if there is one.
    model = min(samples, key=lambda sample: sample.dice[0] == sample.dice[1])
    for changes in _proposals(model):
        if all(check(changes, sample) for sample in samples):
            enough = len(samples) >= SAMPLES_NEEDED and len({sum(sample.dice) for sample in samples}) > 1
            return Lesson("ready", changes) if enough else Lesson("more", {})
    return Lesson("cannot", {})


def check(changes: Changes, sample: Sample) -> bool:
    """Whether these settings read the sample as its dice, with nothing left over that looks like a roll."""
    lines, has_half_a_roll = _played(changes, sample)
    rolls = [line.values for line in lines if line.meaning == "roll"]
    is_contradicted = has_half_a_roll or any(line.meaning in ("impossible", "mismatch") for line in lines)
    return bool(rolls) and all(same_roll(roll, sample.dice) for roll in rolls) and not is_contradicted


def _played(changes: Changes, sample: Sample) -> tuple[list[Line], bool]:
    """As the tower's reader would have heard it, pause for pause."""
    serial = replace(
        SerialSettings(), **{key.removeprefix("serial."): value for key, value in changes.items()}
    )
    try:
        reader = DiceLines(serial.single_number, serial.pattern, habits=serial.habits)
    except BadPattern:
        return [], False
    lines, now, end = [], 0.0, "\n" if sample.has_line_ends else ""
    for text, now in zip(sample.lines, sample.times or repeat(0.0), strict=False):
        lines += reader.feed(f"{text}{end}".encode(), now)
    return lines + reader.feed(b"", now + 1), reader.half_roll(now + 1) is not None


def _proposals(sample: Sample) -> Iterator[dict[str, object]]:
    """The plainest first: every wording as it is, then with only some of its lines, then counted from 0."""
    for first_face in (1, 0):
        habits: dict[str, object] = {} if first_face else {"serial.first_face": 0}
        if not sample.has_line_ends:
            habits["serial.line_end"] = "pause"
        shown = sample.dice[0] - 1 + first_face, sample.dice[1] - 1 + first_face
        wordings = [wording | habits for wording in islice(_wordings(sample.lines, shown), _MOST_SHAPES)]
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
    closing = [text for text in dict.fromkeys(after_a_result) if not _NUMBER.search(text)]
    yield from ({"serial.ends_with": text} for text in closing[:3])
    yield from ({"serial.take": take} for take in ("last", "first"))
    yield from ({"serial.take": every} for every in (results // 2, results) if 1 < every <= 1000)


def _wordings(heard: Sequence[str], dice: tuple[int, int]) -> Iterator[dict[str, object]]:
    """The built-in shapes, then patterns that keep both dice, then those that keep the total."""
    for single_number in ("total", "die"):
        yield {"serial.pattern": None, "serial.single_number": single_number}
    lines = list(dict.fromkeys(line for line in heard if _NUMBER.search(line)))[-20:]
    shapes = (shape for find in (_pairs, _dice_apart, _totals) for shape in find(lines, dice))
    for shape in dict.fromkeys(islice(shapes, 10 * _MOST_SHAPES)):
        yield {"serial.pattern": f"^{shape}$", "serial.single_number": "total"}


def _pairs(lines: list[str], dice: tuple[int, int]) -> Iterator[str]:
    for line in lines:
        numbers = _NUMBER.findall(line)
        for first, second in combinations(range(len(numbers)), 2):
            if sorted(map(int, (numbers[first], numbers[second]))) == sorted(dice):
                yield from _shapes(line, {first: r"(?P<a>\d+)", second: r"(?P<b>\d+)"})
        for a, b in set(permutations(dice)):
            yield from _shapes_around(line, 10 * a + b, r"(?P<a>\d)(?P<b>\d)")


def _dice_apart(lines: list[str], dice: tuple[int, int]) -> Iterator[str]:
    for first, second in combinations(lines, 2):
        for a, b in permutations(dice):
            for one in _shapes_around(first, a, r"(?P<a>\d+)"):
                others = _shapes_around(second, b, r"(?P<b>\d+)")
                yield from (f"(?:{one}|{other})" for other in others if other.replace("<b>", "<a>") != one)
    for line in lines:
        for die in set(dice):
            yield from _shapes_around(line, die, r"(?P<die>\d+)")


def _totals(lines: list[str], dice: tuple[int, int]) -> Iterator[str]:
    for line in lines:
        yield from _shapes_around(line, sum(dice), r"(?P<total>\d+)")


def _shapes_around(line: str, value: int, group: str) -> Iterator[str]:
    for place, number in enumerate(_NUMBER.findall(line)):
        if int(number) == value:
            yield from _shapes(line, {place: group})


def _shapes(line: str, groups: dict[int, str]) -> Iterator[str]:
    """The line with these numbers as groups. Its other numbers may be counters or labels."""
    parts = _NUMBER.split(line)
    words = [re.sub(r"(\\\s)+", r"\\s+", re.escape(word)) for word in parts[::2]]
    numbers = parts[1::2]
    counters = [r"\d+"] * len(numbers)
    labels = [number if len(number) == 1 else r"\d+" for number in numbers]
    shapes = (
        "".join(
            word + groups.get(place, other)
            for place, (word, other) in enumerate(zip(words, [*others, ""], strict=True))
        )
        for others in (counters, labels)
    )
    yield from dict.fromkeys(shapes)
