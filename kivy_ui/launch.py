"""Opens the table."""

import logging
import os
import signal
from argparse import Namespace
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.app import App
from companion.collector import started
from companion.i18n import use_language
from companion.settings import load_settings, with_flags
from companion.text_files import unreadable
from hardware.appliance import Appliance
from hardware.displays import panel
from hardware.sound.speaker import Speaker
from hardware.touch_panels import forget_last_touch
from kivy_ui.controller import Controller
from kivy_ui.screens.hardware.greeting import greeting
from kivy_ui.touch_input import TouchInput
from kivy_ui.window.configure import configure_kivy, is_on_console, require_display

LOG_BYTES = 500_000


def run(args: Namespace) -> int:
    require_display()
    settings, faults = load_settings(args.paths.config)
    use_language(settings.screen.language)
    if faults:  # once more, now in the language that the file asks for
        faults = load_settings(args.paths.config)[1]
    if args.config and not os.path.exists(args.config):  # noqa: PTH110 (Path.exists raises for a locked folder)
        faults = faults or (str(unreadable(args.config, FileNotFoundError())),)
    settings = with_flags(settings, args.serial, args.camera)
    start_logging(args.paths.data_dir)
    app = App(args.paths, settings, Speaker())
    try:
        display = _prepare_the_console() if is_on_console() else 0
        configure_kivy(args.size, settings.screen.rotation or 0, fullscreen=args.fullscreen, display=display)
        _open_table(app, faults, args.fullscreen)
    finally:
        app.stop()
    return 0


def _prepare_the_console() -> int:
    """Reset the touch panel, and return the display to open on: the panel, if SDL will take its card."""
    forget_last_touch()
    screen = panel()
    if screen and os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(screen.card)) == str(screen.card):
        return screen.display
    return 0


def _open_table(app: App, settings_faults: tuple[str, ...], fullscreen: bool) -> None:
    from kivy_ui.window.app import TableWindow  # only now, since Kivy reads its settings as it is imported

    with closing(Appliance()) as appliance:
        controller = Controller(app, settings_faults)
        window = TableWindow(TouchInput(controller), appliance, fullscreen=fullscreen)
        controller.do(greeting(controller.view))
        app.start(window.wake)
        for ending in (signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, lambda *_args: window.close())
        started()
        window.run()


def start_logging(data_dir: Path) -> None:
    """Log to two files of LOG_BYTES at most. A disk that takes no log is no reason to stop."""
    logging.raiseExceptions = False
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        data_dir.mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(data_dir / "companion.log", "a", LOG_BYTES, 1, "utf-8", delay=True)
        )
    for handler in handlers:
        handler.setLevel(logging.WARNING)
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=handlers, force=True)
