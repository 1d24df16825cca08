"""Every check, in order."""

from companion.doctor.camera import check_cameras
from companion.doctor.files import check_settings, check_storage
from companion.doctor.finding import Finding, Findings, fault
from companion.doctor.host import Host
from companion.doctor.pins import check_gpio
from companion.doctor.screen import check_display, check_touch
from companion.doctor.service import check_service
from companion.doctor.sound import check_sound
from companion.doctor.tower import check_serial
from companion.i18n import _
from companion.paths import Paths
from companion.settings import load_settings, with_flags


def examine(
    host: Host, paths: Paths, serial: str | None, camera: str | None = None
) -> list[tuple[str, Finding]]:
    settings, faults = load_settings(paths.config)
    cameras = with_flags(settings, None, camera).camera
    checks = (
        (_("Display"), check_display(host), _("The picture may fail at the next start.")),
        (_("Touch"), check_touch(host), _("The app may not feel a touch.")),
        ("GPIO", check_gpio(host, settings.gpio), _("The buttons cannot work.")),
        (_("Tower"), check_serial(host, serial or settings.serial.port), _("The tower cannot be read.")),
        (_("Camera"), check_cameras(host, cameras), _("The camera cannot be used.")),
        (_("Sound"), check_sound(host, settings.sound), _("Calls may not be heard.")),
        (_("Settings"), check_settings(paths.config, faults), _("The settings file has a mistake.")),
        (_("Storage"), check_storage(host, paths.data_dir), _("Games may not be saved.")),
        (_("Service"), check_service(host), _("The app may not start by itself.")),
    )
    return [
        (subject, _in_plain_words(found, loss))
        for subject, check, loss in checks
        for found in _guarded(check)
    ]


def _in_plain_words(found: Finding, loss: str) -> Finding:
    """A fault with no plain words of its own is given its check's."""
    if found.level != "fault" or found.plain:
        return found
    remedy = _("Mending it takes a keyboard: see Details.")
    return found._replace(plain=f"{loss} {remedy}")


def _guarded(check: Findings) -> Findings:
    """A file that cannot be looked at spoils one check, and not the others."""
    try:
        yield from check
    except OSError as error:
        message = _("{path} cannot be examined ({cause}). Check the path and its permissions.")
        yield fault(message.format(path=error.filename, cause=error.strerror))
