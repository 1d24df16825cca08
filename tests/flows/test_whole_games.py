"""Whole games through the real window, with a kill and a restart."""

import json
import random
from collections import Counter
from itertools import cycle

import pytest

from companion.rules import events as e
from companion.rules.island import maps
from companion.rules.report import report
from companion.store.reading import read_game
from companion.store.record import read_record
from scripts.trials.prompt_study import board_taps
from tests.flows.window import PRESSES_FROM_STDIN
from tests.hardware.rig import wait_for
from tests.support import GAMES

pytestmark = pytest.mark.slow


def answer(window, keeps):
    """Use the helper on stage if there is one, and keep or exchange it."""
    targets = window.scene["targets"]
    use = next((name for name in targets if name.startswith("use:")), None)
    if use and "answer:close" not in targets:
        window.record(use)
        targets = window.scene["targets"]
    keep = next((name for name in ("answer:use-keep", "answer:keep") if name in targets), None)
    exchange = next((name for name in ("answer:use-exchange", "answer:exchange") if name in targets), None)
    if keep and keeps:
        window.record(keep)
    elif exchange or window.scene["screen"] == "ExchangePicker":
        window.tap(*[exchange] if exchange else [])
        tiles = wait_for(lambda: [name for name in window.scene["targets"] if name.startswith("tile:")])
        taken = "tile:thorolf" if "tile:thorolf" in tiles else tiles[0]
        window.record(taken)
        if taken == "tile:hilda":
            window.tap("done")
        wait_for(lambda: window.scene["screen"] == "Table")


def play_kill_and_resume(window, throw, reopen):
    window.tap("colour:red", "colour:blue", "colour:white", "colour:orange", "starts:red")
    window.tap("more", "all-tiles")
    window.record("begin")
    chance, keeps, heard = random.Random(3), cycle([False, True, True]), set()
    thrown = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(59)] + [(3, 4)]
    for count, dice in enumerate(thrown, 1):
        window.enter(lambda dice=dice: throw(*dice))
        heard |= {words[:12] for words in window.scene["texts"]}
        if count % 2 and count < 60:
            answer(window, next(keeps))
    shown, status = window.scene, window.status
    window.kill()

    events = read_game(window.data).timeline.events
    kinds = Counter(map(type, events))
    assert [event.dice for event in events if isinstance(event, e.Roll)] == thrown
    assert min(kinds[e.Use], kinds[e.Flip], kinds[e.Exchange]) >= 5
    assert {"You must use", "Nothing from"} <= heard
    assert status["prompts"]

    reopen()
    wait_for(lambda: (window.scene["texts"], window.scene["targets"]) == (shown["texts"], shown["targets"]))
    assert window.status == status
    window.record("undo")
    assert window.status["rolls"] == 59


def test_60_rolls_through_a_tower(window, tower):
    def reopen():
        window.open(tower.path)
        wait_for(lambda: "Tower" in window.scene["texts"])

    (window.data / "settings.toml").write_text("serial.same_throw_seconds = 0")
    reopen()
    play_kill_and_resume(window, lambda a, b: tower.send(f"ROLL {a} {b}\r\n".encode()), reopen)


def test_60_rolls_on_buttons(window, tmp_path):
    def reopen():
        window.open(GPIOZERO_PIN_FACTORY="mock", PYTHONPATH=str(tmp_path))
        window.see("Pretend pins")

    def press(*faces):
        window.process.stdin.write("".join(f"{10 + face}\n" for face in faces).encode())
        window.process.stdin.flush()

    (tmp_path / "sitecustomize.py").write_text(PRESSES_FROM_STDIN)
    buttons = "".join(f"face_{face} = {10 + face}\n" for face in range(1, 7))
    (window.data / "settings.toml").write_text(f"[gpio.buttons]\n{buttons}")
    reopen()
    play_kill_and_resume(window, press, reopen)


def test_a_board_is_entered_and_its_game_played_by_taps(window):
    record = read_record(GAMES / "board-1.jsonl").timeline
    lands = record.state.board.lands
    window.open()
    window.begin(button="begin-board")
    wait_for(lambda: window.scene["screen"] == "BoardEntry")
    window.taps = 0
    for place in maps.BASE.hexes:
        if "by-hand" not in window.scene["targets"]:
            window.tap(f"terrain:{lands[place].terrain}")
    window.tap("hex:2,0")
    assert "done" in window.scene["targets"]
    assert window.taps + 1 <= 25
    window.tap("step-back", "by-hand")  # this board's tokens lie in no order
    window.tap(*(f"token:{lands[place].number}" for place in maps.BASE.hexes if lands[place].number))
    window.record("done")
    assert read_game(window.data).timeline.state.board.lands == dict(lands)

    for event, before in zip(record.events[2:], record.positions[1:], strict=False):
        state = before.head.state
        if isinstance(event, e.Roll):
            window.record(f"roll:{sum(event.dice)}")
        else:
            taps = board_taps(event, state)
            if taps[0] not in window.scene["targets"] and "answer:close" in window.scene["targets"]:
                window.tap("answer:close")
            window.record(*taps)
        if state.rolls:
            wait_for(lambda: window.scene["screen"] == "Table")

    played = read_game(window.data).timeline
    rolls = [position.head for position in played.positions if isinstance(position.head.event, e.Roll)]
    paid = [json.loads(line) for line in (GAMES / "board-1.production.jsonl").read_text().splitlines()]
    assert [report(step.state)["last_roll"]["production"] for step in rolls] == paid
    assert played.state.board.buildings == record.state.board.buildings
