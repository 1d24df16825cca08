"""Where games and settings live."""

from pathlib import Path
from typing import NamedTuple

# Made by the Pi installer, so that the service and a login see the same games and settings.
APPLIANCE_DIR = Path("/var/lib/helpers-companion")


class Paths(NamedTuple):
    data_dir: Path
    config: Path


def find_paths(data_dir: Path | None = None, config: Path | None = None) -> Paths:
    data_dir = data_dir or _default_data_dir()
    return Paths(data_dir, config or data_dir / "settings.toml")


def _default_data_dir() -> Path:
    if APPLIANCE_DIR.is_dir():
        return APPLIANCE_DIR
    from platformdirs import user_data_path

    return user_data_path("helpers-companion", appauthor=False)
