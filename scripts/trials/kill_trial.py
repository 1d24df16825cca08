"""Kills a playing game at random moments: python -m scripts.trials.kill_trial [KILLS] [SEED]

After each kill the file must open whole, and hold every move, regular and map that the screen had.
This shows that a crash loses nothing. Only scripts/trials/vm speaks for a cut of power.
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

import msgspec

from companion.play.commands import Begin, Command, UndoLast
from companion.play.moves import Play
from companion.play.session import Session
from companion.play.snapshot import Snapshot
from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.state import State
from companion.store.files import files_set_aside
from companion.store.reading import inspect, read_game, read_shelf, read_summaries
from companion.store.record import encode
from companion.store.shelf import Shelf
from scripts.trials.shelf_changes import some_command, start_with_regulars


class Shown(msgspec.Struct):
    """What one snapshot put on the screen."""

    game: int
    line: int
    event: str
    revisions: dict[str, int]
    maps: list[str]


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
    if not snapshot.position or chance.random() < 0.01:
        return Begin((start_with_regulars(chance),))
    if chance.random() < 0.1:
        return some_command(snapshot.shelf, chance)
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
        shown = Shown(
            snapshot.number or 0, snapshot.length, encode(snapshot.events[-1]), *_of(snapshot.shelf)
        )
        os.write(screen, msgspec.json.encode(shown) + b"\n")


def _of(shelf: Shelf) -> tuple[dict[str, int], list[str]]:
    """The revision of each regular who was ever changed, and the names of the maps."""
    revisions = {regular.id: regular.revision for regular in shelf.regulars.values() if regular.revision}
    return revisions, [saved.name for saved in shelf.maps]


def kill_once(folder: Path, chance: random.Random) -> list[Shown]:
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
        return [msgspec.json.decode(line, type=Shown) for line in screen if line.endswith("\n")]


def lost(folder: Path, shown: list[Shown]) -> list[str]:
    """The moves, changes to regulars and maps that were shown, and are not stored."""
    stored = {game: read_game(folder, game).lines for game in {one.game for one in shown}}
    found = [one.event for one in shown if stored[one.game][one.line - 1 : one.line] != [one.event]]
    revisions, maps = _of(read_shelf(folder, read_summaries(folder)[0]))
    for last in shown[-1:]:
        found += [
            regular for regular, revision in last.revisions.items() if revisions.get(regular, 0) < revision
        ]
        # The one command that was saved and not yet shown may have deleted the fourth map.
        found += [name for place, name in enumerate(last.maps) if name not in maps and place != 3]
    return found


def main(kills: int = 1000, seed: int = 1) -> int:
    chance, moves = random.Random(seed), 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kill in range(1, kills + 1):
            shown = kill_once(folder, chance)
            moves += len(shown)
            salvaged = [file.name for file in files_set_aside(folder)]
            if fault := inspect(folder) or lost(folder, shown) or salvaged:
                print(f"After kill {kill}: {fault}")
                return 1
    print(f"{kills} kills, {moves} moves shown, none lost")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
