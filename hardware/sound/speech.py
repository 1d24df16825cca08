"""Offline speech through espeak-ng."""

import shutil

VOICES = {"en": "en-gb", "cs": "cs", "de": "de"}
WORDS_A_MINUTE = 155
MOST_CHARACTERS = 200


def speech_available() -> bool:
    return shutil.which("espeak-ng") is not None


def speech_command(language: str, gain: float, wav_file: str) -> list[str]:
    """The command that reads `speech_text` on its standard input and writes it, spoken, to a file.

    The words are never arguments, and without `-m` espeak-ng takes no markup from them.
    """
    voice = VOICES.get(language, VOICES["en"])
    amplitude = str(max(1, round(gain * 100)))
    options = ["-b", "1", "-v", voice, "-s", str(WORDS_A_MINUTE), "-a", amplitude]
    return ["espeak-ng", *options, "-w", wav_file, "--stdin"]


def speech_text(words: str) -> bytes:
    """The words without what espeak-ng would obey: [[phonemes]], and commands led by a control character."""
    plain = (sign if sign.isprintable() and sign not in "[]<>" else " " for sign in words[:MOST_CHARACTERS])
    return " ".join("".join(plain).split()).encode()
