"""The home screen once a game has ended."""

from dataclasses import dataclass

from companion.i18n import _
from companion.words.games import length
from companion.words.names import seat_name
from kivy_ui.presenters.draft import Draft
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.header import status_chips, undo_button
from kivy_ui.screens.menu import Menu
from kivy_ui.screens.screen import ROW, GameScreen
from kivy_ui.screens.setup import Seating
from kivy_ui.screens.statistics import Statistics


@dataclass
class GameOver(GameScreen):
    def draw(self, scene: Scene) -> None:
        ui, state = self.ui, self.ui.state
        bar, body = scene.area.top(ROW)
        menu, bar = bar.right(54)
        undo, bar = bar.right(170)
        scene.button("menu", menu, "", lambda: ui.open(Menu(ui)), icon=icons.MENU)
        undo_button(scene, undo, ui)
        scene.text(
            status_chips(scene, bar, ui).inset(4, 0),
            ui.notice.text if ui.notice else _("Game over"),
            22,
            bold=True,
        )
        buttons, banner = body.bottom(110, 10)
        paint = PLAYERS[state.player(state.winner).colour] if state.winner else scene.paint()
        scene.box(banner, paint.fill, 14)
        sign, title, facts = banner.inset(20, 30).rows((3, 3, 1.4))
        scene.icon(sign, icons.STAR if state.winner else icons.FLAG, paint.ink, 72)
        outcome = (
            _("Winner: {name}").format(name=seat_name(state, state.winner))
            if state.winner
            else _("No winner")
        )
        scene.text(title, outcome, 48, paint.ink, bold=True, align="centre")
        throw = ui.snapshot.unrecorded
        thrown = throw and _("Thrown: {total}. It does not count before the game begins.").format(
            total=throw.total
        )
        scene.text(facts, thrown or length(state.tally), 22, paint.ink, align="centre")
        statistics, new, rematch = buttons.columns(3, 10)
        scene.button(
            "statistics", statistics, _("Statistics"), lambda: ui.with_games(Statistics), icon=icons.CHART
        )
        scene.button("new", new, _("New game"), lambda: ui.open(Seating(ui)), icon=icons.PLUS)
        again = Seating(ui, Draft.rematch(state))
        scene.button(
            "rematch", rematch, _("Rematch"), lambda: ui.open(again), icon=icons.ROTATE, primary=True
        )
