"""A finished game at a glance."""

from typing import NamedTuple

from companion.i18n import _, ngettext
from companion.play.statistics import playing_seconds
from companion.rules.events import Colour
from companion.rules.summary import helpers_used
from companion.rules.tiles import HILDA, THOROLF
from companion.rules.timeline import Position
from companion.store.seats import name_of_today
from companion.words.games import length
from companion.words.names import player_name, printable
from kivy_ui.presenters.view import View


class RecapRow(NamedTuple):
    name: str
    colour: Colour
    uses: list[tuple[str, int]]  # the most used first


class Recap(NamedTuple):
    outcome: str
    facts: str
    rows: list[RecapRow]
    gifts: tuple[str, str]  # Hilda's and Thorolf's


def of_the_past_game(view: View) -> View:
    """The view as if the game that is being looked at were the open one. Only to be drawn."""
    game = view.snapshot.looked_at
    assert game, "the screen opens once it is loaded"
    return view._replace(
        snapshot=view.snapshot._replace(number=game.number, positions=(Position(game.head),))
    )


def recap(view: View) -> Recap:
    state, snapshot = view.state, view.snapshot
    rows = [
        RecapRow(
            printable(name_of_today(snapshot.shelf, snapshot.number, seat, player.name))
            or player_name(player),
            player.colour,
            sorted(((tile, count) for tile, count in player.uses.items() if count), key=lambda use: -use[1]),
        )
        for seat, player in enumerate(state.players, 1)
    ]
    outcome = _("No winner") if state.ended else _("Unfinished")
    if state.winner:
        outcome = _("Winner: {name}").format(name=rows[state.winner - 1].name)
    facts = " · ".join(filter(None, (_duration(playing_seconds(view.head)), length(state.tally))))
    cards, sevens = (helpers_used(state)[tile] for tile in (HILDA, THOROLF))
    hilda = ngettext("Hilda gave {count} card", "Hilda gave {count} cards", cards).format(count=cards)
    thorolf = _("Thorolf helped on {count} of {all} sevens").format(count=sevens, all=state.tally[7 - 2])
    return Recap(outcome, facts, rows, (hilda, thorolf))


def _duration(seconds: float) -> str:
    """Nothing for a record with no times in it."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    words = _("{hours} h {count} min") if hours else _("{count} min")
    return words.format(hours=hours, count=minutes) if seconds else ""
