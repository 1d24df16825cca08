"""Paints scenes off screen, at any size."""

from pathlib import Path
from typing import Any

from kivy.core.image._img_sdl2 import save
from kivy.graphics import ClearBuffers, ClearColor, Fbo
from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glReadPixels
from kivy.utils import get_color_from_hex

from kivy_ui.scene.marks import Text
from kivy_ui.scene.scene import Scene
from kivy_ui.window.painter import Painter, Pixels


class Camera:
    def __init__(self, width: int, height: int) -> None:
        self.painter = Painter(width, height)
        self._film = Fbo(size=(width, height))

    def save(self, scene: Scene, file: Path) -> None:
        film, (width, height) = self._film, self.painter.size
        film.clear()
        film.add(ClearColor(*get_color_from_hex(scene.theme.ground)))
        film.add(ClearBuffers())
        for instructions in self.painter.paint(scene.marks):
            film.add(instructions)
        film.draw()
        film.bind()
        pixels = glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE)
        film.release()
        save(str(file), width, height, "rgb", pixels, True, "png")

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

    def _from_top(self, place: Pixels) -> list[int]:
        return [place.x, self.painter.size[1] - place.y - place.h, place.w, place.h]
