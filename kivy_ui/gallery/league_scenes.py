"""The story of a group that has played for some weeks."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from companion.rules import events as e
from companion.rules.tiles import TILES
from kivy_ui.gallery.props import only_for
from kivy_ui.gallery.rig import Rig

GUESTS = ("Ota", "Lena", "Kim", "Sam", "Noor", "Ivo")
GAMES = 12


@only_for(5, 6)
def a_league(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    """The league's screens: with five players, and with six of the longest names and their guests."""
    rig.tap("menu", "league")
    yield "league-empty"
    rig.tap("back", "back")
    chance = random.Random(7)
    players = [
        replace(player, name=f"{player.name[:11]}{seat}") if len(players) == 6 else player
        for seat, player in enumerate(players, 1)
    ]
    for game in range(GAMES):
        guest = replace(players[-1], name=GUESTS[game % 3])
        _play(
            rig,
            chance.sample(
                [*players[:-1], guest] if len(players) == 6 and game < 3 else players, len(players)
            ),
            chance,
        )
        if game == 1:
            rig.tap("league")
            yield "league-young"
            rig.tap(f"regular:{players[0].name}")
            yield "regular-young"
            rig.tap("back", "back")
    yield "recap-in-a-league"
    rig.tap("share")
    yield "share"
    rig.tap("done", "league")
    yield "league"
    rig.tap("tab:latest")
    yield "league-last-ten"
    rig.tap(f"regular:{players[0].name}")
    yield "regular-in-a-league"
    rig.tap("back", "back")
    _play(rig, players, chance, is_finished=False)
    _play(rig, players, chance, is_finished=False)
    rig.tap("menu", "games")
    yield "games-in-a-league"
    rig.tap(f"game:{GAMES + 1}")
    yield "past-game-unfinished"


def _play(rig: Rig, players: list[e.Seated], chance: random.Random, *, is_finished: bool = True) -> None:
    """Store a short game in one gesture."""
    seats = range(1, len(players) + 1)
    events: list[e.Event] = [e.Start(e.FORMAT, tuple(players), tuple(TILES)[len(players) :])]
    for _roll in range(12):
        events.append(e.Roll(total=chance.choice((3, 4, 5, 6, 8, 8, 9, 10))))
        seat = chance.choice(seats)
        events += [
            e.Hold(seat, chance.choice(("hilda", "kaja", "stina", "asla"))),
            e.Use(seat, anyway=True),
            e.Flip(seat),
        ]
    winner = chance.choice(seats)
    points = tuple(10 if seat == winner else chance.randint(4, 9) for seat in seats)
    rig.start(*events, *[e.End(winner, points)] * is_finished)
