"""The camera's tab of the Hardware screen: its live picture, its frame, and three trial throws."""

from functools import partial
from itertools import zip_longest

from companion.devices.camera import CameraReport
from companion.devices.camera_reader import KEPT_THROWS, SeenThrow
from companion.i18n import _
from companion.words.verdicts import DeviceVerdict, camera_verdict, second_camera_verdict
from kivy_ui.intents import NOTHING, Change, ChangeSettings, Say, in_order
from kivy_ui.parts.buttons import ROW, one_of
from kivy_ui.parts.dice import die
from kivy_ui.parts.live_picture import live_picture
from kivy_ui.parts.verdict import verdict_banner
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Point, Scene, Target
from kivy_ui.scene.theme import DICE, PALE, SHADE, SUN
from kivy_ui.screens.hardware.places import Hardware
from kivy_ui.view import View

WHOLE = (0, 0, 100, 100)
LEAST_FRAME = 15  # percent of each side. Less was a slip of the finger.


def draw_camera(scene: Scene, rect: Rect, view: View, place: Hardware) -> None:
    if second := _second_camera_in_trouble(view.status.camera):
        verdict, details = second_camera_verdict(second), second.words().sentence
    else:
        verdict, details = next_step(view), view.status.camera.words().sentence
    rect = verdict_banner(scene, rect, verdict, place, details)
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


def _second_camera_in_trouble(camera: CameraReport) -> CameraReport | None:
    """The board's own camera, if it has a fault and the dice's has none."""
    second = camera.second_camera()
    return second if second and second.words().level == "warn" != camera.words().level else None


def _picture(scene: Scene, stage: Rect, camera: CameraReport, area: tuple[int, int, int, int]) -> None:
    picture = live_picture(scene, stage, camera.preview)
    if not (picture and camera.preview):
        return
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
    """Draw the watched area's frame, and shade what lies outside it."""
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


def next_step(view: View) -> DeviceVerdict:
    """How the camera stands, and what to do or to mend now."""
    camera = view.status.camera
    verdict = camera_verdict(camera)
    if camera.state != "watching":
        return verdict
    if camera.flaws:
        return DeviceVerdict("warn", _("The picture could be better"), camera.advice())
    if camera.throws and not camera.throws[-1].is_sure:
        return DeviceVerdict(
            "warn", _("It was unsure of that throw"), _("Move any lamp that glares, and throw again.")
        )
    if len(camera.throws) == KEPT_THROWS and all(throw.is_sure for throw in camera.throws):
        return DeviceVerdict("ok", _("If those three are right, the camera is ready"))
    if not camera.throws and view.settings.camera.area == WHOLE:
        remedy = _("Aim straight down. Drag a frame around the tray, and throw both dice.")
    else:
        remedy = _("Throw both dice into the frame, until three throws in a row are read.")
    return DeviceVerdict("waiting", verdict.headline, remedy)


def switch(is_on: bool) -> Intent:
    return ChangeSettings({"camera.source": "auto" if is_on else "off"})


def frame(picture: Rect, path: tuple[Point, ...], is_done: bool) -> Intent:
    start, end = path[0], path[-1]
    left, right = sorted(_percent(x - picture.x, picture.w) for x, _y in (start, end))
    top, bottom = sorted(_percent(y - picture.y, picture.h) for _x, y in (start, end))
    area = left, top, right, bottom
    if not is_done:
        return Change(Hardware("camera", area))
    if min(right - left, bottom - top) < LEAST_FRAME:
        return in_order(Change(Hardware("camera")), Say(_("Drag from one corner of the tray to the other.")))
    return in_order(Change(Hardware("camera")), ChangeSettings({"camera.area": area}))


def _percent(part: float, whole: float) -> int:
    return min(100, max(0, round(100 * part / whole)))
