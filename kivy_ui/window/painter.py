"""Turns a scene's marks into Kivy's drawing instructions, at the screen's own resolution."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from kivy.graphics import Color, InstructionGroup, Mesh, Rectangle
from kivy.utils import get_color_from_hex

from kivy_ui.scene.fitting import LEADING, Fit, fit
from kivy_ui.scene.marks import Box, Mark, PhotoMark, Picture, Text
from kivy_ui.scene.rect import Rect
from kivy_ui.window.textures import line_textures, line_width, make_room, photo_texture, svg_texture

DESIGN = (800, 480)


class Pixels(NamedTuple):
    """A rectangle as OpenGL counts: whole pixels from the bottom left."""

    x: int
    y: int
    w: int
    h: int


class Painter:
    """Paints for one window size. Scenes are laid out at least 800 by 480, and scaled."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.scale = min(width / DESIGN[0], height / DESIGN[1])
        self.logical = width / self.scale, height / self.scale
        self._cached = lru_cache(maxsize=800)(self._instructions)
        self._fit = lru_cache(maxsize=600)(self._fit_text)

    def paint(self, marks: Iterable[Mark]) -> list[Any]:
        """A group of instructions for each mark. A twin gets its own, since a canvas takes one once."""
        if make_room(self.scale):
            self._cached.cache_clear()
        groups: list[Any] = []
        used = set()
        for mark in marks:
            group = self._instructions(mark) if isinstance(mark, PhotoMark) else self._cached(mark)
            groups.append(self._instructions(mark) if id(group) in used else group)
            used.add(id(group))
        return groups

    def pixels(self, rect: Rect) -> Pixels:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        w, h = max(1, round(rect.w * self.scale)), max(1, round(rect.h * self.scale))
        return Pixels(left, self.size[1] - top - h, w, h)

    def fit(self, mark: Text) -> Fit:
        return self._fit(mark.text, mark.rect.w, mark.rect.h, mark.size, mark.squeeze, mark.bold)

    def lines(self, mark: Text) -> list[tuple[Any, Pixels]]:
        """The textures of the text's lines, and their places."""
        lines, size, _clipped = self.fit(mark)
        room, pitch = self.pixels(mark.rect), size * LEADING * self.scale
        top = room.y + room.h - (0 if mark.top else (room.h - pitch * len(lines)) / 2)
        placed, height = [], round(size * self.scale)
        for row, line in enumerate(lines):
            condensed = line_width(line, height, mark.bold) > room.w
            textures = line_textures(line, height, mark.bold, condensed=condensed) if line.strip() else []
            natural = sum(texture.width for texture in textures)
            width = min(natural, room.w)
            x = room.x + {"left": 0, "centre": (room.w - width) // 2, "right": room.w - width}[mark.align]
            for texture in textures:
                w, y = (
                    round(texture.width * width / natural),
                    round(top - pitch * (row + 0.5) - texture.height / 2),
                )
                place = Pixels(x, y, w, texture.height)
                placed.append((texture, _turned(place, room) if mark.upside_down else place))
                x += w
        return placed

    def _fit_text(self, text: str, width: float, height: float, size: int, squeeze: float, bold: bool) -> Fit:
        def measure(line: str, size: int) -> float:
            return line_width(line, round(size * self.scale), bold) / self.scale

        return fit(text, width, height, size, squeeze, measure)

    def _instructions(self, mark: Mark) -> Any:
        group = InstructionGroup()
        group.add(Color(*get_color_from_hex(mark.colour)))
        if isinstance(mark, Text):
            for texture, place in self.lines(mark):
                group.add(_rectangle(texture, place, mark.upside_down))
        elif isinstance(mark, Picture):
            place = self.pixels(mark.rect)
            group.add(_rectangle(svg_texture(mark.svg, place.w, place.h, mark.view), place, mark.upside_down))
        elif isinstance(mark, PhotoMark):
            group.add(_rectangle(photo_texture(mark.jpeg), self.pixels(mark.rect), mark.upside_down))
        else:
            group.add(self._box(mark))
        return group

    def _box(self, mark: Box) -> Any:
        x, y, w, h = self.pixels(mark.rect)
        radius = min(round(mark.radius * self.scale), w // 2, h // 2)
        line, side = round(mark.line * self.scale), 2 * radius + 4
        style = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
        inset, inner = line / 2, side - line
        corners = (
            f'<rect x="{inset}" y="{inset}" width="{inner}" height="{inner}" rx="{radius - inset}" {style}/>'
        )
        texture = svg_texture(corners, side, side, (0, 0, side, side))
        return _stretched(texture, Pixels(x, y, w, h), radius, hollow=bool(line))


def _turned(place: Pixels, room: Pixels) -> Pixels:
    return place._replace(
        x=2 * room.x + room.w - place.x - place.w, y=2 * room.y + room.h - place.y - place.h
    )


def _rectangle(texture: Any, place: Pixels, upside_down: bool) -> Any:
    x, y, w, h = place
    pos, size = ((x + w, y + h), (-w, -h)) if upside_down else ((x, y), (w, h))
    return Rectangle(texture=texture, pos=pos, size=size)


def _stretched(texture: Any, place: Pixels, edge: int, *, hollow: bool) -> Any:
    """Stretch a texture in nine patches, so that its corners keep their size. An outline has no middle."""
    x, y, w, h = place
    cuts = (0, edge / texture.width, 1 - edge / texture.width, 1)
    (first_u, first_v), (wide, high) = texture.uvpos, texture.uvsize
    vertices = [
        value
        for down, v in zip((y, y + edge, y + h - edge, y + h), cuts, strict=True)
        for across, u in zip((x, x + edge, x + w - edge, x + w), cuts, strict=True)
        for value in (across, down, first_u + u * wide, first_v + v * high)
    ]
    patches = [first for first in (0, 1, 2, 4, 5, 6, 8, 9, 10) if not (hollow and first == 5)]
    indices = [first + corner for first in patches for corner in (0, 1, 5, 0, 5, 4)]
    return Mesh(vertices=vertices, indices=indices, mode="triangles", texture=texture)
