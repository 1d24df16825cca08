"""A Seafarers map of our own, with 45 hexes and a patch of fog, and how a table would paint it."""

from itertools import groupby
from typing import cast

from companion.rules.events import Land, Number, Terrain
from kivy_ui.gallery.rig import Rig

_TERRAINS: dict[str, Terrain] = {
    "~": "sea",
    "W": "forest",
    "H": "hills",
    "P": "pasture",
    "F": "fields",
    "M": "mountains",
    "G": "gold",
}
_ROWS = (
    "G4 M8 ~ F6 H12 ~",
    "~ ~ ~ ~ ~ M5 ~",
    "P5 W6 M4 ~ ~ ? ~",
    "F12 H11 F3 P9 ~ ? ~ G10",
    "H6 W10 P8 F11 W5 ~ ~",
    "M3 P4 H9 W8 ~ P2 ~",
    "W9 P2 M10 ~ F11",
)
ISLANDS = tuple(
    Land(
        (column + max(-3, -3 - row), row),
        _TERRAINS[word[0]],
        cast("Number | None", int(word[1:] or 0) or None),
    )
    for row, words in enumerate(_ROWS, -3)
    for column, word in enumerate(words.split())
    if word != "?"
)


def paint(rig: Rig, lands: tuple[Land, ...]) -> None:
    """Paint a map one terrain after another, with a tap for each hex."""
    for terrain, alike in groupby(sorted(lands, key=lambda land: land.terrain), lambda land: land.terrain):
        rig.tap(f"brush:{terrain}", *("hex:{},{}".format(*land.hex) for land in alike))
