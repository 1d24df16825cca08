import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from tests.hardware.rig import Rig


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    Device.pin_factory.reset()
    return Device.pin_factory


@pytest.fixture
def rig(tmp_path, pins):
    rig = Rig(tmp_path / "dev")
    yield rig
    rig.close()
