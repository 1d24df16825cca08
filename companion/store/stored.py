"""Reading stored games back."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from companion.errors import UserError
from companion.i18n import _
from companion.rules.refusal import Refusal
from companion.rules.summary import Summary
from companion.rules.timeline import Timeline
from companion.store.journal import FILE_NAME, Journal
from companion.store.record import Record, decode


def restore(lines: Sequence[str]) -> Timeline | None:
    """The game up to its last event that can be applied."""
    timeline = None
    with suppress(Refusal, msgspec.DecodeError):
        for event in map(decode, lines):
            if timeline:
                timeline.add(event, stored=True)
            else:
                timeline = Timeline(event)
    return timeline


def read_summaries(data_dir: Path) -> tuple[dict[int, Summary], int | None]:
    """Every game, and the current one's number. Like `read_game`, it works while the table is open."""
    if not (data_dir / FILE_NAME).exists():
        return {}, None
    with closing(Journal(data_dir / FILE_NAME, writable=False)) as journal:
        return journal.summaries(), journal.current()


def read_game(data_dir: Path, game: int | None = None) -> Record:
    """The current game, or the one with this number."""
    lines: list[str] = []
    if (data_dir / FILE_NAME).exists():
        with closing(Journal(data_dir / FILE_NAME, writable=False)) as journal:
            wanted = journal.current() if game is None else game
            lines = journal.lines(wanted) if wanted and 0 < wanted < 2**31 else []
    if timeline := restore(lines):
        return Record(timeline, lines)
    if game is None:
        raise UserError(
            _("{path}: there is no game yet. Open the table, or import a record.").format(path=data_dir)
        )
    raise UserError(_("There is no game {game}. 'helpers-companion games' lists them.").format(game=game))
