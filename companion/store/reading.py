"""Reads what is stored, from outside the table. It works while the table is open, and mends nothing."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from companion.errors import UserError
from companion.i18n import _
from companion.rules.summary import Summary
from companion.store.database import FILE_NAME, Database, Head, current_of
from companion.store.errors import StorageError, no_such_game
from companion.store.health import tell_loss
from companion.store.record import Record, restore
from companion.store.recovery.comparison import compare, copy_is_sound
from companion.store.recovery.salvage import salvage
from companion.store.seats import with_seats_linked, without_other_games
from companion.store.shelf import Shelf
from companion.store.shelf_file import find_shelf
from companion.store.shelf_format_1 import migrated
from companion.store.text_copy import Catalogue, Entry, TextCopy

Warn = Callable[[str], object]
_Choice = Callable[[dict[int, Head]], Iterable[int | None]]


class _Reading(NamedTuple):
    heads: dict[int, Head]
    lines: dict[int, list[str]]
    damage: str | None = None


def read_summaries(data_dir: Path, warn: Warn = str) -> tuple[dict[int, Summary], int | None]:
    """Every game, newest first, and the current one's number. `warn` is told of any damage."""
    heads, _lines, damage = _read(data_dir, None)
    if damage:
        warn(damage)
    return {game: heads[game].summary for game in sorted(heads, reverse=True)}, current_of(heads)


def read_game(data_dir: Path, game: int | None = None, warn: Warn = str) -> Record:
    """The current game, or the one with this number. `warn` is told if it may not be whole."""
    heads, stored, damage = _read(data_dir, lambda heads: [current_of(heads) if game is None else game])
    if damage:
        warn(damage)
    lines = stored.get((current_of(heads) if game is None else game) or 0, [])
    if timeline := restore(lines):
        if len(timeline.events) < len(lines):
            warn(_("Part of this game could not be read. It stands at its last good move."))
        return Record(timeline, lines)
    if game is None:
        raise UserError(
            _("{path}: there is no game yet. Open the app, or import a record.").format(path=data_dir)
        )
    raise no_such_game(game)


def read_all(data_dir: Path, warn: Warn = str) -> tuple[dict[int, Head], dict[int, list[str]]]:
    """Every game's head, and its lines."""
    heads, lines, damage = _read(data_dir, list)
    if damage:
        warn(damage)
    return heads, lines


def read_shelf(data_dir: Path, games: Mapping[int, Summary], warn: Warn = str) -> Shelf:
    """The regulars and maps, with every seat of these games linked. `warn` is told of any damage."""
    found = find_shelf(data_dir)
    if found.damaged:
        warn(str(StorageError("damaged", found.damaged[0])))
    shelf = found.shelf if isinstance(found.shelf, Shelf) else migrated(found.shelf, games)
    return with_seats_linked(without_other_games(shelf, games), games)


def deleted_games(data_dir: Path) -> frozenset[int]:
    return _deleted(TextCopy(data_dir).read_catalogue())


def inspect(data_dir: Path) -> str | None:
    """What is wrong with the stored games or the shelf, with the remedy; None if nothing is."""
    try:
        if damage := _read(data_dir, None).damage:
            return damage
        return next((str(StorageError("damaged", file)) for file in find_shelf(data_dir).damaged), None)
    except StorageError as error:
        return str(error)


def _read(data_dir: Path, choose: _Choice | None) -> _Reading:
    """Read the chosen games, from a salvage if need be. With no choice, only check everything."""
    reading = _look(data_dir, choose)
    if not reading or reading.damage:  # a table that writes meanwhile can look like damage, but not twice
        reading = _look(data_dir, choose)
    if reading:
        return reading
    saved = salvage(data_dir)
    damage = str(StorageError("damaged", data_dir / FILE_NAME))
    if saved.missing_in_all != 0:
        damage += f" {tell_loss(saved.missing_in_all)}"
    return _Reading(saved.heads, saved.lines, damage)


def _look(data_dir: Path, choose: _Choice | None) -> _Reading | None:
    """Read, or give None if the database is damaged. If a game is deleted meanwhile, start again."""
    text_copy = TextCopy(data_dir)
    while True:
        catalogue = text_copy.read_catalogue()
        try:
            reading = _read_checked(data_dir, catalogue, choose)
        except StorageError as error:
            if error.cause != "damaged":
                raise
            reading = None
        if (reading and not reading.damage) or _deleted(text_copy.read_catalogue()) == _deleted(catalogue):
            return reading


def _deleted(catalogue: Catalogue | None) -> frozenset[int]:
    return catalogue.deleted if catalogue else frozenset()


def _read_checked(data_dir: Path, catalogue: Catalogue | None, choose: _Choice | None) -> _Reading:
    """Read both copies and compare them, in the opposite order to that in which the table writes them."""
    path, text_copy = data_dir / FILE_NAME, TextCopy(data_dir)
    hurt = [text_copy.catalogue_file] if not catalogue and text_copy.was_begun() else []
    heads = compare(data_dir, catalogue).heads
    entries = catalogue.games if catalogue else {}
    chosen: dict[int, list[str]] = {}
    if path.exists():
        with closing(Database(path, writable=False)) as database:
            if not choose:
                database.check_structure()
            for game in choose(heads) if choose else heads:
                if game is None or game not in heads:
                    continue
                copy, stored = text_copy.read(game), database.read(game)
                if len(stored.lines) < heads[game].lines:
                    raise StorageError("damaged", path)
                if not copy_is_sound(path, game, stored, copy, entries.get(game, Entry())):
                    hurt.append(text_copy.file(game))
                if choose:
                    chosen[game] = stored.lines
    return _Reading(heads, chosen, str(StorageError("damaged", hurt[0])) if hurt else None)
