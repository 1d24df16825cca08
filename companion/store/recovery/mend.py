"""Putting a salvage in the place of the damaged files."""

from contextlib import closing, suppress
from pathlib import Path

from companion.disk import sync, write_whole
from companion.store.database import FILE_NAME, Database, schema_version
from companion.store.errors import StorageError, disk_errors
from companion.store.files import copy_aside, log_of, make_folder, move_aside, remove_logs
from companion.store.health import Repair
from companion.store.recovery.salvage import Salvage
from companion.store.text_copy import Catalogue, Entry, TextCopy, sealed_lines


def mend(data_dir: Path, salvage: Salvage) -> Repair:
    """Write a salvage over the damaged files.

    The database is replaced last, so a cut of power on the way leaves it to be salvaged again.
    """
    path = data_dir / FILE_NAME
    rebuilt = data_dir / f".{FILE_NAME}.rebuilt"
    with disk_errors(path):
        gone = not path.exists()
        try:
            _rebuild(rebuilt, salvage)
            aside = copy_aside(path)
            _mend_copies(TextCopy(data_dir), salvage)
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
    with closing(Database(path, writable=True)) as database:
        database.save({game: (head, salvage.lines[game]) for game, head in salvage.heads.items()})
        database.reserve(salvage.highest)
    if log_of(path).exists():  # there was no room to fold it into the file
        raise StorageError("damaged", path)


def _mend_copies(text_copy: TextCopy, salvage: Salvage) -> None:
    if text_copy.was_begun() and not text_copy.read_catalogue():
        move_aside(text_copy.catalogue_file)
    make_folder(text_copy.folder)
    for game in text_copy.games() - salvage.heads.keys():
        if game in salvage.deleted:
            text_copy.remove(game)
        else:
            move_aside(text_copy.file(game))
    promised = salvage.catalogue.games if salvage.catalogue else {}
    entries = {}
    for game, head in salvage.heads.items():
        found, whole = text_copy.read(game), sealed_lines(game, salvage.lines[game])
        if found != whole:
            if not whole.startswith(found) or 0 < len(found) < promised.get(game, Entry()).copied_bytes:
                move_aside(text_copy.file(game))
            write_whole({text_copy.file(game): whole})
        entries[game] = Entry(head.opened, head.lines, head.lines, len(whole))
    text_copy.write_catalogue(Catalogue(schema_version(), salvage.highest, entries, salvage.deleted))
