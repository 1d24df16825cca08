"""What is joined to which pin, in BCM numbers, and where each pin is on the header."""

from msgspec import Struct

PINS = range(28)
FREE_FOR_USE = range(2, 28)  # 0 and 1 are for an add-on board's identity
KEYPAD_KEYS = ("123A", "456B", "789C", "*0#D")
# The place on the 40-pin header of GPIO 0, 1, 2 and so on.
PLACES = (
    27,
    28,
    3,
    5,
    7,
    29,
    31,
    26,
    24,
    21,
    19,
    23,
    32,
    33,
    8,
    10,
    36,
    11,
    12,
    35,
    38,
    40,
    15,
    16,
    18,
    22,
    37,
    13,
)
GROUND_PLACES = (6, 9, 14, 20, 25, 30, 34, 39)
POWER_PLACES = (1, 2, 4, 17)
_KINDS = ("total", "face", "roll", "undo", "end", "seat")


class Keypad(Struct, frozen=True):
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def key(self, row: int, column: int) -> str:
        return f"key_{KEYPAD_KEYS[row][column]}"

    def keys(self) -> dict[str, tuple[int, int]]:
        """Each key's name, row by row, with the pins of its row and its column."""
        return {
            self.key(r, c): (row, column)
            for r, row in enumerate(self.rows)
            for c, column in enumerate(self.columns)
        }


class Wiring(Struct, frozen=True):
    buttons: dict[str, int] = {}
    leds: dict[str, int] = {}
    keypad: Keypad | None = None
    buzzer: int | None = None

    def inputs(self) -> dict[str, tuple[int, ...]]:
        """Each key and then each button, in a fixed order, with the pins that it needs."""
        buttons = {name: (self.buttons[name],) for name in sorted(self.buttons, key=_place_in_a_list)}
        return {**(self.keypad.keys() if self.keypad else {}), **buttons}

    def with_wire_moved(self, old: int, new: int) -> "Wiring":
        def moved(pin: int) -> int:
            return new if pin == old else pin

        return Wiring(
            {name: moved(pin) for name, pin in self.buttons.items()},
            {name: moved(pin) for name, pin in self.leds.items()},
            self.keypad
            and Keypad(tuple(map(moved, self.keypad.rows)), tuple(map(moved, self.keypad.columns))),
            None if self.buzzer is None else moved(self.buzzer),
        )

    def wires(self) -> dict[int, str]:
        """What is on each pin: a button's name, `row_1`, `column_1`, `led_1` and so on, or `buzzer`."""
        keypad = self.keypad or Keypad((), ())
        return {
            **{pin: name for name, pin in self.buttons.items()},
            **{pin: f"row_{number}" for number, pin in enumerate(keypad.rows, 1)},
            **{pin: f"column_{number}" for number, pin in enumerate(keypad.columns, 1)},
            **{pin: name.replace("seat", "led") for name, pin in self.leds.items()},
            **({} if self.buzzer is None else {self.buzzer: "buzzer"}),
        }

    @property
    def pins(self) -> set[int]:
        return set(self.wires())

    @property
    def outputs(self) -> set[int]:
        """The pins of the LEDs and the buzzer."""
        return {pin for pin in (*self.leds.values(), self.buzzer) if pin is not None}


def _place_in_a_list(button: str) -> tuple[int, int]:
    kind, _underscore, number = button.partition("_")
    return _KINDS.index(kind), int(number) if number.isdigit() else 0
