"""One label, alone or over a picture, that is fed by a serial port. Arguments: KIND FOLDER PORT

It is set up by the table's own code, so it has the same clock, frame rate, input and collector. Like the
table, it syncs one row for each roll, moves for a moment after one, and looks pressed under a finger.
The kinds are `label`, `picture`, and `default`: the label, with Kivy's own settings.
"""

import os
import sqlite3
import sys
import threading
import time
from typing import Any

import serial

from companion.collector import pause_for_the_start, started
from kivy_ui.scene.motion import SECONDS
from kivy_ui.window.configure import FRAMES_A_SECOND, configure_kivy, open_window
from scripts.trials.benchmark.probe import Showing, report_frames


def main(kind: str, folder: str, port: str) -> None:
    if kind == "default":
        os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_NO_CONSOLELOG="1")
    else:
        pause_for_the_start()
        configure_kivy((800, 480))
    window = open_window()
    from kivy.base import runTouchApp
    from kivy.clock import Clock, mainthread
    from kivy.core.text import Label
    from kivy.graphics import Color, Rectangle

    from kivy_ui.window.atlas import unfiltered

    if kind == "picture":
        _add_picture(window)
    with window.canvas:
        ink, words = Color(1, 1, 1), Rectangle()
    rolls, rolled_at, moving = 0, 0.0, False

    def move(_elapsed: float = 0) -> None:
        nonlocal moving
        since = time.monotonic() - rolled_at
        words.pos, moving = (300, 200 + 100 * min(since, SECONDS)), since < SECONDS
        if moving:
            move_soon()

    def show(count: int, text: str) -> None:
        nonlocal rolls, rolled_at
        label = Label(text=text, font_size=28)
        label.refresh()
        label.texture.bind()
        words.texture, words.size = unfiltered(label.texture), label.texture.size
        rolls, rolled_at = count, time.monotonic() if count else 0
        move()

    def listen() -> None:
        db = sqlite3.connect(f"{folder}/bare.sqlite3", isolation_level=None)
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (line)")
        for count, line in enumerate(serial.Serial(port), 1):
            db.execute("INSERT INTO rolls VALUES (?)", (line,))
            mainthread(show)(count, f"{count} {line.decode().strip()}")

    move_soon = Clock.create_trigger(move, 1 / FRAMES_A_SECOND)
    window.bind(
        on_touch_down=lambda *_args: setattr(ink, "a", 0.5), on_touch_up=lambda *_args: setattr(ink, "a", 1)
    )
    threading.Thread(target=listen, daemon=True).start()
    report_frames(window, lambda: Showing(rolls, ink.a < 1, moving))
    show(0, "0")
    started()
    runTouchApp()


def _add_picture(window: Any) -> None:
    """Made in memory, so that it costs no decoding at launch."""
    from kivy.graphics import Rectangle
    from kivy.graphics.texture import Texture

    from kivy_ui.window.atlas import unfiltered

    width, height = window.size
    texture = Texture.create(size=(width, height), colorfmt="rgba")
    texture.blit_buffer(
        bytes(part for x in range(width) for part in (x % 200, 60, 90, 255)) * height, colorfmt="rgba"
    )
    window.canvas.add(Rectangle(texture=unfiltered(texture), size=(width, height)))


if __name__ == "__main__":
    main(*sys.argv[1:])
