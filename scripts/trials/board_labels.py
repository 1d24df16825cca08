"""A folder of labelled photos of boards: labels.jsonl, as docs/board-camera.md describes it."""

import json
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from companion.errors import UserError
from companion.text_files import placed, read_text
from hardware.camera.island import Colour, Corner, Hex, Terrain

MOST_BYTES = 50_000_000
WORDS = "terrain", "colour", "piece", "view"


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
    view: Literal["above", "slanted"] = "above"
    note: str = ""

    @property
    def source(self) -> str:
        return self.file.rpartition("/")[0]


def read_labels(folder: Path) -> list[Label]:
    """Read the folder's labels. A line that is none raises a UserError that names it."""
    path, labels = folder / "labels.jsonl", []
    for number, line in enumerate(read_text(path, MOST_BYTES).split("\n"), 1):
        if not line.strip():
            continue
        try:
            labels.append(msgspec.convert(json.loads(line, object_hook=_in_lower_case), Label, strict=False))
        except (json.JSONDecodeError, msgspec.ValidationError) as error:
            raise UserError(placed(path, number, str(error))) from None
    return labels


def _in_lower_case(fields: dict[str, object]) -> dict[str, object]:
    """The keys, and the values that are one of a few words."""
    lowered = {key.strip().lower(): value for key, value in fields.items()}
    return {
        key: value.strip().lower() if key in WORDS and isinstance(value, str) else value
        for key, value in lowered.items()
    }
