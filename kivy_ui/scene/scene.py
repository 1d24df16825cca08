"""A scene: the marks to paint, in order, and the targets that a finger can hit."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct

from kivy_ui import art
from kivy_ui.scene.marks import Align, Box, Mark, PhotoMark, Picture, Text
from kivy_ui.scene.motion import Piece
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.theme import PLAYERS, SUN, Paint, Theme

NAME_SQUEEZE = 0.55  # a name may be condensed this far, so that the widest one still shows as typed
RADIUS = 11
AS_DRAWN, FADED = "#ffffff", "#ffffff50"


class Intent(Struct, frozen=True):
    """What a tap means. `intents.py` has the kinds; a scene only carries them."""


# An intent that is costly or random to work out comes as a function, which is called when it is tapped.
Action = Intent | Callable[[], Intent]


Point = tuple[float, float]
# Called with the finger's path so far, and whether it has lifted.
Drag = Callable[[tuple[Point, ...], bool], Intent]


class Target(NamedTuple):
    id: str
    rect: Rect
    action: Action
    snaps: bool = False  # a place on a map: of those under the finger, the nearest wins
    radius: float = RADIUS  # of its pressed look
    repeats: bool = False  # a quick second tap is meant, as on a letter or a plus
    drag: Drag | None = None
    is_far: bool = False  # it faces the far side of the table


class Scene:
    def __init__(self, width: float, height: float, theme: Theme) -> None:
        self.whole = Rect(0, 0, width, height)
        self.area = self.whole.inset(8, 5)
        self.theme = theme
        self.marks: list[Mark] = []
        self.targets: list[Target] = []
        self.pieces: list[Piece] = []
        self.is_turned = False  # what is drawn now will face the far side

    def box(self, rect: Rect, colour: str, radius: float = RADIUS, line: float = 0) -> None:
        self.marks.append(Box(rect, colour, radius, line))

    def icon(self, rect: Rect, svg: str, colour: str, size: float | None = None) -> None:
        self.marks.append(Picture(rect.centred(size or min(rect.w, rect.h)), svg, colour, (0, 0, 24, 24)))

    def drawing(self, rect: Rect, svg: str, colour: str = AS_DRAWN) -> None:
        """Add an SVG, in the rectangle's own coordinates."""
        self.marks.append(Picture(rect, svg, colour, (0, 0, round(rect.w, 1), round(rect.h, 1))))

    def sign(self, rect: Rect, name: str, size: float | None = None) -> None:
        """Add the sun, the moon, the robber or a resource."""
        place = rect.centred(size or min(rect.w, rect.h))
        self.marks.append(Picture(place, art.drawing(f"signs/{name}"), AS_DRAWN, (0, 0, art.SIGN, art.SIGN)))

    def portrait(
        self, rect: Rect, tile: str, *, faded: bool = False, face_only: bool = False, zoom: float = 1
    ) -> None:
        """Add a portrait that stands on the rectangle's lower edge. Zoomed, it is cut at the sides."""
        height = min(rect.h, rect.w * zoom)
        place = rect.bottom(height)[0].centred(min(rect.w, height), height)
        top, tall = (12, 148) if face_only else (0, art.PORTRAIT)
        wide = round(tall * place.w / place.h)
        view = (art.PORTRAIT - wide) / 2, top, wide, tall
        self.marks.append(
            Picture(place, art.drawing(f"portraits/{tile}"), FADED if faded else AS_DRAWN, view)
        )

    def photo(self, rect: Rect, jpeg: bytes) -> None:
        self.marks.append(PhotoMark(rect, jpeg))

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
    ) -> None:
        if text:
            self.marks.append(Text(rect, text, size, colour or self.theme.ink, bold, align, top, squeeze))

    def target(
        self, name: str, rect: Rect, action: Action, *, snaps: bool = False, radius: float = RADIUS
    ) -> None:
        self.targets.append(Target(name, rect, action, snaps, radius))

    @contextmanager
    def piece(
        self,
        key: str,
        rect: Rect,
        *,
        side: object = None,
        home: object = None,
        rises_from: Rect | None = None,
    ) -> Iterator[None]:
        """Make what is drawn inside move as one."""
        first = len(self.marks)
        yield
        self.pieces.append(Piece(key, rect, range(first, len(self.marks)), side, home, rises_from))

    @contextmanager
    def repeatable(self) -> Iterator[None]:
        """Let the targets that are added inside take quick taps, one after another."""
        first = len(self.targets)
        yield
        self.targets[first:] = [target._replace(repeats=True) for target in self.targets[first:]]

    @contextmanager
    def facing(self, rect: Rect, is_far: bool) -> Iterator[None]:
        """Make what is drawn inside face the far side of the table, or the near one, within the rectangle."""
        if is_far == self.is_turned:
            yield
            return
        marks, targets, pieces = len(self.marks), len(self.targets), len(self.pieces)
        self.is_turned = is_far
        yield
        self.is_turned = not is_far
        self.marks[marks:] = [
            mark._replace(rect=mark.rect.turned_in(rect), upside_down=not mark.upside_down)
            for mark in self.marks[marks:]
        ]
        self.targets[targets:] = [_turned(target, rect) for target in self.targets[targets:]]
        self.pieces[pieces:] = [
            piece._replace(rect=piece.rect.turned_in(rect)) for piece in self.pieces[pieces:]
        ]

    @contextmanager
    def for_the_far_side(self, rect: Rect) -> Iterator[None]:
        """Draw the far side's copy of something. Its targets begin with `far:`."""
        first = len(self.targets)
        with self.facing(rect, is_far=True):
            yield
        self.targets[first:] = [target._replace(id=f"far:{target.id}") for target in self.targets[first:]]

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
        """Add a button. With no action, it shows as out of use. A note is a smaller second line."""
        paint = paint or self.paint(primary=primary, chosen=chosen)
        if action:
            self.box(rect, paint.fill)
            self.target(name, rect, action)
            if self.theme.outlines and paint in (PLAYERS["white"], SUN):
                self.box(rect, self.theme.edge, line=1)
        else:
            paint = Paint("", self.theme.soft, self.theme.soft)
            self.box(rect, self.theme.edge, line=1)
        inside = rect.inset(5, 3)
        if icon and not label:
            self.icon(rect, icon, paint.ink, 26)
        elif icon and rect.h >= 84:
            sign, inside = inside.centred(inside.w, min(inside.h - 12, 130)).rows((5, 4), 0)
            self.icon(sign, icon, paint.ink, 40)
        elif icon:
            sign, inside = inside.left(30, 2)
            self.icon(sign, icon, paint.ink, 22)
        if note:
            below, inside = inside.centred(inside.w, min(inside.h, size + 27)).bottom(19, 0)
            self.text(below, note, 15, paint.soft or paint.ink, align="centre", squeeze=NAME_SQUEEZE)
        self.text(inside, label, size, paint.ink, bold=True, align="centre", squeeze=NAME_SQUEEZE)

    def icon_button(
        self, name: str, rect: Rect, icon: str, label: str, action: Action | None, paint: Paint | None = None
    ) -> None:
        """Add a button with a small sign over one word."""
        paint = paint or self.paint()
        self.button(name, rect, "", action, paint=paint)
        word, sign = rect.centred(rect.w - 4, 44).bottom(18, 0)
        self.icon(sign, icon, paint.ink, 22)
        self.text(word, label, 15, paint.ink, align="centre", squeeze=0.6)

    def hit(self, x: float, y: float) -> Target | None:
        under = [target for target in reversed(self.targets) if target.rect.contains(x, y)]
        return min(
            under, key=lambda target: target.snaps and math.dist(target.rect.centre, (x, y)) + 1, default=None
        )


def _turned(target: Target, within: Rect) -> Target:
    """The target after half a turn. A drag on it is still told in the coordinates that it was drawn in."""
    drag, (x, y) = target.drag, within.centre

    def turned_drag(path: tuple[Point, ...], is_done: bool) -> Intent:
        assert drag
        return drag(tuple((2 * x - across, 2 * y - down) for across, down in path), is_done)

    return target._replace(
        rect=target.rect.turned_in(within), is_far=not target.is_far, drag=drag and turned_drag
    )
