"""The three tunes, synthesised as WAV files. Each has its own pitch, rhythm and timbre."""

import io
import math
import wave
from array import array
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal, NamedTuple

Tune = Literal["hilda", "thorolf", "ask"]

RATE = 22_050
LEAD_IN = 0.15  # silence first: USB speakers swallow the start while they wake
RELEASE = 0.05  # every note fades to nothing over this time, so that it ends without a click
PEAK = 0.9 * 32_767


class Voice(NamedTuple):
    overtones: tuple[float, ...]  # the strength of the first, second, third... harmonic
    attack: float  # seconds to full strength
    decay: float  # per second


class Note(NamedTuple):
    start: float
    seconds: float
    hertz: float


BELL = Voice((1.0, 0.2, 0.0, 0.08), attack=0.004, decay=6.0)
HORN = Voice((0.8, 1.0, 0.6, 0.3, 0.12), attack=0.04, decay=1.2)
WOOD = Voice((1.0, 0.0, 0.15), attack=0.003, decay=18.0)

SCORES: dict[Tune, tuple[Voice, tuple[Note, ...]]] = {
    "hilda": (BELL, (Note(0.0, 0.4, 784.0), Note(0.12, 0.4, 987.8), Note(0.24, 0.6, 1174.7))),
    "thorolf": (HORN, (Note(0.0, 0.26, 293.7), Note(0.27, 0.62, 220.0))),
    "ask": (WOOD, (Note(0.0, 0.16, 523.3), Note(0.17, 0.2, 523.3))),
}


@lru_cache(maxsize=len(SCORES))
def tune_wav(tune: Tune, gain: float) -> bytes:
    """A mono 16-bit WAV file of the tune, at a gain from 0 to 1."""
    samples = array("h", (round(sample * gain) for sample in _samples(tune)))
    return _as_wav(samples.tobytes())


def joined(wavs: list[bytes], lead_in: float) -> bytes:
    """One after the other, behind so many seconds of silence. One of another format is left out."""
    frames = bytes(2 * round(lead_in * RATE))
    for wav in wavs:
        with suppress(wave.Error, EOFError), wave.open(io.BytesIO(wav)) as part:
            if (part.getnchannels(), part.getsampwidth(), part.getframerate()) == (1, 2, RATE):
                frames += part.readframes(part.getnframes())
    return _as_wav(frames)


def _as_wav(frames: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as output:
        output.setnchannels(1)
        output.setsampwidth(2)
        output.setframerate(RATE)
        output.writeframes(frames)
    return file.getvalue()


@cache
def _samples(tune: Tune) -> "array[int]":
    voice, notes = SCORES[tune]
    mix = [0.0] * (math.ceil((LEAD_IN + max(note.start + note.seconds for note in notes)) * RATE) + 1)
    steps = 1024
    cycle = [
        sum(part * math.sin(math.tau * n * step / steps) for n, part in enumerate(voice.overtones, 1))
        for step in range(steps)
    ]
    for note in notes:
        first = int((LEAD_IN + note.start) * RATE)
        for index in range(int(note.seconds * RATE)):
            at = index / RATE
            level = min(at / voice.attack, 1.0, (note.seconds - at) / RELEASE) * math.exp(-voice.decay * at)
            mix[first + index] += level * cycle[int(at * note.hertz * steps) % steps]
    scale = PEAK / max(map(abs, mix))
    return array("h", (round(sample * scale) for sample in mix))
