"""A scene: the marks to paint, in order, and the targets that a finger can hit."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from kivy_ui.scene.rect import Rect
from kivy_ui.scene.theme import Paint, Theme


class Intent(Struct, frozen=True):
    """What a tap means. The presenters know the kinds; a scene only carries them."""


# An intent that is costly or random to work out comes as a function, which is called when it is tapped.
Action = Intent | Callable[[], Intent]
Align = Literal["left", "centre", "right"]
NAME_SQUEEZE = 0.55  # a name may be condensed this far, so that the widest one still shows as typed


class Box(NamedTuple):
    rect: Rect
    colour: str
    radius: float
    line: float  # 0 fills it


class Icon(NamedTuple):
    rect: Rect
    svg: str
    colour: str
    view: tuple[float, float]


class Text(NamedTuple):
    """Plain text, never markup. It wraps, then shrinks, then condenses, to fit its rectangle."""

    rect: Rect
    text: str
    size: int
    colour: str
    bold: bool
    align: Align
    top: bool
    squeeze: float
    upside_down: bool


Mark = Box | Icon | Text


class Target(NamedTuple):
    id: str
    rect: Rect
    action: Action
    snaps: bool  # a place on a map: of those under the finger, the nearest wins


class Scene:
    def __init__(self, width: float, height: float, theme: Theme) -> None:
        self.whole = Rect(0, 0, width, height)
        self.area = self.whole.inset(8, 5)
        self.theme = theme
        self.marks: list[Mark] = []
        self.targets: list[Target] = []

    def box(self, rect: Rect, colour: str, radius: float = 10, line: float = 0) -> None:
        self.marks.append(Box(rect, colour, radius, line))

    def icon(self, rect: Rect, svg: str, colour: str, size: float | None = None) -> None:
        self.marks.append(Icon(rect.centred(size or min(rect.w, rect.h)), svg, colour, (24, 24)))

    def drawing(self, rect: Rect, svg: str, colour: str) -> None:
        """SVG in the rectangle's own coordinates."""
        self.marks.append(Icon(rect, svg, colour, (round(rect.w, 1), round(rect.h, 1))))

    def text(
        self,
        rect: Rect,
        text: str,
        size: int = 17,
        colour: str = "",
        *,
        bold: bool = False,
        align: Align = "left",
        top: bool = False,
        squeeze: float = 0.8,
        upside_down: bool = False,
    ) -> None:
        if text:
            ink = colour or self.theme.ink
            self.marks.append(Text(rect, text, size, ink, bold, align, top, squeeze, upside_down))

    def target(self, name: str, rect: Rect, action: Action, *, snaps: bool = False) -> None:
        self.targets.append(Target(name, rect, action, snaps))

    def paint(self, *, primary: bool = False, chosen: bool = False) -> Paint:
        if primary or chosen:
            return self.theme.accent if primary else self.theme.chosen
        return Paint(self.theme.button, self.theme.ink, self.theme.soft)

    def button(
        self,
        name: str,
        rect: Rect,
        label: str,
        action: Action | None,
        *,
        primary: bool = False,
        chosen: bool = False,
        paint: Paint | None = None,
        icon: str = "",
        note: str = "",
        size: int = 18,
    ) -> None:
        """With no action, it shows as out of use. A note is a smaller second line."""
        paint = paint or self.paint(primary=primary, chosen=chosen)
        if action:
            self.box(rect, paint.fill)
            self.target(name, rect, action)
        else:
            paint = Paint("", self.theme.soft, self.theme.soft)
            self.box(rect, self.theme.edge, line=1)
        inside = rect.inset(6, 3)
        if icon and not label:
            self.icon(rect, icon, paint.ink, 26)
        elif icon and rect.h >= 84:
            sign, inside = inside.inset(0, 6).rows((5, 4), 0)
            self.icon(sign, icon, paint.ink, 36)
        elif icon:
            sign, inside = inside.left(30, 2)
            self.icon(sign, icon, paint.ink, 22)
        if note:
            inside, below = inside.centred(inside.w, min(inside.h, 46)).rows((11, 10), 0)
            self.text(below, note, 15, paint.soft or paint.ink, align="centre", squeeze=NAME_SQUEEZE)
        bold = primary or chosen or bool(note)
        self.text(inside, label, size, paint.ink, bold=bold, align="centre", squeeze=NAME_SQUEEZE)

    def icon_button(
        self, name: str, rect: Rect, icon: str, label: str, action: Action | None, chosen: bool = False
    ) -> None:
        """A small sign over one word."""
        self.button(name, rect, "", action, chosen=chosen)
        word, sign = rect.inset(3, 3).bottom(18, 0)
        self.icon(sign, icon, self.paint(chosen=chosen).ink, 22)
        self.text(word, label, 15, self.paint(chosen=chosen).ink, align="centre")

    def hit(self, x: float, y: float) -> Target | None:
        under = [target for target in reversed(self.targets) if target.rect.contains(x, y)]
        return min(
            under, key=lambda target: target.snaps and math.dist(target.rect.centre, (x, y)) + 1, default=None
        )
