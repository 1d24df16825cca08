"""The game in words, newest first."""

from companion.i18n import _
from kivy_ui.parts.buttons import choice_button
from kivy_ui.parts.heading import corner, heading, pager
from kivy_ui.presenters.history import gestures, moments
from kivy_ui.presenters.places import History
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene

PER_PAGE = 7


def draw(scene: Scene, view: View, place: History) -> None:
    theme, every = scene.theme, gestures(view.snapshot.events)
    body = heading(scene, view, _("History"), reserve=250)
    page = pager(scene, corner(scene, 250), place.page, History, len(every), PER_PAGE)
    for row, (words, stands, go_back) in zip(body.rows(PER_PAGE), moments(view, every[page]), strict=False):
        button, row = row.right(190)
        scene.box(row, theme.panel if stands else theme.edge, line=0 if stands else 1)
        scene.text(row.inset(12, 2), words, 18, theme.ink if stands else theme.soft)
        if go_back:
            choice_button(scene, button, go_back, size=17)
        else:
            scene.text(button, _("You are here"), 17, theme.soft, align="centre")
