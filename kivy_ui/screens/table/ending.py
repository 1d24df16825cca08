"""A game's recap: the home screen once it has ended, and a look at a past one."""

from companion.i18n import _
from companion.play.commands import ListGames, Reopen
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.charts import chart_panel, column_chart
from kivy_ui.parts.header import menu_button, status_chip, trouble_chip, undo_button
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.intents import Home, Open, Redraft, Send, in_order
from kivy_ui.presenters.places import GameOver, PastGameScreen, Seating, Statistics
from kivy_ui.presenters.statistics import dice_bars
from kivy_ui.presenters.table.recap import Recap, of_the_past_game, recap
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS, SUN

COUNT = 14  # the width of a helper's count


def draw(scene: Scene, view: View, place: GameOver) -> None:
    bar, body = scene.area.top(ROW)
    undo, bar = menu_button(scene, bar, view).right(170)
    undo_button(scene, undo, view)
    scene.text(
        status_chip(scene, trouble_chip(scene, bar, view), view).inset(4, 0), _title(view), 22, bold=True
    )
    buttons, body = body.bottom(58)
    _recap(scene, body, view)
    statistics, new, rematch = buttons.columns(3, 10)
    figures = in_order(Send(ListGames()), Open(Statistics()))
    scene.button("statistics", statistics, _("Statistics"), figures, icon=icons.CHART)
    scene.button("new", new, _("New game"), in_order(Redraft(Draft()), Open(Seating())), icon=icons.PLUS)
    again = in_order(Redraft(Draft.rematch(view.snapshot)), Open(Seating()))
    scene.button("rematch", rematch, _("Rematch"), again, icon=icons.ROTATE, primary=True)


def draw_past_game(scene: Scene, view: View, place: PastGameScreen) -> None:
    """The current game goes on behind it."""
    buttons, body = heading(scene, view, _("Game {game}").format(game=place.number)).bottom(58)
    _recap(scene, body, of_the_past_game(view))
    reopen, done = buttons.columns(2, 10)
    if place.number != view.snapshot.number:
        note = _("puts the running game away") if view.playing else ""
        again = Send(Reopen(place.number), then=Home())
        scene.button(f"reopen:{place.number}", reopen, _("Reopen this game"), again, note=note)
    scene.button("done", done, _("Back to the table"), Home(), primary=True)


def _recap(scene: Scene, body: Rect, view: View) -> None:
    told = recap(view)
    banner, body = body.top(78)
    dice, helpers = body.columns(2)
    _banner(scene, banner, view, told)
    column_chart(scene, chart_panel(scene, dice, _("The dice, against their odds")), dice_bars(view), gap=2)
    _helpers(scene, chart_panel(scene, helpers, _("Helpers used")), told)


def _title(view: View) -> str:
    if view.notice:
        return view.notice.text
    if throw := view.snapshot.unrecorded:
        return _("Thrown: {total}. It does not count before the game begins.").format(total=throw.total)
    return _("Game over")


def _banner(scene: Scene, rect: Rect, view: View, told: Recap) -> None:
    winner = view.state.player(view.state.winner) if view.state.winner else None
    paint = PLAYERS[winner.colour] if winner else scene.paint()
    scene.box(rect, paint.fill, 14)
    sign, words = rect.inset(16, 4).left(56, 12)
    facts, outcome = words.right(220, 10)
    scene.icon(sign, icons.STAR if winner else icons.FLAG, paint.ink)
    scene.text(outcome, told.outcome, 40, paint.ink, bold=True, squeeze=0.6)
    scene.text(facts, told.facts, 20, paint.ink, align="right")


def _helpers(scene: Scene, rect: Rect, told: Recap) -> None:
    gifts, rect = rect.bottom(42, 2)
    for row, words in zip(gifts.rows(2, 0), told.gifts, strict=True):
        scene.text(row, words, 17, scene.theme.glow, bold=True, squeeze=0.6)
    for row, (name, colour, uses) in zip(rect.rows(max(4, len(told.rows)), 2), told.rows, strict=False):
        label, row = row.left(92)
        scene.box(label, PLAYERS[colour].fill, 6)
        scene.text(label.inset(4, 0), name, 16, PLAYERS[colour].ink, bold=True, squeeze=0.45)
        _uses(scene, row, uses)


def _uses(scene: Scene, row: Rect, uses: list[tuple[str, int]]) -> None:
    """Each helper's face, with a count if it was used more than once."""
    counts = COUNT * sum(count > 1 for _tile, count in uses)
    side = max(8, min(row.h, (row.w - counts) / max(1, len(uses)) - 2))
    for tile, count in uses:
        face, row = row.left(side, 2)
        scene.box(face.centred(side), SUN.fill, 5)
        scene.portrait(face.centred(side), tile, face_only=True)
        if count > 1:
            words, row = row.left(COUNT, 0)
            scene.text(words, str(count), 16, bold=True, squeeze=0.6)
