"""Every colour. The gallery's test holds each text to a contrast of 4.5:1."""

from typing import NamedTuple

from companion.rules.events import Colour


class Paint(NamedTuple):
    fill: str
    ink: str
    soft: str = ""  # for secondary text


class Theme(NamedTuple):
    ground: str
    panel: str
    edge: str
    button: str
    ink: str
    soft: str
    accent: Paint
    glow: str  # the accent as a line or a text on the ground
    chosen: Paint
    hot: str  # warnings
    good: str
    sea: str  # around a map
    outlines: bool = False  # pale tiles need an edge on a pale ground


NIGHT, CREAM, INK = "#10232b", "#fffaec", "#2a1d0c"
SUN = Paint("#f6e7c3", INK, "#6b4608")
MOON = Paint("#232a5e", CREAM, "#c6ccff")
# A button that lies on a tile, by the tile's side.
ON_SUN, ON_MOON = Paint("#e3cd9b", INK, "#573906"), Paint("#3c4590", CREAM, "#dde0ff")
PALE, DEEP = Paint(CREAM, INK, "#594a33"), Paint(NIGHT, CREAM, "#c4d6dc")
ALARM = Paint("#b3261e", "#ffffff")
TOKEN = Paint(CREAM, INK, "#a5150e")  # `soft` is for 6 and 8
DULL_TOKEN = Paint("#d6c59e", INK, "#8c0d07")
SEVEN = Paint("#4a4366", CREAM)
DICE = Paint("#cf352c", "#ffd548"), Paint("#ffd548", "#b9251d")
CODE = Paint("#ffffff", "#000000")  # a QR code, in either theme
BARS = "#4aa3b8"
SHADE = "#000000a0"
PRESSED, PRESSED_EDGE = "#00000048", "#ffffffd8"
_ACCENT = Paint("#ffc145", "#201a0c", "#4a3a10")

THEMES = {
    "dark": Theme(
        ground=NIGHT,
        panel="#1a3641",
        edge="#426472",
        button="#2a4b5b",
        ink=CREAM,
        soft="#bdd3da",
        accent=_ACCENT,
        glow="#ffc145",
        chosen=PALE,
        hot="#ff9d90",
        good="#5fcf8a",
        sea="#174a63",
    ),
    "light": Theme(
        ground="#d5e6e8",
        panel="#f4fafa",
        edge="#84a3ab",
        button="#aecbd2",
        ink=NIGHT,
        soft="#2f4d58",
        accent=_ACCENT,
        glow="#774700",
        chosen=DEEP,
        hot="#9c1810",
        good="#15693a",
        sea="#8fc3dc",
        outlines=True,
    ),
}

PLAYERS: dict[Colour, Paint] = {
    "red": Paint("#c9332c", "#ffffff"),
    "blue": Paint("#2566cc", "#ffffff"),
    "white": Paint("#f3f4f6", "#171b22"),
    "orange": Paint("#f28c26", "#171b22"),
    "green": Paint("#1f8046", "#ffffff"),
    "brown": Paint("#9a5a26", "#ffffff"),
}

TERRAINS = {
    "forest": Paint("#25683b", "#ffffff"),
    "hills": Paint("#96401f", "#ffffff"),
    "pasture": Paint("#9ccb5b", "#171b22"),
    "fields": Paint("#c98f14", "#171b22"),
    "mountains": Paint("#515b70", "#ffffff"),
    "gold": Paint("#7d5bb5", "#ffffff"),
    "desert": Paint("#dbc9a2", "#171b22"),
    "sea": Paint("#2a6b96", "#ffffff"),
}
