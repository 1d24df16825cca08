"""Small pictures side by side in a few large textures. Each texture in a frame has a cost of its own."""

from typing import Any

from kivy.graphics.texture import Texture

WIDTH, HEIGHT = 512, 512
MOST_PIXELS = 20_000  # a larger picture gets a texture of its own


def unfiltered(texture: Any) -> Any:
    """Turn smoothing off. What is drawn pixel for pixel looks the same, and is much quicker to fill."""
    texture.min_filter = texture.mag_filter = "nearest"
    return texture


class Atlas:
    """Fills one page after another, in rows. A page is freed once none of its pictures is in use."""

    def __init__(self) -> None:
        self.pages_begun = 0
        self._page: Any = None
        self._rows: dict[int, tuple[int, int]] = {}  # by height: where the row's free part begins
        self._free_from = HEIGHT

    def add(self, width: int, height: int, pixels: bytes) -> Any:
        """A texture that shows these RGBA pixels, which begin with the top row."""
        if width * height > MOST_PIXELS or width >= WIDTH or height >= HEIGHT // 3:
            texture = unfiltered(Texture.create(size=(width, height), colorfmt="rgba"))
            texture.blit_buffer(pixels, colorfmt="rgba")
        else:
            x, y = self._place(width + 1, height + 1)  # a gap, so that no neighbour shows at a moving edge
            self._page.blit_buffer(pixels, (width, height), "rgba", (x, y))
            texture = self._page.get_region(x, y, width, height)
        texture.flip_vertical()
        return texture

    def _place(self, width: int, height: int) -> tuple[int, int]:
        row_height = height + -height % 8
        x, y = self._rows.get(row_height, (WIDTH, 0))
        if x + width > WIDTH:
            if self._free_from + row_height > HEIGHT:
                self._begin_page()
            x, y = 0, self._free_from
            self._free_from += row_height
        self._rows[row_height] = x + width, y
        return x, y

    def _begin_page(self) -> None:
        self._page = unfiltered(Texture.create(size=(WIDTH, HEIGHT), colorfmt="rgba"))
        self._page.blit_buffer(bytes(4 * WIDTH * HEIGHT), colorfmt="rgba")
        self._rows, self._free_from = {}, 0
        self.pages_begun += 1
