"""Stored games and their dice, in words."""

from companion.fairness import ROLLS_NEEDED, judge
from companion.i18n import _, ngettext
from companion.rules.summary import Summary
from companion.words.names import player_name


def outcome(game: Summary) -> str:
    if game.winner:
        return _("Winner: {name}").format(name=player_name(game.players[game.winner - 1]))
    return _("No winner") if game.ended else _("Unfinished")


def length(tally: tuple[int, ...]) -> str:
    return ngettext("{count} roll", "{count} rolls", sum(tally)).format(count=sum(tally))


def verdict(tally: tuple[int, ...]) -> str:
    return {
        "too_few": _("Too few rolls to tell if the dice are fair: it takes {needed}.").format(
            needed=ROLLS_NEEDED
        ),
        "fair": _("The dice look fair."),
        "loaded": _("The dice look uneven: fair dice stray this far less than 1 time in 100."),
    }[judge(tally)]


def tell_restored(games: int, maps: int) -> str:
    if not (games or maps):
        return _("Every game and map of that backup is here already.")
    return _("Restored. Games: {games}. Maps: {maps}.").format(games=games, maps=maps)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
