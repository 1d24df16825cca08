"""Texts and drawings as textures, each made once."""

from functools import lru_cache
from typing import Any

from kivy.core.image._img_sdl2 import load_from_memory
from kivy.core.text import Label
from kivy.graphics.texture import Texture

from kivy_ui.window.fonts import runs


def line_width(line: str, size: int, bold: bool) -> int:
    return sum(_ruler(size, bold, font).get_extents(text)[0] for text, font in runs(line))


def line_textures(line: str, size: int, bold: bool, *, condensed: bool) -> list[Any]:
    """To be laid side by side. There is more than one only if the line needs a second font."""
    return [_text_texture(text, size, bold, font, condensed) for text, font in runs(line)]


def unfiltered(texture: Any) -> Any:
    """One that is drawn pixel for pixel looks the same without smoothing, and is much quicker to fill."""
    texture.min_filter = texture.mag_filter = "nearest"
    return texture


@lru_cache(maxsize=200)
def svg_texture(svg: str, width: int, height: int, view: tuple[float, ...]) -> Any:
    """SDL rasterises SVG with smooth edges, which OpenGL on a Pi would not give us."""
    document = f'<svg width="{width}" height="{height}" viewBox="{" ".join(map(str, view))}">{svg}</svg>'
    return unfiltered(_decoded(document.encode()))


@lru_cache(maxsize=2)
def photo_texture(jpeg: bytes) -> Any:
    """A live picture is never shown again, so only the last are kept."""
    return _decoded(jpeg)


def _decoded(file: bytes) -> Any:
    w, h, colours, pixels, pitch = load_from_memory(file)
    texture = Texture.create(size=(w, h), colorfmt=colours)
    texture.blit_buffer(pixels, colorfmt=colours, rowlength=pitch)
    texture.flip_vertical()
    return texture


@lru_cache(maxsize=64)
def _ruler(size: int, bold: bool, font: str) -> Any:
    ruler = Label(font_size=size, bold=bold, font_name=font)
    ruler.resolve_font_name()
    return ruler


@lru_cache(maxsize=400)
def _text_texture(text: str, size: int, bold: bool, font: str, condensed: bool) -> Any:
    label = Label(text=text, font_size=size, bold=bold, font_name=font)
    label.refresh()
    label.texture.bind()  # Kivy fills a label's texture on first use, and only while the label lives
    return label.texture if condensed else unfiltered(label.texture)
