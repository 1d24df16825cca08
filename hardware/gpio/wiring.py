"""What is joined to which pin, in BCM numbers."""

from msgspec import Struct

PINS = range(28)
KEYPAD_KEYS = ("123A", "456B", "789C", "*0#D")


class Keypad(Struct, frozen=True):
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def key(self, row: int, column: int) -> str:
        return f"key_{KEYPAD_KEYS[row][column]}"

    def keys(self) -> tuple[str, ...]:
        return tuple(
            self.key(row, column) for row in range(len(self.rows)) for column in range(len(self.columns))
        )


class Wiring(Struct, frozen=True):
    buttons: dict[str, int] = {}
    leds: dict[str, int] = {}
    keypad: Keypad | None = None
    buzzer: int | None = None

    def inputs(self) -> tuple[str, ...]:
        return (*self.buttons, *(self.keypad.keys() if self.keypad else ()))

    @property
    def pins(self) -> set[int]:
        keypad = (*self.keypad.rows, *self.keypad.columns) if self.keypad else ()
        buzzer = () if self.buzzer is None else (self.buzzer,)
        return {*self.buttons.values(), *self.leds.values(), *keypad, *buzzer}
