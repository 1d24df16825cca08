"""`import`: store a record as the current game."""

from argparse import Namespace

from companion.cli.storing import opened_store
from companion.collector import collector_paused
from companion.i18n import _
from companion.store.record import read_record


@collector_paused()
def run(args: Namespace) -> int:
    timeline, lines = read_record(args.file)
    with opened_store(args.paths.data_dir) as store:
        game = store.import_game(timeline, lines)
    print(_("Stored as game {game}, which is now the current one.").format(game=game))
    return 0
