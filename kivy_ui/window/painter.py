"""Turns a scene's marks into Kivy's drawing instructions, at the screen's own resolution."""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.image._img_sdl2 import load_from_memory
from kivy.core.text import Label
from kivy.graphics import Color, InstructionGroup, Mesh, Rectangle
from kivy.graphics.texture import Texture
from kivy.utils import get_color_from_hex

from kivy_ui.scene.fitting import LEADING, Fit, fit
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Box, Icon, Mark, Text

DESIGN = (800, 480)


class Pixels(NamedTuple):
    """A rectangle as OpenGL counts: whole pixels from the bottom left."""

    x: int
    y: int
    w: int
    h: int


class Painter:
    """For one window size. Scenes are laid out at least 800 by 480, and scaled."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.scale = min(width / DESIGN[0], height / DESIGN[1])
        self.logical = width / self.scale, height / self.scale
        self.instructions = lru_cache(maxsize=600)(self._instructions)
        self._fit = lru_cache(maxsize=600)(self._fit_text)

    def pixels(self, rect: Rect) -> Pixels:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        w, h = max(1, round(rect.w * self.scale)), max(1, round(rect.h * self.scale))
        return Pixels(left, self.size[1] - top - h, w, h)

    def fit(self, mark: Text) -> Fit:
        return self._fit(mark.text, mark.rect.w, mark.rect.h, mark.size, mark.squeeze, mark.bold)

    def lines(self, mark: Text) -> list[tuple[Any, Pixels]]:
        """Each line's texture and place."""
        lines, size, _clipped = self.fit(mark)
        room, pitch = self.pixels(mark.rect), size * LEADING * self.scale
        top = room.y + room.h - (0 if mark.top else (room.h - pitch * len(lines)) / 2)
        placed = []
        for row, line in enumerate(lines[::-1] if mark.upside_down else lines):
            if line.strip():
                texture = _line_texture(line, round(size * self.scale), mark.bold)
                w = min(texture.width, room.w)
                x = room.x + {"left": 0, "centre": (room.w - w) // 2, "right": room.w - w}[mark.align]
                y = round(top - pitch * (row + 0.5) - texture.height / 2)
                placed.append((texture, Pixels(x, y, w, texture.height)))
        return placed

    def _fit_text(self, text: str, width: float, height: float, size: int, squeeze: float, bold: bool) -> Fit:
        def measure(line: str, size: int) -> float:
            return float(_ruler(round(size * self.scale), bold).get_extents(line)[0] / self.scale)

        return fit(text, width, height, size, squeeze, measure)

    def _instructions(self, mark: Mark) -> Any:
        group = InstructionGroup()
        group.add(Color(*get_color_from_hex(mark.colour)))
        if isinstance(mark, Text):
            for texture, (x, y, w, h) in self.lines(mark):
                pos, size = ((x + w, y + h), (-w, -h)) if mark.upside_down else ((x, y), (w, h))
                group.add(Rectangle(texture=texture, pos=pos, size=size))
        else:
            group.add(self._icon(mark) if isinstance(mark, Icon) else self._box(mark))
        return group

    def _icon(self, mark: Icon) -> Any:
        x, y, w, h = self.pixels(mark.rect)
        return Rectangle(texture=_svg_texture(mark.svg, w, h, mark.view), pos=(x, y), size=(w, h))

    def _box(self, mark: Box) -> Any:
        x, y, w, h = self.pixels(mark.rect)
        radius = min(round(mark.radius * self.scale), w // 2, h // 2)
        if not radius:
            return Rectangle(pos=(x, y), size=(w, h))
        line, side = round(mark.line * self.scale), 2 * radius + 4
        style = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
        inset, inner = line / 2, side - line
        corners = (
            f'<rect x="{inset}" y="{inset}" width="{inner}" height="{inner}" rx="{radius - inset}" {style}/>'
        )
        texture = _svg_texture(corners, side, side, (side, side))
        return _stretched(texture, Pixels(x, y, w, h), radius, hollow=bool(line))


def _stretched(texture: Any, place: Pixels, edge: int, *, hollow: bool) -> Any:
    """Nine patches: the corners keep their size. An outline has no middle, which would be slow to fill."""
    x, y, w, h = place
    cuts = (0, edge / texture.width, 1 - edge / texture.width, 1)
    vertices = [
        value
        for down, v in zip((y, y + edge, y + h - edge, y + h), cuts, strict=True)
        for across, u in zip((x, x + edge, x + w - edge, x + w), cuts, strict=True)
        for value in (across, down, u, v)
    ]
    patches = [first for first in (0, 1, 2, 4, 5, 6, 8, 9, 10) if not (hollow and first == 5)]
    indices = [first + corner for first in patches for corner in (0, 1, 5, 0, 5, 4)]
    return Mesh(vertices=vertices, indices=indices, mode="triangles", texture=texture)


@lru_cache(maxsize=64)
def _ruler(size: int, bold: bool) -> Any:
    ruler = Label(font_size=size, bold=bold)
    ruler.resolve_font_name()
    return ruler


@lru_cache(maxsize=400)
def _line_texture(line: str, size: int, bold: bool) -> Any:
    label = Label(text=line, font_size=size, bold=bold)
    label.refresh()
    label.texture.bind()  # Kivy fills a label's texture on first use, and only while the label lives
    return label.texture


@lru_cache(maxsize=200)
def _svg_texture(svg: str, width: int, height: int, view: tuple[float, float]) -> Any:
    """SDL rasterises SVG with smooth edges, which OpenGL on a Pi would not give us."""
    document = f'<svg width="{width}" height="{height}" viewBox="0 0 {view[0]} {view[1]}">{svg}</svg>'
    w, h, colours, pixels, _pitch = load_from_memory(document.encode())
    texture = Texture.create(size=(w, h), colorfmt=colours)
    texture.blit_buffer(pixels, colorfmt=colours)
    texture.flip_vertical()
    return texture
