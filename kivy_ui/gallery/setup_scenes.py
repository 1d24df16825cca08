"""Stories of getting a game going."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from companion.rules import events as e
from kivy_ui.gallery.islands import ISLANDS, paint
from kivy_ui.gallery.league_scenes import GUESTS
from kivy_ui.gallery.props import begin, lay_board, only_for
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import ChangeSettings
from kivy_ui.screens.board.places import BoardMap
from kivy_ui.screens.guide.how_to_play import PAGES


def setting_up(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    yield "new-game"
    rig.tap(*(f"colour:{player.colour}" for player in players))
    rig.throw(4, 5)
    yield "new-game-seated"
    rig.tap("starts:red")
    for seat, player in enumerate(players, 1):
        rig.tap(f"card:{seat}")
        for letter in player.name:
            rig.key(letter)
        if seat == 1:
            yield "keyboard"
        rig.tap("done")
    if len(players) < 6:
        rig.tap("more")
        yield "other-ways-to-begin"
        rig.tap("all-tiles", "more", "own-offer", "tile:kaja", "tile:ryan")
        yield "offer-picker"
        rig.tap("back")
    yield "deal"
    rig.tap("options")
    yield "house-rules"
    rig.tap("back", "more", "join", "tile:kaja")
    yield "joining"


@only_for(4)
def learning(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    """The guide's screens, which are the same for any table."""
    rig.tap("how-to-play")
    for page in range(1, len(PAGES) + 1):
        yield f"how-to-play-{page}"
        rig.tap("next" if page < len(PAGES) else "tiles")
    yield "all-tiles"
    rig.tap("tile:digur", "seafarers")
    yield "browsing-a-tile"


@only_for(4, 6)
def the_hundredth_game(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    guests = [replace(player, name=name) for player, name in zip(players, GUESTS, strict=False)]
    for table, winner in ((guests, 1), (players, 2), (players, 1)):
        begin(rig, table)
        rig.play(e.End(winner))
    begin(rig, players, all_tiles=True)
    lay_board(rig)
    rig.do(ChangeSettings({"screen.turn_clock": True}))
    rig.tap("roll:7")
    rig.play(e.Robber((0, 0)), *(e.Flip(seat) for seat in rig.state.seats if rig.state.player(seat).owes))
    rig.wait(83)
    yield "turn-clock"
    rig.tap("clock")
    yield "turn-clock-break"
    _play_on(rig)
    rig.tap("menu", "end", "seat:3")
    yield "final-points-from-the-board"
    rig.tap("points:1:9", "points:2:6", "done")
    yield "recap"
    rig.tap("statistics", "tab:players")
    yield "statistics-many-helpers"
    rig.tap("tab:all")
    yield "statistics-all-games"
    rig.tap("back", "rematch", "starts:blue")
    yield "deal-for-a-rematch"
    rig.tap(
        "back", "back", "new", f"regular:{players[1].name}", "regular:Ota", "colour:green", "starts:green"
    )
    rig.tap("card:1")
    yield "keyboard-with-regulars"
    rig.tap("back", "back")
    yield "new-game-with-regulars"
    rig.tap("menu", "regulars")
    yield "regulars"
    rig.tap(f"regular:{players[0].name}")
    yield "regular"
    rig.tap("rename")
    yield "renaming"
    rig.tap("clear")
    rig.key(*"Ota", "enter")
    yield "merging"
    rig.tap("confirm", "regular:Ota", "remove")
    yield "regulars-after-a-change"
    rig.tap("changes")
    yield "changes-to-regulars"


def _play_on(rig: Rig) -> None:
    chance = random.Random(2)
    for _turn in range(40):
        rig.throw(chance.randint(1, 6), chance.randint(1, 6), after=chance.randint(40, 160))
        seat = chance.choice(rig.state.seats)
        if not rig.state.player(seat).owes:
            rig.play(e.Use(seat, anyway=True))
        rig.play(e.Exchange(seat, chance.choice(rig.state.offer)))


@only_for(4, 6)
def any_map(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    rig.tap(
        *(f"colour:{player.colour}" for player in players), "starts:red", "more", "seafarers", "digur:False"
    )
    yield "seafarers-switch"
    rig.tap("done")
    yield "deal-for-seafarers"
    rig.tap(
        "more", "seafarers", "digur:True", "done", *["more", "all-tiles"] * (len(players) < 6), "begin-board"
    )
    yield "painter-blank"
    paint(rig, ISLANDS)
    yield "painter"
    rig.tap("numbers")
    for count, land in enumerate(land for land in ISLANDS if land.number):
        if count == 9:
            yield "painter-numbers"
        rig.tap(f"token:{land.number}")
    yield "painter-review"
    rig.tap("save")
    rig.key(*"Three isles 4")
    yield "naming-a-map"
    rig.tap("done", "maps")
    yield "saved-maps"
    rig.tap("map:Three isles 4", "done", "later")
    yield "no-desert"
    rig.tap("answer:box", "answer:ok", "build:1", "tool:fog")
    yield "fog"
    while isinstance(rig.view.place, BoardMap):  # on a large map, the first tap zooms in
        rig.tap("hex:2,0")
    yield "found-in-the-fog"
