"""What each screen remembers, for the guide."""

from kivy_ui.place import Anywhere


class HowToPlay(Anywhere, frozen=True):
    page: int = 0


class TileBrowser(Anywhere, frozen=True):
    tile: str | None = None  # None: all twelve
    seafarers: bool = False
