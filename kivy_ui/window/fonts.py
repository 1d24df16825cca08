"""Which font draws what. Kivy's Roboto has Latin, Greek and Cyrillic; the system may have the rest."""

import subprocess
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

OWN = "Roboto"
# Letters that a font must have to serve a whole script. Han takes some Chinese and some Japanese ones.
_SAMPLES = {"CJK": "中语漢沢", "HIRAGANA": "あ", "KATAKANA": "ア", "HANGUL": "한"}
# For a system that has such a font, and no fontconfig to ask.
_KNOWN_FILES = ("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf")


def runs(line: str) -> list[tuple[str, str]]:
    """The line in pieces, each with its font."""
    if line.isascii():
        return [(line, OWN)]
    return [("".join(letters), font) for font, letters in groupby(line, _font_for)]


def _font_for(letter: str) -> str:
    if letter < "\u0530" or "\u1e00" <= letter < "\u2300":
        return OWN
    script = unicodedata.name(letter, "?").split()[0].partition("-")[0]
    return _system_font(_SAMPLES.setdefault(script, letter)) or OWN


@cache
def _system_font(sample: str) -> str | None:
    charset = " ".join(f"{ord(letter):x}" for letter in sample)
    command = ["fc-match", "--format=%{file}", f"sans:scalable=true:color=false:charset={charset}"]
    try:
        file = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        file = next((str(file) for name in _KNOWN_FILES for file in Path("/usr/share/fonts").rglob(name)), "")
    return file if file.lower().endswith((".ttf", ".ttc", ".otf")) else None
