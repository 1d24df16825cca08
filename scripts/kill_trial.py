"""Kills a playing game at random moments: python -m scripts.kill_trial [KILLS] [SEED]

After each kill the file must open whole, and hold every event that had been handed to the screen.
This shows that a crash loses nothing. Only scripts/vm speaks for a cut of power.
"""

import os
import queue
import random
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import NoReturn

from companion.play.commands import Begin, Command, UndoLast
from companion.play.moves import Play
from companion.play.session import Session
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.state import State
from companion.store.reading import inspect, read_game
from companion.store.record import encode

START = e.Start(
    e.FORMAT,
    (e.Seated(colour="red"), e.Seated(colour="blue"), e.Seated(colour="white")),
    ("thorolf", "digur", "kaja"),
)


def gesture(state: State, chance: random.Random) -> list[e.Event]:
    """What a lively table might do next."""
    due = [prompt.seat for prompt in prompts(state)]
    if not due or chance.random() < 0.6:
        return [e.Roll((chance.randint(1, 6), chance.randint(1, 6)))]
    player = state.player(seat := chance.choice(due))
    keeps = not player.moon and chance.random() < 0.5
    then = e.Flip(seat) if keeps else e.Exchange(seat, chance.choice(state.offer))
    return [then] if player.owes else [e.Use(seat), then]


def command(snapshot: Snapshot, chance: random.Random) -> Command:
    if not snapshot.position or chance.random() < 0.004:
        return Begin((START,))
    return UndoLast() if chance.random() < 0.1 else Play(tuple(gesture(snapshot.position.head.state, chance)))


def play(folder: Path, chance: random.Random, screen: int) -> NoReturn:
    """Resume and play for ever, writing to `screen` what the table would be showing."""
    snapshots: queue.SimpleQueue[Snapshot] = queue.SimpleQueue()
    session = Session(folder, folder / "settings.toml", snapshots.put, time.monotonic)
    session.start()
    snapshot = session.opening
    while True:
        ticket = session.send(command(snapshot, chance), snapshot.aim)
        while snapshot.outcome.ticket != ticket:
            snapshot = snapshots.get()
        os.write(screen, f"{snapshot.number} {snapshot.length} {encode(snapshot.events[-1])}\n".encode())


def kill_once(folder: Path, chance: random.Random) -> list[str]:
    """What was shown before the kill."""
    with tempfile.TemporaryFile("w+") as screen:
        if not (child := os.fork()):
            try:
                play(folder, chance, screen.fileno())
            finally:
                os._exit(1)
        time.sleep(chance.uniform(0, 0.08))
        os.kill(child, signal.SIGKILL)
        if os.waitpid(child, 0)[1] != signal.SIGKILL:
            raise SystemExit("The game stopped by itself.")
        screen.seek(0)
        return [line.rstrip() for line in screen if line.endswith("\n")]


def lost(folder: Path, shown: list[str]) -> list[str]:
    events = [line.split(" ", 2) for line in shown]
    stored = {game: read_game(folder, int(game)).lines for game in {game for game, _line, _event in events}}
    return [event for game, line, event in events if stored[game][int(line) - 1 : int(line)] != [event]]


def main(kills: int = 1000, seed: int = 1) -> int:
    chance, moves = random.Random(seed), 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kill in range(1, kills + 1):
            shown = kill_once(folder, chance)
            moves += len(shown)
            salvaged = [file.name for file in folder.glob("*.damaged-*")]
            if fault := inspect(folder) or lost(folder, shown) or salvaged:
                print(f"After kill {kill}: {fault}")
                return 1
    print(f"{kills} kills, {moves} moves shown, none lost")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
