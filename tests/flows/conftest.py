import pytest

from tests.flows.window import Window
from tests.hardware.rig import Tower


@pytest.fixture
def window(tmp_path, display):
    window = Window(tmp_path, display)
    yield window
    window.kill()
    log = window.data / "companion.log"
    assert "Traceback" not in (log.read_text() if log.exists() else "")


@pytest.fixture
def tower():
    tower = Tower()
    yield tower
    tower.unplug()
