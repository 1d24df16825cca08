"""Writes a backup. It only reads the data folder, so it works while the table is open."""

import hashlib
import io
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.disk import write_whole
from companion.errors import UserError
from companion.i18n import _
from companion.paths import Paths
from companion.rules.summary import Summary
from companion.store.backup import layout
from companion.store.backup.reading import read_backup
from companion.store.backup.restoring import matching_games
from companion.store.database import Head, current_of
from companion.store.errors import disk_errors
from companion.store.files import contents
from companion.store.reading import Warn, deleted_games, read_all, read_shelf
from companion.store.record import begins_with, start_checksum
from companion.store.regulars import after_merges
from companion.store.shelf import DeletedGame, Shelf
from companion.store.totals import totals_of


class _Contents(NamedTuple):
    heads: dict[int, Head]
    lines: dict[int, list[str]]
    shelf: Shelf


def write_backup(paths: Paths, file: Path, warn: Warn = str) -> int:
    """Write a backup, and return its number of games. The file is whole, or as it was."""
    stored = _read_folder(paths, warn)
    with disk_errors(file):
        if file.exists() and (not file.is_file() or file.stat().st_size):
            _require_replaceable(paths, file, stored)
        write_whole({file.resolve(): _zipped(paths, stored)})
    return len(stored.heads)


def packed(paths: Paths) -> bytes:
    """A backup's bytes."""
    return _zipped(paths, _read_folder(paths, str))


def _read_folder(paths: Paths, warn: Warn) -> _Contents:
    heads, lines = read_all(paths.data_dir, warn)
    heads = {game: head for game, head in heads.items() if lines.get(game)}
    summaries = {game: head.summary for game, head in heads.items()}
    return _Contents(heads, lines, read_shelf(paths.data_dir, summaries, warn))


def _require_replaceable(paths: Paths, file: Path, stored: _Contents) -> None:
    """Raise UserError unless the file is a backup whose every game and move is here, or was deleted here."""
    try:
        old = read_backup(file)
    except UserError as error:
        raise UserError(f"{error} {_('It is left as it is. Choose another name.')}") from None
    numbers, deleted = matching_games(old, stored.lines), stored.shelf.deleted
    unknown = {
        game
        for game, (lines, _summary) in old.games.items()
        if not begins_with(stored.lines.get(numbers.get(game, 0), ()), lines)
        and not any(_was_this_game(gone, lines) for gone in deleted.values())
    }
    # Of a game that was deleted under shelf format 1, or on a full disk, only its number is left.
    by_number_only = deleted_games(paths.data_dir) - deleted.keys()
    has_our_numbers = all(numbers.get(game, game) == game for game in old.games)
    if unknown and not (has_our_numbers and unknown <= by_number_only):
        message = _("{file} holds games or moves that {folder} never had.").format(
            file=file, folder=paths.data_dir
        )
        raise UserError(f"{message} {_('It is left as it is. Choose another name.')}")


def _was_this_game(deleted: DeletedGame, lines: list[str]) -> bool:
    return len(lines) <= deleted.events and start_checksum(lines) == deleted.start


def _regulars_by_name(shelf: Shelf, games: dict[int, Summary]) -> layout.RegularsFile:
    """The regulars as people read them, and as a release from before their ids does."""
    listed = [
        layout.Listed(one.name, one.colour, one.games, one.wins) for one in totals_of(shelf, games).regulars
    ]
    renamed: dict[int, dict[str, str]] = {}
    for game, links in shelf.seats.items():
        for link in links:
            if link.regular and shelf.regulars[link.regular].history:
                today = after_merges(shelf, link.regular)
                renamed.setdefault(game, {})[link.name] = "" if today.is_removed else today.name
    return layout.RegularsFile(listed, renamed)


def _zipped(paths: Paths, stored: _Contents) -> bytes:
    heads, lines, shelf = stored
    records = {game: "\n".join([*lines[game], ""]).encode() for game in sorted(heads)}
    checksums = {game: hashlib.sha256(record).hexdigest() for game, record in records.items()}
    made = datetime.now(UTC).isoformat(timespec="seconds")
    files = {
        layout.MANIFEST: _readable(
            layout.Manifest(layout.KIND, layout.VERSION, made, checksums, current_of(heads))
        ),
        layout.REGULARS: _readable(_regulars_by_name(shelf, {game: heads[game].summary for game in heads})),
        layout.SEATS: msgspec.json.encode(layout.SeatsFile(list(shelf.regulars.values()), shelf.seats)),
        layout.MAPS: msgspec.json.encode(shelf.maps),
        **{layout.record_name(game): record for game, record in records.items()},
    }
    with disk_errors(paths.config):
        files[layout.SETTINGS] = contents(paths.config)
    if len(records) > layout.MOST_GAMES or sum(map(len, files.values())) > layout.MOST_BYTES:
        raise UserError(_("There is too much for one backup. Copy the data folder instead."))
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, max(datetime.now().timetuple()[:6], (1980, 1, 1, 0, 0, 0)))
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()


def _readable(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
