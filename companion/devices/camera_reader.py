"""Turns the camera's lines and guesses into signals. Pure."""

from typing import NamedTuple

from companion.devices.signals import DiceFell, DiceRead, Signal
from hardware.camera.messages import Guess
from hardware.tower.protocol import read_checked

SOURCE = "camera"
KEPT_THROWS = 3


class SeenThrow(NamedTuple):
    dice: tuple[int, int]
    is_sure: bool


class CameraReader:
    def __init__(self) -> None:
        self.guess: Guess | None = None  # the latest
        self.throws: tuple[SeenThrow, ...] = ()  # the newest last
        self._count = 0  # how often the reader has started
        self._number: int | None = None
        self._was_ever_sure = False  # of the throw with that number

    def feed(self, line: str, now: float) -> Signal | None:
        reading = read_checked(line)
        if not reading or reading.throw is None:
            self.guess = None
            self._count, self._number = (
                self._count + 1,
                None,
            )  # the reader has started again, and so has its count
            return None
        is_again, self._number = reading.throw == self._number, reading.throw
        corrects, number = is_again and self._was_ever_sure, (self._count, reading.throw)
        guess = self.guess if self.guess and self.guess.number == reading.throw else None
        is_sure = len(reading.values) == 2
        self._was_ever_sure = is_sure or corrects
        if is_sure:
            dice = reading.values[0], reading.values[1]
        elif guess:
            dice = guess.values
        else:
            return DiceFell(now, SOURCE, corrects, number)
        earlier = self.throws[:-1] if is_again else self.throws
        self.throws = (*earlier, SeenThrow(dice, is_sure))[-KEPT_THROWS:]
        if is_sure or not guess:
            return DiceRead(sum(dice), dice, SOURCE, now, corrects, number)
        return DiceFell(now, SOURCE, corrects, number, dice, guess.photo)
