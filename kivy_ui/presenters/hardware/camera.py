"""Setting the camera up: switch it on, aim, drag a frame, and throw three times."""

from companion.devices.camera_reader import KEPT_THROWS
from companion.i18n import _
from companion.words.verdicts import DeviceVerdict, camera_verdict
from kivy_ui.presenters.intents import Change, ChangeSettings, Say, in_order
from kivy_ui.presenters.places import Hardware
from kivy_ui.presenters.view import View
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Intent, Point

WHOLE = (0, 0, 100, 100)
LEAST_FRAME = 15  # percent of each side. Less was a slip of the finger.


def hardware_in_use(view: View) -> Hardware:
    """On the tab that most needs a look: a device with a warning, or else one that is in use."""
    status = view.status
    tabs = (
        (Hardware("camera"), status.camera),
        (Hardware("tower"), status.tower),
        (Hardware("buttons"), status.buttons),
    )
    in_use = [
        (report.words().level != "warn", place) for place, report in tabs if report.words().level != "off"
    ]
    return min(in_use, key=lambda tab: tab[0])[1] if in_use else Hardware()


def next_step(view: View) -> DeviceVerdict:
    """How it stands, and what to do or to mend now."""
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
