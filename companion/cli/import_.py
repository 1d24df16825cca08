"""`import`: store a record as the current game."""

from argparse import Namespace
from contextlib import closing

from companion.i18n import _
from companion.rules.summary import summarise
from companion.store.journal import FILE_NAME, Journal
from companion.store.lock import FolderLock
from companion.store.record import read_record


def run(args: Namespace) -> int:
    timeline, lines = read_record(args.file)
    folder = args.paths.data_dir
    with closing(FolderLock(folder)), closing(Journal(folder / FILE_NAME, writable=True)) as journal:
        game = journal.save(None, lines, 0, summarise(timeline))
    print(_("Stored as game {game}, which is now the current one.").format(game=game))
    return 0
