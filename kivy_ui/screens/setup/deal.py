"""A new game: the physical moves with the tiles, and the ways to begin."""

from companion.i18n import _
from companion.play.commands import Begin
from companion.rules.tiles import TILES, printed_number
from kivy_ui.draft import ALL_TILES, Draft
from kivy_ui.intents import Home, Open, Redraft, Send, in_order
from kivy_ui.parts.card import player_card
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.tiles import number_badge, small_tile
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Action, Scene
from kivy_ui.screens.board.entering import map_entry
from kivy_ui.screens.board.places import Placing
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Deal, Joining, Keyboard, OfferPicker, OptionsScreen, SeafarersScreen
from kivy_ui.view import View

THROWN = 140  # the width of the word on a throw


@screen(Deal)
def draw(scene: Scene, view: View, place: Deal) -> None:
    draft = view.draft
    stack = _("Stack tiles 1 to {count}, sun side up, with {count} on top").format(count=len(draft.players))
    throw = view.snapshot.unrecorded
    body = heading(scene, view, stack, reserve=THROWN if throw else 0)
    if throw:  # to see who starts
        words = _("{total}: not counted").format(total=throw.total)
        scene.text(corner(scene, THROWN), words, 18, scene.theme.glow, bold=True, align="right")
    taking, cards, offer, box, changes, begin = body.rows((24, 152, 80, 24, 49, 56))
    take = _("With your second settlement, take the top tile. So each of you gets this one:")
    scene.text(taking, take, 18, align="centre")
    _cards(scene, cards, draft)
    _offer(scene, offer, draft)
    scene.text(box, _boxed(draft), 17, scene.theme.soft, align="centre", squeeze=0.6)
    _changes(scene, changes, draft)
    _ways_to_begin(scene, begin, view)


def _cards(scene: Scene, row: Rect, draft: Draft) -> None:
    state = draft.state
    for seat, rect in enumerate(row.inset(0, 2).columns(len(state.players), 9), 1):
        player, shown = state.player(seat), card(state, seat)
        rename = Open(Keyboard(seat, player.name, player.colour, in_game=False))
        player_card(scene, rect, shown if player.name else shown._replace(detail=_("Tap to name")), rename)
        number_badge(scene, rect.inset(4, 38).top(28)[0].right(28)[0], player.tile)


def _offer(scene: Scene, row: Rect, draft: Draft) -> None:
    offer = draft.state.offer
    tiles, caption = row.right(min(len(offer) * 100, row.w - 140), 10)
    scene.text(caption, _("Lay these out sun side up as the offer:"), 17, scene.theme.soft, align="right")
    for rect, tile in zip(tiles.columns(len(offer), 5), offer, strict=True):
        small_tile(scene, rect, tile, numbered=True)


def _boxed(draft: Draft) -> str:
    tiles = ", ".join(f"{printed_number(tile)} {TILES[tile].name}" for tile in draft.in_the_box)
    return _("Back in the box: {tiles}").format(tiles=tiles) if tiles else _("No tile goes back in the box.")


def _changes(scene: Scene, row: Rect, draft: Draft) -> None:
    buttons: list[tuple[str, str, Action]] = [("own-offer", _("We dealt our own"), Open(OfferPicker("deal")))]
    if len(draft.free) > len(draft.players):  # otherwise every tile is out, and there is nothing to deal
        buttons.insert(0, ("deal", _("Deal again"), lambda: Redraft(draft.with_offer_size(None))))
        buttons.append(
            ("all-tiles", _("All tiles on offer"), lambda: Redraft(draft.with_offer_size(ALL_TILES)))
        )
    buttons.append(("options", _("House rules"), Open(OptionsScreen(in_game=False))))
    *cells, last = row.columns(len(buttons) + 1)
    for cell, (name, label, action) in zip(cells, buttons, strict=True):
        scene.button(name, cell, label, action, size=17)
    is_on = draft.options.seafarers
    switch_on = in_order(None if is_on else Redraft(draft.with_seafarers(True)), Open(SeafarersScreen()))
    icon = icons.TICK if is_on else icons.BARREN["sea"]
    scene.button("seafarers", last, _("Seafarers"), switch_on, chosen=is_on, icon=icon, size=17)


def _ways_to_begin(scene: Scene, row: Rect, view: View) -> None:
    draft = view.draft
    first, with_board, plain = row.columns((1, 1, 1.2))
    if draft.last_board:
        again = Send(Begin((draft.start, *draft.last_board)), then=Home(Placing()))
        scene.button("begin-same-board", first, _("Begin with the same board"), again, icon=icons.ROTATE)
    else:
        scene.button("join", first, _("Join a game under way"), Open(Joining()))
    then_the_board = Send(Begin((draft.start,)), then=Home(map_entry(view, draft.state, game=None)))
    label = _("Begin with a new board") if draft.last_board else _("Begin with the board")
    scene.button(
        "begin-board", with_board, label, then_the_board, icon=icons.HEX, note=_("makes every prompt exact")
    )
    scene.button("begin", plain, _("Begin"), Send(Begin((draft.start,))), primary=True, size=26)
