"""The yardstick: one label, fed by a serial port, syncing one row for each line. Arguments: FOLDER PORT"""

import os
import sqlite3
import sys
import threading

import serial

from scripts.benchmark.probe import report_frames


def main(folder: str, port: str) -> None:
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.update(KIVY_WINDOW="sdl2", KIVY_TEXT="sdl2", KIVY_IMAGE="sdl2")
    from kivy.config import Config

    for provider in set(Config.options("input")) - {"mouse"}:
        Config.remove_option("input", provider)
    for option, value in {"width": 800, "height": 480, "multisamples": 0}.items():
        Config.set("graphics", option, str(value))
    from kivy.base import runTouchApp
    from kivy.clock import mainthread
    from kivy.core.window import Window
    from kivy.uix.label import Label

    label = Label(text="0", font_size=28)
    show = mainthread(lambda text: setattr(label, "text", text))

    def listen() -> None:
        db = sqlite3.connect(f"{folder}/bare.sqlite3", isolation_level=None)
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (line)")
        for count, line in enumerate(serial.Serial(port), 1):
            db.execute("INSERT INTO rolls VALUES (?)", (line,))
            show(f"{count} {line.decode().strip()}")

    threading.Thread(target=listen, daemon=True).start()
    report_frames(Window, lambda: int(label.text.split()[0]))
    runTouchApp(label)


if __name__ == "__main__":
    main(*sys.argv[1:])
