"""The camera's tab of the Hardware screen: its live picture, its frame, and three trial throws."""

from functools import partial
from itertools import zip_longest

from companion.devices.camera import CameraReport
from companion.devices.camera_reader import KEPT_THROWS, SeenThrow
from companion.i18n import _
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.dice import die
from kivy_ui.parts.verdict import verdict_banner
from kivy_ui.presenters.hardware.camera import WHOLE, frame, next_step, switch
from kivy_ui.presenters.intents import NOTHING, ChangeSettings
from kivy_ui.presenters.places import Hardware
from kivy_ui.presenters.view import View
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene, Target
from kivy_ui.scene.theme import DICE, PALE, SHADE, SUN


def draw_camera(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    rect = verdict_banner(scene, rect, next_step(view), place, view.status.camera.words().sentence)
    side, stage = rect.right(190, 10)
    camera, settings = view.status.camera, view.settings.camera
    _picture(scene, stage, camera, place.framing or settings.area)
    power, side = side.top(ROW + 6)
    is_on = settings.source != "off"
    labels = {False: _("Off"), True: _("On")}
    one_of(scene, power, "camera", labels, is_on, lambda on: NOTHING if on == is_on else switch(on))
    whole, trials = side.bottom(ROW + 6)
    unframe = None if settings.area == WHOLE else ChangeSettings({"camera.area": None})
    scene.button("whole-picture", whole, _("Remove the frame"), unframe, size=17)
    for number, (row, throw) in enumerate(zip_longest(trials.rows(KEPT_THROWS), camera.throws), 1):
        scene.box(row, scene.theme.panel)
        if throw:
            _trial(scene, row, throw)
        else:
            scene.text(
                row, _("Trial throw {number}").format(number=number), 17, scene.theme.soft, align="centre"
            )


def _picture(scene: Scene, stage: Rect, camera: CameraReport, area: tuple[int, int, int, int]) -> None:
    scene.box(stage, scene.theme.panel)
    if not camera.preview:
        scene.icon(stage, icons.CAMERA, scene.theme.edge, 120)
        return
    photo = camera.preview.photo
    scale = min(stage.w / photo.width, stage.h / photo.height)
    picture = stage.centred(photo.width * scale, photo.height * scale)
    scene.photo(picture, photo.jpeg)
    scene.targets.append(Target("frame", picture, NOTHING, drag=partial(frame, picture)))
    if area != WHOLE:
        _frame(scene, picture, area)
    for seen in camera.preview.dice:
        x, y, edge = picture.x + seen.x * picture.w, picture.y + seen.y * picture.w, seen.edge * picture.w
        is_on_top = seen.y == min(other.y for other in camera.preview.dice)
        y += (edge * 0.75 + 14) * (-1 if is_on_top else 1)  # away from the other die
        label = Rect.around(x, min(max(picture.y + 14, y), picture.y + picture.h - 14), 26)
        paint = PALE if seen.value else scene.theme.accent
        scene.box(label, paint.fill, 13)
        scene.text(label, str(seen.value or "?"), 18, paint.ink, bold=True, align="centre")


def _frame(scene: Scene, picture: Rect, area: tuple[int, int, int, int]) -> None:
    """What lies outside it is shaded."""
    x, y, w, h = picture
    left, right = (round(x + w * percent / 100) for percent in area[::2])
    top, bottom = (round(y + h * percent / 100) for percent in area[1::2])
    for outside in (
        Rect(x, y, w, top - y),
        Rect(x, bottom, w, y + h - bottom),
        Rect(x, top, left - x, bottom - top),
        Rect(right, top, x + w - right, bottom - top),
    ):
        if min(outside.w, outside.h) >= 1:
            scene.box(outside, SHADE, 0)
    scene.box(Rect(left, top, max(12, right - left), max(12, bottom - top)), SUN.fill, 5, line=3)


def _trial(scene: Scene, row: Rect, throw: SeenThrow) -> None:
    first, second, sign = row.inset(10, 0).columns(3)
    for cell, face, paint in zip((first, second), throw.dice, DICE, strict=True):
        die(scene, cell.centred(min(46, row.h - 8)), face, paint)
    svg, colour = (icons.TICK, scene.theme.good) if throw.is_sure else (icons.QUESTION, scene.theme.hot)
    scene.icon(sign, svg, colour, 36)
