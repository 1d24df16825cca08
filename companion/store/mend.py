"""Putting a salvage in the place of the damaged files."""

from contextlib import closing, suppress
from pathlib import Path

from companion.disk import sync
from companion.store.copies import Catalogue, Copies, Entry, sealed_lines
from companion.store.errors import StorageError, disk_errors
from companion.store.files import copy_aside, log_of, make_folder, move_aside, remove_logs, write_whole
from companion.store.health import Repair
from companion.store.journal import FILE_NAME, Journal, schema_version
from companion.store.salvage import Salvage


def mend(data_dir: Path, salvage: Salvage) -> Repair:
    """The database is replaced last, so a cut of power on the way leaves it to be salvaged again."""
    path = data_dir / FILE_NAME
    rebuilt = data_dir / f".{FILE_NAME}.rebuilt"
    with disk_errors(path):
        gone = not path.exists()
        try:
            _rebuild(rebuilt, salvage)
            aside = copy_aside(path)
            _mend_copies(Copies(data_dir), salvage)
            remove_logs(path)
            sync(data_dir)  # the old log must never be played onto the new file
            rebuilt.replace(path)
        finally:
            with suppress(OSError):  # half a file would only fill the disk
                _remove(rebuilt)
        sync(data_dir)
    return Repair(aside.name, salvage.missing_in_all, gone=FILE_NAME if gone else None)


def _remove(database: Path) -> None:
    remove_logs(database)
    database.unlink(missing_ok=True)


def _rebuild(path: Path, salvage: Salvage) -> None:
    _remove(path)
    with closing(Journal(path, writable=True)) as journal:
        journal.save({game: (head, salvage.lines[game]) for game, head in salvage.heads.items()})
        journal.reserve(salvage.highest)
    if log_of(path).exists():  # there was no room to fold it into the file
        raise StorageError("damaged", path)


def _mend_copies(copies: Copies, salvage: Salvage) -> None:
    if copies.was_begun() and not copies.read_catalogue():
        move_aside(copies.catalogue_file)
    make_folder(copies.folder)
    for game in copies.games() - salvage.heads.keys():
        if game in salvage.deleted:
            copies.remove(game)
        else:
            move_aside(copies.file(game))
    promised = salvage.catalogue.games if salvage.catalogue else {}
    entries = {}
    for game, head in salvage.heads.items():
        found, whole = copies.read(game), sealed_lines(game, salvage.lines[game])
        if found != whole:
            if not whole.startswith(found) or 0 < len(found) < promised.get(game, Entry()).copied_bytes:
                move_aside(copies.file(game))
            write_whole({copies.file(game): whole})
        entries[game] = Entry(head.opened, head.lines, head.lines, len(whole))
    copies.write_catalogue(Catalogue(schema_version(), salvage.highest, entries, salvage.deleted))
