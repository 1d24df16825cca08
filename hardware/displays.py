"""The screens that are plugged in, as the kernel lists them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

CONNECTORS = Path("/sys/class/drm")


class Screen(NamedTuple):
    card: int
    port: str  # such as DSI-1 or HDMI-A-1
    size: str
    display: int  # as SDL counts the connected screens of one card


def screens(folder: Path = CONNECTORS) -> list[Screen]:
    """A panel on the Pi's own ribbon comes first, since that is the one with touch."""
    found: list[Screen] = []
    for connector in sorted(folder.glob("card[0-9]*-*"), key=_place_on_its_card):
        card, port = connector.name.removeprefix("card").split("-", 1)
        if _text(connector / "status") == "connected":
            size = _text(connector / "modes").partition("\n")[0]
            display = sum(other.card == int(card) and bool(other.size) for other in found)
            found.append(Screen(int(card), port, size, display))
    return sorted(found, key=lambda screen: (not screen.port.startswith("DSI"), screen.card))


def panel(folder: Path = CONNECTORS) -> Screen | None:
    """The screen on the Pi's own ribbon. Cards are numbered as they are found, so ask at each start."""
    return next((screen for screen in screens(folder) if screen.port.startswith("DSI")), None)


def _place_on_its_card(connector: Path) -> tuple[int, bool, str]:
    """Older kernels do not give the id. The driver of a Pi 3 or 4 adds its panel last."""
    return int(_text(connector / "connector_id") or 0), "DSI" in connector.name, connector.name


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(errors="replace").strip()
    return ""
