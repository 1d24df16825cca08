"""The QR code that logs a finished game in BG Stats."""

import re
from functools import lru_cache
from itertools import groupby

from companion.i18n import _
from companion.play.statistics import playing_seconds
from companion.store.regulars import after_merges
from companion.store.seats import regular_in_seat
from companion.words.bg_stats import play_link
from kivy_ui.intents import Back
from kivy_ui.parts.heading import heading
from kivy_ui.parts.steps import numbered_steps
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import CODE, Paint
from kivy_ui.screens.league.places import Share
from kivy_ui.screens.league.shown_game import has_ended, shown_game, summary_of
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

MARGIN = 4  # in modules, as the standard asks
EVEN_ENOUGH = 0.85  # modules of one size read best, and are worth a code that is this much smaller
# A run of escapes takes a third less room as a segment of its own, in the code's alphanumeric mode.
_ESCAPES = re.compile(r"((?:%[0-9A-F]{2}){6,})")


@screen(Share, stays_open=has_ended)
def draw(scene: Scene, view: View, place: Share) -> None:
    square, _rest = scene.whole.right(min(scene.whole.h, scene.whole.w - 320))
    _draw_code(scene, square, link_of(view, place))
    panel = scene.area.left(square.x - scene.area.x - 12)[0]
    done, body = heading(scene, view, _("Share"), panel).bottom(54, 10)
    title, steps, privacy, otherwise = body.inset(4, 0).rows((62, 124, 84, 60))
    scene.text(title, _("Log this game in BG Stats"), 26, bold=True)
    moves = _("Point your phone's camera at the code."), _("Open the link. The BG Stats app shows the play.")
    numbered_steps(scene, steps, moves, Paint(scene.theme.ground, scene.theme.ink), 19)
    words = _("The link holds the players' names, the result and the date. This screen sends nothing itself.")
    scene.text(privacy, words, 17, scene.theme.soft)
    scene.text(otherwise, _("No BG Stats? Take a photo of the result."), 18, bold=True)
    scene.button("done", done, _("Show the result"), Back(), primary=True)


def link_of(view: View, place: Share) -> str:
    game, shelf = shown_game(view, place.game), view.snapshot.shelf
    linked = (
        regular_in_seat(shelf, game.number, seat, player.name)
        for seat, player in enumerate(game.head.state.players, 1)
    )
    regulars = [after_merges(shelf, regular.id).id if regular else "" for regular in linked]
    return play_link(game.number, game.start, summary_of(view, game), regulars, playing_seconds(game.head))


def _draw_code(scene: Scene, rect: Rect, link: str) -> None:
    """Draw the code as large as it can be, with every edge of a module on a whole pixel at 800x480."""
    scene.box(rect, CODE.fill, radius=0)
    side = int(min(rect.w, rect.h))
    x, y, w, h = rect.centred(side)
    scene.drawing(Rect(round(x), round(y), w, h), icons.filled(_code(link, side)), CODE.ink)


@lru_cache(maxsize=1)
def _code(link: str, side: int) -> str:
    """The dark modules as an SVG path, in a square of so many pixels that includes the margin."""
    import segno  # slow to load, and seldom needed

    rows = segno.make_qr([part for part in _ESCAPES.split(link) if part], error="L").matrix  # type: ignore[arg-type]
    module = side / (len(rows) + 2 * MARGIN)
    if int(module) >= module * EVEN_ENOUGH:
        module = int(module)
    edges = [
        (side - round(module * len(rows))) // 2 + round(index * module) for index in range(len(rows) + 1)
    ]
    runs = []
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                runs.append(f"M{edges[x]} {edges[y]}H{edges[x + length]}V{edges[y + 1]}H{edges[x]}z")
            x += length
    return "".join(runs)
