"""Behind a player's card: their tile in full, and everything that they can set right."""

from typing import Literal

from companion.i18n import _
from companion.play.commands import ListGames
from companion.play.moves import Count
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from kivy_ui.intents import Choice, Open, Send, in_order, play
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import corner, heading
from kivy_ui.parts.hexes import board_of
from kivy_ui.parts.tile_words import notes
from kivy_ui.parts.tiles import named_face, tile_in_full
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Keyboard
from kivy_ui.screens.table.numbers import number_toggles
from kivy_ui.screens.table.places import HoldPicker, PlayerScreen
from kivy_ui.screens.table.presenters.player import claims, held_since_last_turn, uses, wake
from kivy_ui.view import View


@screen(PlayerScreen)
def draw(scene: Scene, view: View, place: PlayerScreen) -> None:
    state, seat = view.state, place.seat
    player = state.player(seat)
    body = heading(scene, view, seat_name(state, seat), number_strip(scene, view), reserve=190)
    rename = in_order(Send(ListGames()), Open(Keyboard(seat, player.name, player.colour, in_game=True)))
    colour = PLAYERS[player.colour]
    scene.button(
        "rename", corner(scene, 190), _("Name and colour"), rename, icon=icons.PENCIL, paint=colour, size=16
    )
    since = held_since_last_turn(view, seat)
    side, tile = body.right(min(330, body.w - 10 - (ROW + 4) * len(since)), 10)
    if player.tile == HILDA and (player.numbers or not state.board):
        numbers, tile = tile.top(2 * ROW + 4)
        label, numbers = numbers.left(110)
        scene.text(label, _("My numbers"), 17, scene.theme.soft, align="centre")
        number_toggles(scene, numbers.grid(5, 2, 4), view, seat)
    if since:
        row, tile = tile.bottom(2 * ROW)
        _held_since(scene, row, since, player.tile)
    tile_in_full(scene, tile, player.tile, notes(state, player.tile), player.moon)
    if state.board:
        points, side = side.bottom(2 * ROW + 6)
        _points(scene, points, state, seat)
    why, use_row, claim_row, hold = side.rows((1.15, 1.15, 1.05, 1))
    reason, use_choices = uses(view, seat)
    if waking := wake(state, seat):
        button, why = why.right(why.w * 0.48)
        choice_button(scene, button, waking)
    scene.text(why, reason, 17, scene.theme.soft, squeeze=0.6)
    for row, choices in ((use_row, use_choices), (claim_row, claims(state, seat))):
        for cell, choice in zip(row.columns(len(choices)), choices, strict=True):
            choice_button(scene, cell, choice)
    scene.button("hold", hold, _("I hold another tile or side"), Open(HoldPicker(seat)))


def _held_since(scene: Scene, rect: Rect, choices: dict[str, Choice], held: str) -> None:
    caption, row = rect.top(24, 2)
    scene.text(caption, _("Used it in your last turn? Tap what you hold now."), 17, bold=True, squeeze=0.6)
    for cell, (tile, choice) in zip(row.columns(len(choices), 4), choices.items(), strict=True):
        if tile == "other":
            choice_button(scene, cell, choice, size=16)
        elif choice.intent:
            named_face(scene, cell, tile, moon=tile == held)
            scene.target(choice.id, cell, choice.intent)


def _points(scene: Scene, rect: Rect, state: State, seat: int) -> None:
    board, player = board_of(state), state.player(seat)
    road, army, knights, other = rect.grid(2, 2)
    holds = board.longest_road == seat
    scene.button(
        "road", road, _("Longest road"), play(e.LongestRoad(None if holds else seat)), primary=holds, size=16
    )
    total = _("Points: {count}").format(count=card(state, seat).points)
    scene.text(
        army, f"{total}\n{_('Largest army')}" if board.largest_army == seat else total, 17, align="centre"
    )
    _counter(scene, knights, seat, "knights", _("Knights"), player.knights)
    _counter(scene, other, seat, "other_points", _("Other points"), player.other_points)


def _counter(
    scene: Scene, rect: Rect, seat: int, what: Literal["knights", "other_points"], label: str, count: int
) -> None:
    less, rect = rect.left(ROW, 2)
    more, rect = rect.right(ROW, 2)
    with scene.repeatable():
        scene.button(f"{what}:less", less, "−", Send(Count(seat, what, -1)) if count else None, size=24)
        scene.button(f"{what}:more", more, "+", Send(Count(seat, what, 1)), size=24)
    caption, amount = rect.top(20, 0)
    scene.text(caption, label, 15, scene.theme.soft, align="centre", squeeze=0.5)
    scene.text(amount, str(count), 22, bold=True, align="centre")
