"""The pins, the tower's port and the sound."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.doctor.finding import Findings, fault, note, ok
from companion.doctor.host import Host, text_of
from companion.i18n import _
from companion.settings import SoundSettings
from hardware.gpio.wiring import Wiring
from hardware.sound.speaker import players, sound_cards, speech_available
from hardware.tower.ports import find_ports

SPEAKER_PINS = {18, 19, 20, 21}  # I2S
NAME_THE_BACK_END = (
    "from gpiozero import Device as D; D.ensure_pin_factory(); print(type(D.pin_factory).__name__)"
)


def check_gpio(host: Host, wiring: Wiring) -> Findings:
    """Trouble with the pins is a fault only once the settings use one."""
    trouble = note if wiring == Wiring() else fault
    back_end = _back_end()
    if back_end == "Mock":
        yield trouble(_("The pins are pretend (mock). Unset GPIOZERO_PIN_FACTORY to use real ones."))
    elif not back_end and "Raspberry Pi" not in text_of(host.root / "proc/device-tree/model"):
        if wiring == Wiring():
            yield note(_("This is not a Raspberry Pi, so it has no pins for buttons."))
        else:
            yield fault(_("The settings use pins, but this is not a Raspberry Pi. Remove them from [gpio]."))
    elif locked := list(host.locked(host.find("dev/gpiochip0"), "gpio")):
        yield trouble(locked[0].text)
    elif not back_end:
        yield trouble(
            _(
                "No GPIO back end works. Run sudo apt install python3-lgpio, and check that you are in "
                "the group gpio."
            )
        )
    else:
        yield ok(_("The GPIO back end is {name}.").format(name=back_end))
    if taken := sorted(wiring.pins & SPEAKER_PINS):
        message = _("The settings use GPIO {pins}. An add-on speaker needs 18 to 21, and would stay silent.")
        yield note(message.format(pins=", ".join(map(str, taken))))


def _back_end() -> str:
    """Asked in a process and a folder of its own, since lgpio leaves a thread and a pipe behind."""
    try:
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-c", NAME_THE_BACK_END]
            answer = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.strip().removesuffix("Factory") if answer.returncode == 0 else ""


def check_serial(host: Host, port: str) -> Findings:
    if port == "off":
        yield ok(_("The tower is switched off. Choose a port to use one."))
        return
    ports = [found.path for found in find_ports(host.root / "dev")] if port == "auto" else [port]
    if not ports:
        yield note(_("No tower found. Plug one in by USB, or tap the numbers."))
    elif len(ports) > 1:
        message = _("Several USB serial devices are plugged in. Set port under [serial] to one of: {ports}")
        yield fault(message.format(ports=", ".join(ports)))
    else:
        yield from _port(host, Path(ports[0]))


def _port(host: Host, port: Path) -> Findings:
    if not port.exists():
        yield fault(_("Nothing is at {port}. Check the cable, or choose another port.").format(port=port))
    elif not port.is_char_device():
        message = _("{port} does not work as a serial port. Replug it, or choose another port.")
        yield fault(message.format(port=port))
    else:
        usable = ok(_("The app may read a tower on {port}.").format(port=port))
        yield from list(host.locked([port], "dialout")) or [usable]


def check_sound(host: Host, sound: SoundSettings) -> Findings:
    cards = sound_cards(host.root / "proc/asound")
    if sys.platform == "linux" and not cards:
        yield note(_("No sound card was found, so the app is silent. Plug in a USB speaker to hear it."))
    elif not players():
        yield fault(_("There is no program to play sounds. Run sudo apt install alsa-utils"))
    elif locked := list(host.locked(host.find("dev/snd/pcm*p"), "audio")):
        yield from locked
    elif sound.muted or sound.volume == 0:
        yield note(_("The sound is muted. Turn it on in the app."))
    elif sound.output and sound.output not in cards:
        yield fault(
            _(
                "The chosen sound output, {card}, is missing. Plug it in, or choose another under Hardware."
            ).format(card=sound.output)
        )
    elif (
        not sound.output
        and cards[:1] == ["Headphones"]
        and not os.environ.get("HELPERS_COMPANION_SOUND_DEVICE")
    ):
        yield note(
            _("Sound goes to the headphone socket, even if it is empty. Choose the output under Hardware.")
        )
    else:
        cards = [sound.output] if sound.output else cards
        yield ok(_("Sound can be played on: {cards}").format(cards=", ".join(cards) or players()[0][0]))
    if not speech_available():
        trouble = fault if sound.speech else note
        yield trouble(_("Speech needs espeak-ng. Run sudo apt install espeak-ng"))
