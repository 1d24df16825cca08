"""Past games: look at one, export it or delete it."""

from companion.i18n import _
from companion.play.commands import Delete, Export, LookAt
from companion.rules.summary import Summary
from companion.store.seats import with_names_of_today
from companion.words.games import length, outcome
from companion.words.names import player_name
from kivy_ui.intents import Open, Say, Send
from kivy_ui.parts.heading import paged_heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.league.places import Games, PastGameScreen
from kivy_ui.screens.menu.places import Confirm
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 5


@screen(Games)
def draw(scene: Scene, view: View, place: Games) -> None:
    games = list((view.snapshot.games or {}).items())
    body, page = paged_heading(scene, view, _("Past games"), place.page, Games, len(games), PER_PAGE)
    if view.snapshot.games is not None and not games:
        scene.text(body, _("No games yet."), 22, scene.theme.soft, align="centre")
    for row, (number, game) in zip(body.rows(PER_PAGE), games[page], strict=False):
        _game(
            scene,
            row,
            view,
            number,
            with_names_of_today(view.snapshot.shelf, number, game),
        )


def _game(scene: Scene, row: Rect, view: View, number: int, game: Summary) -> None:
    scene.box(row, scene.theme.panel)
    buttons, words = row.inset(10, 3).right(290, 10)
    sign, words = words.left(44, 10)
    if game.winner:
        scene.icon(sign, icons.dot(12, 12, 12), PLAYERS[game.players[game.winner - 1].colour].fill)
        scene.icon(sign, icons.STAR, PLAYERS[game.players[game.winner - 1].colour].ink, 26)
    else:
        scene.icon(sign, icons.FLAG if game.ended else icons.DIE, scene.theme.soft, 32)
    title, facts = words.inset(0, 2).top(30, 0)
    scene.text(title, f"{number}. {outcome(game)}", 19, bold=True)
    details = filter(None, (game.began, length(game.tally), ", ".join(map(player_name, game.players))))
    scene.text(facts, " · ".join(details), 16, scene.theme.soft, squeeze=0.55)
    look, export, delete = buttons.centred(buttons.w, 52).columns(3)
    saved = Say(_("Saved as a record and as CSV in {path}").format(path=view.snapshot.exports))
    scene.button(
        f"game:{number}", look, _("Open"), Send(LookAt(number), Open(PastGameScreen(number))), size=16
    )
    scene.button(f"export:{number}", export, _("Export"), Send(Export(number), then=saved), size=16)
    ask = Confirm(_("Delete game {game} for good?").format(game=number), _("Delete"), Send(Delete(number)))
    scene.button(f"delete:{number}", delete, _("Delete"), Open(ask), size=16)
