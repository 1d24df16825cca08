"""The one way to what is stored, for the process that writes: games, regulars and maps.

A move is saved by `save`, here and then in games.py. The commands that only read use reading.py.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from companion.disk import write_whole
from companion.rules.summary import Summary
from companion.rules.timeline import Timeline
from companion.store.backup.layout import Backup
from companion.store.backup.restoring import Restored, planned_restore
from companion.store.errors import StorageError, disk_errors
from companion.store.files import make_folder
from companion.store.games import LoadedGame, StoredGames
from companion.store.health import Health
from companion.store.record import start_checksum
from companion.store.seats import with_seats_linked, without_other_games
from companion.store.shelf import DeletedGame, Shelf
from companion.store.shelf_file import ShelfFile
from companion.store.shelf_format_1 import migrated
from companion.store.totals import GameCounter, Totals
from companion.words.spreadsheet import exported


class Store:
    """Games, regulars and maps. What cannot be done raises UserError, but a move waits in memory instead."""

    def __init__(self, data_dir: Path, clock: Callable[[], float]) -> None:
        self.exports = data_dir / "exports"
        self.shelf = Shelf()
        self._games = StoredGames(data_dir, clock)
        self._shelf_file = ShelfFile(data_dir)
        self._has_the_stored_shelf = False  # until then, nothing may be written over it
        self._linked: Mapping[int, Summary] = {}  # the games as they were when seats were last linked
        self._has_new_shelf = True  # so that every game's seats are to be linked again
        self._uncounted: set[int] = set()
        self._counter = GameCounter()
        with suppress(StorageError):  # the next change tries again, and says why it cannot
            self._load_shelf()
            self._shelf_file.write(self.shelf)

    @property
    def health(self) -> Health:
        unsaved, repairs = self._games.health
        return Health(unsaved, (*repairs, *self._shelf_file.repairs))

    def seconds_to_catch_up(self) -> float | None:
        """How soon `catch_up` wants to be called; None while all is saved, copied and checked."""
        return self._games.seconds_to_catch_up()

    def catch_up(self) -> None:
        """Do the work that need not be done before a move is shown."""
        self._games.catch_up()
        self._try_to_save_shelf()
        self._count_games()

    def close(self) -> None:
        if self.seconds_to_catch_up() is not None:
            self._games.save_waiting()
            self._try_to_save_shelf()
        self._games.close()

    # Games

    @property
    def current(self) -> LoadedGame | None:
        return self._games.in_use

    def load_current(self) -> LoadedGame | None:
        """Load the game that was played last, as `current`."""
        self._games.in_use = self._games.load_current()
        return self._games.in_use

    def load(self, number: int) -> LoadedGame:
        """Any game, without making it the current one."""
        return self._games.load(number)

    def new_game(self, timeline: Timeline, lines: list[str]) -> LoadedGame:
        """A game with the next number, to be passed to `save`."""
        return LoadedGame(self._games.next_number(), timeline, lines)

    def save(self, game: LoadedGame) -> None:
        """Write what is new in this game, and make it the current one."""
        self._games.save(game)

    def save_beside(self, game: LoadedGame) -> None:
        """Write what is new in another game than the current one."""
        self._games.save_beside(game)

    def import_game(self, timeline: Timeline, lines: list[str]) -> int:
        """Add a record as the current game, and return its number."""
        return self._games.import_game(timeline, lines)

    def delete(self, number: int) -> None:
        """Delete a game. Its regulars stay, and the shelf notes that this machine had it."""
        self._link_seats()
        with suppress(StorageError):
            lines = self._games.lines(number)
            deleted = self.shelf.deleted | {number: DeletedGame(start_checksum(lines), len(lines))}
            self.shelf = replace(self.shelf, deleted=deleted, has_greeted=True)
        self._try_to_save_shelf()  # a full disk must not keep a game from being deleted
        self._games.delete(number)

    def export(self, number: int) -> None:
        """Write a game as a record and as CSV, in the exports folder."""
        game = self.load(number)
        endings = exported(game.timeline, game.lines)
        with disk_errors(self.exports):
            make_folder(self.exports)
            write_whole({self.exports / f"game-{number}{ending}": data for ending, data in endings.items()})

    def summaries(self) -> Mapping[int, Summary]:
        """Every game by its number, newest first."""
        self._link_seats()
        return MappingProxyType(self._linked)

    def totals(self) -> Totals:
        """The regulars, the league and the sums, as of the last `summaries`."""
        self._count_games()
        return self._counter.totals(self.shelf)

    # Regulars and maps

    def change_shelf(self, change: Callable[[Shelf], Shelf]) -> None:
        """Save what a function from regulars.py or maps.py makes of the shelf."""
        self._load_shelf()
        self._link_seats()
        shelf = change(self.shelf)
        self._shelf_file.write(shelf)
        self.shelf = shelf

    def restore(self, backup: Backup) -> Restored:
        """Add what the backup has and this store lacks. After any failure, a second run completes it."""
        self._games.check_all()
        self._load_shelf()
        self._link_seats()
        before, plan = self.shelf, planned_restore(backup, self._games, self.shelf)
        # The shelf goes first, or a cut of power would leave the new games to be linked by their names.
        self._shelf_file.write(plan.shelf)
        try:
            self._games.save_at_once(plan.games)
        except StorageError:
            with suppress(StorageError):
                self._shelf_file.write(before)
            raise
        self.shelf, self._has_new_shelf = plan.shelf, True
        self._try_to_save_shelf()
        return plan.restored

    def _load_shelf(self) -> None:
        """Read the shelf, once. Raises StorageError while it or the list of games cannot be read."""
        if not self._has_the_stored_shelf:
            stored = self._shelf_file.read()
            self.shelf = stored if isinstance(stored, Shelf) else migrated(stored, self._games.summaries())
            self._has_new_shelf = True
            self._games.require_known()
            self._has_the_stored_shelf = True

    def _try_to_save_shelf(self) -> None:
        """Save the seats' links. Where that fails nothing is lost, since they follow from the names."""
        with suppress(StorageError):
            self.change_shelf(lambda shelf: shelf)

    def _link_seats(self) -> None:
        """Bring the list of games, and the links of their seats, up to date."""
        changes = self._games.take_changes()
        changed = {number: game for number, game in changes.items() if game}
        self._uncounted.update(changes)
        has_the_same_games = all(number in changed and number in self._linked for number in changes)
        if self._has_new_shelf or not has_the_same_games:
            self._linked = self._games.summaries()
            self.shelf = without_other_games(self.shelf, self._linked)
        elif changed:
            self._linked = {**self._linked, **changed}
        if self._has_new_shelf:
            changed, self._has_new_shelf = dict(self._linked), False
            self._uncounted.update(changed)
        self.shelf = with_seats_linked(self.shelf, changed)

    def _count_games(self) -> None:
        self._counter.update(self.shelf, self._linked, self._uncounted)
        self._uncounted = set()
