"""A folder of labelled photos of boards: labels.jsonl, as docs/board-camera.md describes it."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from companion.text_files import read_text
from hardware.camera.island import Colour, Corner, Hex, Terrain

MOST_BYTES = 50_000_000


class LabelledHex(Struct, frozen=True):
    hex: Hex
    terrain: Terrain | None = None
    number: int | None = None


class LabelledBuilding(Struct, frozen=True):
    corner: Corner
    colour: Colour
    piece: Literal["settlement", "city"] = "settlement"


class Label(Struct, frozen=True):
    file: str
    hexes: tuple[LabelledHex, ...]
    robber: Hex | None = None
    buildings: tuple[LabelledBuilding, ...] | None = None
    centres: tuple[tuple[float, float], ...] = ()  # of the island's outer hexes, as shares of the picture
    layout: int | str | None = None
    view: str = "above"
    note: str = ""

    @property
    def source(self) -> str:
        return self.file.rpartition("/")[0]


def read_labels(folder: Path) -> list[Label]:
    lines = read_text(folder / "labels.jsonl", MOST_BYTES).splitlines()
    return [msgspec.json.decode(line, type=Label) for line in lines if line.strip()]
