"""The layout's rules hold, and each would notice a breach."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

PACKAGES = ("companion", "hardware", "kivy_ui")
LINT = Path(sys.executable).with_name("lint-imports")
BREACHES = [
    ("packages", "hardware/power.py", "import companion.i18n"),
    ("drivers", "kivy_ui/screens/menu/menu.py", "from hardware import power"),
    ("screen", "kivy_ui/view.py", "import kivy_ui.parts.buttons"),
    ("kivy", "kivy_ui/touch_input.py", "import kivy"),
    ("opencv", "companion/devices/camera.py", "import hardware.camera.reader"),
    ("companion", "companion/devices/hub.py", "import companion.play.doubt"),
    ("rules", "companion/rules/turns.py", "import companion.i18n"),
    ("circles", "companion/rules/state.py", "def lazily():\n    import companion.rules.turns"),
    ("circles", "hardware/tower/readings.py", "if TYPE_CHECKING:\n    import hardware.tower.protocol"),
    ("door", "kivy_ui/controller.py", "import companion.play.current_game"),
    ("logic", "kivy_ui/screens/table/table.py", "import companion.rules.turns"),
    ("places", "kivy_ui/screens/menu/places.py", "import kivy_ui.screens.table.table"),
    ("circles", "kivy_ui/screens/table/table.py", "import kivy_ui.screens.menu.history"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("contract", "file", "breach"), BREACHES)
def test_a_planted_breach_is_caught(tmp_path, contract, file, breach):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    with (tmp_path / file).open("a") as source:
        print(breach, file=source)
    done = subprocess.run([LINT, "--contract", contract], cwd=tmp_path, capture_output=True, text=True)
    assert "0 kept, 1 broken" in done.stdout
