"""`import`: store a record as the current game."""

import time
from argparse import Namespace
from contextlib import closing

from companion.cli.storing import warning_of_damage
from companion.i18n import _
from companion.store.collector import collector_paused
from companion.store.games import StoredGames
from companion.store.record import read_record


@collector_paused()
def run(args: Namespace) -> int:
    timeline, lines = read_record(args.file)
    with closing(StoredGames(args.paths.data_dir, time.monotonic)) as archive, warning_of_damage(archive):
        game = archive.store(timeline, lines)
    print(_("Stored as game {game}, which is now the current one.").format(game=game))
    return 0
