"""What each setting may be. A reader takes a value as people type it, and returns it clean or refuses."""

import re
from collections.abc import Callable

from companion.errors import UserError
from companion.i18n import LANGUAGES, _
from hardware.gpio.wiring import PINS

Reader = Callable[[object], object]
SEATS = tuple(f"seat_{seat}" for seat in range(1, 7))
ACTIONS = (
    *(f"total_{total}" for total in range(2, 13)),
    *(f"face_{face}" for face in range(1, 7)),
    "roll",
    "undo",
    "end_turn",
    *SEATS,
)
_SWITCH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def _as_number(value: object) -> float | None:
    # Not "9.600" or "9,600": in quotes, that is a thousands mark to some and a decimal mark to others.
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}([.,]\d\d?)?", value.strip(), re.ASCII):
        return float(value.replace(",", "."))
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _whole(low: int, high: int) -> Reader:
    def read(value: object) -> int:
        number = _as_number(value)
        if number is None or not low <= number <= high or number != int(number):
            raise UserError(_("Give a whole number from {low} to {high}.").format(low=low, high=high))
        return int(number)

    return read


def _seconds(value: object) -> float:
    number = _as_number(value)
    if number is None or not 0 <= number <= 60:
        raise UserError(_("Give a number of seconds from 0 to 60."))
    return float(number)


def _one_of(*choices: object) -> Reader:
    def read(value: object) -> object:
        for choice in choices:
            if str(value).strip().lower() == str(choice) or _as_number(value) == choice:
                return choice
        raise UserError(_("Give one of: {choices}.").format(choices=", ".join(map(str, choices))))

    return read


def _switch(value: object) -> bool:
    if (on := _SWITCH.get(str(value).strip().lower())) is None:
        raise UserError(_("Give one of: {choices}.").format(choices="true, false"))
    return on


def _port(value: object) -> str:
    name = value.strip() if isinstance(value, str) else ""
    if name.lower() in ("auto", "off"):
        return name.lower()
    if "/" not in name or not name.isprintable():
        raise UserError(_('Give "auto", "off" or a device path, such as "/dev/ttyUSB0".'))
    return name


def _pattern(value: object) -> str | None:
    from hardware.tower.patterns import BadPattern, compile_pattern

    if value == "":
        return None
    try:
        return compile_pattern(value if isinstance(value, str) else "").pattern
    except BadPattern as bad:
        messages = {
            "syntax": _("This is not a regular expression: {cause}."),
            "groups": _("Give a pattern with groups named a and b, or total, or die."),
            "slow": _("This pattern could freeze the app. Shorten it, and put no repeat inside a repeat."),
        }
        raise UserError(messages[bad.code].format(cause=bad.detail)) from None


def _pin(value: object) -> int:
    number = _as_number(re.sub(r"(?i)^\s*(gpio|bcm)", "", value) if isinstance(value, str) else value)
    if number is None or number not in PINS:
        raise UserError(_("There is no such pin. Give a BCM number from 0 to 27."))
    return int(number)


def _pin_list(*counts: int) -> Reader:
    def read(value: object) -> tuple[int, ...]:
        if not isinstance(value, list | tuple) or len(value) not in counts:
            raise UserError(
                _("Give 4 rows and 3 or 4 columns, each as a list of pins such as [5, 6, 13, 19].")
            )
        return tuple(_pin(pin) for pin in value)

    return read


READERS: dict[str, Reader] = {
    "serial.port": _port,
    "serial.baud": _whole(300, 4_000_000),
    "serial.single_number": _one_of("total", "die"),
    "serial.same_throw_seconds": _seconds,
    "serial.pattern": _pattern,
    "screen.language": _one_of("auto", *LANGUAGES),
    "screen.theme": _one_of("dark", "light"),
    "screen.face_to_face": _switch,
    "screen.rotation": _one_of(0, 90, 180, 270),
    "screen.dim_after_seconds": _whole(0, 86_400),
    "sound.muted": _switch,
    "sound.volume": _whole(0, 100),
    "sound.speech": _switch,
    "gpio.buzzer": _pin,
    "gpio.keypad.rows": _pin_list(4),
    "gpio.keypad.columns": _pin_list(3, 4),
    **{f"gpio.buttons.{action}": _pin for action in ACTIONS},
    **{f"gpio.leds.{seat}": _pin for seat in SEATS},
}
TABLES = {"serial", "screen", "sound", "gpio", "gpio.buttons", "gpio.leds", "gpio.keypad"}
