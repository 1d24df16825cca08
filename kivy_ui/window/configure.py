"""Sets Kivy up. It reads its environment when it is imported, and its Config when the window opens."""

import logging
import os
import sys
from typing import Any

from companion.errors import UserError
from companion.i18n import _

FRAMES_A_SECOND = 44  # Kivy sleeps for 11/15 of each period, so this gives a display's 60 frames a second
_ANYWHERE_ON_DISPLAY = 0x1FFF0000  # SDL_WINDOWPOS_UNDEFINED_MASK, to which a display's number is added


def require_display() -> None:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    ):
        raise _no_display()


def is_on_console() -> bool:
    """Whether there is no desktop, as on an installed Pi."""
    return os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"


def configure_kivy(
    size: tuple[int, int] | None, rotation: int = 0, *, fullscreen: bool = False, display: int = 0
) -> None:
    os.environ.update(
        KIVY_NO_ARGS="1",  # the arguments are ours
        KIVY_NO_CONFIG="1",  # and nothing is written to ~/.kivy
        KIVY_NO_FILELOG="1",
        KIVY_LOG_MODE="PYTHON",
        KIVY_CLOCK="interrupt",  # a roll wakes the loop at once, and not at its next tick
        KIVY_WINDOW="sdl2",
        KIVY_TEXT="sdl2",
        KIVY_IMAGE="sdl2",
    )
    if sys.platform == "linux":  # when no desktop answers, SDL would settle on its invisible driver
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
    from kivy.config import Config

    # A touch also arrives as SDL's mouse click. With any other provider, one tap would count twice.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")
    Config.set("kivy", "exit_on_escape", "0")
    width, height = size or (800, 480)
    graphics = {
        "width": width,
        "height": height,
        "rotation": rotation,
        "multisamples": 0,
        "maxfps": FRAMES_A_SECOND,
    }
    for option, value in graphics.items():
        Config.set("graphics", option, str(value))
    if is_on_console():  # or SDL flips pages at once, and a Pi's picture tears
        Config.set("graphics", "vsync", "1")
    if display:
        Config.set("graphics", "position", "custom")
        for side in ("left", "top"):
            Config.set("graphics", side, str(_ANYWHERE_ON_DISPLAY + display))
    if fullscreen:
        Config.set("graphics", "fullscreen", "auto")
        Config.set("graphics", "show_cursor", "0")


def open_window() -> Any:
    logging.getLogger("kivy").addFilter(_only_the_cause)
    from kivy.core.window import Window

    if Window is None:
        raise _no_display()
    Window.set_title("Helpers companion")
    return Window


def _only_the_cause(record: logging.LogRecord) -> bool:
    """Filter Kivy's log when no window opens: keep SDL's reason, and drop Kivy's advice and stack."""
    if record.levelno == logging.CRITICAL and str(record.msg).startswith("Window: Unable"):
        record.msg = "".join(str(record.msg).splitlines()[1:2])
    return True


def _no_display() -> UserError:
    return UserError(
        _(
            "There is no display to open the app on. Run it from a desktop, or install it on a Pi with "
            "scripts/install.\nThese commands need no display: replay, import, export, status, games, dice, "
            "simulate-tower, doctor. See --help."
        )
    )
