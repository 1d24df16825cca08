"""The points that the map does not show: the longest road, a player's Knights, and any others."""

from typing import Literal

from companion.i18n import _
from companion.play.moves import Count
from companion.rules import events as e
from kivy_ui.intents import Home, Send, play
from kivy_ui.parts.card_facts import card
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.heading import heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.registry import screen
from kivy_ui.screens.table.places import PlayerPoints
from kivy_ui.view import View


@screen(PlayerPoints, stays_open=lambda view, _place: view.playing and view.state.board is not None)
def draw(scene: Scene, view: View, place: PlayerPoints) -> None:
    state, seat = view.state, place.seat
    shown, player = card(state, seat), state.player(seat)
    title = _("{name}: points").format(name=shown.name)
    total, body = heading(scene, view, title, number_strip(scene, view)).left(236, 8)
    paint = PLAYERS[shown.colour]
    scene.box(total, paint.fill, 14)
    star, count, awards = total.inset(10, 20).rows((90, 110, 90))
    scene.icon(star, icons.STAR, paint.ink, 70)
    scene.text(count, str(shown.points), 84, paint.ink, bold=True, align="centre")
    held = [_("Longest road")] * shown.longest_road + [_("Largest army")] * shown.largest_army
    scene.text(awards, "\n".join(held), 20, paint.ink, align="centre")
    done, body = body.bottom(54)
    road, knights, other = body.rows((2, 3, 3))
    has_it = shown.longest_road
    toggle, sign = play(e.LongestRoad(None if has_it else seat)), icons.TICK if has_it else icons.ROAD
    scene.button("road", road, _("Longest road"), toggle, chosen=has_it, icon=sign, size=22)
    _counter(scene, knights, seat, "knights", _("Played Knights"), player.knights)
    _counter(scene, other, seat, "other_points", _("Other visible points"), player.other_points)
    scene.button("done", done, _("Done"), Home(), primary=True)


def _counter(
    scene: Scene, rect: Rect, seat: int, what: Literal["knights", "other_points"], label: str, count: int
) -> None:
    scene.box(rect, scene.theme.panel, 14)
    less, rect = rect.inset(20, 16).left(100, 2)
    more, rect = rect.right(100, 2)
    with scene.repeatable():
        scene.button(f"{what}:less", less, "−", Send(Count(seat, what, -1)) if count else None, size=36)
        scene.button(f"{what}:more", more, "+", Send(Count(seat, what, 1)), size=36)
    caption, amount = rect.top(30, 0)
    scene.text(caption, label, 21, scene.theme.soft, align="centre")
    scene.text(amount, str(count), 46, bold=True, align="centre")
