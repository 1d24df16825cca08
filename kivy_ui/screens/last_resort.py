"""What is left when even the home screen cannot be drawn. It puts none of the game into words."""

from companion.i18n import _
from companion.play.commands import UndoLast
from kivy_ui.intents import Send
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.dice import number_strip
from kivy_ui.parts.header import menu_button
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.view import View


def draw_last_resort(scene: Scene, view: View) -> None:
    bar, rest = (number_strip(scene, view) if view.has_game else scene.area).top(ROW)
    bar = menu_button(scene, bar, view)
    scene.icon(rest.top(120)[0], icons.WARNING, scene.theme.hot, 56)
    scene.text(rest, _("The game cannot be drawn. Rolls are still saved; try Undo."), 22, align="centre")
    if view.has_game:
        scene.button("undo", bar.right(200)[0], _("Undo"), Send(UndoLast()), icon=icons.UNDO)
