"""Bar charts."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.events import Colour
from kivy_ui.parts.dice import token
from kivy_ui.parts.tiles import face
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import BARS, PLAYERS, SEVEN, TOKEN


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    due: float | None = None  # what was to be expected
    colour: Colour | None = None  # a player's
    tile: str | None = None


def chart_panel(scene: Scene, rect: Rect, title: str) -> Rect:
    scene.box(rect, scene.theme.panel)
    caption, body = rect.inset(12, 8).top(26)
    scene.text(caption, title, 18, bold=True)
    return body


def column_chart(scene: Scene, rect: Rect, bars: Sequence[Bar], gap: float = 8) -> None:
    """Draw upright bars over the totals' tokens, with a line through what was due."""
    labels, plot = rect.bottom(min(46, rect.w / len(bars)), 4)
    counts, plot = plot.top(22, 2)
    scale = plot.h / max(1, *(max(bar.value, bar.due or 0) for bar in bars)) * 0.98
    points = []
    for bar, column, label, count in zip(
        bars, *(part.columns(len(bars), gap) for part in (plot, labels, counts)), strict=True
    ):
        scene.box(column.bottom(max(2, bar.value * scale))[0], _fill(bar), 4)
        token(scene, label, int(bar.label), SEVEN if bar.label == "7" else TOKEN)
        scene.text(count, bar.shown, 16, scene.theme.soft, align="centre")
        points.append(f"{column.centre[0] - plot.x:.1f} {plot.h - 2 - (bar.due or 0) * scale:.1f}")
    scene.drawing(plot, icons.stroked("M" + "L".join(points), 3), scene.theme.glow)


def row_chart(scene: Scene, rect: Rect, bars: Sequence[Bar]) -> None:
    """Draw lying bars, with a mark at what was due."""
    most = max(1, *(max(bar.value, bar.due or 0) for bar in bars))
    for bar, row in zip(bars, rect._replace(h=min(rect.h, 80 * len(bars))).rows(len(bars), 2), strict=True):
        label, row = row.left(130)
        shown, track = row.right(48 if bar.due is None else 84)
        track = track.centred(track.w, min(30, track.h - 6))
        if bar.tile:
            sign, label = label.left(min(label.h, 48), 6)
            face(scene, sign.centred(sign.w), bar.tile)
        scene.text(label, bar.label, 17, squeeze=NAME_SQUEEZE)
        scene.box(track, scene.theme.button, 4)
        if bar.value:
            scene.box(track.left(max(4, track.w * bar.value / most))[0], _fill(bar), 4)
        if bar.due is not None:
            scene.box(
                Rect.around(track.x + track.w * bar.due / most, track.centre[1], 4, track.h + 14),
                scene.theme.glow,
                2,
            )
        scene.text(shown, bar.shown, 17, bold=True, align="right")


def share_bar(scene: Scene, rect: Rect, share: float, colour: str = BARS) -> None:
    """Draw a track that is filled to this share."""
    track = rect.centred(rect.w, 14)
    scene.box(track, scene.theme.button, 5)
    if share:
        scene.box(track.left(max(10, track.w * share))[0], colour, 5)


def outcome_signs(scene: Scene, rect: Rect, outcomes: Sequence[bool], places: int) -> None:
    """Draw a star for each win and a dot for each other game, in a row with so many places."""
    star, dot = (icons.STAR, scene.theme.glow, 21), (icons.dot(12, 12, 12), scene.theme.edge, 9)
    for cell, has_won in zip(rect.columns(places, 0), outcomes, strict=False):
        scene.icon(cell, *(star if has_won else dot))


def _fill(bar: Bar) -> str:
    return PLAYERS[bar.colour].fill if bar.colour else BARS
