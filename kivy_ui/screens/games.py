"""Past games: reopen, export or delete."""

from dataclasses import dataclass, field
from functools import partial

from companion.i18n import _
from companion.words.games import length, outcome
from companion.words.names import player_name
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.confirm import Confirm
from kivy_ui.screens.screen import ROW, Pager, Screen

PER_PAGE = 5


@dataclass
class Games(Screen):
    pager: Pager = field(default_factory=Pager)

    def draw(self, scene: Scene) -> None:
        ui, games = self.ui, list(self.ui.games.items())
        body = self.heading(scene, _("Past games"), reserve=250 if len(games) > PER_PAGE else 0)
        if not games:
            scene.text(body, _("No games yet."), 22, scene.theme.soft, align="centre")
        page = self.pager.draw(scene, scene.area.top(ROW)[0].right(250)[0], len(games), PER_PAGE)
        for row, (number, game) in zip(body.rows(PER_PAGE), games[page], strict=False):
            scene.box(row, scene.theme.panel)
            buttons, words = row.inset(10, 3).right(290, 10)
            title, facts = words.inset(0, 2).top(30, 0)
            scene.text(title, f"{number}. {outcome(game)}", 19, bold=True)
            names = ", ".join(map(player_name, game.players))
            scene.text(
                facts,
                " · ".join(filter(None, (game.began, length(game.tally), names))),
                16,
                scene.theme.soft,
                squeeze=0.55,
            )
            reopen, export, delete = buttons.centred(buttons.w, 52).columns(3)
            scene.button(f"reopen:{number}", reopen, _("Open"), partial(self._reopen, number), size=16)
            scene.button(f"export:{number}", export, _("Export"), partial(self._export, number), size=16)
            question = _("Delete game {game} for good?").format(game=number)
            confirm = Confirm(ui, question, _("Delete"), partial(self._delete, number))
            scene.button(f"delete:{number}", delete, _("Delete"), partial(ui.open, confirm), size=16)

    def _reopen(self, number: int) -> None:
        self.ui.do(partial(self.ui.session.game.reopen, number), self.ui.home)

    def _export(self, number: int) -> None:
        ui, game = self.ui, self.ui.session.game
        done = _("Saved as a record and as CSV in {path}").format(path=game.exports)
        ui.do(partial(game.export, number), partial(ui.say, done))

    def _delete(self, number: int) -> None:
        ui = self.ui
        ui.back()
        ui.do(partial(ui.session.game.delete, number))
        ui.do(ui.read_games)
