"""Opens the table."""

import logging
from argparse import Namespace
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.i18n import use_language
from companion.play.game import Game
from companion.play.session import Session
from companion.settings import load_settings, with_changes
from kivy_ui.window.configure import configure_kivy, require_display

LOG_BYTES = 500_000


def run(args: Namespace) -> int:
    require_display()
    settings, faults = load_settings(args.paths.config)
    use_language(settings.screen.language)
    if faults:  # once more, now in the language that the file asks for
        faults = load_settings(args.paths.config)[1]
    if args.serial is not None:
        settings = with_changes(settings, {"serial.port": args.serial})
    start_logging(args.paths.data_dir)
    session = Session(Game(args.paths.data_dir))
    try:
        configure_kivy(args.size, settings.screen.rotation, fullscreen=args.fullscreen)
        from kivy_ui.window.app import open_table

        open_table(session, settings, faults, args.paths.config)
    finally:
        session.stop()
    return 0


def start_logging(data_dir: Path) -> None:
    """Two files of LOG_BYTES at most. A disk that takes no log is no reason to stop."""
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
