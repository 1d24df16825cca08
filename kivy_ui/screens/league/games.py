"""Past games. A tap on one opens its recap."""

from companion.i18n import _
from companion.play.commands import LookAt
from companion.rules.summary import Summary
from companion.store.seats import with_names_of_today
from companion.words.games import day_of, outcome, roster
from kivy_ui.intents import Open, Send
from kivy_ui.parts.heading import paged_heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.league.places import Games, PastGameScreen
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PER_PAGE = 6


@screen(Games)
def draw(scene: Scene, view: View, place: Games) -> None:
    games = list((view.snapshot.games or {}).items())
    body, page = paged_heading(scene, view, _("Past games"), place.page, Games, len(games), PER_PAGE)
    if view.snapshot.games is not None and not games:
        scene.text(body, _("No games yet."), 22, scene.theme.soft, align="centre")
    for row, (number, game) in zip(body.rows(PER_PAGE), games[page], strict=False):
        is_running = view.playing and number == view.snapshot.number
        _game(scene, row, number, with_names_of_today(view.snapshot.shelf, number, game), is_running)


def _game(scene: Scene, row: Rect, number: int, game: Summary, is_running: bool) -> None:
    scene.button(f"game:{number}", row, "", Send(LookAt(number), Open(PastGameScreen(number))))
    arrow, words = row.inset(10, 3).right(24, 6)
    sign, words = words.left(44, 12)
    scene.icon(arrow, icons.NEXT, scene.theme.soft)
    if game.winner:
        paint = PLAYERS[game.players[game.winner - 1].colour]
        scene.icon(sign, icons.dot(12, 12, 12), paint.fill)
        scene.icon(sign, icons.CUP, paint.ink, 26)
    else:
        scene.icon(sign, icons.FLAG if game.ended else icons.DIE, scene.theme.soft, 32)
    title, players = words.top(30, 0)
    date, title = title.right(230)
    scene.text(title, _("Being played now") if is_running else outcome(game), 21, bold=True)
    when = filter(None, (_("Game {game}").format(game=number), day_of(game)))
    scene.text(date, " · ".join(when), 17, scene.theme.soft, align="right")
    scene.text(players, roster(game), 17, scene.theme.soft, squeeze=NAME_SQUEEZE)
