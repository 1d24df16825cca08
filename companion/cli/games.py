"""`games`: list the stored games."""

from argparse import Namespace

import msgspec

from companion.cli.warnings import warn
from companion.fairness import pooled
from companion.i18n import _
from companion.rules.summary import each_once
from companion.store.reading import read_shelf, read_summaries
from companion.store.seats import with_names_of_today
from companion.words.games import length, outcome, roster, verdict

_KEYS = ("players", "tally", "ended", "winner", "points", "began")


def run(args: Namespace) -> int:
    games, current = read_summaries(args.paths.data_dir, warn)
    shelf = read_shelf(args.paths.data_dir, games)
    for number, stored in reversed(games.items()):
        game = with_names_of_today(shelf, number, stored)
        if args.json:
            told = {"game": number, "current": number == current} | {key: getattr(game, key) for key in _KEYS}
            print(msgspec.json.encode(told).decode())
        else:
            names = roster(game)
            mark = "*" if number == current else " "
            print(f"{mark}{number:4}  {game.began:10}  {names}; {length(game.tally)}; {outcome(game)}")
    if not args.json:
        print(
            verdict(pooled(game.tally for game in each_once(games).values())) if games else _("No games yet.")
        )
    return 0
