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
    hot: str  # 6 and 8, and warnings
    good: str
    sun: Paint
    outlines: bool = False  # pale tiles need an edge on a pale ground


MOON = Paint("#2c3166", "#f4f1e8", "#c6ccff")
SUN_SIGN, MOON_SIGN = "#c97400", "#d5daff"
ALARM = Paint("#b3261e", "#ffffff")
TOKEN = Paint("#fbf3dc", "#20242b", "#b3261e")
BARS = "#6f93c9"
SHADE = "#000000a0"
_ACCENT = Paint("#ffc145", "#201a0c", "#4a3a10")

THEMES = {
    "dark": Theme(
        ground="#13171d",
        panel="#212731",
        edge="#3f4857",
        button="#38414f",
        ink="#f4f1e8",
        soft="#bcc4d0",
        accent=_ACCENT,
        glow="#ffc145",
        chosen=Paint("#f4f1e8", "#13171d", "#444b57"),
        hot="#ff9d90",
        good="#5fcf8a",
        sun=Paint("#f8e9c6", "#291f10", "#644a12"),
    ),
    "light": Theme(
        ground="#e6e3db",
        panel="#ffffff",
        edge="#a9aeb6",
        button="#cdd2da",
        ink="#171b22",
        soft="#454c58",
        accent=_ACCENT,
        glow="#8a5300",
        chosen=Paint("#232932", "#ffffff", "#cfd5de"),
        hot="#a31b13",
        good="#1a7540",
        sun=Paint("#fff1c9", "#291f10", "#644a12"),
        outlines=True,
    ),
}

PLAYERS: dict[Colour, Paint] = {
    "red": Paint("#c9332c", "#ffffff"),
    "blue": Paint("#2566cc", "#ffffff"),
    "white": Paint("#f3f4f6", "#171b22"),
    "orange": Paint("#f28c26", "#171b22"),
    "green": Paint("#227c45", "#ffffff"),
    "brown": Paint("#82522f", "#ffffff"),
}

TERRAINS = {
    "forest": Paint("#25683b", "#ffffff"),
    "hills": Paint("#b04f28", "#ffffff"),
    "pasture": Paint("#9ccb5b", "#171b22"),
    "fields": Paint("#ecc441", "#171b22"),
    "mountains": Paint("#667083", "#ffffff"),
    "gold": Paint("#7d5bb5", "#ffffff"),
    "desert": Paint("#dbc9a2", "#171b22"),
    "sea": Paint("#2a5b86", "#ffffff"),
}
