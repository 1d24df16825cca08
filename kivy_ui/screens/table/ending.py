"""The home screen once a game has ended."""

from companion.i18n import _
from companion.play.commands import ListGames
from companion.words.games import length
from companion.words.names import seat_name
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.header import menu_button, status_chip, trouble_chip, undo_button
from kivy_ui.presenters.draft import Draft
from kivy_ui.presenters.intents import Open, Redraft, Send, in_order
from kivy_ui.presenters.places import GameOver, Seating, Statistics
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS, SUN


def draw(scene: Scene, view: View, place: GameOver) -> None:
    state = view.state
    bar, body = scene.area.top(ROW)
    undo, bar = menu_button(scene, bar, view).right(170)
    undo_button(scene, undo, view)
    title = view.notice.text if view.notice else _("Game over")
    scene.text(status_chip(scene, trouble_chip(scene, bar, view), view).inset(4, 0), title, 22, bold=True)
    buttons, banner = body.bottom(110, 10)
    paint = PLAYERS[state.player(state.winner).colour] if state.winner else scene.paint()
    scene.box(banner, paint.fill, 14)
    if state.winner:
        figure, banner = banner.left(banner.h * 0.9, 0)
        scene.icon(figure, icons.dot(12, 12, 12), SUN.fill, figure.w * 0.86)
        scene.portrait(figure.inset(12, 0), state.player(state.winner).tile)
    sign, winner, facts = banner.inset(20, 30).rows((3, 3, 1.4))
    scene.icon(sign, icons.STAR if state.winner else icons.FLAG, paint.ink, 72)
    outcome = (
        _("Winner: {name}").format(name=seat_name(state, state.winner)) if state.winner else _("No winner")
    )
    scene.text(winner, outcome, 48, paint.ink, bold=True, align="centre")
    throw = view.snapshot.unrecorded
    thrown = throw and _("Thrown: {total}. It does not count before the game begins.").format(
        total=throw.total
    )
    scene.text(facts, thrown or length(state.tally), 22, paint.ink, align="centre")
    statistics, new, rematch = buttons.columns(3, 10)
    figures = in_order(Send(ListGames()), Open(Statistics()))
    scene.button("statistics", statistics, _("Statistics"), figures, icon=icons.CHART)
    scene.button("new", new, _("New game"), in_order(Redraft(Draft()), Open(Seating())), icon=icons.PLUS)
    again = in_order(Redraft(Draft.rematch(state)), Open(Seating()))
    scene.button("rematch", rematch, _("Rematch"), again, icon=icons.ROTATE, primary=True)
