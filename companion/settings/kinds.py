"""The kinds of value that a setting can have."""

import re
from collections.abc import Callable
from typing import NamedTuple, cast, get_args

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import Colour
from hardware.gpio.wiring import PINS


class Kind(NamedTuple):
    read: Callable[[object], object]  # takes a value as people type it, and returns it clean or refuses
    allowed: tuple[object, ...] | range = ()  # for the manual


def whole(low: int, high: int) -> Kind:
    def read(value: object) -> int:
        number = _as_number(value)
        if number is None or not low <= number <= high or number != int(number):
            raise UserError(_("Give a whole number from {low} to {high}.").format(low=low, high=high))
        return int(number)

    return Kind(read, range(low, high + 1))


def seconds(most: int) -> Kind:
    def read(value: object) -> float:
        number = _as_number(value)
        if number is None or not 0 <= number <= most:
            raise UserError(_("Give a number of seconds from 0 to {most}.").format(most=most))
        return float(number)

    return Kind(read, range(most + 1))


def one_of(*choices: object) -> Kind:
    def read(value: object) -> object:
        for choice in choices:
            if str(value).strip().lower() == str(choice) or _as_number(value) == choice:
                return choice
        raise UserError(_("Give one of: {choices}.").format(choices=", ".join(map(str, choices))))

    return Kind(read, choices)


def pin_list(*lengths: int) -> Kind:
    def read(value: object) -> tuple[int, ...]:
        if not isinstance(value, list | tuple) or len(value) not in lengths:
            message = _("Give 4 rows and 3 or 4 columns, each as a list of pins such as [5, 6, 13, 26].")
            raise UserError(message)
        return tuple(map(_pin, value))

    return Kind(read)


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise UserError(_("Give one of: {choices}.").format(choices="true, false"))
    return word in ("true", "yes", "on", "1")


def _port(value: object) -> str:
    name = value.strip() if isinstance(value, str) else ""
    if name.lower() in ("auto", "off"):
        return name.lower()
    if "/" not in name or not name.isprintable():
        raise UserError(_('Give "auto", "off" or a device path, such as "/dev/ttyUSB0".'))
    return name


def _camera(value: object) -> str:
    name = str(value).strip() if isinstance(value, str | int) else ""
    word = {"true": "auto", "on": "auto", "false": "off"}.get(name.lower(), name.lower())
    if word in ("off", "auto", "module", "webcam"):
        return word
    if not name or not name.isprintable():
        raise UserError(_('Give "off", "auto", "module", "webcam", or the path of a device or a film.'))
    return f"/dev/video{name}" if re.fullmatch(r"[0-9]{1,3}", name) else name


def _board_camera(value: object) -> str:
    return "same" if str(value).strip().lower() in ("same", "true", "on") else _camera(value)


def _area(value: object) -> tuple[int, ...]:
    if isinstance(value, list | tuple) and len(value) == 4:
        left, top, right, bottom = area = tuple(map(_percent, value))
        if left < right and top < bottom:
            return area
    raise UserError(_("Give left, top, right and bottom in percent, such as [10, 0, 90, 100]."))


def _colours(value: object) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise UserError(_('Give a list of colours, such as ["white", "orange"].'))
    return tuple(dict.fromkeys(map(one_of(*get_args(Colour)).read, value)))


def _percent(value: object) -> int:
    return cast(int, whole(0, 100).read(value))


def _take(value: object) -> object:
    word, number = str(value).strip().lower(), _as_number(value)
    if word in ("all", "first", "last"):
        return word
    if number is None or not 1 <= number <= 1000 or number != int(number):
        raise UserError(_("Give one of: {choices}.").format(choices="all, first, last, 1…1000"))
    return int(number)


def _text(value: object) -> str | None:
    if not isinstance(value, str) or not value.replace("\t", " ").isprintable() or len(value) > 200:
        raise UserError(_("Give one line of text, in quotes."))
    return value.strip() or None


def _pattern(value: object) -> object:
    from hardware.tower.patterns import BadPattern, LinePattern

    if value == "":
        return None
    try:
        LinePattern(value if isinstance(value, str) else "")
    except BadPattern as bad:
        messages = {
            "syntax": _("This is not a regular expression: {cause}."),
            "groups": _("Give a pattern with groups named a and b, or total, or die."),
            "large": _("This pattern is too large. Shorten it, or lower the counts of its repeats."),
        }
        raise UserError(messages[bad.code].format(cause=bad.detail)) from None
    return value


def _pin(value: object) -> int:
    number = _as_number(re.sub(r"(?i)^\s*(gpio|bcm)", "", value) if isinstance(value, str) else value)
    if number is None or number not in PINS:
        raise UserError(_("There is no such pin. Give a BCM number from 0 to 27."))
    return int(number)


def _as_number(value: object) -> float | None:
    # Not "9.600" or "9,600": in quotes, that is a thousands mark to some and a decimal mark to others.
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}([.,]\d\d?)?", value.strip(), re.ASCII):
        return float(value.replace(",", "."))
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


SWITCH = Kind(_switch, (True, False))
PORT = Kind(_port)
CAMERA = Kind(_camera)
BOARD_CAMERA = Kind(_board_camera)
AREA = Kind(_area)
COLOURS = Kind(_colours)
TAKE = Kind(_take)
TEXT = Kind(_text)
PATTERN = Kind(_pattern)
PIN = Kind(_pin)
