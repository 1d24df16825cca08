"""A player's card."""

from companion.i18n import _
from companion.rules import board
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES
from companion.words.names import seat_name
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS, TERRAINS, Paint
from kivy_ui.screens.tiles import side_sign, tile_ground

_TERRAIN_OF = {resource: terrain for terrain, resource in board.RESOURCES.items()}


def player_card(scene: Scene, rect: Rect, state: State, seat: int, status: str, *, on_turn: bool) -> None:
    player = state.player(seat)
    paint = tile_ground(scene, rect, player.moon)
    band, body = rect.top(32 if rect.h > 115 else 28, 0)
    _name_band(scene, band, state, seat, on_turn)
    helper, detail, foot = body.inset(8, 3).rows((1.35, 1, 0.95), 0)
    sign, helper = helper.right(26, 2)
    side_sign(scene, sign, player.moon)
    scene.text(helper, TILES[player.tile].name, 26, paint.ink, bold=True)
    if not _harvest(scene, detail, state, seat):
        known = sorted(player.numbers) if player.tile == HILDA and not state.board else []
        numbers = (" · " if len(known) < 6 else " ").join(map(str, known))
        scene.text(detail, numbers or _(TILES[player.tile].short), 16, paint.ink, squeeze=0.7)
    if state.board:
        points, foot = foot.right(34, 4)
        star, count = points.left(14, 2)
        scene.icon(star, icons.STAR, paint.soft)
        scene.text(count, str(board.visible_points(state, seat)), 16, paint.ink, bold=True, squeeze=0.6)
    scene.text(foot, status, 15, paint.soft, bold=True, squeeze=0.7)


def _name_band(scene: Scene, band: Rect, state: State, seat: int, on_turn: bool) -> None:
    paint = PLAYERS[state.player(seat).colour]
    scene.box(band, paint.fill)
    scene.box(band.bottom(12)[0], paint.fill, radius=0)
    if scene.theme.outlines or state.player(seat).colour == "white":
        scene.box(band.bottom(1)[0], "#00000040", radius=0)
    name = band.inset(8, 2)
    if on_turn:
        marker, name = name.left(16, 3)
        scene.icon(marker, icons.TURN, paint.ink)
    scene.text(name, seat_name(state, seat), 19, paint.ink, bold=True, squeeze=NAME_SQUEEZE)


def _harvest(scene: Scene, rect: Rect, state: State, seat: int) -> bool:
    """What the open roll paid, then what the robber withheld. Says whether there was any of either."""
    if not state.roll or not (harvest := state.roll.harvest):
        return False
    items = [
        (icons.TERRAINS[_TERRAIN_OF[resource]], TERRAINS[_TERRAIN_OF[resource]], f"+{count}")
        for resource, count in harvest.gains[seat - 1].items()
    ]
    if blocked := sum(harvest.blocked[seat - 1].values()):
        items.append((icons.ROBBER, Paint("#171b22", "#ffffff"), f"−{blocked}"))
    row = rect._replace(w=min(rect.w, 54 * len(items)))
    for cell, (svg, colours, count) in zip(row.columns(len(items), 3), items, strict=True):
        scene.box(cell, colours.fill, 6)
        sign, amount = cell.inset(2, 0).columns(2, 0)
        scene.icon(sign, svg, colours.ink, min(17, sign.w))
        scene.text(amount, count, 17, colours.ink, bold=True, align="centre", squeeze=0.6)
    return bool(items)
