"""Turns presses into signals, and knows which buttons are down or stuck. Pure."""

from companion.devices.signals import DiceFell, DiceRead, Press, Signal
from companion.devices.throws import FloodGate
from hardware.tower.dice_lines import HALF_ROLL_SECONDS

STUCK_SECONDS = 5.0
GLOW_SECONDS = 0.3  # a quick press still shows on the screen

_KEYS = {
    **{f"key_{total}": f"total_{total}" for total in range(2, 10)},
    "key_A": "total_10",
    "key_B": "total_11",
    "key_C": "total_12",
    "key_D": "roll",
    "key_*": "undo",
    "key_#": "end_turn",
}
_AFTER_ONE = {"key_0": 10, "key_1": 11, "key_2": 12}


class ButtonReader:
    def __init__(self) -> None:
        self._down_since: dict[str, float] = {}
        self._pressed_at: dict[str, float] = {}
        self._half: str | None = None  # a face, or the keypad's 1
        self._half_at = 0.0
        self._gate = FloodGate()

    def contact(self, name: str, down: bool, is_press: bool, now: float) -> Signal | None:
        if down:
            self._down_since.setdefault(name, now)
        else:
            self._down_since.pop(name, None)
        if not is_press:
            return None
        self._pressed_at[name] = now
        signal = self._press(name, now)
        return signal if signal and self._gate.admits(now) else None

    def half_roll(self, now: float) -> int | None:
        half = self._waiting(now)
        return _number(half) if half else None

    def lapse(self, now: float) -> DiceFell | None:
        """Give up a half roll that has waited too long. Dice were thrown all the same."""
        if not self._half or self._waiting(now):
            return None
        self._half = None
        return DiceFell(self._half_at, "buttons")

    def pressed(self, now: float) -> frozenset[str]:
        glowing = (name for name, at in self._pressed_at.items() if now - at < GLOW_SECONDS)
        return frozenset((*self._down_since, *glowing))

    def stuck(self, now: float) -> frozenset[str]:
        return frozenset(name for name, since in self._down_since.items() if now - since >= STUCK_SECONDS)

    def _waiting(self, now: float) -> str | None:
        return self._half if now - self._half_at <= HALF_ROLL_SECONDS else None

    def _press(self, name: str, now: float) -> Signal | None:
        action = _KEYS.get(name, name)
        if action.startswith("seat_"):  # somebody else's hand, so a half roll keeps waiting
            return Press(action, now)
        half, self._half = self._waiting(now), None
        if half and action == "undo":  # takes back only the half
            return None
        if half == "key_1" and name.startswith("key_") and name[-1].isdigit():
            return DiceRead(_AFTER_ONE[name], None, "buttons", now) if name in _AFTER_ONE else None
        if half and half.startswith("face_") and name.startswith("face_"):
            dice = (_number(half), _number(name))
            return DiceRead(sum(dice), dice, "buttons", now)
        if name == "key_1" or name.startswith("face_"):
            self._half, self._half_at = name, now
            return None
        if action.startswith("total_"):
            return DiceRead(_number(action), None, "buttons", now)
        return None if action == "key_0" else Press(action, now)


def _number(name: str) -> int:
    return int(name.rpartition("_")[2])
