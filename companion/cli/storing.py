"""Opens the store for a command that writes to it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.cli.warnings import warn
from companion.store.health import tell_repair, tell_unsaved
from companion.store.store import Store


@contextmanager
def opened_store(data_dir: Path) -> Iterator[Store]:
    """Give the store. Then warn of each repair, even if the work fails, and of a missing second copy."""
    with closing(Store(data_dir, time.monotonic)) as store:
        try:
            yield store
        finally:
            for repair in store.health.repairs:
                warn(tell_repair(repair))
        if store.health.unsaved:
            warn(tell_unsaved("uncopied"))
