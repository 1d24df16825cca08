"""What the commands that store games say of the data folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.cli.warnings import warn
from companion.store.games import StoredGames
from companion.store.health import tell_repair, tell_unsaved
from companion.store.shelf_file import ShelfFile


@contextmanager
def warning_of_damage(archive: StoredGames, keeper: ShelfFile | None = None) -> Iterator[None]:
    """Warn of each repair, even if the work fails, and then of a second copy that was not written."""
    try:
        yield
    finally:
        for repair in (*archive.health.repairs, *(keeper.repairs if keeper else ())):
            warn(tell_repair(repair))
    if archive.health.unsaved:
        warn(tell_unsaved("uncopied"))
