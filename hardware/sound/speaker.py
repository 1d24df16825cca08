"""Plays tunes and words through the system's player, on a thread of its own."""

import logging
import os
import shutil
import threading
import time
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hardware.sound.mixer import mixer_command
from hardware.sound.speech import speech_available, speech_command, speech_text

if TYPE_CHECKING:
    from subprocess import Popen

    from hardware.sound.tunes import Tune

__all__ = ["Speaker", "outputs", "players", "sound_cards", "speech_available"]

log = logging.getLogger(__name__)

SOUND_CARDS = Path("/proc/asound")
MOST_WAITING = 3  # older announcements are dropped: they would be about a roll long gone
FRAME_SECONDS = 0.02  # starting a player takes the processor, so the call's first frame goes first
LONGEST_SECONDS = 20.0  # a player that hangs is ended
HDMI_LEAD_IN = 1.2  # many displays swallow the first second of a sound


class Announcement(NamedTuple):
    tune: "Tune | None"
    gain: float
    words: str
    language: str
    card: str | None


def sound_cards(folder: Path) -> list[str]:
    """The ALSA cards that can play, with a USB or add-on speaker before the Pi's jack, and HDMI last."""
    cards = {playback.parent for playback in folder.glob("card[0-9]*/pcm*p")}
    names = [file.read_text(errors="replace").strip() for card in cards for file in card.glob("id")]
    return sorted(names, key=lambda name: ("hdmi" in name.lower(), name == "Headphones", name))


def outputs() -> list[str]:
    """This machine's cards, in the order in which they are tried."""
    return sound_cards(SOUND_CARDS)


def players(card: str | None = None) -> list[list[str]]:
    """The installed ways to play a WAV file, best first. The file's name goes last."""
    chosen = os.environ.get("HELPERS_COMPANION_SOUND_DEVICE")
    wanted = [f"sysdefault:CARD={card}"] if card in outputs() else []
    commands = [["aplay", "-q", "-D", device] for device in (*wanted, chosen) if device]
    if os.environ.get("XDG_RUNTIME_DIR"):  # a login, which may have a sound server
        commands += [["pw-play"], ["paplay"], ["aplay", "-q"]]
    commands += [["aplay", "-q", "-D", f"sysdefault:CARD={other}"] for other in outputs() if other != card]
    if ["aplay", "-q"] not in commands:
        commands.append(["aplay", "-q"])
    return [command for command in [*commands, ["afplay"]] if shutil.which(command[0])]


def _may_be_hdmi(player: list[str]) -> bool:
    """Where the system chooses the device, it is so if there is nothing else."""
    devices = player[-1:] if "-D" in player else outputs()
    return bool(devices) and all("hdmi" in device.lower() for device in devices)


def _gain(volume: int) -> float:
    """So that equal steps sound about equal."""
    return float((min(volume, 100) / 100) ** 1.7)


def _make_tunes(gain: float) -> None:
    from hardware.sound.tunes import SCORES, tune_wav

    for tune in SCORES:
        tune_wav(tune, gain)


class Speaker:
    """Having no player, no sound card or no espeak-ng only means silence."""

    def __init__(self) -> None:
        self._waiting: deque[Announcement] = deque(maxlen=MOST_WAITING)
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._process: Popen[bytes] | None = None
        self._stopped = False
        self.has_played: bool | None = None  # the last sound that it tried
        self.card: str | None = None  # the one to try first

    def play(self, tune: "Tune | None", volume: int, words: str = "", language: str = "en") -> None:
        """Queue the tune, then the words, at a volume from 0 to 100. Returns at once."""
        if volume <= 0 or not (tune or words):
            return
        with self._changed:
            if self._stopped:
                return
            self._waiting.append(Announcement(tune, _gain(volume), words, language, self.card))
            self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Fall silent for good, and end the thread."""
        with self._changed:
            self._stopped = True
            self._changed.notify()
            process, thread = self._process, self._thread
        if process:
            process.kill()
        if thread:
            thread.join(timeout=2)

    def prepare(self, volume: int) -> None:
        """Make the tunes now. That takes long enough to hold up the frame of the first call."""
        threading.Thread(target=_make_tunes, args=(_gain(volume),), name="tunes", daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stopped)
                if self._stopped:
                    return
                announcement = self._waiting.popleft()
            time.sleep(FRAME_SECONDS)
            try:
                self._announce(announcement)
            except OSError as error:  # such as a full disk
                log.warning("Could not make a sound: %s", error)
                self.has_played = False

    def _announce(self, announcement: Announcement) -> None:
        from tempfile import NamedTemporaryFile

        from hardware.sound.tunes import tune_wav

        tune, gain, words, language, card = announcement
        parts = [tune_wav(tune, gain)] if tune else []
        with NamedTemporaryFile(prefix="helpers-companion-", suffix=".wav") as file:
            text = speech_text(words)
            if text and speech_available() and self._run(speech_command(language, gain, file.name), text):
                parts.append(Path(file.name).read_bytes())
            if parts:
                self._play(parts, Path(file.name), card)

    def _play(self, parts: list[bytes], file: Path, card: str | None) -> None:
        """As one sound, so that the device stays awake. Each player is tried anew: one may be plugged in."""
        from hardware.sound.tunes import joined

        played = False
        for player in players(card):
            file.write_bytes(joined(parts, HDMI_LEAD_IN if _may_be_hdmi(player) else 0))
            if mixer := mixer_command(player):  # each time: a replugged card starts afresh
                self._run(*mixer)
            if played := self._run([*player, str(file)]):
                break
        if not (played or self.has_played is False or self._stopped):
            log.info("No sound device answered; the table stays silent.")
        self.has_played = played

    def _run(self, command: list[str], text: bytes = b"") -> bool:
        from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

        if self._stopped:
            return False
        try:
            process = Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)
        except OSError:
            return False
        with process:
            with self._changed:  # not held while the process starts, which would delay `play`
                self._process, stopped = process, self._stopped
            if stopped:
                process.kill()
            try:
                process.communicate(text, timeout=LONGEST_SECONDS)
            except TimeoutExpired:
                process.kill()
        return process.returncode == 0
