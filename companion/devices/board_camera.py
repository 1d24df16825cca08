"""The camera that sees the board: the dice's own, or a second one."""

import threading

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.driver import Outlet
from companion.devices.signals import BoardSighted
from companion.settings import CameraSettings
from hardware.camera.link import CameraLink, LinkState
from hardware.camera.messages import BoardLost, BoardSeen, BoardWish, News, Preview, Pulse, Wishes


class BoardReport(Struct, frozen=True):
    state: str = "off"  # of the camera, as in `CameraReport`
    news: BoardSeen | BoardLost | None = None  # the latest, while the lands are wanted
    preview: Preview | None = None  # the same
    own_source: str | None = None  # of a second camera


class BoardCamera:
    """It listens to the link of its own camera, or is told what the dice's camera says."""

    def __init__(self, settings: CameraSettings, outlet: Outlet) -> None:
        self.wish = BoardWish()
        self.report = BoardReport()
        self._settings, self._outlet = settings, outlet
        self._lock = threading.Lock()
        self._own = CameraLink(settings.second or "off", Wishes(dice=False), _OwnListener(self))

    @property
    def is_shared(self) -> bool:
        return self._settings.board == "same"

    def start(self) -> None:
        self._own.start()

    def stop(self) -> None:
        self._own.stop()

    def configure(self, settings: CameraSettings, wish: BoardWish) -> None:
        with self._lock:
            is_another = settings.board != self._settings.board
            self._settings, before, self.wish = settings, self.wish, wish
            if wish != before or is_another:
                self.report = BoardReport(
                    "off" if is_another else self.report.state, None, self.report.preview
                )
        self._own.configure(settings.second or "off", Wishes(dice=False, board=wish))
        if is_another or (wish.purpose == "none" and before.purpose != "none"):
            self._outlet.post(BoardSighted(None))

    def changed(self, state: str) -> None:
        with self._lock:
            before = self.report
            self.report = replace(before, state=state) if state == "watching" else BoardReport(state)
        has_failed = state not in (before.state, "watching") and (
            state != "starting" or before.state == "watching"
        )
        if has_failed and self.wish.purpose != "none":
            self._outlet.post(BoardSighted(None))
        if self.report != before:
            self._outlet.report_changed()

    def heard(self, news: News) -> None:
        if isinstance(news, Pulse):
            self.changed(news.state)
        if self.wish.purpose == "none" or not isinstance(news, BoardSeen | BoardLost | Preview):
            return
        if not isinstance(news, Preview):
            self._outlet.post(BoardSighted(news if isinstance(news, BoardSeen) else None))
        if self.wish.purpose == "lands":
            with self._lock:
                self.report = replace(
                    self.report, **{"preview" if isinstance(news, Preview) else "news": news}
                )
            self._outlet.report_changed()


class _OwnListener:
    def __init__(self, camera: BoardCamera) -> None:
        self._camera = camera

    def link_changed(self, state: LinkState) -> None:
        if not self._camera.is_shared:
            self._camera.changed(state)

    def heard(self, news: News) -> None:
        if not self._camera.is_shared:
            self._camera.heard(news)

    def received(self, line: str, now: float) -> None:
        """Pass over the reader's greeting, which is the only line of one that watches no dice."""
