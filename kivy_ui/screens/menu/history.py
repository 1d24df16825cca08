"""The game in words, newest first."""

from companion.i18n import _
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.dice import token
from kivy_ui.parts.heading import corner, heading, pager
from kivy_ui.presenters.history import Moment, gestures, moments
from kivy_ui.presenters.places import History
from kivy_ui.presenters.table.turn import rethrow
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DULL_TOKEN, PLAYERS, SEVEN, SUN, TOKEN

PER_PAGE = 7


def draw(scene: Scene, view: View, place: History) -> None:
    every = gestures(view.snapshot.events)
    body = heading(scene, view, _("History"), reserve=420)
    pages, button = corner(scene, 420).right(250, 20)
    page = pager(scene, pages, place.page, History, len(every), PER_PAGE)
    if view.playing and (choice := rethrow(view.head)):
        choice_button(scene, button, choice, size=17)
    for row, moment in zip(body.rows(PER_PAGE), moments(view, every[page]), strict=False):
        _moment(scene, row, moment)


def _moment(scene: Scene, row: Rect, moment: Moment) -> None:
    theme = scene.theme
    button, row = row.right(170)
    if moment.change:
        change, row = row.right(110)
        choice_button(scene, change, moment.change, size=17)
    scene.box(row, theme.panel if moment.stands else theme.edge, line=0 if moment.stands else 1)
    stripe, words = row.inset(6, 4).left(8, 8)
    sign, words = words.left(words.h, 10)
    if moment.colour:
        scene.box(stripe, PLAYERS[moment.colour].fill, 4)
    if moment.total:
        token(
            scene, sign, moment.total, SEVEN if moment.total == 7 else TOKEN if moment.stands else DULL_TOKEN
        )
    elif moment.tile:
        scene.box(sign, SUN.fill, 8)
        scene.portrait(sign, moment.tile, face_only=True, faded=not moment.stands)
    scene.text(words, moment.words, 19, theme.ink if moment.stands else theme.soft)
    if moment.go_back:
        choice_button(scene, button, moment.go_back, size=17)
    else:
        scene.text(button, _("You are here"), 17, theme.soft, align="centre")
