"""The ways in which hobby sketches word a roll. Only a whole line matches."""

import re
from collections.abc import Callable
from functools import cache

from hardware.tower.patterns import Groups, LinePattern
from hardware.tower.protocol import read_checked
from hardware.tower.readings import IMPOSSIBLE, UNREAD, LineReading, reading_of
from hardware.tower.wrappers.objects import numbers_in
from hardware.tower.wrappers.prefixes import unwrapped

Judge = Callable[[dict[str, int]], LineReading]

_A, _B, _TOTAL, _DIE, _NUMBER = (rf"(?P<{name}>0|[1-9]\d?)" for name in ("a", "b", "total", "die", "number"))
_IS = r"(?: ?(?::|=|->|=>) ?| is:? )"
_SHOWS = rf"(?:{_IS}| )(?:an? )?"
_ONE = r"(?:die|dice|würfel|wuerfel|kostka)"
_VALUE = r"(?:[ _]?(?:rolled|roll|value|result|number|face)s?)"
_SUM = r"(?:(?:dice|roll) )?(?:total|sum|summe|součet|soucet|celkem)(?: roll)?"
_VERB = r"(?:(?:you )?(?:rolled|threw)|you got|(?:final |new )?(?:roll|result)|throw|2d6|wurf|hod|padlo)"
_NOUN = rf"(?:dice|würfel|wuerfel|kostky|kostka){_VALUE}?"
_LEAD = rf"(?:{_VERB}|{_NOUN}|dice rolled! result|roll result|rolled dice)"
_NUMBERED = r"(?:roll|throw) ?#(?P<seq>\d{1,9}) ?: ?"
_COUNTED = rf"(?:{_NUMBERED}|(?:roll|throw) \d+ ?: ?)"  # with no #, it may count players or tries
_AND = r"(?: ?[,;+&|] ?| |,? and (?:a )?| und )"
_THEN_SUM = rf"(?:(?: ?(?:=|->|=>) ?|(?: ?[,;|] ?| | - | -> ){_SUM}{_SHOWS}){_TOTAL}|)"
_FIRST = rf"(?:{_ONE}[ _]?(?:#?1|a|one)|(?:first|left|red) {_ONE}){_VALUE}?"
_SECOND = rf"(?:{_ONE}[ _]?(?:#?2|b|two)|(?:second|right|yellow) {_ONE}){_VALUE}?"

_SHAPES = (
    rf"(?:{_LEAD}{_SHOWS}|{_COUNTED})?{_A}{_AND}{_B}{_THEN_SUM}",
    rf"(?:{_LEAD}{_SHOWS}|{_COUNTED})?[\[(] ?{_A}(?: ?, ?| ){_B} ?[\])]{_THEN_SUM}",
    rf"(?:{_LEAD}{_SHOWS})?{_TOTAL} \({_A} ?[+,] ?{_B}\)",
    rf"(?:{_LEAD}{_SHOWS}|{_COUNTED})?(?:{_FIRST}|d1|red){_SHOWS}{_A}{_AND}"
    rf"(?:{_SECOND}|d2|yellow){_SHOWS}{_B}{_THEN_SUM}",
    rf"(?:{_LEAD}{_SHOWS})?{_A}(?P<gap> ?[,;|] ?| ){_B}(?P=gap){_TOTAL}",
    rf"{_FIRST}{_SHOWS}{_A}",
    rf"{_SECOND}{_SHOWS}{_B}",
    rf"{_SUM}{_SHOWS}{_TOTAL}",
    rf"(?:your )?die{_VALUE}?{_IS}{_DIE}",
    # "Dice 2" alone may be a heading, so that noun needs its colon.
    rf"(?:(?:{_VERB}|dice{_VALUE}){_SHOWS}|{_LEAD}{_IS}|{_NUMBERED})?{_NUMBER}",
)


def read_line(line: str, judge: Judge = reading_of) -> LineReading:
    """What a line says in one of the built-in shapes."""
    line = unwrapped(line)
    if checked := read_checked(line):
        return checked
    if (found_in_object := numbers_in(line)) is not None:
        numbers = {name: value for name, value in found_in_object.items() if type(value) is int}
        return judge(numbers) if len(numbers) == len(found_in_object) else IMPOSSIBLE
    plain = " ".join(line.lower().replace("🎲", " ").split())
    if " " in plain:  # "3." alone is a list's number or a cut decimal
        plain = plain.removesuffix(".")
    for shape in _shapes():
        if found := shape.fullmatch(plain.rstrip("!") if plain[:1].isalpha() else plain):
            return _read_groups(found.groupdict(), judge)
    return UNREAD


def read_by_pattern(pattern: LinePattern, line: str, judge: Judge = reading_of) -> LineReading:
    """What a line says in the owner's own shape, with or without its wrapper."""
    found = pattern.groups(line)
    if not found and (inner := unwrapped(line)) != line:
        found = pattern.groups(inner)
    return _read_groups(found, judge) if found else UNREAD


@cache
def _shapes() -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(shape, re.ASCII) for shape in _SHAPES)


def _read_groups(found: Groups, judge: Judge) -> LineReading:
    names = {"a", "b", "total", "die", "number", "seq"}
    groups = {name: text.strip() for name, text in found.items() if text and name in names}
    if not all(text.isascii() and text.isdigit() for text in groups.values()):
        return UNREAD
    return judge({name: int(text) for name, text in groups.items()})
