"""The manual's ways to wire buttons, and how a choice of one changes the settings. Pure."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from companion.i18n import N_
from companion.settings.check import flatten
from companion.settings.model import READERS, SEATS
from hardware.gpio.wiring import GROUND_PLACES, PLACES, POWER_PLACES, Keypad, Wiring

__all__ = [
    "GROUND_PLACES",
    "LAYOUTS",
    "PLACES",
    "POWER_PLACES",
    "Wiring",
    "added",
    "as_changes",
    "missing_numbers",
    "spare_pin",
]


class Layout(NamedTuple):
    name: str
    purpose: str
    wiring: Wiring

    @property
    def can_be_taught(self) -> bool:
        """Not a keypad, whose keys show only while its rows are driven."""
        return self.wiring.keypad is None


def _numbered(kind: str, first: int, *pins: int) -> dict[str, int]:
    return {f"{kind}_{number}": pin for number, pin in enumerate(pins, first)}


# The pins that add-on boards are least likely to want come first.
_SPARES = (16, 12, 25, 24, 23, 26, 13, 6, 5, 27, 17, 8, 7, 9, 10, 11, 14, 15, 20, 21, 19, 18)
_EXTRAS = {"undo": 23, "end_turn": 24}
LAYOUTS = {
    1: Layout(N_("Keypad"), N_("Type each total"), Wiring(keypad=Keypad((5, 6, 13, 26), (4, 17, 27, 22)))),
    2: Layout(
        N_("Eleven totals"),
        N_("One press is a roll"),
        Wiring(_numbered("total", 2, 4, 17, 27, 22, 10, 9, 11, 5, 6, 13, 26) | _EXTRAS),
    ),
    3: Layout(
        N_("Six faces"),
        N_("One press for each die"),
        Wiring(_numbered("face", 1, 4, 17, 27, 22, 5, 6) | _EXTRAS),
    ),
    4: Layout(N_("One roll button"), N_("The app throws the dice"), Wiring({"roll": 22} | _EXTRAS)),
    5: Layout(
        N_("At each seat"),
        N_("A button and a light for each"),
        Wiring(
            _numbered("seat", 1, 10, 9, 11, 3, 8, 7), _numbered("seat", 1, 23, 24, 25, 12, 16, 15), buzzer=14
        ),
    ),
}


def added(before: Wiring, new: Wiring, *, was_pressed: bool = False) -> Wiring:
    """The wiring with the new parts in place of the old ones of their kind: for the dice, or for the seats.

    Of two things on one pin, the one for the dice stays, so that a pin with a button never becomes an output.
    Buttons that were taught (`was_pressed`) are known to be there: they always stay, beside any lights.
    """
    old_dice, old_seats = _parts(before)
    dice, seats = _parts(new)
    if dice != Wiring():
        return _joined(dice, old_seats)
    if seats == Wiring():
        return before
    if was_pressed:
        return _joined(msgspec.structs.replace(old_seats, buttons=seats.buttons), old_dice)
    return _joined(old_dice, seats)


def missing_numbers(wiring: Wiring) -> list[str]:
    """The rest of the totals or of the faces, if it has only some of them."""
    kinds = {name.partition("_")[0] for name in wiring.buttons} & {"total", "face"}
    whole_sets = (name for layout in LAYOUTS.values() for name in layout.wiring.buttons)
    return [name for name in whole_sets if name.partition("_")[0] in kinds and name not in wiring.buttons]


def spare_pin(wiring: Wiring, instead_of: int) -> int | None:
    """The next pin that this wiring leaves free. If that one is taken too, asking again gives another."""
    later = _SPARES[_SPARES.index(instead_of) + 1 :] if instead_of in _SPARES else ()
    return next((pin for pin in (*later, *_SPARES) if pin not in wiring.pins), None)


def as_changes(wiring: Wiring) -> Mapping[str, object]:
    """For `ChangeSettings`: it sets these pins, and clears all others."""
    cleared = dict.fromkeys(key for key in READERS if key.startswith("gpio."))
    return cleared | dict(flatten({"gpio": msgspec.to_builtins(wiring)}))


def _parts(wiring: Wiring) -> tuple[Wiring, Wiring]:
    """What serves the dice, and what serves the seats."""
    of_seats = {name: pin for name, pin in wiring.buttons.items() if name in SEATS}
    of_dice = {name: pin for name, pin in wiring.buttons.items() if name not in SEATS}
    return Wiring(of_dice, keypad=wiring.keypad), Wiring(of_seats, wiring.leds, buzzer=wiring.buzzer)


def _joined(first: Wiring, second: Wiring) -> Wiring:
    """All of the first, and whatever of the second has its pins free."""

    def on_free_pins(parts: dict[str, int]) -> dict[str, int]:
        return {name: pin for name, pin in parts.items() if pin not in first.pins}

    is_keypad_free = not first.pins & Wiring(keypad=second.keypad).pins
    return Wiring(
        first.buttons | on_free_pins(second.buttons),
        first.leds | on_free_pins(second.leds),
        first.keypad or (second.keypad if is_keypad_free else None),
        first.buzzer if second.buzzer is None or second.buzzer in first.pins else second.buzzer,
    )
