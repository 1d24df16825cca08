"""The cameras. No picture is taken, since the table may be using them."""

from collections.abc import Callable, Generator
from pathlib import Path

from companion.devices.camera import CameraReport
from companion.doctor.finding import Finding, Findings, fault, ok
from companion.doctor.host import Host
from companion.i18n import _
from companion.settings import CameraSettings
from companion.words.verdicts import DeviceVerdict, camera_verdict, second_camera_verdict
from hardware.camera import opencv
from hardware.camera.finding import Found, NoPictures, find_camera


def check_cameras(host: Host, settings: CameraSettings) -> Findings:
    if settings.source == "off" and not settings.second:
        yield ok(_("The camera is switched off. To use one, open Hardware in the menu."))
        return
    if not opencv.is_installed():
        yield fault(CameraReport(state="no_extra").words().sentence)
        return
    first = None if settings.source == "off" else (yield from _check(host, settings.source, camera_verdict))
    second = (yield from _check(host, settings.second, second_camera_verdict)) if settings.second else None
    if first and second and first.kind != "film" and _device(first) == _device(second):
        yield fault(
            _('camera.source and camera.board name one camera. Set camera.board to "same", or to another.')
        )


def _check(
    host: Host, source: str, verdict: Callable[[CameraReport], DeviceVerdict]
) -> Generator[Finding, None, Found | None]:
    """Yield the findings about one camera, and return it if it is there."""
    try:
        camera = find_camera(source, host.root / "dev")
    except NoPictures as lack:
        report = CameraReport(state=lack.trouble, source=source)
        yield fault(report.words().sentence, str(verdict(report)))
        return None
    devices = {"module": host.find("dev/media*"), "webcam": [camera.path] if camera.path else [], "film": []}
    usable = ok(_("The app may use the camera: {name}").format(name=camera.path or "Camera Module"))
    yield from list(host.locked(devices[camera.kind], "video")) or [usable]
    return camera


def _device(camera: Found) -> Path | None:
    return camera.path and camera.path.resolve()
