"""Works out an unknown tower's line shape from throws whose dice were tapped in. Pure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from typing import Literal, NamedTuple

from companion.devices.throws import same_roll
from hardware.tower.dice_lines import DiceLines
from hardware.tower.patterns import BadPattern

SAMPLES_NEEDED = 3
_MOST_SHAPES = 300
_NUMBER = re.compile(r"([0-9]+)")


class Sample(NamedTuple):
    lines: Sequence[str]  # what the tower sent during one throw
    dice: tuple[int, int]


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
    for changes in islice(_proposals(model), _MOST_SHAPES):
        if all(check(changes, sample) for sample in samples):
            enough = len(samples) >= SAMPLES_NEEDED and len({sum(sample.dice) for sample in samples}) > 1
            return Lesson("ready", changes) if enough else Lesson("more", {})
    return Lesson("cannot", {})


def check(changes: Mapping[str, object], sample: Sample) -> bool:
    """Whether these settings read the sample as its dice, and as nothing else."""
    pattern = changes.get("serial.pattern")
    try:
        reader = DiceLines(str(changes.get("serial.single_number")), str(pattern) if pattern else None)
    except BadPattern:
        return False
    lines = reader.feed("".join(f"{line}\n" for line in sample.lines).encode(), 0)
    rolls = [line.values for line in lines if line.meaning == "roll"]
    return bool(rolls) and all(same_roll(roll, sample.dice) for roll in rolls) and not reader.half_roll(0)


def _proposals(sample: Sample) -> Iterator[dict[str, object]]:
    """The built-in shapes, then patterns that keep both dice, then those that keep the total."""
    for single_number in ("total", "die"):
        yield {"serial.pattern": None, "serial.single_number": single_number}
    lines = list(dict.fromkeys(line for line in sample.lines if _NUMBER.search(line)))[-20:]
    for find in (_pairs, _dice_apart, _totals):
        for shape in find(lines, sample.dice):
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
                yield from (f"(?:{one}|{other})" for other in _shapes_around(second, b, r"(?P<b>\d+)"))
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
