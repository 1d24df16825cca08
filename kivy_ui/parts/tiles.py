"""A helper tile, drawn small, as a choice, or in full."""

import math

from companion.i18n import _
from companion.rules.events import Colour
from companion.rules.tiles import TILES, printed_number
from kivy_ui.intents import Open
from kivy_ui.parts.tile_words import when
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.scene.theme import MOON, SUN, Paint
from kivy_ui.screens.table.places import TileScreen

NOTE_LETTER_WIDTH = 7.4  # on average
NOTE_LINE_HEIGHT = 19
NOTE_CAPTION_HEIGHT = 22  # with the space under it


def tile_ground(scene: Scene, rect: Rect, moon: bool = False) -> Paint:
    paint = MOON if moon else SUN
    scene.box(rect, paint.fill)
    if scene.theme.outlines:
        scene.box(rect, scene.theme.edge, line=1)
    return paint


def side_sign(scene: Scene, rect: Rect, moon: bool) -> None:
    scene.sign(rect, "moon" if moon else "sun")


def number_badge(scene: Scene, rect: Rect, tile: str, paint: Paint = SUN) -> None:
    """Draw the number that is printed on the tile, by which it is found in the box."""
    scene.icon(rect, icons.dot(12, 12, 12), paint.ink)
    digits = rect.centred(rect.w * 0.72, max(18, rect.h * 0.7))
    scene.text(
        digits, str(printed_number(tile)), max(15, int(rect.h * 0.56)), paint.fill, bold=True, align="centre"
    )


def face(scene: Scene, rect: Rect, tile: str, *, moon: bool = False, faded: bool = False) -> None:
    """Draw a helper's face alone, on its tile's colour."""
    scene.box(rect, (MOON if moon else SUN).fill, min(8, rect.w / 6))
    scene.portrait(rect.inset(1, 0), tile, faded=faded, face_only=True, zoom=1.3)


def portrait_on_a_disc(scene: Scene, rect: Rect, tile: str, ground: Colour) -> None:
    """Draw a portrait for a player's colour. On white, parchment would not show behind it."""
    backdrop = MOON.fill if ground == "white" else SUN.fill
    figure = rect.inset(3, 0).bottom(rect.w - 6)[0]
    scene.icon(figure._replace(y=figure.y - rect.w * 0.08), icons.dot(12, 12, 12), backdrop, rect.w * 0.94)
    scene.portrait(figure, tile)


def named_face(scene: Scene, rect: Rect, tile: str, *, moon: bool = False, label: str = "") -> None:
    """Draw a tile with its name, or with another label."""
    paint = tile_ground(scene, rect, moon)
    size = 19 if min(rect.w, rect.h) > 96 else 16 if rect.h > 60 else 15
    name, figure = rect.inset(2, 1).bottom(size + (4 if rect.h > 60 else 2), 0)
    scene.text(name, label or TILES[tile].name, size, paint.ink, bold=True, align="centre")
    scene.portrait(figure, tile, face_only=figure.w < 70, zoom=1.2)
    if moon:
        side_sign(scene, rect.inset(2).top(size + 4)[0].right(size + 4)[0], moon)


def offer_row(scene: Scene, rect: Rect, offer: tuple[str, ...]) -> None:
    """Draw the offer in one row, each tile with the number by which it is found in the box."""
    row = rect.centred(min(rect.w, 130 * len(offer)), rect.h)
    for cell, tile in zip(row.columns(len(offer), 5), offer, strict=True):
        small_tile(scene, cell, tile, numbered=True)


def small_tile(scene: Scene, rect: Rect, tile: str, *, numbered: bool = False) -> None:
    """Draw a tile of the offer."""
    with scene.piece(f"tile:{tile}", rect, home="offer"):
        named_face(scene, rect, tile)
        if numbered:
            number_badge(scene, rect.inset(3).top(26)[0].left(26)[0], tile)
    scene.target(f"offer:{tile}", rect, Open(TileScreen(tile)))


def tile_cells(rect: Rect, count: int) -> list[Rect]:
    columns = 2 if count == 4 else 3 if count <= 9 else 4
    return rect.grid(columns, -(-count // columns))


def tile_choice(
    scene: Scene, rect: Rect, tile: str, action: Action, body: str, *, picked: bool = True
) -> None:
    """Draw a tile as a button. One that is not picked is shaded."""
    if picked:
        paint = tile_ground(scene, rect)
    else:
        paint = Paint(scene.theme.panel, scene.theme.ink, scene.theme.soft)
        scene.box(rect, paint.fill)
    if rect.h > 250:
        figure, words = rect.inset(12, 6).top(rect.h * 0.48, 4)
        scene.portrait(figure, tile)
    else:
        figure, words = rect.left(
            min(rect.h * 0.9, rect.w * (0.36 if rect.w > 300 or rect.w < 230 else 0.3)), 2
        )
        scene.portrait(figure.bottom(figure.h - 4)[0].inset(3, 0), tile)
        words = words.inset(4, 5)
    roomy = words.h > 130
    head, words = words.top(34 if roomy else 27, 1)
    badge, name = head.right(head.h - 2, 2)
    number_badge(scene, badge, tile, paint)
    scene.text(name, TILES[tile].name, 28 if roomy else 21, paint.ink, bold=True)
    if roomy and words.w > 270:
        moment, words = words.top(22, 2)
        scene.text(moment, when(tile), 16, paint.soft, bold=True, squeeze=0.55)
    scene.text(words, body, 19 if roomy else 16, paint.ink, top=True, squeeze=0.7)
    scene.target(f"tile:{tile}", rect, action)


def tile_in_full(scene: Scene, rect: Rect, tile: str, notes: str, moon: bool = False) -> None:
    paint, row = tile_ground(scene, rect, moon), TILES[tile]
    body = rect.inset(14, 8)
    if rect.w > 600:
        figure, body = body.left(min(270, rect.h - 10), 14)
        scene.portrait(figure._replace(h=figure.h + 8), tile)
        head, body = body.top(62, 6)
    else:
        head, body = body.top(124 if rect.h > 300 else 56, 4)
        figure, head = head.left(head.h, 8)
        scene.portrait(figure, tile)
    name, moment = head.centred(head.w, 58).top(36, 0)
    side, name = name.right(36, 4)
    badge, name = name.right(32)
    side_sign(scene, side, moon)
    number_badge(scene, badge, tile, paint)
    scene.text(name, row.name, 30, paint.ink, bold=True)
    scene.text(moment, when(tile), 17, paint.soft, bold=True, squeeze=0.6)
    if notes:
        lines = math.ceil(len(notes) * NOTE_LETTER_WIDTH / body.w)
        height = min(0.45 * body.h, NOTE_CAPTION_HEIGHT + lines * NOTE_LINE_HEIGHT)
        footnote, body = body.bottom(height, 2)
        caption, footnote = footnote.top(NOTE_LINE_HEIGHT, 0)
        scene.text(caption, _("Notes (our reading)"), 15, paint.soft, bold=True)
        scene.text(footnote, notes, 16, paint.ink, top=True, squeeze=0.7)
    scene.text(body, _(row.effect), 25 if rect.w > 600 else 21, paint.ink, top=True, squeeze=0.7)
