"""The portraits and signs: model-written SVG, drawn for this project. Rasterised at the size shown."""

from functools import cache
from pathlib import Path

PORTRAIT = 200  # the side of a portrait's own box
SIGN = 48


@cache
def drawing(name: str) -> str:
    """What is inside the <svg> element of `portraits/hilda`, say, or of `signs/sun`."""
    document = (Path(__file__).parent / f"{name}.svg").read_text(encoding="utf-8")
    return document.partition(">")[2].rpartition("</svg>")[0]
