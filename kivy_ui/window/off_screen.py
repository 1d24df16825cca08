"""Paints scenes off screen, at any size."""

import struct
import zlib
from pathlib import Path
from typing import Any

from kivy.graphics import ClearBuffers, ClearColor, Fbo
from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glReadPixels
from kivy.utils import get_color_from_hex

from kivy_ui.scene.marks import Text
from kivy_ui.scene.scene import Scene
from kivy_ui.window.painter import Painter, Pixels


class OffScreen:
    def __init__(self, width: int, height: int) -> None:
        self.painter = Painter(width, height)
        self._buffer = Fbo(size=(width, height))

    def save(self, scene: Scene, file: Path) -> None:
        buffer, (width, height) = self._buffer, self.painter.size
        buffer.clear()
        buffer.add(ClearColor(*get_color_from_hex(scene.theme.ground)))
        buffer.add(ClearBuffers())
        for instructions in self.painter.paint(scene.marks):
            buffer.add(instructions)
        buffer.draw()
        buffer.bind()
        pixels = glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE)
        buffer.release()
        file.write_bytes(_png(pixels, width, height))

    def measure(self, scene: Scene) -> dict[str, Any]:
        """Each text's lines and each target, as [left, top, width, height] in the picture's pixels."""
        painter = self.painter
        texts = [
            {
                "text": mark.text,
                "colour": mark.colour,
                "upside_down": mark.upside_down,
                "size": painter.fit(mark).size * painter.scale,
                "clipped": painter.fit(mark).clipped,
                "condensed_to": self._condensed_to(mark),
                "lines": [self._from_top(place) for _texture, place in painter.lines(mark)],
            }
            for mark in scene.marks
            if isinstance(mark, Text)
        ]
        targets = {
            target.id: self._from_top(painter.pixels(target.rect))
            for target in scene.targets
            if not target.snaps
        }
        on_the_map = {
            target.id: self._from_top(painter.pixels(target.rect)) for target in scene.targets if target.snaps
        }
        return {"texts": texts, "targets": targets, "map": on_the_map}

    def _condensed_to(self, mark: Text) -> float:
        """The share of its natural width that the text's narrowest piece is left with."""
        shares = (place.w / texture.width for texture, place in self.painter.lines(mark))
        return round(min(shares, default=1), 2)

    def _from_top(self, place: Pixels) -> list[int]:
        return [place.x, self.painter.size[1] - place.y - place.h, place.w, place.h]


def _png(pixels: bytes, width: int, height: int) -> bytes:
    """OpenGL's rows, from the bottom up, as a PNG file. SDL's own writer takes five times as long."""
    view, pitch = memoryview(pixels), len(pixels) // height
    rows = (view[row * pitch : row * pitch + 3 * width] for row in reversed(range(height)))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\0".join([b"", *rows]), level=1),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
