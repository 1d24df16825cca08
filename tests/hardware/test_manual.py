"""What the pages on towers and wiring show is what the app does."""

import os
import re
from pathlib import Path

import pytest

from companion.devices import button_layouts
from companion.settings import load_settings
from hardware.gpio.wiring import GROUND_PLACES, PLACES, POWER_PLACES
from hardware.tower.dice_lines import DiceLines

DOCS = Path(__file__).parents[2] / "docs"
TOWERS = (DOCS / "towers.md").read_text()
LAYOUTS = [section for section in (DOCS / "wiring.md").read_text().split("\n## ") if ".svg" in section]


def test_every_example_line_is_understood():
    rows = re.findall(r"^\| (?:Two dice|A total|One die|One number|A numbered|`\$).*", TOWERS, re.MULTILINE)
    examples = [re.findall(r"`(.*?)`", row) for row in rows]
    lines = [line for row in examples for line in DiceLines().feed("\n".join([*row, ""]).encode(), 0)]
    assert len(lines) > 25
    assert [line.text for line in lines if line.meaning not in ("roll", "half", "fell", "hello")] == []


def test_the_camera_recipe_gives_a_roll(rig, tmp_path):
    recipe = re.search(r"```python\n(.*?)```", TOWERS, re.DOTALL)[1]
    camera = {}
    exec(recipe.replace("/var/lib/helpers-companion", str(tmp_path)), camera)
    rig.start({"serial.port": str(tmp_path / "camera")})
    rig.until_tower(link="connected")
    camera["send"](1, "ROLL", 3, 4)
    assert rig.rolls(1) == [(3, 4)]
    os.close(camera["tower"])
    os.close(camera["port"])


def numbers(pattern, text):
    return [
        int(number) for row in re.findall(pattern, text, re.MULTILINE) for number in re.findall(r"\d+", row)
    ]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.partition("\n")[0])
def test_a_layouts_table_settings_and_diagram_agree_with_the_header(layout, pins):
    listed = numbers(r"^\| GPIO(.*)", layout)
    diagram = (DOCS / re.search(r"wiring/\w+\.svg", layout)[0]).read_text()
    assert numbers(r"^\| Header pin(.*)", layout) == [pins.pin(number).info.number for number in listed]
    assert set(numbers(r" = (\d+|\[.*\])$", layout)) == set(listed)
    assert sorted(numbers(r">GPIO (\d+)", diagram)) == sorted(listed)
    assert not {18, 19, 20, 21} & set(listed)


@pytest.mark.parametrize("number", range(1, 6))
def test_the_screens_layouts_are_the_manuals_in_its_order(number, tmp_path):
    (tmp_path / "settings.toml").write_text(
        re.search(r"```toml\n(.*?)```", LAYOUTS[number - 1], re.DOTALL)[1]
    )
    settings, faults = load_settings(tmp_path / "settings.toml")
    assert (settings.gpio, faults) == (button_layouts.LAYOUTS[number].wiring, ())


def test_every_pin_is_drawn_where_gpiozero_has_it(pins):
    header = pins.board_info.headers["J8"].pins
    assert [header[place].name for place in PLACES] == [f"GPIO{pin}" for pin in range(28)]
    assert {header[place].name for place in GROUND_PLACES} == {"GND"}
    assert {header[place].name for place in POWER_PLACES} == {"3V3", "5V"}
    assert sorted([*PLACES, *GROUND_PLACES, *POWER_PLACES]) == list(range(1, 41))
