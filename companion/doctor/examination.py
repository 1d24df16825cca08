"""Every check, in order."""

from companion.doctor.camera import check_camera
from companion.doctor.devices import check_gpio, check_serial, check_sound
from companion.doctor.files import check_settings, check_storage
from companion.doctor.finding import Finding, Findings, fault
from companion.doctor.host import Host
from companion.doctor.screen import check_display, check_touch
from companion.doctor.service import check_service
from companion.i18n import _
from companion.paths import Paths
from companion.settings import load_settings, with_flags


def examine(
    host: Host, paths: Paths, serial: str | None, camera: str | None = None
) -> list[tuple[str, Finding]]:
    settings, faults = load_settings(paths.config)
    checks = (
        (_("Display"), check_display(host)),
        (_("Touch"), check_touch(host)),
        ("GPIO", check_gpio(host, settings.gpio)),
        (_("Tower"), check_serial(host, serial or settings.serial.port)),
        (_("Camera"), check_camera(host, with_flags(settings, None, camera).camera.source)),
        (_("Sound"), check_sound(host, settings.sound)),
        (_("Settings"), check_settings(paths.config, faults)),
        (_("Storage"), check_storage(host, paths.data_dir)),
        (_("Service"), check_service(host)),
    )
    return [(subject, finding) for subject, check in checks for finding in _guarded(check)]


def _guarded(check: Findings) -> Findings:
    """A file that cannot be looked at spoils one check, and not the others."""
    try:
        yield from check
    except OSError as error:
        message = _("{path} cannot be examined ({cause}). Check the path and its permissions.")
        yield fault(message.format(path=error.filename, cause=error.strerror))
