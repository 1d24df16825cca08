"""Turns the camera's lines and guesses into signals. Pure."""

from typing import NamedTuple

from companion.devices.signals import DiceFell, Signal, Throw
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
        self._number: int | None = None
        self._was_ever_sure = False  # of the throw with that number

    def feed(self, line: str, now: float) -> Signal | None:
        reading = read_checked(line)
        if not reading or reading.throw is None:
            self._number = None  # the reader has started again, and so has its count
            return None
        is_again, self._number = reading.throw == self._number, reading.throw
        corrects, read_late = is_again and self._was_ever_sure, is_again and not self._was_ever_sure
        guess = self.guess if self.guess and self.guess.number == reading.throw else None
        is_sure = len(reading.values) == 2
        self._was_ever_sure = is_sure or corrects
        if is_sure:
            dice = reading.values[0], reading.values[1]
        elif guess:
            dice = guess.values
        else:
            return DiceFell(now)
        earlier = self.throws[:-1] if is_again else self.throws
        self.throws = (*earlier, SeenThrow(dice, is_sure))[-KEPT_THROWS:]
        throw = Throw(sum(dice), dice, SOURCE, now, corrects, read_late)
        return throw if is_sure or not guess else DiceFell(now, throw, guess.photo)
