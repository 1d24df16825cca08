"""Reads and checks a whole backup, in memory. Files are asked for by our own names, and none is written."""

import hashlib
import zipfile
import zlib
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import astuple, replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import Seated
from companion.rules.summary import OPENING, Summary, summarise
from companion.settings import LARGEST_FILE, given_in, settings_of
from companion.store.backup import layout
from companion.store.backup.layout import Backup
from companion.store.record import MAX_EVENTS, begins_with, decode, parse_record, restore, start_checksum
from companion.store.seats import with_seats_linked, without_other_games
from companion.store.shelf import MOST_MAPS, SavedMap, Shelf
from companion.store.shelf_format_1 import ShelfFormat1, migrated
from companion.text_files import as_text, unreadable

T = TypeVar("T")
_MOST_ENTRIES = layout.MOST_GAMES + 100
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)


def read_backup(path: Path) -> Backup:
    """Read a whole backup, or raise UserError."""
    try:
        _check_outline(path)
        with zipfile.ZipFile(path) as archive:
            return _Reader(path, archive).backup()
    except _BROKEN:
        raise _cut(path) from None
    except OSError as error:
        raise unreadable(path, error) from None


def _check_outline(path: Path) -> None:
    """Refuse a file that is too large, before `zipfile` builds a list of names many times their size."""
    if path.stat().st_size > layout.MOST_BYTES:
        raise _too_large(path)
    if not (path.is_file() or path.is_dir()):
        raise _foreign(path)
    data = path.read_bytes()
    if not data.startswith(b"PK"):
        raise _foreign(path)
    if data.count(b"PK\1\2") > _MOST_ENTRIES:
        raise _too_large(path)


class _Reader:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path, self._archive = path, archive
        self._entries = _entries_beside_the_manifest(archive)

    def backup(self) -> Backup:
        if sum(entry.file_size for entry in self._archive.infolist()) > layout.MOST_BYTES:
            raise _too_large(self._path)
        if layout.MANIFEST not in self._entries:
            raise _foreign(self._path)
        told = self._json(layout.MANIFEST, layout.ManifestHeader)
        if told.kind != layout.KIND:
            raise _foreign(self._path)
        if told.version > layout.VERSION:
            raise _newer(self._path)
        manifest = self._json(layout.MANIFEST, layout.Manifest)
        if len(maps := self._json(layout.MAPS, list[SavedMap])) > MOST_MAPS:
            raise _too_large(self._path)
        games = {game: self._game(game, checksum) for game, checksum in sorted(manifest.games.items())}
        games = _with_stages_marked(games)
        summaries = {game: summary for game, (_lines, summary) in games.items()}
        shelf = with_seats_linked(replace(self._regulars(summaries), maps=tuple(maps)), summaries)
        return Backup(games, manifest.current, shelf, *self._settings())

    def _regulars(self, games: dict[int, Summary]) -> Shelf:
        by_name = self._json(layout.REGULARS, layout.RegularsFile)
        if layout.SEATS not in self._entries:
            listed = tuple(Seated(name=one.name, colour=one.colour) for one in by_name.regulars)
            return migrated(ShelfFormat1(by_name.renamed, listed), games)
        regulars, seats = astuple(self._json(layout.SEATS, layout.SeatsFile))
        shelf = without_other_games(Shelf({regular.id: regular for regular in regulars}, seats), games)
        if not _has_every_regular_it_names(shelf):
            raise _cut(self._path)
        return shelf

    def _game(self, game: int, checksum: str) -> tuple[list[str], Summary]:
        """Read one game. An edited one is checked as `import` does; any other is not judged again."""
        name = layout.record_name(game)
        data = self._bytes(name)
        text = as_text(data, self._path / name)
        if hashlib.sha256(data).hexdigest() != checksum:
            edited = parse_record(text, self._path / name)
            return edited.lines, summarise(edited.timeline)
        if text.count("\n") > MAX_EVENTS:
            raise _too_large(self._path)
        lines = text.removesuffix("\n").split("\n")
        for line in lines:
            msgspec.json.decode(line, type=_AnyEvent)
        if not (timeline := restore(lines)):
            raise _newer(self._path)
        return lines, summarise(timeline)

    def _settings(self) -> tuple[dict[str, object], str]:
        """The settings that can be read, and why any cannot. That is no reason to lose the games."""
        data, path = self._bytes(layout.SETTINGS), self._path / layout.SETTINGS
        try:
            text = as_text(data, path, LARGEST_FILE)
        except UserError as error:
            return {}, str(error)
        return given_in(text), next(iter(settings_of(text, path)[1]), "")

    def _json(self, name: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(as_text(self._bytes(name), self._path / name), type=kind)
        except msgspec.DecodeError as error:
            message = _("{file}: {name} in it cannot be read ({cause}).")
            raise UserError(message.format(file=self._path, name=name, cause=error)) from None

    def _bytes(self, name: str) -> bytes:
        """Unpack one file, and never more than its stated size."""
        try:
            entry = self._entries[name]
        except KeyError:
            raise UserError(
                _("{file}: {name} is missing from it.").format(file=self._path, name=name)
            ) from None
        if entry.file_size > layout.MOST_IN_A_FILE:
            raise _too_large(self._path)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _foreign(self._path)
        with self._archive.open(entry) as file:
            return file.read(entry.file_size + 1)


def _entries_beside_the_manifest(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files by our own names. A backup that was zipped again may be in a folder, or have backslashes."""
    entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
    manifests = (name for name in entries if name.rpartition("/")[2] == layout.MANIFEST)
    folder = min(manifests, key=len, default="").removesuffix(layout.MANIFEST)
    return {name.removeprefix(folder): entry for name, entry in entries.items() if name.startswith(folder)}


def _with_stages_marked(games: dict[int, tuple[list[str], Summary]]) -> dict[int, tuple[list[str], Summary]]:
    """Give each earlier stage of a game that game's opening, as `import` does, so that the two count once."""
    by_start: dict[int, list[tuple[list[str], Summary]]] = {}
    marked = {}
    for game, (lines, summary) in sorted(games.items(), key=lambda item: len(item[1][0]), reverse=True):
        longer = by_start.setdefault(start_checksum(lines), [])
        if len(lines) < OPENING and decode(lines[0]).at is not None:
            openings = (other.opening for further, other in longer if begins_with(further, lines))
            summary = replace(summary, opening=next(openings, summary.opening))
        marked[game] = lines, summary
        longer.append(marked[game])
    return dict(sorted(marked.items()))


def _has_every_regular_it_names(shelf: Shelf) -> bool:
    """Whether each seat and each merge leads to a regular, and no merges go round in a circle."""
    merges = {one.id: [one.merged_into] for one in shelf.regulars.values() if one.merged_into}
    try:
        named = set(TopologicalSorter(merges).static_order())
    except CycleError:
        return False
    named |= {link.regular for links in shelf.seats.values() for link in links if link.name or link.regular}
    return named <= shelf.regulars.keys()


class _AnyEvent(msgspec.Struct):
    event: str


def _foreign(path: Path) -> UserError:
    return UserError(_("{file}: this is not a backup of this app.").format(file=path))


def _cut(path: Path) -> UserError:
    return UserError(_("{file}: this backup is cut off or damaged. Copy it again.").format(file=path))


def _newer(path: Path) -> UserError:
    return UserError(
        _("{file}: this backup is from a newer version. Upgrade helpers-companion.").format(file=path)
    )


def _too_large(path: Path) -> UserError:
    message = _(
        "{file}: this is too large. The limit is 200 MB unpacked, 10 MB for a file, and 20,000 games."
    )
    return UserError(message.format(file=path))
