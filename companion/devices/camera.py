"""The camera as a source of rolls."""

import threading

from msgspec.structs import replace

from companion.devices.board_camera import BoardCamera, BoardReport
from companion.devices.camera_reader import SOURCE, CameraReader, SeenThrow
from companion.devices.driver import Driver, Outlet, Report, Source, Words
from companion.i18n import N_, _
from companion.settings import Settings
from hardware.camera.link import CameraLink, LinkState
from hardware.camera.messages import BoardWish, Flaw, Guess, News, Preview, Pulse, Wishes

WORDS = {
    "off": Words(N_("Camera off"), "off", N_("The camera is switched off.")),
    "no_extra": Words(
        N_("No camera"),
        "warn",
        N_("The camera needs helpers-companion[camera]. In the clone, run: pip install '.[camera]'"),
    ),
    "starting": Words(N_("Camera…"), "waiting", N_("The camera is starting.")),
    "restarting": Words(
        N_("Camera fault"), "warn", N_("The camera's reader stopped, and is starting again. Tap the numbers.")
    ),
    "watching": Words(N_("Camera"), "ok", N_("The camera is watching the tray.")),
    "board_only": Words(
        N_("Camera"), "ok", N_("The camera is watching the board, and has no room for a tray.")
    ),
    "ended": Words(N_("Film ended"), "warn", N_("The film has ended.")),
    "cut": Words(
        N_("Film damaged"), "warn", N_("The film ({source}) stops before its end. It is cut off or damaged.")
    ),
    "missing": Words(N_("Camera lost"), "warn", N_("No camera was found ({source}). Check its cable.")),
    "denied": Words(
        N_("No access"),
        "warn",
        N_("No permission to use the camera ({source}). Add this user to the video group, then restart."),
    ),
    "unusable": Words(
        N_("Camera fault"),
        "warn",
        N_("The camera ({source}) gives no picture. Replug it, and close any program that uses it."),
    ),
    "no_program": Words(
        N_("No camera"), "warn", N_("A Camera Module needs rpicam-vid. Run sudo apt install rpicam-apps-lite")
    ),
}
_TOO_DARK = Words(N_("Too dark"), "warn", N_("Too dark: put more light on the tray."))
_ADVICE: dict[Flaw, str] = {
    "dark": _TOO_DARK.sentence,
    "far": N_("Too far: bring the camera nearer, or drag a tighter frame."),
    "slanted": N_("Too slanted: aim the camera straight down."),
    "blurred": N_("Blurred: drag the frame again to focus, wipe the lens, or move the camera back."),
}


class CameraReport(Report, frozen=True, kw_only=True):
    state: str = "off"  # a key of WORDS
    source: str = "off"
    flaws: tuple[Flaw, ...] = ()
    preview: Preview | None = None  # only while it is asked for
    throws: tuple[SeenThrow, ...] = ()  # the last few since then
    board: BoardReport = BoardReport()

    def words(self) -> Words:
        """Of the flaws, only the dark comes in mid-game, and makes it miss a throw."""
        return (_TOO_DARK if "dark" in self.flaws else WORDS[self.state]).translated(source=self.source)

    def chips(self) -> list[Words]:
        """The dice's camera, and a second one for the board."""
        second = self.second_camera()
        if not second:
            return super().chips()
        words = second.words()
        chip = _("Board unseen") if words.level == "warn" else _("Board camera")
        return [*super().chips(), words._replace(chip=chip)]

    def second_camera(self) -> "CameraReport | None":
        source = self.board.own_source
        return CameraReport(state=self.board.state, source=source) if source else None

    def advice(self) -> str:
        return _(_ADVICE[self.flaws[0]]) if self.flaws else ""


class CameraDriver(Driver):
    """Signals are posted outside the lock."""

    source = Source(SOURCE, enters_itself=True)

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._lock = threading.Lock()
        self._reader = CameraReader()
        self._report = CameraReport()
        self._wishes = Wishes(settings.camera.area)
        self._link = CameraLink(settings.camera.source, self._wishes, self)
        self._board = BoardCamera(settings.camera, outlet)

    def start(self) -> None:
        self._link.start()
        self._board.start()

    def stop(self) -> None:
        self._link.stop()
        self._board.stop()

    def apply(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if settings.camera != before.camera:
            self._wish_for_the_board(self._board.wish)

    def watch_board(self, wish: BoardWish) -> None:
        if wish != self._board.wish:
            self._wish_for_the_board(wish)

    def _wish_for_the_board(self, wish: BoardWish) -> None:
        self._board.configure(self.settings.camera, wish)
        shared = wish if self._board.is_shared else BoardWish()
        self._wish(replace(self._wishes, area=self.settings.camera.area, board=shared))

    def show_preview(self, wanted: bool) -> None:
        if wanted != self._wishes.preview:
            self._wish(replace(self._wishes, preview=wanted))

    def report(self) -> CameraReport:
        with self._lock:
            report, is_shown = self._report, self._wishes.preview
            return replace(
                report,
                source=self.settings.camera.source,
                preview=report.preview if is_shown else None,
                throws=self._reader.throws if is_shown else (),
                board=replace(self._board.report, own_source=self.settings.camera.second),
            )

    def _wish(self, wishes: Wishes) -> None:
        """The trial throws start again."""
        with self._lock:
            self._wishes, self._reader.throws = wishes, ()
            if not wishes.preview:
                self._report = replace(self._report, preview=None)
        self._link.configure(self.settings.camera.source, wishes)
        self.outlet.report_changed()

    # The link calls these three, on its thread.

    def link_changed(self, state: LinkState) -> None:
        with self._lock:
            self._report = CameraReport(state=state)
        if self._board.is_shared:
            self._board.changed(state)
        self.outlet.report_changed()

    def heard(self, news: News) -> None:
        if self._board.is_shared:
            self._board.heard(news)
        with self._lock:
            before = self._report
            match news:
                case Guess():
                    self._reader.guess = news
                case Preview() if self._wishes.preview:
                    self._report = replace(before, preview=news)
                case Pulse(state, flaws, lone_die, has_a_tray):
                    preview = before.preview if state == "watching" else None
                    self._report = CameraReport(
                        state=state if has_a_tray else "board_only",
                        flaws=flaws,
                        half_roll=lone_die,
                        preview=preview,
                    )
            has_changed = self._report != before
        if has_changed:
            self.outlet.report_changed()

    def received(self, line: str, now: float) -> None:
        with self._lock:
            signal = self._reader.feed(line, now)
            self._report = replace(self._report, half_roll=None)
        if signal:
            self.outlet.post(signal)
        self.outlet.report_changed()
