"""Keeps the database and the text copy of the games in step. Whatever cannot be done raises StorageError."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from companion.rules.summary import Summary, completed
from companion.store.database import FILE_NAME, Database, Head, schema_version
from companion.store.errors import StorageError, disk_errors
from companion.store.files import FolderLock, move_aside
from companion.store.health import Repair
from companion.store.record import restore
from companion.store.recovery.comparison import compare, copy_is_sound
from companion.store.recovery.mend import mend
from companion.store.recovery.salvage import Salvage, salvage
from companion.store.text_copy import Catalogue, Entry, TextCopy

GAMES_IN_A_SLICE = 5


class TwoCopies:
    def __init__(self, data_dir: Path) -> None:
        self.heads: dict[int, Head] = {}
        self.highest = 0
        self.is_known = False  # whether the two above could be read
        self.changed: set[int] = set()  # games whose summary may be another, or gone. Its reader empties it.
        self.repairs: list[Repair] = []
        self._data_dir = data_dir
        self._path = data_dir / FILE_NAME
        self._text_copy = TextCopy(data_dir)
        self._lock: FolderLock | None = None
        self._database: Database | None = None
        self._last_opened = 0  # the greatest `opened` among the heads
        self._salvage: Salvage | None = None  # stands in for the files until there is room to mend them
        self._forget_the_checks()

    def _forget_the_checks(self) -> None:
        self._catalogue: Catalogue | None = None  # as it is on the disk
        self._entries: dict[int, Entry] = {}
        self._behind: set[int] = set()  # games whose entry or file may lack something of their head
        self._deleted: set[int] = set()
        self._half_deleted: set[int] = set()
        self._damaged_files: dict[Path, int | None] = {}  # of the second copy, each with its game
        self._unchecked: set[int] = set()
        self._structure_checked = False
        self._is_compared = False

    @property
    def is_checked(self) -> bool:
        return self._structure_checked and not self._unchecked

    @property
    def needs_mending(self) -> bool:
        return bool(self._damaged_files or self._salvage)

    def connect(self) -> Database:
        """Open the database for writing, once it has been found sound or has been mended."""
        if not self._database:
            self._lock = self._lock or FolderLock(self._data_dir)
            self._mend()
            self._compare_copies()
            self._last_opened = max((head.opened for head in self.heads.values()), default=0)
            self._behind = {game for game in self.heads if self._is_behind(game)}
            self._database = Database(self._path, writable=True)
        return self._database

    def disconnect(self) -> None:
        """Close the database. That folds its log into it, which frees space."""
        if self._database:
            self._database.close()
            self._database = None

    def close(self) -> None:
        self.disconnect()
        if self._lock:
            self._lock.close()
            self._lock = None

    def recover(self, in_memory: Mapping[int, Sequence[str]]) -> None:
        """Give the database up. Games are read from a salvage until `connect` has written it."""
        self._abandon()
        if not self._salvage:
            self._salvage = salvage(self._data_dir, in_memory)
            self._replace_heads(dict(self._salvage.heads))
            self.highest = max(self.highest, self._salvage.highest)
            self.is_known = True

    def lines(self, game: int) -> list[str]:
        """A game's events, checked against their second copy."""
        if self._salvage:
            return list(self._salvage.lines[game])
        if self._database:
            stored = self._database.read(game)
        else:
            with closing(Database(self._path, writable=False)) as database:
                stored = database.read(game)
        if len(stored.lines) < self.heads[game].lines:
            raise StorageError("damaged", self._path)
        try:
            copy = self._text_copy.read(game)
        except StorageError:  # a file that cannot be read is as good as gone
            copy = b""
        if not copy_is_sound(self._path, game, stored, copy, self._entry(game)):
            self._damaged_files[self._text_copy.file(game)] = game
        # A game with no copy yet, or with half a summary, waits for its slice.
        if self._entry(game).copied_lines and self.heads[game].summary.is_complete:
            self._unchecked.discard(game)
        return stored.lines

    def save_all(self, games: Mapping[int, tuple[Sequence[str], Summary]]) -> None:
        """Store what is new of each game, all or none. The last becomes the current one."""
        database = self.connect()
        opened = self._last_opened
        changes = {}
        for order, (game, (lines, summary)) in enumerate(games.items(), opened + 1):
            saved = self.heads[game].lines if game in self.heads else 0
            changes[game] = Head(order, len(lines), summary), lines[saved:]
        database.save(changes)
        self.heads |= {game: head for game, (head, _lines) in changes.items()}
        self.highest = max(self.highest, *games)
        self._last_opened += len(games)
        self._unchecked.difference_update(games)
        self._behind.update(games)
        self.changed.update(games)

    def delete(self, game: int) -> None:
        """Delete a game, by noting that in the catalogue. `copy` then removes its events."""
        self.connect()
        with disk_errors(self._text_copy.folder):
            self._set_aside()
            self._write_catalogue(deleting=game)
        self._deleted.add(game)
        self._half_deleted.add(game)
        self._unchecked.discard(game)
        self._behind.discard(game)
        self._entries.pop(game, None)
        self.changed.add(game)
        del self.heads[game]

    def reserve_number(self, game: int) -> None:
        """Note the number of a game that was deleted before it was ever stored."""
        self._deleted.add(game)
        self.highest = max(self.highest, game)

    def check_slice(self) -> None:
        """Check a little more of the folder. `copy` then mends, or makes, those games' second copies."""
        self.connect()
        if not self._structure_checked:
            self._check_structure()
        for game in sorted(self._unchecked)[-GAMES_IN_A_SLICE:]:
            self._complete_summary(game, self.lines(game))
            self._unchecked.discard(game)

    def copy(self) -> None:
        """Bring the second copy up to the database, and finish any deletion."""
        database = self.connect()
        with disk_errors(self._text_copy.folder, "uncopied"):
            self._set_aside()
            if not self._catalogue:
                self._write_catalogue()
            for game in sorted(self._half_deleted):
                self._text_copy.remove(game)
                database.delete(game)
                self._half_deleted.remove(game)
            database.reserve(self.highest)
            for game in sorted(self._behind - self._unchecked):
                entry = self._entry(game)
                if entry.copied_lines < self.heads[game].lines:
                    stored = database.read(game, entry.copied_lines)
                    self._entries[game] = self._text_copy.append(game, entry, stored)
            self._write_catalogue()
            self._behind &= self._unchecked

    def copy_before_closing(self) -> None:
        """Copy what has no second copy yet. Damage that shows only now is left for the next start to mend."""
        try:
            for game in sorted(self._unchecked):
                if not self._entry(game).copied_lines:
                    self.lines(game)
                    self._unchecked.discard(game)
            self.copy()
        except StorageError as error:
            if error.cause == "damaged":
                self._abandon()

    def _complete_summary(self, game: int, lines: list[str]) -> None:
        head = self.heads[game]
        if not head.summary.is_complete and (timeline := restore(lines)):
            head = head._replace(summary=completed(head.summary, timeline))
            self.connect().save({game: (head, [])})
            self.heads[game] = head
            self.changed.add(game)

    def _abandon(self) -> None:
        if self._database:
            self._database.abandon()
            self._database = None

    def _entry(self, game: int) -> Entry:
        return self._entries.get(game) or Entry()

    def _replace_heads(self, heads: dict[int, Head]) -> None:
        self.changed.update(self.heads, heads)
        self.heads = heads

    def _is_behind(self, game: int) -> bool:
        head, entry = self.heads[game], self._entries.get(game)
        return entry is None or entry[:3] != (head.opened, head.lines, head.lines)

    def _mend(self) -> None:
        if self._salvage:
            try:
                self.repairs.append(mend(self._data_dir, self._salvage))
            except StorageError as error:
                raise StorageError("damaged", self._path) from error
            self._salvage = None
            self._forget_the_checks()

    def _compare_copies(self) -> None:
        catalogue = self._catalogue if self._is_compared else self._text_copy.read_catalogue()
        heads, highest, half_deleted = compare(self._data_dir, catalogue)
        self._replace_heads(heads)
        self._half_deleted |= half_deleted
        self.highest = max(self.highest, highest)
        if self._is_compared:
            return
        self._catalogue = catalogue
        self._unchecked = set(self.heads)
        if catalogue:
            self._entries = dict(catalogue.games)
            self._deleted |= catalogue.deleted
        else:
            self._deleted |= set(range(1, highest + 1)) - self.heads.keys()
            if self._text_copy.was_begun():
                self._damaged_files[self._text_copy.catalogue_file] = None
        self._is_compared = self.is_known = True

    def _check_structure(self) -> None:
        database = self.connect()
        database.check_structure()
        if unsealed := {game: head for game, head in self.heads.items() if not head.sealed}:
            database.save({game: (head, []) for game, head in unsealed.items()})
            self.heads |= {game: head._replace(sealed=True) for game, head in unsealed.items()}
        self._structure_checked = True

    def _set_aside(self) -> None:
        for file, game in list(self._damaged_files.items()):
            gone = not file.exists()
            file.parent.mkdir(exist_ok=True)
            aside = move_aside(file)
            del self._damaged_files[file]
            if game:
                self._entries.pop(game, None)
                self._behind.update(self.heads.keys() & {game})
            else:
                self._catalogue = None
            repair = Repair(aside.name, 0, gone=file.name if gone else None, of_second_copy=True)
            if not any(earlier.of_second_copy for earlier in self.repairs):  # one notice does for them all
                self.repairs.append(repair)

    def _write_catalogue(self, deleting: int | None = None) -> None:
        if not self._catalogue and not self._structure_checked:
            self._check_structure()  # or a game that the database has lost would be listed as deleted
        for game in self._behind:
            head = self.heads[game]
            self._entries[game] = self._entry(game)._replace(opened=head.opened, lines=head.lines)
        games = dict(self._entries)
        games.pop(deleting or 0, None)
        deleted = frozenset(self._deleted | {deleting} if deleting else self._deleted)
        catalogue = Catalogue(schema_version(), self.highest, games, deleted)
        if catalogue != self._catalogue:
            self._text_copy.write_catalogue(catalogue)
            self._catalogue = catalogue
