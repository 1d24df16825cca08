"""Along the top of the table: whose turn it is, and the buttons that are always there."""

from companion.words.narration import tell_turn
from kivy_ui.intents import ChangeSettings, Choice, Open
from kivy_ui.parts.buttons import ROW, choice_button
from kivy_ui.parts.header import STATUS, menu_button, status_chip, trouble_chip, undo_button
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import NAME_SQUEEZE, Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.menu.places import History
from kivy_ui.screens.table.presenters import turn
from kivy_ui.screens.table.presenters.clock import clock_button
from kivy_ui.view import View

LEAST_TURN = 160  # the width that chips must leave for whose turn it is
CHIP, CLOCK = 108, 98


def draw_top_bar(scene: Scene, bar: Rect, view: View, waiting: Choice | None, notice: str) -> None:
    mute, bar = menu_button(scene, bar, view).right(ROW)
    muted = view.settings.sound.muted
    toggle = ChangeSettings({"sound.muted": not muted})
    scene.button("mute", mute, "", toggle, icon=icons.MUTED if muted else icons.SOUND, chosen=muted)
    undo, bar = bar.right(146)
    undo_button(scene, undo, view)
    if notice:
        scene.text(bar.inset(4, 0), notice, 18, scene.theme.glow, bold=True, squeeze=0.6)
        return
    if redo := turn.redo(view.position):
        button, bar = bar.right(66)
        scene.icon_button(redo.id, button, icons.REDO, redo.label, redo.intent)
    bar = trouble_chip(scene, bar, view)
    for choice in (waiting, turn.quick_rethrow(view.head)):
        if choice and bar.w >= LEAST_TURN + CHIP:
            button, bar = bar.right(CHIP)
            choice_button(scene, button, choice, size=16)
    if (clock := clock_button(view)) and bar.w >= LEAST_TURN + CLOCK:
        button, bar = bar.right(CLOCK)
        sign, paint = icons.TURN if clock.primary else icons.PAUSE, scene.paint(chosen=clock.primary)
        scene.button(clock.id, button, clock.label, clock.intent, icon=sign, paint=paint, size=20)
    if bar.w >= LEAST_TURN + STATUS + 20:
        bar = status_chip(scene, bar, view)
    _whose_turn(scene, bar, view)


def _whose_turn(scene: Scene, rect: Rect, view: View) -> None:
    """Draw whose turn it is. A tap there puts a wrong turn right."""
    scene.target("turn", rect, Open(History()))
    dot, rect = rect.left(26, 8)
    scene.icon(dot, icons.dot(12, 12, 12), scene.theme.ink, 26)
    scene.icon(dot, icons.dot(12, 12, 12), PLAYERS[turn.colour_on_turn(view.state)].fill, 22)
    if then := turn.after_this_turn(view.state):
        rect, below = rect.rows((3, 2), 0)
        scene.text(below, then, 15, scene.theme.soft, squeeze=NAME_SQUEEZE)
    scene.text(rect, tell_turn(view.state), 23, bold=True, squeeze=NAME_SQUEEZE)
