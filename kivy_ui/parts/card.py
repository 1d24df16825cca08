"""A player's card."""

from companion.rules.board import RESOURCES
from companion.rules.tiles import TILES
from kivy_ui.parts.tiles import side_sign, tile_ground
from kivy_ui.presenters.table.cards import Card
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS, TERRAINS, Paint

_TERRAIN_OF = {resource: terrain for terrain, resource in RESOURCES.items()}


def player_card(scene: Scene, rect: Rect, card: Card) -> None:
    paint = tile_ground(scene, rect, card.moon)
    band, body = rect.top(32 if rect.h > 115 else 28, 0)
    _name_band(scene, band, card)
    helper, detail, foot = body.inset(8, 3).rows((1.35, 1, 0.95), 0)
    sign, helper = helper.right(26, 2)
    side_sign(scene, sign, card.moon)
    scene.text(helper, TILES[card.tile].name, 26, paint.ink, bold=True)
    if card.gains or card.blocked:
        _harvest(scene, detail, card)
    else:
        scene.text(detail, card.detail, 16, paint.ink, squeeze=0.7)
    if card.points is not None:
        points, foot = foot.right(34, 4)
        star, count = points.left(14, 2)
        scene.icon(star, icons.STAR, paint.soft)
        scene.text(count, str(card.points), 16, paint.ink, bold=True, squeeze=0.6)
    scene.text(foot, card.status, 15, paint.soft, bold=True, squeeze=0.7)


def _name_band(scene: Scene, band: Rect, card: Card) -> None:
    paint = PLAYERS[card.colour]
    scene.box(band, paint.fill)
    scene.box(band.bottom(12)[0], paint.fill, radius=0)
    if scene.theme.outlines or card.colour == "white":
        scene.box(band.bottom(1)[0], "#00000040", radius=0)
    name = band.inset(8, 2)
    if card.on_turn:
        marker, name = name.left(16, 3)
        scene.icon(marker, icons.TURN, paint.ink)
    scene.text(name, card.name, 19, paint.ink, bold=True, squeeze=NAME_SQUEEZE)


def _harvest(scene: Scene, rect: Rect, card: Card) -> None:
    """What the open roll paid, then what the robber withheld."""
    items = [
        (icons.TERRAINS[_TERRAIN_OF[resource]], TERRAINS[_TERRAIN_OF[resource]], f"+{count}")
        for resource, count in card.gains.items()
    ]
    if card.blocked:
        items.append((icons.ROBBER, Paint("#171b22", "#ffffff"), f"−{card.blocked}"))
    row = rect._replace(w=min(rect.w, 54 * len(items)))
    for cell, (svg, colours, count) in zip(row.columns(len(items), 3), items, strict=True):
        scene.box(cell, colours.fill, 6)
        sign, amount = cell.inset(2, 0).columns(2, 0)
        scene.icon(sign, svg, colours.ink, min(17, sign.w))
        scene.text(amount, count, 17, colours.ink, bold=True, align="centre", squeeze=0.6)
