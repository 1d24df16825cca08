"""What can be painted."""

from typing import Literal, NamedTuple

from kivy_ui.scene.rect import Rect

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    rect: Rect
    colour: str
    radius: float
    line: float  # 0 fills it
    upside_down: bool = False


class Picture(NamedTuple):
    """SVG, tinted by a colour. White leaves it as it was drawn."""

    rect: Rect
    svg: str
    colour: str
    view: tuple[float, float, float, float]  # the part of the drawing that fills the rectangle
    upside_down: bool = False


class Text(NamedTuple):
    """Plain text, never markup. It wraps, then shrinks, then condenses, to fit its rectangle."""

    rect: Rect
    text: str
    size: int
    colour: str
    bold: bool
    align: Align
    top: bool
    squeeze: float
    upside_down: bool = False


class PhotoMark(NamedTuple):
    """A camera's picture, stretched to fill its rectangle."""

    rect: Rect
    jpeg: bytes
    colour: str = "#ffffff"
    upside_down: bool = False


Mark = Box | Picture | Text | PhotoMark
