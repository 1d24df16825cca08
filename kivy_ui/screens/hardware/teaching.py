"""Teaching an unknown tower: roll, then tap what the dice show."""

from functools import partial

from msgspec.structs import replace

from companion.i18n import _
from companion.words.verdicts import tower_verdict
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.dice import die
from kivy_ui.parts.heading import corner, heading
from kivy_ui.presenters.hardware.tower import tap_die, teaching_question
from kivy_ui.presenters.intents import Change
from kivy_ui.presenters.places import Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DICE
from kivy_ui.screens.hardware.tower import draw_words

PROGRESS = 170


def draw(scene: Scene, view: View, place: Teaching) -> None:
    body = heading(scene, view, _("Teach the tower"), reserve=PROGRESS)
    _progress(scene, corner(scene, PROGRESS), place)
    ask, remark, faces, heard = body.rows((56, 56, 140, 140))
    scene.text(ask, teaching_question(place), 26, bold=True, align="centre")
    hint = _("A roll is two dice. If the tower has one, throw it twice.")
    colour = scene.theme.glow if place.remark else scene.theme.soft
    scene.text(remark, place.remark or hint, 19, colour, align="centre", top=True)
    with scene.repeatable():
        for face, cell in enumerate(faces.columns(6, 12), 1):
            cell = cell.centred(min(cell.w, cell.h))
            die(scene, cell, face, DICE[bool(place.first_die)])
            scene.target(f"face:{face}", cell, partial(tap_die, view, place, face), radius=cell.w / 5)
    _heard(scene, heard, view, place)


def _progress(scene: Scene, rect: Rect, place: Teaching) -> None:
    """A tick for each throw that fits, and a ring for each that is still needed."""
    done = min(len(place.lesson.samples), place.lesson.throws_needed - 1)
    for throw in reversed(range(place.lesson.throws_needed)):
        cell, rect = rect.right(34)
        scene.icon(
            cell, *((icons.TICK, scene.theme.good) if throw < done else (icons.RING, scene.theme.soft))
        )


def _heard(scene: Scene, rect: Rect, view: View, place: Teaching) -> None:
    scene.box(rect, scene.theme.panel, 14)
    tower, inside = view.status.tower, rect.inset(14, 8)
    if place.first_die:
        button, inside = inside.right(150)
        back = Change(replace(place, first_die=None))
        scene.button(
            "undo", button.centred(button.w, ROW + 8), _("Wrong die"), back, icon=icons.UNDO, size=17
        )
    if lines := tower.heard_since(place.mark or 0):
        caption, words = inside.top(28)
        scene.text(caption, _("The tower says:"), 17, scene.theme.soft, align="centre")
        draw_words(scene, words, [line.text for line in lines[-3:]], 20)
    else:
        waiting = _("Waiting for the tower…") if tower.link == "connected" else str(tower_verdict(tower))
        scene.text(inside, waiting, 19, scene.theme.soft, align="centre")
