import pytest

from hardware.backlight import Backlight


@pytest.fixture
def panel(tmp_path, monkeypatch):
    """The brightness file of a Touch Display 2, whose scale ends at 31, set to 20 by its owner."""
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    (tmp_path / "10-0045").mkdir()
    (tmp_path / "10-0045/max_brightness").write_text("31\n")
    (tmp_path / "10-0045/brightness").write_text("20\n")
    return tmp_path / "10-0045/brightness"


def test_dimming_twice_still_returns_to_the_owners_level(panel, tmp_path):
    backlight = Backlight(tmp_path)
    backlight.dim()
    backlight.dim()
    assert 0 < int(panel.read_text()) < 5
    backlight.restore()
    assert int(panel.read_text()) == 20


def test_a_start_after_a_crash_while_dim_is_bright(panel, tmp_path):
    Backlight(tmp_path).dim()
    Backlight(tmp_path)
    assert int(panel.read_text()) == 20


def test_a_dim_level_kept_over_a_reboot_goes_to_full(panel, tmp_path, monkeypatch):
    Backlight(tmp_path).dim()
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / "wiped"))
    Backlight(tmp_path)
    assert int(panel.read_text()) == 31


def test_an_unreadable_backlight_does_not_stop_the_others(panel, tmp_path):
    (tmp_path / "0-broken/brightness").mkdir(parents=True)
    Backlight(tmp_path).dim()
    assert int(panel.read_text()) < 5


def test_no_backlight_is_harmless(panel, tmp_path):
    backlight = Backlight(tmp_path / "none")
    backlight.dim()
    backlight.restore()
    assert int(panel.read_text()) == 20
