"""`games`: list the stored games."""

from argparse import Namespace

import msgspec

from companion.cli.warnings import warn
from companion.fairness import pooled
from companion.i18n import _
from companion.store.stored import read_summaries
from companion.words.games import length, outcome, verdict
from companion.words.names import player_name


def run(args: Namespace) -> int:
    games, current = read_summaries(args.paths.data_dir, warn)
    for number, game in reversed(games.items()):
        if args.json:
            told = {"game": number, "current": number == current, **msgspec.to_builtins(game)}
            print(msgspec.json.encode(told).decode())
        else:
            names = ", ".join(map(player_name, game.players))
            mark = "*" if number == current else " "
            print(f"{mark}{number:4}  {game.began:10}  {names}; {length(game.tally)}; {outcome(game)}")
    if not args.json:
        print(verdict(pooled(game.tally for game in games.values())) if games else _("No games yet."))
    return 0
