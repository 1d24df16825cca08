"""Teaching an unknown tower: roll, then tap what the dice show."""

from functools import partial

from companion.i18n import _
from kivy_ui.parts.dice import die
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.hardware.tower import tap_die, teaching_question
from kivy_ui.presenters.places import Teaching
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import DICE


def draw(scene: Scene, view: View, place: Teaching) -> None:
    ask, remark, faces, heard = heading(scene, view, _("Teach a tower")).rows((80, 70, 130, 90))
    scene.text(ask, teaching_question(place), 26, bold=True, align="centre")
    scene.text(remark, place.remark, 19, scene.theme.glow, align="centre")
    with scene.repeatable():
        for face, cell in enumerate(faces.columns(6, 12), 1):
            cell = cell.centred(min(cell.w, cell.h))
            die(scene, cell, face, DICE[bool(place.first_die)])
            scene.target(f"face:{face}", cell, partial(tap_die, view, place, face), radius=cell.w / 5)
    count = _("Lines from the tower for this throw: {count}").format(
        count=view.status.tower.mark - place.mark
    )
    scene.text(heard, count, 18, scene.theme.soft, align="centre")
