"""Runs the two nets. `scripts/training/dice_nets` defines and trains them."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera.seeing import inputs
from hardware.camera.seeing.inputs import CELL, EDGE_IN_SQUARE, FINDER_EDGE, PATCH, Picture

LEAST_HEAT = 0.2
LEAST_PIP = 0.3
SMALL_MARGIN = 3 * CELL


class Spot(NamedTuple):
    """The middle of a die's top face, and the length of its edge, in pixels."""

    x: float
    y: float
    edge: float

    def gap(self, other: "Spot") -> float:
        """From middle to middle, in edges of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


class Mark(NamedTuple):
    """Where a finder sees the middle of a thing, in pixels."""

    heat: float
    x: float
    y: float
    larger: float  # than the size that it looks for, as a logarithm


class DieReading(NamedTuple):
    spot: Spot  # as the reader would place it
    chances: NDArray[np.float32]  # of each class
    pips: int  # counted apart from the class
    lean: NDArray[np.float64]  # where the top face points, across and down: 0 is at the lens, 1 edge-on


class Nets:
    def __init__(self) -> None:
        self._finder, self._reader = (load_net(Path(__file__).parent, name) for name in ("finder", "reader"))

    def find(self, picture: Picture, scale: float) -> list[tuple[float, Spot]]:
        """What may be a die, and how much it looks like one. It sees those that have the finder's size."""
        # It has learned on nothing smaller than a patch, so a small picture gets a margin.
        margin = SMALL_MARGIN if min(_whole_cells(picture, scale)) < PATCH else 0
        return [
            (mark.heat, Spot(mark.x, mark.y, FINDER_EDGE * math.exp(mark.larger) / scale))
            for mark in marks_of(self._finder, picture, scale, LEAST_HEAT, margin)
        ]

    def read(self, picture: Picture, spot: Spot, angle: float = 0, zoom: float = 1) -> DieReading:
        edge = spot.edge / zoom
        self._reader.setInput(
            inputs.for_the_reader(square_at(picture, spot._replace(edge=edge), angle))[None]
        )
        answer, pips = self._reader.forward(["answer", "pips"])
        logits, (across, down, larger, *lean) = answer[0, :8], answer[0, 8:].tolist()
        back = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        x, y = (back @ (across, down) * edge + spot[:2]).tolist()
        chances = np.exp(logits - logits.max())
        return DieReading(
            Spot(x, y, edge * math.exp(min(0.5, max(-0.5, larger)))),
            chances / chances.sum(),
            len(peaks(sigmoid(pips[0, 0]), LEAST_PIP)),
            back @ lean,
        )


def load_net(folder: Path, name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(folder / f"{name}.onnx"))


def marks_of(
    finder: cv2.dnn.Net, picture: Picture, scale: float, least_heat: float, margin: int = 0
) -> list[Mark]:
    """Run a finder, the dice's or the board's, on the picture at this scale."""
    height, width = picture.shape[:2]
    size = _whole_cells(picture, scale)
    shown = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    shown = cv2.copyMakeBorder(shown, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    finder.setInput(inputs.for_the_finder(shown)[None])
    rows, columns = (slice(margin // CELL, (margin + length) // CELL) for length in size[::-1])
    logits, across, down, larger = finder.forward()[0, :, rows, columns]
    heat, marks = sigmoid(logits), []
    for row, column in peaks(heat, least_heat):
        x = (column + 0.5 + across[row, column]) * CELL * width / size[0] - 0.5
        y = (row + 0.5 + down[row, column]) * CELL * height / size[1] - 0.5
        marks.append(Mark(float(heat[row, column]), float(x), float(y), float(larger[row, column])))
    return marks


def _whole_cells(picture: Picture, scale: float) -> list[int]:
    """The picture's width and height at this scale, rounded to the finder's cells."""
    return [max(2, round(length * scale / CELL)) * CELL for length in picture.shape[1::-1]]


def square_at(picture: Picture, spot: Spot, angle: float = 0) -> Picture:
    """A large die is shrunk first, so that every one of its pixels counts."""
    x, y, edge = spot
    if (shrink := int(edge / (1.5 * EDGE_IN_SQUARE))) > 1:
        side = round(3 * edge / shrink)
        around = cv2.getRectSubPix(picture, (side * shrink,) * 2, inside(picture, x, y))
        picture = cv2.resize(around, (side, side), interpolation=cv2.INTER_AREA)
        x, y, edge = (side - 1) / 2, (side - 1) / 2, edge / shrink
    return inputs.cut_square(picture, inputs.to_square(x, y, edge, angle))


def inside(picture: Picture, x: float, y: float) -> tuple[float, float]:
    """The nearest point that is in the picture."""
    return min(max(x, 0), picture.shape[1] - 1), min(max(y, 0), picture.shape[0] - 1)


def sigmoid(logits: Picture) -> Picture:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def peaks(heat: Picture, least: float) -> Picture:
    return np.argwhere((heat >= least) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
