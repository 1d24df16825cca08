"""The systemd service that opens the table at boot."""

import subprocess

from companion.doctor.finding import Findings, fault, note, ok
from companion.doctor.host import SERVICE, Host
from companion.i18n import _


def check_service(host: Host) -> Findings:
    if host.service is None:
        yield note(
            _("The app does not start at boot. On a Pi, sudo scripts/install makes it do so."),
            _("The app does not start by itself when this machine is switched on."),
        )
        return
    unit = _ask_systemd()
    if "ActiveState" not in unit:
        yield fault(_("systemd does not answer. Reboot, and run this on the Pi itself."))
        return
    if unit.get("UnitFileState") != "enabled":
        yield fault(_("The app does not start at boot. Run sudo systemctl enable helpers-companion"))
    if unit["ActiveState"] == "inactive":
        yield fault(_("The app is stopped. Run sudo reboot to start it."))
    elif unit["ActiveState"] != "active":
        yield fault(_("The app has not come up. To see why, run sudo journalctl -b -u helpers-companion"))
    elif unit.get("NRestarts", "0") != "0":
        yield note(
            _(
                "The app is running, but it had to restart. To see why, run "
                "sudo journalctl -b -u helpers-companion"
            ),
            _("The app has had to restart. See Details."),
        )
    else:
        yield ok(_("The app is running."))


def _ask_systemd() -> dict[str, str]:
    command = ["systemctl", "show", "--property=UnitFileState,ActiveState,NRestarts", f"{SERVICE}.service"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return {}
    return dict(line.split("=", 1) for line in answer.stdout.splitlines() if "=" in line)
