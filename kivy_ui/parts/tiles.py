"""A helper tile, drawn small, as a choice, or in full."""

from companion.i18n import N_, _
from companion.rules.tiles import TILES
from kivy_ui.presenters.intents import Open
from kivy_ui.presenters.places import TileScreen
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.scene.theme import MOON, MOON_SIGN, SUN_SIGN, Paint

_WHEN = {
    "own_turn": N_("In your turn, after the roll"),
    "before_or_after_roll": N_("In your turn, before or after the roll"),
    "any_roll": N_("On anyone's roll"),
}


def emblem(tile: str) -> str:
    return icons.stroked(TILES[tile].emblem)


def tile_ground(scene: Scene, rect: Rect, moon: bool = False) -> Paint:
    paint = MOON if moon else scene.theme.sun
    scene.box(rect, paint.fill)
    if scene.theme.outlines:
        scene.box(rect, scene.theme.edge, line=1)
    return paint


def side_sign(scene: Scene, rect: Rect, moon: bool, size: float | None = None) -> None:
    scene.icon(rect, icons.MOON if moon else icons.SUN, MOON_SIGN if moon else SUN_SIGN, size)


def tile_chip(scene: Scene, rect: Rect, tile: str) -> None:
    scene.box(rect, scene.theme.panel)
    if rect.w > 104:
        sign, name = rect.centred(min(rect.w - 14, 104), rect.h).left(24, 7)
        scene.text(name, TILES[tile].name, 17)
    else:
        name, sign = rect.inset(2, 3).bottom(18, 0)
        scene.text(name, TILES[tile].name, 15, align="centre")
    scene.icon(sign, emblem(tile), scene.theme.glow, 22)
    scene.target(f"offer:{tile}", rect, Open(TileScreen(tile)))


def tile_choice(
    scene: Scene, rect: Rect, tile: str, action: Action, body: str, *, picked: bool = True
) -> None:
    """A tile that is not picked lies in the shade."""
    if picked:
        paint = tile_ground(scene, rect)
    else:
        paint = Paint(scene.theme.panel, scene.theme.ink, scene.theme.soft)
        scene.box(rect, paint.fill)
    roomy = rect.h > 150
    head, text = rect.inset(12, 12 if roomy else 7).top(36 if roomy else 30, 4 if roomy else 0)
    sign, name = head.left(head.h - 4, 8)
    scene.icon(sign, emblem(tile), paint.soft)
    scene.text(name, TILES[tile].name, 28 if roomy else 22, paint.ink, bold=True)
    if roomy:
        when, text = text.top(24, 4)
        scene.text(when, _(_WHEN[TILES[tile].when]), 17, paint.soft, bold=True)
    scene.text(text, body, 21 if roomy else 17, paint.ink, top=True)
    scene.target(f"tile:{tile}", rect, action)


def tile_in_full(scene: Scene, rect: Rect, tile: str, moon: bool = False) -> None:
    paint, row = tile_ground(scene, rect, moon), TILES[tile]
    head, body = rect.inset(16, 12).top(58, 8)
    sign, head = head.left(48, 14)
    side, head = head.right(40)
    name, when = head.top(36, 0)
    scene.icon(sign, emblem(tile), paint.soft)
    side_sign(scene, side, moon)
    scene.text(name, row.name, 30, paint.ink, bold=True)
    scene.text(when, _(_WHEN[row.when]), 17, paint.soft, bold=True)
    effect, caption, questions = body.rows((5, 1.2, 3.7), 2)
    wide = rect.w > 600
    scene.text(effect.inset(0, 8 * wide), _(row.effect), 28 if wide else 21, paint.ink, top=True)
    scene.text(caption, _("At the table"), 16, paint.soft, bold=True)
    scene.text(questions, _(row.questions), 22 if wide else 18, paint.ink, top=True)


def tile_cells(rect: Rect, count: int) -> list[Rect]:
    columns = 2 if count == 4 else 3 if count <= 9 else 4
    return rect.grid(columns, -(-count // columns))
