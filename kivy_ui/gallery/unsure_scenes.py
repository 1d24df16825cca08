"""The stories in which the app is unsure, and asks."""

from collections.abc import Iterator
from datetime import date

from companion.devices.signals import DiceFell, DiceRead
from companion.rules import events as e
from companion.rules import robber
from companion.rules.production import hexes_by_number
from kivy_ui.gallery.props import begin, facing, lay_board
from kivy_ui.gallery.rig import Rig
from kivy_ui.intents import PutAside
from kivy_ui.parts.hexes import board_of

SEAFARERS = e.Options("paired", "own_turn", 13, seafarers=True)


def the_robber_with_no_board(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    """The questions about the robber when there is no board.

    Six players have every number, and a pirate too.
    """
    begin(rig, players)
    is_crowded = len(players) == 6
    rig.play(e.Numbers(3, e.NUMBERS if is_crowded else (4, 5, 8, 10, 11)), *[SEAFARERS] * is_crowded)
    rig.throw(3, 4)
    rig.wait(21)
    yield "seven-asks-hilda"
    rig.throw(4, 4)
    yield "where-is-the-robber"
    yield from facing(rig, "where-is-the-robber")
    rig.tap("answer:close")
    yield "where-is-the-robber-folded"
    rig.tap("robber:5", "numbers:3")
    yield "her-numbers"
    rig.tap("robber:10")
    yield "robber-on-her-card"
    rig.tap("numbers:3")
    yield "her-numbers-blocked"
    rig.tap("not-mine:4")
    rig.throw(2, 2)
    rig.tap("answer:got-some")
    yield "a-number-learned"


def the_robber_on_a_map(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    lay_board(rig)
    rig.play(e.Robber((0, 0)), *[SEAFARERS] * (len(players) % 2))
    rig.throw(3, 4)
    rig.wait(21)
    yield "robber-last-stood"
    rig.play(e.Roll(total=min(robber.doubtful_numbers(rig.state, 3))))
    yield "where-is-the-robber-on-the-map"
    yield from facing(rig, "where-is-the-robber-on-the-map")
    place = hexes_by_number(board_of(rig.state), 3)[min(robber.doubtful_numbers(rig.state, 3))][0]
    rig.play(e.Robber(place, rolls_ago=1))
    yield "hilda-with-a-board"
    rig.tap("answer:skip")
    yield "robber-on-her-card-with-a-board"
    rig.play(e.EditHex(place, "forest"), e.Roll(total=12))
    yield "a-hex-with-no-number"
    rig.do(PutAside("hilda-3"))
    yield "a-hex-with-no-number-asked"


def a_late_use(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players, all_tiles=True)
    rig.play(e.Options("special_build", "own_turn", 10), e.Hold(min(len(players), 5), "carla"))
    rig.play(e.Hold(3, "stina"))
    for _roll in range(len(players) + 1):
        rig.throw(2, 3)
    rig.tap("use:1", "tile:thorolf")
    yield "when-taken"
    rig.throw(3, 4)
    yield "when-taken-a-7-hangs-on-it"
    rig.tap("answer:when-0", "card:1")
    yield "player-asleep"
    rig.tap("back", "use:2", "other")
    yield "another-tile"
    rig.tap("tile:thorolf")
    yield "an-untold-exchange"
    rig.tap("back", "back", "back")
    for _player in players:
        rig.throw(2, 3)
    yield "did-you-take-her"


def throws_in_doubt(rig: Rig, players: list[e.Seated]) -> Iterator[str]:
    begin(rig, players)
    rig.play(e.Numbers(3, (8, 9)))
    for number in (1, 2, 3, 4):
        rig.now += 40
        rig.receive(DiceFell(rig.now, number=(1, number)))
    rig.tap("roll:9")
    yield "a-call-hangs-on-a-missing-throw"
    rig.tap("answer:close")
    yield "a-throw-is-missing"
    rig.throw(4, 4)
    rig.tap("answer:close")
    yield "a-throw-is-still-missing"
    rig.tap("answer:total")
    yield "an-earlier-total"
    rig.tap("back", "answer:dismiss_all", "back")
    rig.now += 40
    rig.receive(DiceRead(8, (5, 3), "tower", rig.now, number=(1, 6)))
    rig.receive(DiceFell(rig.now + 3, corrects=True, number=(1, 6)))
    yield "a-die-moved"
    rig.tap("answer:dismiss", "status")
    for dice in ((2, 3), (6, 6), (1, 3)):
        rig.throw(*dice, after=5)
    rig.tap("back")
    yield "count-those-throws"
    rig.tap("answer:dismiss")
    rig.controller.change(last_played=date(2026, 5, 17), dismissed=frozenset())
    yield "layout"
    rig.tap("done")
    yield "taken-up-again"


STORIES = [the_robber_with_no_board, the_robber_on_a_map, a_late_use, throws_in_doubt]
