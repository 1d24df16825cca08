"""Every screen and prompt, really rendered, must be readable and tappable."""

import json
from importlib.metadata import distribution
from itertools import combinations
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageColor

from tests.support import run

pytestmark = pytest.mark.slow

# Every language in the smallest size, which is the tightest; the other sizes and themes in one each.
RUNS = {
    "800x480": ["--size", "800x480"],
    "1024x600-light": ["--size", "1024x600", "--language", "de", "--theme", "light"],
    "1280x720": ["--size", "1280x720", "--language", "cs"],
    "1920x1080": ["--size", "1920x1080", "--language", "en"],
}


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in RUNS]
)
def gallery(request, display, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    done = run("gallery", folder, *RUNS[request.param], env=display)
    assert (done.returncode, done.stderr) == (0, "")
    scenes = [json.loads(line) for line in (folder / "layout.jsonl").read_text().splitlines()]
    assert len(scenes) > 300
    return [scene | {"path": folder / scene["picture"]} for scene in scenes]


def overlap(first, second):
    """Across and down; a negative figure is a gap."""
    return [
        min(first[n] + first[n + 2], second[n] + second[n + 2]) - max(first[n], second[n]) for n in (0, 1)
    ]


def ink(line):
    """A line's box without the blank above its capitals and below its tails."""
    left, top, width, height = line
    return [left, top + round(height * 0.12), width, round(height * 0.8)]


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (n / 255 for n in colour)
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


def test_no_text_is_clipped_or_tiny(gallery):
    faults = [
        (scene["picture"], text["text"])
        for scene in gallery
        for text in scene["texts"]
        if text["clipped"] or text["size"] < 15
    ]
    assert faults == []


def test_no_texts_overlap(gallery):
    faults = [
        (scene["picture"], one["text"], other["text"])
        for scene in gallery
        for one, other in combinations(scene["texts"], 2)
        if any(min(overlap(ink(a), ink(b))) > 0 for a in one["lines"] for b in other["lines"])
    ]
    assert faults == []


def test_every_letter_has_a_glyph(gallery):
    letters = {letter for scene in gallery for text in scene["texts"] for letter in text["text"]} - {"\n"}
    for weight in ("Regular", "Bold"):
        font = TTFont(Path(distribution("kivy").locate_file(f"kivy/data/fonts/Roboto-{weight}.ttf")))
        assert {letter for letter in letters if ord(letter) not in font.getBestCmap()} == set()


def test_targets_are_large_apart_and_on_screen(gallery):
    width, height = Image.open(gallery[0]["path"]).size
    faults = []
    for scene in gallery:
        targets = scene["targets"]
        faults += [
            (scene["picture"], name, [x, y, w, h])
            for name, (x, y, w, h) in targets.items()
            if min(w, h) < 48 or min(x, y) < 0 or x + w > width or y + h > height
        ]
        faults += [
            (scene["picture"], a, b)
            for a, b in combinations(targets, 2)
            if min(overlap(targets[a], targets[b])) > 0
        ]
    assert faults == []


def test_every_text_stands_out_from_what_was_painted_behind_it(gallery):
    faults = []
    for scene in gallery:
        picture = Image.open(scene["path"]).convert("RGB")
        for text in scene["texts"]:
            colour = ImageColor.getrgb(text["colour"])
            for left, top, width, height in map(ink, text["lines"]):
                seen = picture.crop((left, top, left + width, top + height)).getcolors(width * height)
                ground = max(
                    ((count, shade) for count, shade in seen if shade != colour), default=(0, colour)
                )[1]
                if contrast(colour, ground) < 4.5:
                    faults.append((scene["picture"], text["text"], round(contrast(colour, ground), 2)))
    assert faults == []


def test_turn_and_side_show_in_greyscale(gallery):
    """In this picture the first player is on turn with a moon tile, and the third has a sun tile."""
    scene = next(scene for scene in gallery if scene["picture"].endswith("-4-thorolf.png"))
    grey = Image.open(scene["path"]).convert("L")
    scale = grey.height / 480

    def shade(seat, across, down):
        left, top, _width, _height = scene["targets"][f"card:{seat}"]
        return grey.getpixel((left + across * scale, top + down * scale))

    assert shade(3, 4, 70) - shade(1, 4, 70) > 100
    assert shade(1, 15, 16) - shade(1, 4, 16) > 100
