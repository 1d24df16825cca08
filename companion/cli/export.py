"""`export`: print a game's record."""

import sys
from argparse import Namespace

from companion.cli.warnings import warn
from companion.collector import collector_paused
from companion.store.reading import read_game
from companion.words.spreadsheet import write_csv


@collector_paused()
def run(args: Namespace) -> int:
    timeline, lines = read_game(args.paths.data_dir, args.game, warn)
    if args.csv:
        write_csv(timeline, sys.stdout)
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)
    return 0
