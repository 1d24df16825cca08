"""What all devices are doing, at one moment."""

from typing import NamedTuple, TypeVar

from companion.devices.buttons import ButtonReport
from companion.devices.camera import CameraReport
from companion.devices.driver import Report
from companion.devices.tower import TowerReport

R = TypeVar("R", bound=Report)


class DeviceStatus(NamedTuple):
    reports: tuple[Report, ...]

    def of(self, kind: type[R]) -> R:
        return next(report for report in self.reports if isinstance(report, kind))

    @property
    def tower(self) -> TowerReport:
        return self.of(TowerReport)

    @property
    def buttons(self) -> ButtonReport:
        return self.of(ButtonReport)

    @property
    def camera(self) -> CameraReport:
        return self.of(CameraReport)

    @property
    def half_roll(self) -> int | None:
        return next((report.half_roll for report in self.reports if report.half_roll), None)

    @property
    def remember(self) -> dict[str, object]:
        return {key: value for report in self.reports for key, value in report.remember}
