"""The camera. No picture is taken, since the table may be using it."""

from companion.devices.camera import CameraReport
from companion.doctor.finding import Findings, fault, ok
from companion.doctor.host import Host
from companion.i18n import _
from companion.words.verdicts import camera_verdict
from hardware.camera import opencv
from hardware.camera.finding import NoPictures, find_camera


def check_camera(host: Host, source: str) -> Findings:
    if source == "off":
        yield ok(_("The camera is switched off. To use one, open Hardware in the menu."))
        return
    if not opencv.is_installed():
        yield fault(CameraReport(state="no_extra").words().sentence)
        return
    try:
        camera = find_camera(source, host.root / "dev")
    except NoPictures as lack:
        report = CameraReport(state=lack.trouble, source=source)
        yield fault(report.words().sentence, str(camera_verdict(report)))
        return
    devices = {"module": host.find("dev/media*"), "webcam": [camera.path] if camera.path else [], "film": []}
    usable = ok(_("The app may use the camera: {name}").format(name=camera.path or "Camera Module"))
    yield from list(host.locked(devices[camera.kind], "video")) or [usable]
