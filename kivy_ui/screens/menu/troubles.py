"""The standing warnings in full."""

from companion.i18n import _
from kivy_ui.intents import Back, MarkRead, in_order
from kivy_ui.parts.heading import heading, pager
from kivy_ui.parts.troubles import troubles
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.menu.places import Troubles
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 3


def _has_troubles(view: View, _place: Troubles) -> bool:
    return bool(troubles(view))


@screen(Troubles, stays_open=_has_troubles)
def draw(scene: Scene, view: View, place: Troubles) -> None:
    footer, body = heading(scene, view, _("Before you play on")).bottom(56)
    found = troubles(view)
    page = pager(scene, footer.left(240)[0], place.page, Troubles, len(found), PER_PAGE)
    for row, trouble in zip(body.rows(PER_PAGE), found[page], strict=False):
        scene.box(row, scene.theme.panel)
        sign, words = row.inset(14, 8).left(36, 14)
        scene.icon(sign, icons.WARNING, scene.theme.hot)
        title, text = words.top(26, 0)
        scene.text(title, trouble.chip, 19, bold=True)
        scene.text(text, trouble.text, 18, top=True)
    read = MarkRead(frozenset(trouble.once for trouble in found if trouble.once))
    scene.button("done", footer.right(220)[0], _("Play on"), in_order(Back(), read), primary=True)
