"""`export`: print a game's record."""

from argparse import Namespace

from companion.cli.warnings import warn
from companion.store.stored import read_game
from companion.words.spreadsheet import as_csv


def run(args: Namespace) -> int:
    timeline, lines = read_game(args.paths.data_dir, args.game, warn)
    print(as_csv(timeline) if args.csv else "\n".join([*lines, ""]), end="")
    return 0
