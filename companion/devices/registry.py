"""Every source of rolls. This is the one place where a new driver is registered."""

from companion.devices.buttons import ButtonDriver
from companion.devices.camera import CameraDriver
from companion.devices.driver import Driver, Source
from companion.devices.tower import TowerDriver

DRIVERS: list[type[Driver]] = [TowerDriver, ButtonDriver, CameraDriver]

TOUCH = Source("touch")
OWN_DICE = Source("app", reports_real_dice=False)


def source_named(name: object) -> Source:
    """A record may name any source, or none. An unknown one is taken for somebody's hand."""
    sources = (OWN_DICE, *(driver.source for driver in DRIVERS))
    return next((source for source in sources if source.name == name), TOUCH)
