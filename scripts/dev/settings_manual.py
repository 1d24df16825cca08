"""Writes the tables of docs/settings.md from the declared settings: python -m scripts.dev.settings_manual"""

import json
import re
from pathlib import Path

from companion.settings.model import PIN_ROWS, ROWS, ManualRow, Settings

PAGE = Path(__file__).parents[2] / "docs/settings.md"
_TABLES = re.compile(r"(?<=settings_manual -->\n).*(?=<!-- End)", re.DOTALL)
_PINS = [
    "## [gpio]\n",
    "Pins are BCM numbers from 0 to 27. Unlisted pins are left alone. "
    "[Wiring](wiring.md) has a full example of each layout.\n",
    "| Section | Key | Pin of |",
    "|---|---|---|",
]


def current_page() -> str:
    """The page with its tables brought up to date."""
    tables = dict.fromkeys(row.table for row in ROWS if row not in PIN_ROWS)
    sections = "\n\n".join([*map(_section, tables), "\n".join([*_PINS, *map(_pin_row, PIN_ROWS)])])
    before, after = _TABLES.split(PAGE.read_text())
    return f"{before}\n{sections}\n\n{after}"


def _section(table: str) -> str:
    defaults = getattr(Settings(), table)
    lines = ["| Key | Default | Values |", "|---|---|---|"]
    for row in ROWS:
        if row.table == table:
            (name,) = row.names
            values = ". ".join(filter(None, [_allowed(row), row.words]))
            lines.append(f"| `{name}` | {_as_toml(getattr(defaults, name))} | {values} |")
    return "\n\n".join(filter(None, [f"## [{table}]", type(defaults).__doc__, "\n".join(lines)]))


def _pin_row(row: ManualRow) -> str:
    names = [f"`{name}`" for name in row.names]
    keys = f"{names[0]} … {names[-1]}" if len(names) > 2 else ", ".join(names)
    return f"| `[{row.table}]` | {keys} | {row.words} |"


def _allowed(row: ManualRow) -> str:
    allowed = row.kind.allowed
    if isinstance(allowed, range):
        return f"{allowed[0]} to {allowed[-1]}"
    return ", ".join(map(_as_toml, allowed))


def _as_toml(value: object) -> str:
    return "none" if value is None else f"`{json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(current_page())
