"""The tower's port, which may be the UART on the Pi's header."""

import os
import re
from pathlib import Path

from companion.devices.tower import TowerReport
from companion.doctor.finding import Findings, fault, note, ok
from companion.doctor.host import Host, text_of
from companion.i18n import _
from companion.words.verdicts import tower_verdict
from hardware.tower.link import LinkState
from hardware.tower.ports import find_ports

_UART = re.compile(r"serial0|ttyAMA\d+|ttyS0")
_DEBUG_SOCKET = "ttyAMA10"  # of a Pi 5


def check_serial(host: Host, port: str) -> Findings:
    if port == "off":
        yield ok(_("The tower is switched off. Choose a port to use one."))
        return
    ports = [found.path for found in find_ports(host.root / "dev")] if port == "auto" else [port]
    if not ports:
        yield note(_("No tower found. Plug one in by USB, or tap the numbers."))
    elif len(ports) > 1:
        message = _("Several USB serial devices are plugged in. Set port under [serial] to one of: {ports}")
        yield fault(message.format(ports=", ".join(ports)), _in_plain_words("choose"))
    else:
        yield from list(_uart_faults(host, Path(ports[0]))) or _port(host, Path(ports[0]))


def _port(host: Host, port: Path) -> Findings:
    if not port.exists():
        message = _("Nothing is at {port}. Check the cable, or choose another port.")
        yield fault(message.format(port=port), _in_plain_words("missing"))
    elif not port.is_char_device():
        message = _("{port} does not work as a serial port. Replug it, or choose another port.")
        yield fault(message.format(port=port), _in_plain_words("unusable"))
    else:
        usable = ok(_("The app may read a tower on {port}.").format(port=port))
        yield from list(host.locked([port], "dialout")) or [usable]


def _uart_faults(host: Host, port: Path) -> Findings:
    """The header's UART is off on a new Pi, and becomes a login when it is switched on."""
    if not (host.is_a_pi and _UART.fullmatch(port.name)):
        return
    device = Path(os.path.realpath(port)).name
    consoles = re.findall(r"\bconsole=(\w+)", text_of(host.root / "proc/cmdline"))
    has_debug_socket = bool(host.find(f"dev/{_DEBUG_SOCKET}"))
    if has_debug_socket and (not port.exists() or (port.name, device) == ("serial0", _DEBUG_SOCKET)):
        message = _(
            "On a Pi 5, {port} is not the header's serial port yet. Put dtparam=uart0=on in "
            "/boot/firmware/config.txt, reboot, and use /dev/ttyAMA0."
        )
        yield fault(message.format(port=port))
    elif not port.exists() or {device, port.name} & set(consoles):
        message = _(
            "{port} is off, or is a login. Run sudo raspi-config, and under Interface Options > Serial Port "
            "say No to the login and Yes to the hardware. Then reboot."
        )
        yield fault(message.format(port=port))


def _in_plain_words(link: LinkState) -> str:
    return str(tower_verdict(TowerReport(link=link)))
