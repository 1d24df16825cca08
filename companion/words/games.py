"""Stored games and their dice, in words."""

import math
from datetime import date

from companion.fairness import ROLLS_NEEDED, judge
from companion.i18n import _, ngettext
from companion.rules.summary import Summary
from companion.words.names import player_name, with_points


def outcome(game: Summary) -> str:
    if game.winner:
        return _("Winner: {name}").format(name=player_name(game.players[game.winner - 1]))
    return _("No winner") if game.ended else _("Unfinished")


def roster(game: Summary) -> str:
    """The players in seat order, each with their final points if those are known."""
    return with_points(map(player_name, game.players), game.points)


def day(when: date) -> str:
    return when.strftime(_("%-d %b %Y"))


def day_of(game: Summary) -> str:
    """The day on which a game began, or nothing if that is not known."""
    try:
        return day(date.fromisoformat(game.began))
    except ValueError:
        return ""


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


def duration(seconds: float) -> str:
    """A game's time in words, or nothing for a record with no times in it."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    words = _("{hours} h {count} min") if hours else _("{count} min")
    return words.format(hours=hours, count=minutes) if seconds else ""


def percent(share: float | None) -> str:
    return "–" if share is None else _("{count}%").format(count=_rounded(100 * share))


def mean(value: float | None) -> str:
    """A number with one decimal, as the language writes it."""
    if value is None:
        return "–"
    whole, tenths = divmod(_rounded(10 * value), 10)
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def _rounded(value: float) -> int:
    """The nearest whole number, with a half going up, as people round."""
    return math.floor(round(value, 6) + 0.5)
