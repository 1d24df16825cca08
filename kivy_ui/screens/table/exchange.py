"""After a use: what to do with the cards and pieces, and then one tap to keep the tile or take another."""

from companion.i18n import _
from companion.play.commands import UndoLast
from companion.rules.state import State
from companion.rules.tiles import TILES
from companion.words.names import helper_name, seat_name
from kivy_ui.intents import Back, Open, Send
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import BACK, news_from_the_table
from kivy_ui.parts.tiles import number_badge, side_sign, tile_cells, tile_ground
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import ExchangePicker, OtherTilePicker, TileScreen
from kivy_ui.screens.table.presenters.advice import what_to_do
from kivy_ui.screens.table.presenters.answers import keep
from kivy_ui.screens.table.presenters.taking import owes_a_choice, take
from kivy_ui.view import View

BANNER, CAPTION, KEEP = 84, 28, 156
ROOMY = 260  # from this width, a tile has room for a larger face


@screen(ExchangePicker, stays_open=lambda view, place: owes_a_choice(view, place.seat))
def draw(scene: Scene, view: View, place: ExchangePicker) -> None:
    state, seat = view.state, place.seat
    bar, body = number_strip(scene, view).top(BANNER)
    back, bar = bar.left(BACK)
    undo, bar = bar.right(88)
    scene.button("back", back, "", Back(), icon=icons.BACK)
    scene.icon_button("undo", undo, icons.UNDO, _("Undo"), Send(UndoLast()))
    if (news := news_from_the_table(view)) and news.primary:
        button, bar = bar.right(130)
        choice_button(scene, button, news, size=17)
    _instruction(scene, bar, view, seat)
    own, offer = body.left(KEEP, 12)
    other, own = own.bottom(ROW)
    scene.button("other", other, _("Not in the offer?"), Open(OtherTilePicker(seat)), size=16)
    _own_tile(scene, own, state, seat)
    caption, offer = offer.top(CAPTION, 2)
    if view.notice:
        scene.text(caption, view.notice.text, 18, scene.theme.glow, bold=True)
    else:
        scene.text(caption, _request(state, seat), 19, bold=True)
    for cell, tile in zip(tile_cells(offer, len(state.offer)), state.offer, strict=False):
        _on_offer(scene, cell, state, seat, tile)


def _instruction(scene: Scene, rect: Rect, view: View, seat: int) -> None:
    state = view.state
    paint = PLAYERS[state.player(seat).colour]
    scene.box(rect, paint.fill)
    about, words = rect.inset(12, 3).right(30, 6)
    who, what = words.top(24, 0)
    title = _("{name} uses {tile}").format(name=seat_name(state, seat), tile=helper_name(state, seat))
    scene.text(who, title, 18, paint.ink, squeeze=NAME_SQUEEZE)
    scene.text(what, what_to_do(view.head, seat), 23, paint.ink, bold=True)
    scene.icon(about, icons.INFO, paint.ink)
    scene.target("about", rect, Open(TileScreen(state.player(seat).tile)))


def _own_tile(scene: Scene, rect: Rect, state: State, seat: int) -> None:
    """Draw the used tile: as the button that keeps it, moon side up, or on its way back to the offer."""
    tile, kept = state.player(seat).tile, keep(state, seat)
    if not (kept and kept.intent):
        scene.box(rect, scene.theme.edge, line=1)
        figure, words = rect.inset(8).top(rect.h * 0.5)
        scene.portrait(figure, tile, faded=True)
        text = _("Used on the moon side. Put {tile} back, sun side up.").format(tile=TILES[tile].name)
        scene.text(words, text, 18, scene.theme.soft, align="centre")
        return
    tile_ground(scene, rect, moon=True)
    button, figure = rect.inset(5).bottom(76, 0)
    scene.portrait(figure, tile, zoom=1.15)
    side_sign(scene, figure.top(36)[0].left(36)[0], moon=True)
    accent = scene.theme.accent
    scene.box(button, accent.fill)
    label, note = button.inset(4, 6).top(38, 0)
    scene.text(label, kept.label, 28, accent.ink, bold=True, align="centre")
    scene.text(note, kept.note, 17, accent.soft, align="centre")
    scene.target(f"answer:{kept.id}", rect, kept.intent)


def _request(state: State, seat: int) -> str:
    ask = _("Take one of these.") if state.player(seat).moon else _("Or exchange for one of these.")
    if state.new_helper_wakes == "own_turn":
        return f"{ask} {_('It wakes on your next turn.')}"
    return f"{ask} {_('It wakes after this turn.')}"


def _on_offer(scene: Scene, rect: Rect, state: State, seat: int, tile: str) -> None:
    """Draw a tile as the button that takes it. Its corner opens its full text."""
    paint, row = tile_ground(scene, rect), TILES[tile]
    is_tall = rect.h > 200
    head, words = rect.inset(6, 3).top(
        rect.h * 0.5 if is_tall else min(60 if rect.w >= ROOMY else 44, rect.h - 30), 0
    )
    if is_tall:
        name, figure = head.top(ROW - 6, 0)
    else:
        figure, name = head.left(head.h, 4)
    scene.portrait(figure, tile, face_only=not is_tall)
    badge, name = name.right(ROW - 10, 0)[1].left(26, 4)
    number_badge(scene, badge.centred(26), tile)
    scene.text(name, row.name, 24, paint.ink, bold=True)
    if words.h > 56:
        scene.text(words.inset(3, 0), _(row.gist), 18, paint.ink, top=True)
    else:
        scene.text(words.inset(3, 0), _(row.short), 18, paint.ink)
    scene.target(f"tile:{tile}", rect, take(state, seat, tile))
    about = rect.top(ROW)[0].right(ROW)[0]
    scene.icon(about, icons.INFO, paint.soft, 26)
    scene.target(f"about:{tile}", about, Open(TileScreen(tile, taker=seat)))
