"""`import`: store a record as the current game."""

import time
from argparse import Namespace
from contextlib import closing

from companion.cli.warnings import warn
from companion.i18n import _
from companion.store.archive import Archive
from companion.store.collector import collector_paused
from companion.store.health import tell_repair, tell_unsaved
from companion.store.record import read_record


@collector_paused()
def run(args: Namespace) -> int:
    timeline, lines = read_record(args.file)
    with closing(Archive(args.paths.data_dir, time.monotonic)) as archive:
        try:
            game = archive.store(timeline, lines)
        finally:
            for repair in archive.health.repairs:
                warn(tell_repair(repair))
        if archive.health.unsaved:
            warn(tell_unsaved("uncopied"))
    print(_("Stored as game {game}, which is now the current one.").format(game=game))
    return 0
