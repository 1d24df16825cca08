"""The screens that are plugged in, as the kernel lists them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

CONNECTORS = Path("/sys/class/drm")


class Screen(NamedTuple):
    card: int
    port: str  # such as DSI-1 or HDMI-A-1
    size: str


def screens(folder: Path = CONNECTORS) -> list[Screen]:
    """A panel on the Pi's own ribbon comes first, since that is the one with touch."""
    found = []
    for connector in sorted(folder.glob("card[0-9]*-*")):
        card, port = connector.name.removeprefix("card").split("-", 1)
        if _text(connector / "status") == "connected":
            found.append(Screen(int(card), port, _text(connector / "modes").partition("\n")[0]))
    return sorted(found, key=lambda screen: not screen.port.startswith("DSI"))


def panels_card(folder: Path = CONNECTORS) -> int | None:
    """Cards are numbered as they are found, so this can differ from one boot to the next."""
    return next((screen.card for screen in screens(folder) if screen.port.startswith("DSI")), None)


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(errors="replace").strip()
    return ""
