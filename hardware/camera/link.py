"""The table's end of the camera: it starts the reader's process, listens, and restarts it if need be."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Literal, Protocol

import msgspec

from hardware.camera import opencv
from hardware.camera.messages import News, Played, Pulse, Wishes
from hardware.worker import Worker

LinkState = Literal["off", "no_extra", "starting", "restarting"]

# -P: whatever lies in the working folder is never imported.
COMMAND = (sys.executable, "-P", "-m", "hardware.camera")
STARTING_SECONDS = 90.0  # a Pi loads OpenCV from its card
SILENT_SECONDS = 8.0  # while it has pictures. A source that gives none may keep it waiting for longer:
WAITING_SECONDS = 25.0
PAUSES = (0.5, 2.0, 5.0, 15.0)  # before each restart in a row
STEADY_SECONDS = 60.0


class Listener(Protocol):
    """It is called on the link's thread."""

    def link_changed(self, state: LinkState) -> None: ...

    def heard(self, news: News) -> None: ...

    def received(self, line: str, now: float) -> None: ...


class _Process:
    def __init__(self, source: str, start: float) -> None:
        self.source = source
        self.started_at = time.monotonic()
        self.deadline = self.started_at + STARTING_SECONDS
        self.wishes: Wishes | None = None  # as last sent
        self.channel, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, so that it is ended together with any rpicam-vid that it started.
            self._program = subprocess.Popen(
                [*COMMAND, source, str(theirs.fileno()), str(start)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        assert self._program.stdout
        self.files = self._program.stdout.fileno(), self.channel.fileno()
        self._unended = dict.fromkeys(self.files, b"")
        self.has_ended = False
        for file in self.files:
            os.set_blocking(file, False)

    def lines_of(self, file: int) -> list[bytes]:
        data = self._unended[file]
        with suppress(BlockingIOError, ConnectionError):
            while more := os.read(file, 1 << 16):
                data += more
            self.has_ended = self.has_ended or file == self.files[0]
        *lines, self._unended[file] = data.split(b"\n")
        return lines

    def end(self) -> None:
        with self._program, self.channel, suppress(ProcessLookupError):
            os.killpg(self._program.pid, signal.SIGKILL)


class CameraLink(Worker):
    def __init__(self, source: str, wishes: Wishes, listener: Listener) -> None:
        super().__init__("camera")
        self._source, self._wishes = source, wishes
        self._listener = listener
        self._process: _Process | None = None
        self._pulse: Pulse | None = None
        self._failures = 0
        self._finished: str | None = None  # a film that has been played
        self._played: dict[str, float] = {}  # how far, in seconds, for the source in use

    def configure(self, source: str, wishes: Wishes) -> None:
        self._source, self._wishes = source, wishes
        self.wake()

    def step(self) -> None:
        source = self._source
        self._played = {source: self._played.get(source, 0)}
        if self._process and self._process.source != source:
            self.release()
            self._failures = 0
        if self._process:
            self._listen(self._process)
        elif source == self._finished:
            self.sleep(None)
        elif source == "off" or not opencv.is_installed():
            self._finished = None
            self._listener.link_changed("off" if source == "off" else "no_extra")
            self.sleep(None)
        else:
            self._listener.link_changed("restarting" if self._failures else "starting")
            self._process, self._pulse, self._finished = _Process(source, self._played[source]), None, None

    def release(self) -> None:
        if process := self._process:
            self._process = None
            process.end()

    def _listen(self, process: _Process) -> None:
        if process.wishes != (wishes := self._wishes):
            with suppress(OSError):  # it has ended or hangs, which shows below
                process.channel.sendall(msgspec.json.encode(wishes) + b"\n")
                process.wishes = wishes
        self.sleep(max(0, process.deadline - time.monotonic()), *process.files)
        # A guess is sent before its line, so the channel is read after the lines, and told first.
        lines, told = map(process.lines_of, process.files)
        now = time.monotonic()
        for text in told:
            news: News = msgspec.json.decode(text, type=News)
            if isinstance(news, Pulse):
                self._pulse = news
                process.deadline = now + (SILENT_SECONDS if news.state == "watching" else WAITING_SECONDS)
            elif isinstance(news, Played):
                self._played[process.source] = news.seconds
            self._listener.heard(news)
        for line in lines:
            self._listener.received(line.decode("ascii", "replace"), now)
        if process.has_ended or now > process.deadline:
            self._ended(process, now)

    def _ended(self, process: _Process, now: float) -> None:
        self.release()
        is_film = os.path.isfile(process.source)  # noqa: PTH113 (Path.is_file raises for a locked folder)
        if is_film and self._pulse and self._pulse.state in ("ended", "unusable", "cut"):
            self._finished = process.source
            return
        self._failures = 1 if now - process.started_at > STEADY_SECONDS else self._failures + 1
        self._listener.link_changed("restarting")
        self.sleep(PAUSES[min(self._failures, len(PAUSES)) - 1])
