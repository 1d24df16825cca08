"""Runs the five nets. `scripts/training/board_nets` defines and trains them."""

import cmath
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.camera.board import flat as flats
from hardware.camera.board.flat import CORNER_SQUARE, HEX_MAP, HEX_SQUARE, PIECE_SQUARE, TOKEN_SQUARE, Flat
from hardware.camera.island import NUMBERS, Corner, tip_of
from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import load_net, marks_of

Chances = NDArray[np.float64]
Points = NDArray[np.complex128]

LEAST_HEAT = 0.25
PLAINLY_EMPTY = 0.97  # such a corner is read from two sides only
THIRD = cmath.rect(1, math.tau / 3)
# Each thing is read from several sides: a turn, and whether it is mirrored.
SIDES = tuple((THIRD**thirds, mirrored) for mirrored in (False, True) for thirds in range(3))
TOKEN_SIDES = tuple(cmath.rect(zoom, n * math.tau / 6) for n, zoom in enumerate((1, 1.06, 0.94) * 2))
_MAP = (np.arange(HEX_MAP) - (HEX_MAP - 1) / 2) * HEX_SQUARE.side / HEX_MAP / HEX_SQUARE.radius
MAP_POINTS = _MAP[None] + 1j * _MAP[:, None]


class HexReading(NamedTuple):
    terrain: Chances  # of each terrain, and last that none shows
    has_token: float
    token_at: complex
    has_robber: float
    robber_at: complex


class BoardNets:
    def __init__(self) -> None:
        names = "finder", "hex", "corner", "piece", "token"
        self._nets = {name: load_net(Path(__file__).parent, name) for name in names}

    def centres(self, picture: Picture, scale: float = 1) -> Points:
        """The middles of the hexes that have the finder's size at this scale, the clearest first."""
        marks = sorted(marks_of(self._nets["finder"], picture, scale, LEAST_HEAT), reverse=True)
        return np.array([complex(mark.x, mark.y) for mark in marks], complex)

    def read_hex(self, flat: Flat, centre: complex, sides: int = len(SIDES)) -> HexReading:
        views = [(turn * (-1 if mirrored else 1), mirrored) for turn, mirrored in SIDES[:sides]]
        squares = [flat.cut(HEX_SQUARE, centre, turn, mirrored=mirrored) for turn, mirrored in views]
        terrain, maps = self._answers("hex", flats.for_a_net(squares), ["terrain", "places"])
        odds = np.exp(maps.astype(np.float64).clip(-60, 60))
        total = odds.sum((2, 3))
        has_token, has_robber = (total / (1 + total)).mean(0).tolist()
        places = [
            [_peak_of(one).conjugate() * turn if mirrored else _peak_of(one) * turn for one in both]
            for both, (turn, mirrored) in zip(odds, views, strict=True)
        ]
        token_at, robber_at = centre + np.median(np.real(places), 0) + 1j * np.median(np.imag(places), 0)
        return HexReading(_chances(terrain).mean(0), has_token, token_at, has_robber, robber_at)

    def read_corner(self, flat: Flat, corner: Corner) -> Chances:
        """The chance of nothing, of each colour, and last that it is covered."""
        first = self._corner_chances(flat, corner, SIDES[:2])
        if first[:, 0].mean() > PLAINLY_EMPTY:
            return np.asarray(first.mean(0))
        return np.asarray(np.concatenate([first, self._corner_chances(flat, corner, SIDES[2:])]).mean(0))

    def _corner_chances(self, flat: Flat, corner: Corner, sides: Sequence[tuple[complex, bool]]) -> Chances:
        upright = 1 if corner[2] == "N" else -1
        squares = [
            flat.cut(
                CORNER_SQUARE, tip_of(corner), turn * (-upright if mirrored else upright), mirrored=mirrored
            )
            for turn, mirrored in sides
        ]
        return _chances(self._answers("corner", flats.for_a_net(squares), ["answer"])[0])

    def read_piece(self, fine: Flat, corner: Corner) -> float:
        """The log odds that the building at a corner is a city."""
        squares = [
            fine.cut(PIECE_SQUARE, tip_of(corner), turn, mirrored=mirrored) for turn, mirrored in SIDES
        ]
        return float(self._answers("piece", flats.for_a_net(squares), ["answer"])[0].mean())

    def read_token(self, flat: Flat, near: complex) -> Chances:
        """The chance of each number, and last that none can be read. The first look finds its middle."""
        first = self._token_answers(flat, near, TOKEN_SIDES[::2])
        slips = (first[:, -4] + 1j * first[:, -3]) * TOKEN_SIDES[::2] / 10
        answers = self._token_answers(flat, near + slips.mean(), TOKEN_SIDES)
        return np.asarray(_chances(answers[:, : len(NUMBERS) + 1]).mean(0))

    def _token_answers(self, flat: Flat, middle: complex, turns: Sequence[complex]) -> Picture:
        squares = [flat.cut(TOKEN_SQUARE, middle, turn) for turn in turns]
        return self._answers("token", flats.for_the_token_net(squares), ["answer"])[0]

    def _answers(self, name: str, batch: Picture, outputs: list[str]) -> list[Picture]:
        """Run a net on each square by itself, since OpenCV sets it up anew for each size of batch."""
        net, answers = self._nets[name], []
        for square in batch:
            net.setInput(square[None])
            answers.append([output.copy() for output in net.forward(outputs)])
        return [np.concatenate(column) for column in zip(*answers, strict=True)]


def _chances(logits: Picture) -> Chances:
    odds = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _peak_of(odds: Picture) -> complex:
    near = odds * (np.abs(MAP_POINTS - MAP_POINTS.flat[odds.argmax()]) < 0.2)
    return complex((near * MAP_POINTS).sum() / near.sum())
