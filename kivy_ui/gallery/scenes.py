"""A short story for each screen and prompt. Each `yield` names a picture."""

import random
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from companion.devices.signals import DiceFell, Press
from companion.rules import events as e
from companion.rules.island import maps
from companion.rules.tiles import TILES
from kivy_ui.gallery import unsure_scenes
from kivy_ui.gallery.board_camera_scenes import a_watched_board
from kivy_ui.gallery.device_scenes import a_doubtful_tower, a_first_evening, camera, hardware
from kivy_ui.gallery.dice_setup_scenes import an_unknown_tower, buttons
from kivy_ui.gallery.league_scenes import a_league
from kivy_ui.gallery.props import TOWER, Story, begin, facing, lay_board, only_for
from kivy_ui.gallery.rig import Rig
from kivy_ui.gallery.setup_scenes import any_map, learning, setting_up, the_hundredth_game
from kivy_ui.intents import Focus, Home, PutAside
from kivy_ui.screens.table.places import ExchangePicker


def first_turns(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    yield "table-start"
    rig.tap("answer:numbers", "number:5", "number:8")
    yield "numbers"
    rig.tap("done")
    rig.throw(3, 5)
    yield "own-turn"
    yield from facing(rig, "own-turn")
    rig.tap("use:1")
    yield "keep-or-exchange"
    rig.tap(f"about:{rig.state.offer[0]}")
    yield "tile-to-take"
    rig.tap("back", "back")
    yield "owing"
    rig.tap("undo", "numbers:3", "robber:8")
    yield "hilda-blocked"
    rig.throw(4, 5)
    yield "hilda"
    yield from facing(rig, "hilda")
    rig.tap("answer:close")
    yield "hilda-folded"
    rig.tap("call:hilda-3", "answer:use-exchange")
    rig.throw(2, 2)
    yield "hilda-if-kept"
    rig.tap("answer:close")
    yield "exchange-with-a-roll"
    rig.tap("table", "call:owes-3")
    rig.tap("answer:keep")
    yield "hilda-moon"
    rig.tap("answer:use-exchange")
    yield "exchange"
    rig.tap("back")
    yield "must-exchange"
    rig.tap("card:3")
    yield "player-owing"
    rig.tap("back", "card:1")
    yield "player"
    rig.tap("hold")
    yield "hold"
    rig.tap("back", "back", "call:owes-3", "tile:ryan")
    rig.throw(1, 2)
    rig.throw(5, 6, after=3)
    yield "asleep-and-rethrow"
    rig.tap("undo")
    yield "redo"


@only_for(4, 6)
def face_to_face(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    """A turn of a player who sits on the far side."""
    begin(rig, players)
    lay_board(rig)
    rig.play(e.Hold(len(players), "kaja"), *[e.Hold(5, "ryan")] * (len(players) > 5))
    rig.tap("menu", "preferences", "screen.face_to_face:True")
    yield "who-sits-where"
    rig.tap("answer:sides")
    rig.play(e.Roll(total=7, seat=len(players)))
    yield "far-robber"
    rig.tap("hex:0,0")
    yield "far-turn"
    rig.tap(f"build:{len(players)}")
    yield "far-build"
    rig.tap("back", f"use:{len(players)}")
    yield "far-exchange"
    rig.tap("answer:keep", f"card:{len(players)}")
    yield "far-player"


@only_for(4, 6)
def every_colour(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    for seat, player in enumerate(players, 1):
        rig.play(e.Hold(seat, "hilda"))
        rig.throw(2, 2)
        yield f"call-{player.colour}"


def sevens(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    rig.play(e.Hold(2, "thorolf"), e.Hold(1, "stina", "moon"))
    rig.throw(6, 1)
    yield "thorolf"
    yield from facing(rig, "thorolf")
    rig.tap("answer:exchange")
    yield "exchange-all-tiles"
    rig.tap("back")
    rig.throw(3, 4)
    yield "thorolf-if-kept"
    rig.tap("answer:keep")
    yield "thorolf-moon"
    rig.tap("answer:exchange", "tile:kaja")
    yield "seven-after-thorolf"
    rig.throw(3, 4)
    yield "seven"
    yield from facing(rig, "seven")
    rig.play(*(e.Use(seat, anyway=True) for seat in rig.state.seats))
    yield "all-owing"


@only_for(4, 5, 6)
def every_helper(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    rig.play(e.Numbers(3, (6,)), e.Hold(2, "digur"))
    rig.throw(3, 3)
    yield "digur-before-the-roll"
    if len(players) > 4:
        rig.play(e.Use(1), e.Flip(1), e.Hold(4, "ryan"))
        yield "paired"
    rig.play(e.Options("paired", "own_turn", 13, seafarers=True))  # which has the most notes
    for tile in TILES:
        rig.play(e.Hold(1, tile))
        rig.do(PutAside(f"hilda-{rig.state.holder('hilda')}"))
        if len(players) != 5:
            yield f"helper-{tile}"
        if len(players) == 5:  # the paired turn has a note of its own
            rig.tap("card:1")
            yield f"player-{tile}"
            rig.tap("about")
            yield f"tile-{tile}"
            rig.tap("back", "back")
        elif len(players) == 4:
            rig.play(e.Use(1, anyway=True))
            rig.do(Home(ExchangePicker(1)))
            yield f"used-{tile}"
            rig.tap("undo")
    rig.tap("offer:kaja")
    yield "tile-on-offer"
    rig.tap("back")
    for tile in ("gregor", "digur"):  # they have the longest words
        rig.play(e.Hold(1, tile), e.Roll(total=7, seat=1), e.Roll(total=7))
        rig.tap("card:1")
        yield f"last-turn-{tile}"
        rig.tap("back")


def questions(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.pretend(replace(TOWER, half_roll=4))
    yield "half-a-roll"
    rig.pretend(TOWER)
    rig.receive(DiceFell(rig.now))
    yield "dice-fell"
    rig.throw(2, 3)
    rig.tap("answer:skip", "roll:5")
    yield "counted-once"
    rig.throw(2, 4, after=1, corrects=True)
    yield "toppled"
    rig.tap("answer:dismiss")
    rig.receive(Press("seat_2", rig.now))
    yield "refusal"
    rig.tap("answer:ok", "menu", "lock", "undo")
    yield "locked"
    rig.controller.change(locked=False)
    rig.play(*(e.Hold(seat, tile) for seat, tile in ((3, "ryan"), (5, "stina")) if seat <= len(players)))
    rig.tap("roll:7", "roll:7")
    rig.play(e.EndTurn(), e.Turn(1))
    rig.wait(200)
    yield "no-rolls-needed"
    rig.tap("card:1", "use-exchange", "tile:hilda", "done")
    yield "whose-turn"
    rig.tap("roll:4", "answer:when-0")
    yield "whose-turn-a-call-hangs-on-it"
    yield from facing(rig, "whose-turn-a-call-hangs-on-it")


def late_or_in_time(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    rig.play(e.Hold(1, "stina"), e.Hold(min(len(players), 5), "carla"), e.Hold(3, "hilda"))
    for dice in ((6, 6), (5, 5), (4, 5), (5, 6)):
        rig.throw(*dice)
    rig.tap("answer:close", "card:1")
    yield "player-late"
    rig.tap("back", "call:hilda-3", "answer:use-exchange", "tile:thorolf")
    yield "when"
    rig.throw(3, 4)
    yield "when-a-7-hangs-on-it"


def an_earlier_call(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    rig.play(e.Hold(min(len(players), 5), "carla"), e.Hold(3, "hilda"))
    for dice in ((2, 2), (3, 4), (3, 4), (3, 4)):
        rig.throw(*dice)
    yield "unanswered"
    rig.tap("call:earlier")
    yield "earlier-call"
    rig.tap("answer:use-exchange", "tile:thorolf")
    yield "caught-up"


def changing_a_roll(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.throw(3, 4)
    rig.tap("status")
    rig.throw(2, 3)
    rig.tap("back")
    yield "count-that-throw"
    rig.tap("answer:count", "answer:use-keep", "menu", "history", "change:3")
    yield "change-a-roll"
    rig.tap("back")
    rig.play(e.Strike())
    yield "late-entry-refused"


@only_for(4, 6)
def copying_a_board(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.tap("menu", "board")
    shape = maps.LARGE if len(players) > 4 else maps.BASE
    for count, land in enumerate(maps.deal(shape, random.Random(1).shuffle)):
        if count == 7:
            yield "board-terrains"
        if any(target.id == "deal" for target in rig.scene().targets):
            rig.tap(f"terrain:{land.terrain}")
    yield "board-spiral"
    rig.tap("hex:{},{}".format(*shape.tips[0]))
    yield "board-review"
    rig.tap("hex:0,0", "turn")
    yield "board-change-a-hex"
    rig.tap("ok", "done")
    rig.throw(4, 6)
    yield "board-first-settlement"
    rig.tap(*(f"corner:{q},{r},N" for q, r in shape.hexes[4 : 4 + len(players)]))
    yield "board-second-settlement"


def with_a_board(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    lay_board(rig)
    rig.play(e.Hold(1, "kaja"), e.Hold(2, "digur"))
    rig.throw(3, 4)
    if thorolf := rig.state.holder("thorolf"):
        yield "thorolf-before-the-robber"
        rig.play(e.Flip(thorolf))
    yield "robber"
    rig.tap("answer:close")
    yield "robber-put-aside"
    rig.tap("call:robber")
    rig.tap("hex:0,0")
    yield "kaja-with-a-board"
    dice = random.Random(3)
    for turn in range(40):
        rig.throw(dice.randint(1, 6), dice.randint(1, 6), after=dice.randint(20, 90))
        rig.play(e.Robber((turn % 3 - 1, 0)))
        if turn < 5:
            yield f"production-{turn + 1}"
            rig.do(PutAside("hilda-3"))
            yield f"payout-{turn + 1}"
    rig.play(e.Hold(1, "gregor"), e.Use(1, anyway=True), e.Flip(1))
    rig.do(Focus("gregor"))
    yield "gregors-building"
    rig.tap("answer:build")
    yield "board-build"
    rig.tap("back", "menu", "board")
    yield "board-mending"
    rig.tap("tool:hex", "hex:0,1")
    yield "board-edit-a-hex"
    rig.tap("done", "back", "back", "card:3", "points", "road", "back")
    yield "player-with-a-board"
    rig.tap("points", "knights:more")
    yield "player-points"
    rig.tap("back", "back")
    rig.controller.change(last_played=date(2026, 5, 17), dismissed=frozenset())
    yield "layout-with-a-board"
    rig.tap("map")
    yield "layout-whole-board"
    rig.tap("back")
    rig.tap("done", "card:3")
    rig.play(e.Knights(3, 3), e.Points(3, 4), e.Turn(3))
    rig.tap("back")
    rig.do(Focus("won-3-10"))
    yield "target-reached"
    yield from facing(rig, "target-reached")
    rig.tap("menu", "statistics")
    for tab in ("dice", "players", "luck"):
        rig.tap(f"tab:{tab}")
        yield f"statistics-{tab}"


@only_for(4)
def a_large_map(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    isles = {land.hex: land for land in maps.deal(maps.LARGE, random.Random(5).shuffle)}
    waters = [(q - (r + 4) // 2, r) for r in range(-4, 5) for q in range(-3, 7)]
    rig.play(e.LayBoard(tuple(isles.get(place, e.Land(place, "sea")) for place in waters)))
    rig.tap("build:1")
    yield "seafarers"
    rig.tap("corner:0,0,N")
    yield "seafarers-zoomed"


def menus(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    for dice in ((1, 2), (3, 3), (5, 4), (6, 6), (2, 3), (4, 4)):
        rig.throw(*dice)
    rig.tap("answer:use-keep", "roll:10", "undo", "menu")
    yield "menu"
    for name in ("fix", "history", "preferences", "end"):
        rig.tap(name)
        yield name
        rig.tap("back")
    rig.tap("end", "seat:2", "points:1:7")
    yield "final-points"
    rig.tap("skip")
    yield "game-over"
    rig.tap("menu", "games")
    yield "games"
    rig.tap(f"game:{rig.view.snapshot.number}")
    yield "past-game"
    rig.tap("more")
    yield "past-game-more"
    rig.tap(f"delete:{rig.view.snapshot.number}")
    yield "delete"


STORIES: list[Story] = [
    setting_up,
    learning,
    the_hundredth_game,
    a_league,
    face_to_face,
    any_map,
    first_turns,
    every_colour,
    sevens,
    every_helper,
    questions,
    late_or_in_time,
    an_earlier_call,
    changing_a_roll,
    *unsure_scenes.STORIES,
    copying_a_board,
    with_a_board,
    a_large_map,
    menus,
    hardware,
    camera,
    a_watched_board,
    a_doubtful_tower,
    an_unknown_tower,
    buttons,
    a_first_evening,
]
