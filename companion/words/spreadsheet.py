"""A game as CSV: one row an event."""

import csv
import io
from typing import TextIO

from companion.rules import events as e
from companion.rules import turns
from companion.rules.timeline import Timeline
from companion.words.names import printable, seat_name
from companion.words.narration import state_after, tell

COLUMNS = ("line", "at", "event", "turn", "seat", "player", "helper", "die_1", "die_2", "total", "words")


def as_csv(timeline: Timeline) -> str:
    text = io.StringIO()
    write_csv(timeline, text)
    return text.getvalue()


def write_csv(timeline: Timeline, file: TextIO) -> None:
    """Row by row, since a long game's table is many times the size of its record."""
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for line, (event, position) in enumerate(zip(timeline.events, timeline.positions, strict=True), 1):
        state = state_after(event, position.head)
        row: dict[str, object] = {
            "line": line,
            "at": _as_text(str(event.at or "")),
            "event": event.__struct_config__.tag,
            "turn": state.turn,
            "words": _as_text(tell(event, state)),
        }
        seat = e.seat_named(event)
        if isinstance(event, e.Thrown | e.Rethrow | e.Strike) and state.roll:
            seat = turns.seat_of(state, state.roll.turn)
            row |= dict(zip(("die_1", "die_2"), state.roll.dice or (), strict=False), total=state.roll.total)
        if seat:
            row |= {
                "seat": seat,
                "player": _as_text(seat_name(state, seat)),
                "helper": state.player(seat).tile,
            }
        writer.writerow(row)


def _as_text(cell: str) -> str:
    """A spreadsheet would take a cell that begins with one of these signs for a formula."""
    cell = printable(cell).strip()
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def exported(timeline: Timeline, lines: list[str]) -> dict[str, bytes]:
    """A game's two files, by their endings."""
    return {".jsonl": "\n".join([*lines, ""]).encode(), ".csv": as_csv(timeline).encode("utf-8-sig")}
