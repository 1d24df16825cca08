"""The GPIO header."""

from companion.devices.buttons import ButtonReport
from companion.doctor.finding import Findings, fault, note, ok
from companion.doctor.host import Host
from companion.i18n import _
from companion.words.verdicts import buttons_verdict
from hardware.gpio.probe import Header, probe
from hardware.gpio.wiring import Wiring

SPEAKER_PINS = {18, 19, 20, 21}  # I2S


def check_gpio(host: Host, wiring: Wiring) -> Findings:
    """Trouble with the pins is a fault only once the settings use one."""
    header = probe(wiring.pins)
    if header.taken:
        report = ButtonReport(gpio="ready", wiring=wiring, taken=header.taken)
        remedy = _("Move those wires under Hardware > Buttons > Wiring.")
        yield fault(f"{report.words().sentence} {remedy}", str(buttons_verdict(report)))
    elif not header.back_end and not host.is_a_pi:
        if wiring == Wiring():
            yield note(_("This is not a Raspberry Pi, so it has no pins for buttons."))
        else:
            message = _("The settings use pins, but this is not a Raspberry Pi. Remove them from [gpio].")
            yield fault(message, _("This is not a Raspberry Pi, so it has no pins for buttons."))
    elif cause := _why_no_pins(host, header):
        yield (
            note(cause, _("Buttons would not work here. See Details."))
            if wiring == Wiring()
            else fault(cause)
        )
    else:
        name = header.back_end if header.chip is None else f"{header.back_end} (gpiochip{header.chip})"
        yield ok(_("The GPIO back end is {name}.").format(name=name))
    if wanted := sorted(wiring.pins & SPEAKER_PINS - header.taken):
        message = _("The settings use GPIO {pins}. An add-on speaker needs 18 to 21, and would stay silent.")
        yield note(message.format(pins=", ".join(map(str, wanted))))


def _why_no_pins(host: Host, header: Header) -> str:
    if header.back_end == "Mock":
        return _("The pins are pretend (mock). Unset GPIOZERO_PIN_FACTORY to use real ones.")
    chips = host.find(f"dev/gpiochip{'*' if header.chip is None else header.chip}")
    if locked := next(host.locked(chips, "gpio"), None):
        return locked.text
    if header.back_end:
        return ""
    if not header.has_lgpio:
        return _("No GPIO back end works. Run sudo apt install python3-lgpio")
    if locked := next(host._replace(service=None).locked(chips, "gpio"), None):  # the probe ran as the login
        return locked.text
    return _("lgpio opens no chip with the header's pins. Run sudo apt full-upgrade, then reboot.")
