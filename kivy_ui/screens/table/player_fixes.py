"""What a player seldom has to set right: whose turn it is, their points, their numbers and their name."""

from typing import Literal

from companion.i18n import _
from companion.play.commands import ListGames
from companion.play.moves import Count
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from kivy_ui.intents import Open, Send, in_order
from kivy_ui.parts.buttons import captioned, choice_button
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import Keyboard
from kivy_ui.screens.table.places import NumbersScreen, PlayerFixes
from kivy_ui.screens.table.presenters.player import claims
from kivy_ui.view import View


@screen(PlayerFixes)
def draw(scene: Scene, view: View, place: PlayerFixes) -> None:
    state, seat = view.state, place.seat
    player = state.player(seat)
    title = _("{name}: what is wrong?").format(name=seat_name(state, seat))
    has_numbers = player.tile == HILDA and (bool(player.numbers) or not state.board)
    body = heading(scene, view, title, number_strip(scene, view)).inset(0, 6)
    count = 2 + has_numbers + bool(state.board)
    rows = iter(body.top(min(body.h, 92 * count))[0].rows(count, 14))
    turn = claims(state, seat)
    for cell, choice in zip(
        captioned(scene, next(rows), _("It is my turn")).columns(len(turn)), turn, strict=True
    ):
        choice_button(scene, cell, choice, size=21)
    if state.board:
        points = _("Points: {count}").format(count=card(state, seat).points)
        caption = f"{points}\n{_('Largest army')}" if state.board.largest_army == seat else points
        knights, other = captioned(scene, next(rows), caption).columns(2, 24)
        _counter(scene, knights, seat, "knights", _("Knights"), player.knights)
        _counter(scene, other, seat, "other_points", _("Other points"), player.other_points)
    if has_numbers:
        numbers = ", ".join(map(str, sorted(player.numbers))) or _("None yet.")
        row = captioned(scene, next(rows), _("My numbers"))
        scene.button("numbers", row, numbers, Open(NumbersScreen(seat)), icon=icons.PENCIL, size=21)
    rename = in_order(Send(ListGames()), Open(Keyboard(seat, player.name, player.colour, in_game=True)))
    row = captioned(scene, next(rows), _("Name and colour"))
    scene.button(
        "rename",
        row,
        seat_name(state, seat),
        rename,
        icon=icons.PENCIL,
        size=21,
    )


def _counter(
    scene: Scene, rect: Rect, seat: int, what: Literal["knights", "other_points"], label: str, count: int
) -> None:
    less, rect = rect.left(64, 2)
    more, rect = rect.right(64, 2)
    with scene.repeatable():
        scene.button(f"{what}:less", less, "−", Send(Count(seat, what, -1)) if count else None, size=28)
        scene.button(f"{what}:more", more, "+", Send(Count(seat, what, 1)), size=28)
    caption, amount = rect.centred(rect.w, 60).top(22, 0)
    scene.text(caption, label, 17, scene.theme.soft, align="centre")
    scene.text(amount, str(count), 30, bold=True, align="centre")
