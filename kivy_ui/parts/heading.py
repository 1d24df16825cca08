"""The top of a screen: the way back, the title or the news, and pages."""

from collections.abc import Callable

from companion.i18n import _
from companion.play.commands import Settle
from companion.play.news import call_of
from companion.rules import events as e
from companion.rules.tiles import TILES
from companion.words.names import seat_name
from companion.words.narration import tell
from kivy_ui.intents import Back, Change, Choice, Home, Send, in_order
from kivy_ui.navigation import (
    LAYING_OUT,
)
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.place import Place
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.view import View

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


def uncounted_throw(view: View) -> Choice | None:
    """The button that counts a throw which fell while the board was being laid out."""
    doubt = view.snapshot.left_out
    if not doubt or not doubt.total or not isinstance(view.place, LAYING_OUT):
        return None
    label = _("{total}: not counted").format(total=doubt.total)
    count = in_order(Send(Settle(doubt, "new_roll")), Home())
    return Choice("count", label, count, note=_("Tap to count it as the first roll"))


def news_from_the_table(view: View) -> Choice | None:
    if not (view.rolled_away and view.playing and view.state.roll):
        return None
    if call := call_of(view.snapshot):
        words = _("{name}: {tile} calls").format(
            name=seat_name(view.state, call.seat), tile=TILES[call.tile].name
        )
        return Choice("table", words, Home(), primary=True)
    return Choice("table", tell(e.Roll(), view.state), Home())
