"""The top of a screen: the way back, the title or the news, and pages."""

from collections.abc import Callable

from companion.i18n import _
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.presenters.intents import Back, Change
from kivy_ui.presenters.navigation import news_from_the_table, uncounted_throw
from kivy_ui.presenters.places import Place
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene

BACK = 56  # the width of the way back
PAGER = 250  # and of the arrows that turn pages


def heading(scene: Scene, view: View, title: str, area: Rect | None = None, reserve: float = 0) -> Rect:
    """Draw the way back and the title, with `reserve` left free on the right. Returns the rest."""
    bar, body = (area or scene.area).top(ROW)
    if view.stack:
        back, bar = bar.left(BACK, 12)
        scene.button("back", back, "", Back(), icon=icons.BACK)
    bar = bar.right(reserve)[1] if reserve else bar
    if view.notice:
        scene.text(bar, view.notice.text, 17, scene.theme.glow)
    elif count := uncounted_throw(view):
        choice_button(scene, bar, count)
    elif news := news_from_the_table(view):
        chip, bar = bar.right(min(bar.w, 290))
        choice_button(scene, chip, news, size=16)
        if bar.w > 150:
            scene.text(bar, title, 22, bold=True)
    else:
        scene.text(bar, title, 25, bold=True)
    return body


def paged_heading(
    scene: Scene, view: View, title: str, page: int, at: Callable[[int], Place], items: int, per_page: int
) -> tuple[Rect, slice]:
    """A heading with the pager in its corner. Returns the rest of the screen, and the items to show."""
    body = heading(scene, view, title, reserve=PAGER if items > per_page else 0)
    return body, pager(scene, corner(scene, PAGER), page, at, items, per_page)


def corner(scene: Scene, width: float) -> Rect:
    """The part that a heading was told to reserve."""
    return scene.area.top(ROW)[0].right(width)[0]


def pager(
    scene: Scene, rect: Rect, page: int, at: Callable[[int], Place], items: int, per_page: int
) -> slice:
    """Draw the arrows, if there is more than one page, and return the part to show."""
    last = max(0, (items - 1) // per_page)
    page = min(page, last)
    if last:
        newer, count, older = rect.columns((1, 1.3, 1))
        with scene.repeatable():
            scene.button("newer", newer, "", Change(at(page - 1)) if page else None, icon=icons.BACK)
            scene.text(count, _("{page} of {pages}").format(page=page + 1, pages=last + 1), align="centre")
            scene.button("older", older, "", Change(at(page + 1)) if page < last else None, icon=icons.NEXT)
    return slice(page * per_page, (page + 1) * per_page)
