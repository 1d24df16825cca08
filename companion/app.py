"""The whole companion with no screen: the game, the devices, the announcer and the settings.

It belongs to one thread, which on the table is the window's. Other threads only leave news and wake it.
"""

import queue
import threading
import time
from collections.abc import Callable, Mapping

from companion.announcer import Announcer
from companion.devices.buttons import ButtonDriver
from companion.devices.camera import CameraDriver
from companion.devices.hub import Devices
from companion.devices.tower import TowerDriver
from companion.i18n import use_language
from companion.jobs.background_job import BackgroundJob, JobRunner
from companion.jobs.stick import copy_to, fetch_backup, list_backups
from companion.paths import Paths
from companion.play.commands import SaveSettings
from companion.play.session import Session
from companion.play.snapshot import Snapshot
from companion.settings import Settings, with_changes
from hardware import power
from hardware.camera.messages import BoardWish
from hardware.sound.speaker import Speaker, outputs
from hardware.sound.speech import speech_available
from hardware.sticks import Stick, sticks


class App:
    def __init__(
        self, paths: Paths, settings: Settings, speaker: Speaker, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.jobs = JobRunner(self.notice_devices)
        self._paths = paths
        self.session = Session(paths.data_dir, paths.config, self._leave_snapshot, clock)
        self.devices = Devices(settings, self.session.receive, self.notice_devices)
        self.announcer = Announcer(speaker, self.devices.driver(ButtonDriver), lambda: self.settings.sound)
        self.snapshot = self.session.opening
        self.status = self.devices.status()
        self._speaker = speaker
        self._snapshots: queue.SimpleQueue[Snapshot] = queue.SimpleQueue()
        self._devices_changed = threading.Event()
        self._wake: Callable[[], object] = lambda: None
        self._remembered: Mapping[str, object] = {}
        self.wish_for_the_board(None)
        use_language(settings.screen.language)
        self.announcer.follow(self.snapshot, self.snapshot)

    def start(self, wake: Callable[[], object]) -> None:
        """Start the game and the devices.

        `wake` is called from any thread, when `take_snapshot` or `read_devices` has news.
        """
        self._wake = wake
        self.session.start()
        self.devices.start()

    def warm_up(self) -> None:
        """Make the tunes. Call this once the first frame is up."""
        self._speaker.prepare(self.settings.sound.volume)

    def stop(self) -> None:
        self.devices.stop()
        self._speaker.stop()
        self.session.stop()

    def take_snapshot(self) -> bool:
        """Move on to the next snapshot and announce it. False if there is none."""
        if self._snapshots.empty():
            return False
        before, self.snapshot = self.snapshot, self._snapshots.get()
        self.announcer.follow(before, self.snapshot)
        self._watch_board()
        # A roll ends a half roll, or the wait for a tower's first line. Its own news would come a frame late.
        if self.status.half_roll or self.status.tower.state == "waiting":
            self._devices_changed.set()
        return True

    def read_devices(self) -> None:
        if not self._devices_changed.is_set():
            return
        self._devices_changed.clear()
        self.status = self.devices.status()
        found = self.status.remember
        if found and found != self._remembered:
            self._remembered = found
            self.change_settings(found, asked=False)

    def notice_devices(self) -> None:
        """Note that a device has news. Any thread may call this."""
        self._devices_changed.set()
        self._wake()

    def change_settings(self, changes: Mapping[str, object], *, asked: bool = True) -> None:
        """Apply settings at once, and save them a moment later. A wrong one is a UserError."""
        self.settings = with_changes(self.settings, changes)
        use_language(self.settings.screen.language)
        self.devices.apply(self.settings)
        self.session.send(SaveSettings(changes, asked), self.snapshot.aim)

    def test_outputs(self) -> None:
        self.devices.driver(ButtonDriver).test_outputs()

    def show_camera(self, wanted: bool) -> None:
        """Have the camera's report carry a picture, or stop that."""
        self.devices.driver(CameraDriver).show_preview(wanted)

    def wish_for_the_board(self, wish: BoardWish | None) -> None:
        """Say what a screen needs of the board's camera. With None, it follows a game that has a board."""
        self._board_wish = wish
        self._watch_board()

    def _watch_board(self) -> None:
        state = self.snapshot.position.head.state if self.snapshot.position else None
        is_in_play = state is not None and state.board is not None and not state.ended
        wish = self._board_wish or BoardWish("pieces" if is_in_play else "none")
        self.devices.driver(CameraDriver).watch_board(wish)

    def listen_to_every_pin(self, wanted: bool) -> None:
        self.devices.driver(ButtonDriver).listen(wanted)

    def hold_die(self, face: int) -> None:
        self.devices.driver(TowerDriver).hold(face)

    def has_played(self) -> bool | None:
        """Whether the last sound could be played. None before the first."""
        return self._speaker.has_played

    def sound_cards(self) -> tuple[str, ...]:
        return tuple(outputs())

    def sticks(self) -> tuple[Stick, ...]:
        return sticks()

    def examine(self) -> None:
        """Run `doctor` as a background job. This and the next three raise UserError while a job runs."""
        from companion.jobs.child_process import ask

        job = "doctor", self.settings.serial.port, self.settings.camera.source  # flags may have set these
        self.jobs.start("doctor", lambda: BackgroundJob("doctor", findings=ask(self._paths, *job).findings))

    def copy_to(self, stick: Stick, game: int | None) -> None:
        self.jobs.start("export" if game else "backup", lambda: copy_to(stick, self._paths, game))

    def list_backups(self, stick: Stick) -> None:
        self.jobs.start("list", lambda: list_backups(stick))

    def fetch_backup(self, stick: Stick, name: str) -> None:
        self.jobs.start("restore", lambda: fetch_backup(stick, self._paths, name))

    def can_speak(self) -> bool:
        return speech_available()

    def can_shut_down(self) -> bool:
        return power.can_shut_down()

    def shut_down(self) -> bool:
        return power.shut_down()

    def _leave_snapshot(self, snapshot: Snapshot) -> None:
        self._snapshots.put(snapshot)
        self._wake()
