"""A new game: the physical moves with the tiles, and Begin. What is rare lies behind More."""

from companion.i18n import _
from companion.play.commands import Begin
from companion.rules.tiles import TILES, printed_number
from companion.words.names import player_name
from kivy_ui.draft import ALL_TILES, Draft
from kivy_ui.intents import Back, Choice, Home, Open, Redraft, Send, in_order
from kivy_ui.parts.buttons import large_choices
from kivy_ui.parts.card import numbered_cards
from kivy_ui.parts.card_facts import Card, card
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.steps import numbered_step
from kivy_ui.parts.tiles import offer_row
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import Paint
from kivy_ui.screens.board.entering import map_entry
from kivy_ui.screens.board.places import Placing
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import (
    Deal,
    DealMenu,
    Joining,
    Keyboard,
    OfferPicker,
    OptionsScreen,
    SeafarersScreen,
)
from kivy_ui.view import View

RULES = 400  # the width of the button that shows them


@screen(Deal)
def draw(scene: Scene, view: View, place: Deal) -> None:
    draft, state, throw = view.draft, view.draft.state, view.snapshot.unrecorded
    title = _("{name} starts").format(name=player_name(draft.players[0]))
    body = heading(scene, view, title, reserve=RULES)
    options = Open(OptionsScreen(in_game=False))
    plain = Paint(scene.theme.panel, scene.theme.ink, scene.theme.soft)
    scene.button(
        "options",
        corner(scene, RULES),
        _("House rules"),
        options,
        paint=plain,
        note=_rules(draft),
        icon=icons.PENCIL,
        size=16,
    )
    stack, cards, lay_out, offer, box, begin = body.rows((46, 156, 28, 80, 22, 56))
    words = _(
        "Stack tiles 1 to {count}, sun side up, with {count} on top. "
        "With your second settlement, take the top one:"
    )
    numbered_step(scene, stack, 1, words.format(count=len(draft.players)), plain, 19)

    def naming(shown: Card) -> Intent:
        return Open(Keyboard(shown.seat, state.player(shown.seat).name, shown.colour, in_game=False))

    numbered_cards(
        scene, cards, [card(state, seat)._replace(can_be_named=True) for seat in state.seats], naming
    )
    numbered_step(scene, lay_out, 2, _("Lay these out sun side up as the offer:"), plain, 19)
    offer_row(scene, offer, state.offer)
    if throw:  # to see who starts
        words = _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
        scene.text(box, words, 17, scene.theme.glow, bold=True, align="centre")
    else:
        scene.text(box, _boxed(draft), 17, scene.theme.soft, align="centre", squeeze=0.6)
    _ways_to_begin(scene, begin, view)


@screen(DealMenu)
def draw_menu(scene: Scene, view: View, place: DealMenu) -> None:
    draft = view.draft
    choices = [
        (
            icons.PENCIL,
            Choice("own-offer", _("We dealt our own"), in_order(Back(), Open(OfferPicker("deal")))),
        )
    ]
    if len(draft.free) > len(draft.players):  # otherwise every tile is out, and there is nothing to deal
        again, every = (in_order(Redraft(draft.with_offer_size(size)), Back()) for size in (None, ALL_TILES))
        choices.insert(0, (icons.ROTATE, Choice("deal", _("Deal again"), again)))
        choices.append((icons.STACK, Choice("all-tiles", _("All tiles on offer"), every)))
    switch_on = None if draft.options.seafarers else Redraft(draft.with_seafarers(True))
    seafarers = in_order(switch_on, Back(), Open(SeafarersScreen()))
    choices.append((icons.BARREN["sea"], Choice("seafarers", _("Seafarers"), seafarers)))
    choices.append((icons.PEOPLE, Choice("join", _("Join a game under way"), Open(Joining()))))
    large_choices(scene, heading(scene, view, _("Other ways to begin")), choices)


def _rules(draft: Draft) -> str:
    """The house rules in force, in a few words."""
    options = draft.options
    rules = [_("{count} points").format(count=options.target)]
    if len(draft.players) >= 5:
        rules.append(_("Paired players") if options.five_six == "paired" else _("Special building phase"))
    return " · ".join([*rules, _("Seafarers")] if options.seafarers else rules)


def _boxed(draft: Draft) -> str:
    tiles = ", ".join(f"{printed_number(tile)} {TILES[tile].name}" for tile in draft.in_the_box)
    return _("Back in the box: {tiles}").format(tiles=tiles) if tiles else _("No tile goes back in the box.")


def _ways_to_begin(scene: Scene, row: Rect, view: View) -> None:
    draft = view.draft
    plain, row = row.right(230, 10)
    more, boards = row.left(110, 10)
    scene.button("more", more, _("More"), Open(DealMenu()), icon=icons.MORE, size=17)
    then_the_board = Send(Begin((draft.start,)), then=Home(map_entry(view, draft.state, game=None)))
    if draft.last_board:
        same, new = boards.columns(2)
        again = Send(Begin((draft.start, *draft.last_board)), then=Home(Placing()))
        scene.button("begin-same-board", same, _("Begin with the same board"), again, size=17)
        scene.button("begin-board", new, _("Begin with a new board"), then_the_board, size=17)
    else:
        label, note = _("Begin with the board"), _("copy it once, and every prompt is exact")
        if view.status.camera.board.state == "watching" and not draft.options.seafarers:
            note = _("the camera reads it")
        scene.button("begin-board", boards, label, then_the_board, icon=icons.HEX, note=note)
    scene.button("begin", plain, _("Begin"), Send(Begin((draft.start,))), primary=True, size=28)
