"""Turns a card's own volume up, where the app is the only one to use the card.

ALSA starts a new card at -20 dB, which leaves a speaker faint even at the app's full volume.
"""

import os
import re
import shlex

LEVEL_VARIABLE = "HELPERS_COMPANION_MIXER"  # the service sets it. A desktop's mixer is left alone.
_CONTROLS = (
    "Playback",
    "Master",
    "Front",
    "Headphone",
    "Speaker",
    "PCM",
    "DAC",
    "Digital",
    "Line Out",
    "Mono",
)


def mixer_command(player: list[str]) -> tuple[list[str], bytes] | None:
    """The command and its input, for this player's card. It passes over a control that is missing."""
    level, card = os.environ.get(LEVEL_VARIABLE, "").strip(), re.search(r"CARD=([^,]+)", player[-1])
    if not (level and card):
        return None
    lines = "".join(f"sset {shlex.quote(control)} playback {level} unmute\n" for control in _CONTROLS)
    return ["amixer", "--quiet", "--card", card[1], "--stdin"], lines.encode()
