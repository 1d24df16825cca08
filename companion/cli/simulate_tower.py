"""`simulate-tower`: a pretend tower on a pseudo-terminal, for trying the app with no hardware."""

import argparse
import os
import select
import sys
import time
import tty
from collections.abc import Iterator
from contextlib import suppress

from companion.devices.signals import fair_dice
from companion.i18n import _
from hardware.tower.line_splitter import LineSplitter
from hardware.tower.protocol import checked_line


def run(args: argparse.Namespace) -> int:
    tower, port = os.openpty()
    try:
        tty.setraw(port)
        os.set_blocking(tower, False)
        print(os.ttyname(port), flush=True)
        print(_("In another terminal, run: {command}").format(command=_command(port)), file=sys.stderr)
        print(
            _("Enter rolls. A line that you type, such as 3 4, is sent as it is. Ctrl+C ends."),
            file=sys.stderr,
        )
        _send_all(tower, args.every)
        time.sleep(0.3)  # closing a pseudo-terminal drops what its reader has not yet taken
    finally:
        os.close(tower)
        os.close(port)
    return 0


def _command(port: int) -> str:
    return f"helpers-companion --serial {os.ttyname(port)}"


def _send_all(tower: int, every: float | None) -> None:
    throws = 0
    for line in _wishes(every):
        if not line:
            throws += 1
            line = checked_line(throws, "ROLL", *fair_dice()).encode()
        with suppress(BlockingIOError):  # nobody is listening, which does not stop a real tower either
            os.write(tower, line + b"\r\n")
        print(line.decode(errors="replace"), flush=True)


def _wishes(every: float | None) -> Iterator[bytes]:
    """Each typed line, and an empty one whenever the timer is due. With no timer, it ends with the input."""
    keyboard = [sys.stdin.fileno()] if sys.stdin else []
    splitter = LineSplitter()
    due = time.monotonic() + (every or 0)
    while keyboard or every:
        if not select.select(keyboard, [], [], max(0, due - time.monotonic()) if every else None)[0]:
            due = time.monotonic() + (every or 0)
            yield b""
        elif typed := os.read(keyboard[0], 4096):
            yield from (line.strip() for line in splitter.feed(typed.replace(b"\r\n", b"\n")))
        else:
            keyboard = []
            yield from filter(None, [splitter.take_unended().strip()])
