"""Proposes regular expressions that would read one throw's lines as its dice. Pure."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, permutations

NUMBER = re.compile(r"([0-9]+)")
MOST_PATTERNS = 200  # of each exactness
_MOST_LINES = 20
_LAST_WORD = re.compile(r"[^\W\d_]+[\W_]*$")
_STEM = re.compile(r"^[\W_]*[^\W\d_]{1,3}")  # of the first word, as in "1 pip" and "2 pips"

Dice = tuple[int, int]
# From a line, and the group for each of its numbers that counts, to patterns for that line.
Shaper = Callable[[str, dict[int, str]], Iterator[str]]


def patterns(heard: Sequence[str], dice: Dice) -> Iterator[str]:
    """The most exact first, and within those, both dice before a total."""
    lines = list(dict.fromkeys(line for line in heard if NUMBER.search(line)))[-_MOST_LINES:]
    for shaper in (_whole_line, _only_the_labels, _in_any_words):
        shapes = (shape for find in (_pairs, _dice_apart, _totals) for shape in find(lines, dice, shaper))
        different = dict.fromkeys(islice(shapes, 10 * MOST_PATTERNS))
        yield from (f"^{shape}$" for shape in islice(different, MOST_PATTERNS))


def _pairs(lines: list[str], dice: Dice, shaper: Shaper) -> Iterator[str]:
    for line in lines:
        numbers = NUMBER.findall(line)
        for first, second in combinations(range(len(numbers)), 2):
            if sorted(map(int, (numbers[first], numbers[second]))) == sorted(dice):
                yield from shaper(line, {first: r"(?P<a>\d+)", second: r"(?P<b>\d+)"})
        for a, b in set(permutations(dice)):
            yield from _around(line, 10 * a + b, r"(?P<a>\d)(?P<b>\d)", shaper)


def _dice_apart(lines: list[str], dice: Dice, shaper: Shaper) -> Iterator[str]:
    for first, second in combinations(lines, 2):
        for a, b in permutations(dice):
            for one in _around(first, a, r"(?P<a>\d+)", shaper):
                others = _around(second, b, r"(?P<b>\d+)", shaper)
                yield from (f"(?:{one}|{other})" for other in others if other.replace("<b>", "<a>") != one)
    for line in lines:
        for die in set(dice):
            yield from _around(line, die, r"(?P<die>\d+)", shaper)


def _totals(lines: list[str], dice: Dice, shaper: Shaper) -> Iterator[str]:
    for line in lines:
        yield from _around(line, sum(dice), r"(?P<total>\d+)", shaper)


def _around(line: str, value: int, group: str, shaper: Shaper) -> Iterator[str]:
    for place, number in enumerate(NUMBER.findall(line)):
        if int(number) == value:
            yield from shaper(line, {place: group})


def _whole_line(line: str, groups: dict[int, str]) -> Iterator[str]:
    """Its other numbers may be readings, or labels in front. Its last words may change with the face."""
    *words, last_words = NUMBER.split(line)[::2]
    numbers = NUMBER.findall(line)
    endings = [_literal(last_words)]
    if _LAST_WORD.search(words[0]):
        endings.insert(0, r"\D*")
    elif stem := _STEM.search(last_words):
        endings.insert(0, rf"{_literal(stem[0])}\D*")
    for has_labels in (False, True):
        start = ""
        for place, (word, number) in enumerate(zip(words, numbers, strict=True)):
            if place in groups:
                start += _literal(word) + groups[place]
            elif has_labels and len(number) == 1 and place < max(groups):
                start += _literal(word) + number
            else:
                start += _literal(word.removesuffix("-")) + r"-?\d+"
        yield from (start + ending for ending in endings)


def _only_the_labels(line: str, groups: dict[int, str]) -> Iterator[str]:
    """For a line whose other parts change, such as a name or an animation: one word beside each die."""
    words = NUMBER.split(line)[::2]
    first, last = min(groups), max(groups)
    dice = groups[first]
    if last > first:
        label = _LAST_WORD.search(words[last])
        between = f".*?{_literal(label[0])}" if label else _literal(words[last])
        dice += between + groups[last]
    if before := _LAST_WORD.search(words[first]):
        yield rf".*{_literal(before[0])}{dice}(?:\D.*)?"
    if after := _STEM.search(words[last + 1]):
        yield rf"(?:.*\D)?{dice}{_literal(after[0])}.*"
    if first and last == len(words) - 2:  # after any number of frames
        yield rf"{_literal(words[0])}[\d\W]*{_literal(words[first])}{dice}{_literal(words[-1])}"


def _in_any_words(line: str, groups: dict[int, str]) -> Iterator[str]:
    """For a tower that words some throws differently: a line that has no number but the dice."""
    if len(groups) == len(NUMBER.findall(line)):
        yield r"\D*" + r"\D+".join(groups.values()) + r"\D*"


def _literal(text: str) -> str:
    return re.sub(r"(\\\s)+", r"\\s+", re.escape(text))
