"""Teaching an unknown tower: roll, then tap what the dice show."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from companion.devices.tower_learner import UNTAUGHT, Sample, after_a_throw
from companion.i18n import _
from companion.rules import events as e
from companion.words.verdicts import tower_verdict
from kivy_ui.intents import Back, Change, ChangeSettings, Say, in_order
from kivy_ui.parts.buttons import ROW
from kivy_ui.parts.dice import die
from kivy_ui.parts.heading import corner, heading
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.scene.theme import DICE
from kivy_ui.screens.hardware.lone_number import dropping_trial_throws
from kivy_ui.screens.hardware.places import Teaching
from kivy_ui.screens.hardware.tower import draw_words
from kivy_ui.screens.registry import screen
from kivy_ui.view import View

PROGRESS = 170


MOST_MISFITS = 2  # in a row. More are no slip of the finger.


@screen(Teaching)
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
    """Draw a tick for each throw that fits, and a ring for each that is still needed."""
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


def teaching_question(place: Teaching) -> str:
    if place.first_die:
        return _("One die shows {face}. Tap the other.").format(face=place.first_die)
    return _("Throw {count}: roll, then tap what each die shows.").format(count=len(place.lesson.samples) + 1)


def tap_die(view: View, place: Teaching, face: int) -> Intent:
    if place.first_die is None:
        return Change(replace(place, first_die=face))
    tower = view.status.tower
    sample = Sample.of(tower.heard_since(place.mark or 0), (place.first_die, face))
    if not sample.lines:
        remark = _("The tower sent nothing for that throw. Roll first, then tap.")
        return Change(Teaching(tower.mark, place.lesson, remark=remark))
    lesson = after_a_throw(place.lesson, sample)
    if lesson.is_learned and lesson.changes:
        return _learned(view, lesson.changes)
    remark, misfits = "", 0
    if not lesson.samples or lesson.samples[-1] is not sample:
        misfits = place.misfits + 1
        remark = _(
            "The tower's words did not fit those dice. Roll again, and tap exactly what each die shows."
        )
        if misfits >= MOST_MISFITS:
            remark = _(
                "This tower may be beyond the app, which needs the dice as digits. You can still tap totals."
            )
    elif len(lesson.samples) <= len(place.lesson.samples):
        remark = _("That fits, but an earlier throw does not, so it is left out.")
    elif len(lesson.samples) >= lesson.throws_needed:
        remark = _("Those throws could be read in two ways. One more will tell.")
    return Change(Teaching(tower.mark, lesson, misfits=misfits, remark=remark))


def _learned(view: View, changes: Mapping[str, object]) -> Intent:
    """Save what was taught. Whatever the tower said until now was read in the old way."""
    words = _("The tower is learned and saved.")
    story = view.head.story() if view.playing else ()
    if any(isinstance(step.event, e.Roll) and step.event.source == "tower" for step in story):
        words = _("The tower is learned and saved. Check its earlier rolls under Menu > History.")
    save = ChangeSettings({**UNTAUGHT, **changes, "serial.bare_numbers": "right"})
    return in_order(Back(), save, dropping_trial_throws(view), Say(words))
