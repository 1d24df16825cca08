"""Writes a backup. It only reads the data folder, so it works while the table is open."""

import hashlib
import io
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from companion.errors import UserError
from companion.i18n import _
from companion.paths import Paths
from companion.store.backup import layout
from companion.store.backup.reading import read_backup
from companion.store.backup.restoring import matching_games
from companion.store.database import current_of
from companion.store.errors import StorageError, disk_errors
from companion.store.files import contents, write_whole
from companion.store.reading import Warn, deleted_games, read_all
from companion.store.record import begins_with
from companion.store.regulars import regulars
from companion.store.shelf_file import read_shelf


def write_backup(paths: Paths, file: Path, warn: Warn = str) -> int:
    """Returns the number of games. The file is whole, or as it was."""
    with disk_errors(file):
        if file.exists() and (not file.is_file() or file.stat().st_size):
            _require_replaceable(paths, file)
        count, data = packed(paths, warn)
        write_whole({file.resolve(): data})
    return count


def _require_replaceable(paths: Paths, file: Path) -> None:
    """It must be a backup whose every game is here, or was deleted here. Raises UserError."""
    try:
        old = read_backup(file)
    except UserError as error:
        raise UserError(f"{error} {_('It is left as it is. Choose another name.')}") from None
    here, deleted = read_all(paths.data_dir)[1], deleted_games(paths.data_dir)

    def is_here(game: int, number: int) -> bool:
        return begins_with(here.get(number, ()), old.games[game][0])

    # Only its number is left of a deleted game. That counts if the other games have their numbers too.
    is_our_own = all(game in deleted or is_here(game, game) for game in old.games)
    numbers = {} if is_our_own else matching_games(old, here)
    if not (is_our_own or all(is_here(game, numbers.get(game, 0)) for game in old.games)):
        message = _("{file} holds games or moves that {folder} never had.").format(
            file=file, folder=paths.data_dir
        )
        raise UserError(f"{message} {_('It is left as it is. Choose another name.')}")


def packed(paths: Paths, warn: Warn = str) -> tuple[int, bytes]:
    """The number of games, and the zip."""
    heads, lines = read_all(paths.data_dir, warn)
    shelf, _revision, damaged, _is_whole = read_shelf(paths.data_dir)
    if damaged:
        warn(str(StorageError("damaged", damaged[0])))
    records = {game: "\n".join([*lines[game], ""]).encode() for game in sorted(heads) if lines.get(game)}
    checksums = {game: hashlib.sha256(record).hexdigest() for game, record in records.items()}
    made = datetime.now(UTC).isoformat(timespec="seconds")
    listed = [layout.Listed(*one) for one in regulars(shelf, {game: heads[game].summary for game in records})]
    renamed = {game: names for game, names in shelf.renamed.items() if game in records}
    files = {
        layout.MANIFEST: _readable(
            layout.Manifest(layout.KIND, layout.VERSION, made, checksums, current_of(heads))
        ),
        layout.REGULARS: _readable(layout.RegularsFile(listed, renamed)),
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
    return len(records), zipped.getvalue()


def _readable(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
