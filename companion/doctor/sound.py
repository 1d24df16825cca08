"""The sound card, the player and speech."""

import os
import sys

from companion.doctor.finding import Findings, fault, note, ok, plain_fault
from companion.doctor.host import Host
from companion.i18n import _
from companion.settings import SoundSettings
from hardware.sound.speaker import players, sound_cards, speech_available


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
        yield plain_fault(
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
        yield trouble(
            _("Speech needs espeak-ng. Run sudo apt install espeak-ng"),
            _("Calls cannot be spoken aloud. See Details."),
        )
