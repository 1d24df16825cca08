"""Tells systemd that the table is up and alive (sd_notify). Outside systemd it does nothing."""

import os

FEEDS_A_PERIOD = 4


class Watchdog:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self.interval: float | None = None  # seconds between feeds
        period = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        if self._address and ours and period.isdecimal() and int(period) > 0:
            self.interval = int(period) / 1e6 / FEEDS_A_PERIOD

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self) -> None:
        self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        import socket
        from contextlib import suppress

        address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.settimeout(0.1)  # a busy systemd must not stall the screen; the next feed follows soon
            channel.sendto(message, address)
