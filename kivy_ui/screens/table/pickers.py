"""Choosing a tile: in an exchange, or to catch up."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.play.commands import UndoLast
from companion.rules.state import State
from companion.rules.tiles import TILES
from companion.words.names import helper_name, seat_name
from kivy_ui.intents import Back, Change, Open, Send
from kivy_ui.parts.buttons import ROW, choice_button, side_switch
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import BACK, heading, news_from_the_table
from kivy_ui.parts.tiles import tile_cells, tile_choice
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import ExchangePicker, HoldPicker, OtherTilePicker
from kivy_ui.screens.table.presenters.answers import keep
from kivy_ui.screens.table.presenters.taking import hold, not_on_offer, take, take_other, whereabouts
from kivy_ui.view import View

BANNER = 56


class ExchangeChoices(NamedTuple):
    request: str
    waking: str


def _owes(view: View, place: ExchangePicker | OtherTilePicker) -> bool:
    return view.playing and view.state.player(place.seat).owes


def _can_take_another(view: View, place: OtherTilePicker) -> bool:
    """Whether the seat still owes its choice, and any tile that it has chosen is still another player's."""
    return _owes(view, place) and (not place.tile or view.state.holder(place.tile) not in (None, place.seat))


@screen(ExchangePicker, stays_open=_owes)
def draw_exchange(scene: Scene, view: View, place: ExchangePicker) -> None:
    """Draw the choice after a use, where one more tap keeps the tile or takes another."""
    state, seat = view.state, place.seat
    bar, body = number_strip(scene, view).top(BANNER)
    back, bar = bar.left(BACK)
    undo, bar = bar.right(64)
    scene.button("back", back, "", Back(), icon=icons.BACK)
    scene.icon_button("undo", undo, icons.UNDO, _("Undo"), Send(UndoLast()))
    if kept := keep(state, seat):
        button, bar = bar.right(140)
        choice_button(scene, button, kept, prefix="answer:", size=21)
    if (news := news_from_the_table(view)) and news.primary:
        button, bar = bar.right(120)
        choice_button(scene, button, news, size=16)
    else:
        button, bar = bar.right(70)
        scene.icon_button("other", button, icons.STACK, _("Other"), Open(OtherTilePicker(seat)))
    paint, (request, waking) = PLAYERS[state.player(seat).colour], exchange(state, seat)
    scene.box(bar, paint.fill)
    title, note = bar.inset(10, 3).rows((3, 2), 0)
    scene.text(title, request, 21, paint.ink, bold=True, squeeze=0.5)
    scene.text(note, view.notice.text if view.notice else waking, 16, paint.ink, squeeze=0.5)
    for cell, tile in zip(tile_cells(body, len(state.offer)), state.offer, strict=False):
        tile_choice(scene, cell, tile, take(state, seat, tile), _(TILES[tile].gist))


@screen(OtherTilePicker, stays_open=_can_take_another)
def draw_other(scene: Scene, view: View, place: OtherTilePicker) -> None:
    state = view.state
    if place.tile:
        title = _("{name} gave {tile} back. Which helper did they take?")
        title = title.format(name=whereabouts(state, place.tile), tile=TILES[place.tile].name)
    else:
        title = _("{name}: which helper did you take?").format(name=seat_name(state, place.seat))
    body = heading(scene, view, title, number_strip(scene, view))
    tiles = state.offer if place.tile else not_on_offer(state, place.seat)
    for cell, tile in zip(tile_cells(body, len(tiles)), tiles, strict=False):
        tile_choice(scene, cell, tile, take_other(state, place, tile), whereabouts(state, tile))


@screen(HoldPicker)
def draw_hold(scene: Scene, view: View, place: HoldPicker) -> None:
    state = view.state
    title = _("{name}: which helper do you hold?").format(name=seat_name(state, place.seat))
    switches, body = heading(scene, view, title, number_strip(scene, view)).top(ROW)
    sides, sleep = switches.columns((3, 2), 24)
    side_switch(scene, sides, place)
    toggle = Change(replace(place, asleep=not place.asleep))
    sign = icons.TICK if place.asleep else icons.RING
    scene.button("asleep", sleep, _("Not awake yet"), toggle, chosen=place.asleep, icon=sign)
    for cell, tile in zip(tile_cells(body, len(TILES)), TILES, strict=False):
        likely = tile in state.offer or tile == state.player(place.seat).tile
        tile_choice(scene, cell, tile, hold(state, place, tile), whereabouts(state, tile), picked=likely)


def exchange(state: State, seat: int) -> ExchangeChoices:
    player = state.player(seat)
    if player.moon:
        request = _("{name}: put {tile} back, sun side up. Which do you take?")
    else:
        request = _("{name}: keep {tile}, or swap for one of these?")
    if state.new_helper_wakes == "own_turn":
        waking = _("A new helper lies sun side up, and wakes on your next turn.")
    else:
        waking = _("A new helper lies sun side up, and wakes after this turn.")
    return ExchangeChoices(request.format(name=seat_name(state, seat), tile=helper_name(state, seat)), waking)
