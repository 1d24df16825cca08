"""Texts and drawings as textures, each made once."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from kivy.core.image._img_sdl2 import load_from_memory
from kivy.core.text import Label
from kivy.graphics.texture import Texture

from kivy_ui.window.atlas import Atlas
from kivy_ui.window.fonts import runs

MOST_PAGES = 10  # of the atlas at 800x480, at 1 MB each. A larger screen has larger pictures.

_atlas = Atlas()


def make_room(scale: float) -> bool:
    """Forget every texture if the atlas has grown to its limit, and say whether it had."""
    if _atlas.pages_begun <= MOST_PAGES * max(1, scale**2):
        return False
    _atlas.pages_begun = 1
    svg_texture.cache_clear()
    _text_texture.cache_clear()
    return True


@lru_cache(maxsize=2000)
def line_width(line: str, size: int, bold: bool) -> int:
    return sum(_ruler(size, bold, font).get_extents(text)[0] for text, font in runs(line))


def line_textures(line: str, size: int, bold: bool, *, condensed: bool) -> list[Any]:
    """The line's textures, from the left. There is more than one only if it needs a second font."""
    return [_text_texture(text, size, bold, font, condensed) for text, font in runs(line)]


@lru_cache(maxsize=200)
def svg_texture(svg: str, width: int, height: int, view: tuple[float, ...]) -> Any:
    """Have SDL draw the SVG. It gives smooth edges, which OpenGL on a Pi would not."""
    document = f'<svg width="{width}" height="{height}" viewBox="{" ".join(map(str, view))}">{svg}</svg>'
    w, h, _colours, pixels, _pitch = load_from_memory(document.encode())
    return _atlas.add(w, h, pixels)


@lru_cache(maxsize=2)
def photo_texture(jpeg: bytes) -> Any:
    """Decode a camera's picture. A live one is never shown again, so only the last are kept."""
    w, h, colours, pixels, pitch = load_from_memory(jpeg)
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
    if condensed or label.texture is label.texture_1px:  # squeezing needs smoothing, which the atlas lacks
        label.texture.bind()  # Kivy fills a label's texture on first use, and only while the label lives
        return label.texture
    drawn: list[Any] = []
    label.texture = SimpleNamespace(blit_data=drawn.append)  # takes the pixels in place of a texture
    label.render(real=True)
    return _atlas.add(drawn[0].width, drawn[0].height, drawn[0].data)
