"""Every screen and prompt, really rendered, must be readable and tappable."""

import json
import math
import re
from functools import cache
from importlib.metadata import distribution
from itertools import combinations
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageColor, ImageStat

from kivy_ui.gallery.command import TABLES
from kivy_ui.scene.theme import PLAYERS
from tests.support import run

pytestmark = pytest.mark.slow

ORANGE = {"Orange", "Oranžová"}  # a player with no name
LYING_ON_ANOTHER = ("call:earlier", "about:")  # on a card, and on a tile's corner
LONG_NAMES = re.compile("WWWW|MMMM|Maximiliánek|\\[b]x")  # as typed, so they may have to be condensed
# Every language in the smallest size, which is the tightest; the other sizes and themes in one each.
RUNS = {
    "800x480": ["--size", "800x480"],
    "1024x600-light": ["--size", "1024x600", "--language", "de", "--theme", "light"],
    "1280x720": ["--size", "1280x720", "--language", "cs"],
    "1920x1080": ["--size", "1920x1080", "--language", "en"],
}
# Two workers share the runs, so that the others are free for the tests that mostly wait.
WORKER = {"800x480": "first", "1024x600-light": "first", "1280x720": "second", "1920x1080": "second"}
# Keeping freed memory for the next picture, and storing the stories' games in memory, saves time.
QUICKER = {
    "MALLOC_MMAP_THRESHOLD_": "30000000",
    "MALLOC_TRIM_THRESHOLD_": "200000000",
    "TMPDIR": "/dev/shm",
}


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=pytest.mark.xdist_group(WORKER[name])) for name in RUNS]
)
def gallery(request, display, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    done = run("gallery", folder, *RUNS[request.param], env=display | QUICKER)
    assert (done.returncode, done.stderr) == (0, "")
    scenes = [json.loads(line) for line in (folder / "layout.jsonl").read_text().splitlines()]
    assert len(scenes) > 300
    return [scene | {"path": folder / scene["picture"]} for scene in scenes]


def are_overlapping(first, second):
    (left, top, width, height), (x, y, w, h) = first, second
    return left < x + w and x < left + width and top < y + h and y < top + height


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


@cache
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


def test_no_text_is_squashed(gallery):
    faults = {
        text["text"]: scene["picture"]
        for scene in gallery
        for text in scene["texts"]
        if text["condensed_to"] < 0.9 and not LONG_NAMES.search(text["text"])
    }
    assert faults == {}


def test_no_texts_overlap(gallery):
    faults = []
    for scene in gallery:
        lines = [(ink(line), text) for text in scene["texts"] for line in text["lines"]]
        faults += [
            (scene["picture"], one["text"], other["text"])
            for (a, one), (b, other) in combinations(lines, 2)
            if one is not other and are_overlapping(a, b)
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
            if are_overlapping(targets[a], targets[b]) and not b.startswith(LYING_ON_ANOTHER)
        ]
    assert faults == []


def test_every_text_stands_out_from_what_was_painted_behind_it(gallery):
    faults = []
    distinct = {(hash(scene["path"].read_bytes()), repr(scene["texts"])): scene for scene in gallery}
    for scene in distinct.values():
        picture = Image.open(scene["path"])
        assert picture.mode == "RGB"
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


def named(gallery, ending):
    found = [scene for scene in gallery if re.search(rf"^..-(\d-)?({ending})\.png$", scene["picture"])]
    assert found
    return found


def test_turn_and_side_show_in_greyscale(gallery):
    """In this picture the third player is on turn, the first has a moon tile and the fourth a sun tile."""
    scene = named(gallery, "4-seven")[0]
    grey = Image.open(scene["path"]).convert("L")
    scale = grey.height / 480

    def shade(seat, across):
        left, top, _width, _height = scene["targets"][f"card:{seat}"]
        return grey.getpixel((left + across * scale, top + 100 * scale))

    assert shade(4, 4) - shade(1, 4) > 100
    assert abs(shade(3, -2.5) - shade(1, -2.5)) > 100


@pytest.mark.parametrize("colour", PLAYERS)
def test_a_call_is_in_its_holders_colour_over_a_quarter_of_the_screen(gallery, colour):
    for scene in named(gallery, f"call-{colour}"):
        picture = Image.open(scene["path"]).convert("RGB")
        counts = {shade: count for count, shade in picture.getcolors(picture.width * picture.height)}
        assert counts[ImageColor.getrgb(PLAYERS[colour].fill)] > picture.width * picture.height / 4


def test_a_calls_name_is_in_the_largest_type(gallery):
    for scene in named(gallery, "call-.*|hilda|thorolf|(hilda|thorolf)-face-to-face"):
        largest = max(scene["texts"], key=lambda text: text["size"])
        assert largest["text"] in {name for names in TABLES for name in names} | ORANGE, scene["picture"]


def test_a_call_and_an_ordinary_roll_differ_in_a_grey_picture_80_pixels_wide(gallery):
    def thumbnail(scene):
        return Image.open(scene["path"]).convert("L").resize((80, 48), Image.Resampling.BOX)

    def distance(first, second):
        return ImageStat.Stat(ImageChops.difference(thumbnail(first), thumbnail(second))).mean[0]

    ordinary, another = named(gallery, "6-own-turn")[0], named(gallery, "6-hilda-folded")[0]
    for call in named(gallery, "6-call-.*")[:6]:
        assert distance(ordinary, call) > max(40, 4 * distance(ordinary, another)), call["picture"]


def test_face_to_face_shows_the_whole_call_to_both_sides(gallery):
    for scene in named(gallery, "(hilda|thorolf)-face-to-face"):
        _left, top, _width, height = scene["targets"]["card:1"]
        bottom = scene["targets"]["roll:7"][1]
        call = [text for text in scene["texts"] if top + height < text["lines"][0][1] < bottom]
        far = {text["text"] for text in call if text["upside_down"]}
        assert len(far) > 6
        assert far == {text["text"] for text in call if not text["upside_down"]}
        assert "far:answer:close" in scene["targets"]


def test_the_hexes_of_the_robbers_map_lie_a_full_target_apart(gallery):
    hexes = named(gallery, "6-robber")[0]["map"].values()
    assert len(hexes) == 30
    assert min(math.dist(one[:2], other[:2]) for one, other in combinations(hexes, 2)) >= 48
