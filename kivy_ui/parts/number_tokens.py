"""The numbers of Hilda's holder, as tokens."""

import math

from kivy_ui.parts.card_facts import Card, NumberToken
from kivy_ui.parts.dice import token
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import AS_DRAWN, Scene
from kivy_ui.scene.theme import CREAM, INK, ON_MOON, ON_SUN, SEVEN, TOKEN

LABEL, PITCH, LARGEST = 21, 27, 30  # on a card


def large_token(scene: Scene, rect: Rect, shown: NumberToken) -> None:
    disc = rect.centred(min(rect.w, rect.h))
    token(scene, disc, shown.number, SEVEN._replace(soft=CREAM) if shown.is_blocked else TOKEN, rim=INK)
    if shown.is_blocked:
        _robber(scene, Rect.around(disc.x + disc.w, disc.y + disc.h * 0.24, disc.w * 0.54))


def height_on_card(card: Card, width: float) -> float:
    return LABEL + PITCH * len(_rows(card, width)) + 6


def draw_on_card(scene: Scene, rect: Rect, card: Card, label: str) -> None:
    """Draw the tokens under a label. A blocked one is dark, and has the robber on it."""
    paint = ON_MOON if card.moon else ON_SUN
    scene.box(rect.inset(3, 1), paint.fill, 9)
    words, grid = rect.inset(5, 2).top(LABEL, 0)
    scene.text(words, label, 16, paint.ink, bold=True, align="centre", squeeze=0.6)
    rows = _rows(card, rect.w)
    for row, tokens in zip(grid.rows(len(rows), 0), rows, strict=True):
        widths = [_places(shown) for shown in tokens]
        cells = row.centred(min(row.w, sum(widths) * LARGEST), row.h).columns(widths, 0)
        for cell, shown in zip(cells, tokens, strict=True):
            _small_token(scene, cell, shown)


def _places(shown: NumberToken) -> int:
    return 2 if shown.is_blocked else 1


def _rows(card: Card, width: float) -> list[list[NumberToken]]:
    """The tokens in as few rows as fit, each about equally long."""
    most, places = int((width - 10) // PITCH), sum(map(_places, card.tokens))
    across = min(most, math.ceil(places / math.ceil(places / most)) + (places > len(card.tokens)))
    rows: list[list[NumberToken]] = [[]]
    for shown in card.tokens:
        if sum(map(_places, [*rows[-1], shown])) > across:
            rows.append([])
        rows[-1].append(shown)
    return rows


def _small_token(scene: Scene, cell: Rect, shown: NumberToken) -> None:
    paint = SEVEN if shown.is_blocked else scene.theme.accent if shown.is_rolled else TOKEN
    size = min(cell.w, cell.h) - 1
    disc = cell.centred(size * _places(shown), size)
    if shown.is_blocked:
        scene.box(disc, paint.fill, size / 2)
        sign, disc = disc.left(size, -2)
        _robber(scene, sign.inset(2))
    else:
        scene.icon(disc, icons.dot(12, 12, 12, INK) + icons.dot(12, 12, 11.2, paint.fill), AS_DRAWN)
    scene.text(disc.inset(2, 3), str(shown.number), 16, paint.ink, bold=True, align="centre")


def _robber(scene: Scene, rect: Rect) -> None:
    scene.icon(rect, icons.dot(12, 12, 12), CREAM)
    scene.sign(rect, "robber", rect.w * 0.86)
