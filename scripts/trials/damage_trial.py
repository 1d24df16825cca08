"""Damages one stored file at a time: python -m scripts.trials.damage_trial [DAMAGES] [SEED]

Each folder is played for real, and copied while its table is open, as a pulled plug would leave it.
After one damage, the commands and the next start must give every game, regular and map, and nothing else.
"""

import logging
import random
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.errors import UserError
from companion.rules import events as e
from companion.rules.summary import Summary
from companion.store.database import FILE_NAME
from companion.store.files import files_set_aside
from companion.store.reading import inspect, read_game, read_shelf, read_summaries
from companion.store.shelf import Shelf
from companion.store.shelf_file import FILE_NAME as SHELF
from companion.store.text_copy import FOLDER_NAME
from scripts.trials.open_game import OpenGame
from scripts.trials.shelf_changes import some_change, start_with_regulars

SECTOR = 512
DAMAGES_TO_A_FOLDER = 20
# Longer than a page of the database.
WIDE_BOARD = e.LayBoard(tuple(e.Land((q, r), "mountains", 5) for q in range(14) for r in range(14)))


class Games(NamedTuple):
    lines: dict[int, list[str]]
    summaries: dict[int, Summary]
    current: int | None
    shelf: Shelf


def flip_a_bit(data: bytes, chance: random.Random) -> bytes:
    # Headers are small and matter most, so they get more than their share.
    at = chance.randrange(min(len(data), 128) if chance.random() < 0.25 else len(data))
    return data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]


def zero_a_sector(data: bytes, chance: random.Random) -> bytes:
    at = chance.randrange(0, len(data), SECTOR)
    return (data[:at] + bytes(SECTOR) + data[at + SECTOR :])[: len(data)]


def cut_short(data: bytes, chance: random.Random) -> bytes:
    return data[: chance.randrange(len(data))]


def empty(data: bytes, chance: random.Random) -> bytes:
    return b""


def remove(data: bytes, chance: random.Random) -> None:
    return None


Damage = Callable[[bytes, random.Random], bytes | None]
DAMAGES: tuple[Damage, ...] = (flip_a_bit, flip_a_bit, zero_a_sector, zero_a_sector, cut_short, empty, remove)


def play(folder: Path, unplugged: Path, chance: random.Random) -> int:
    """Leave several games in `unplugged`, and return the highest number that was used."""
    game = OpenGame(folder)
    count = chance.randint(3, 5)
    for _game in range(count):
        game.begin([start_with_regulars(chance)])
        with suppress(UserError):  # two who have played each other cannot be merged
            game.store.change_shelf(lambda shelf: some_change(shelf, chance))
        for _move in range(chance.randint(1, 50)):
            if chance.random() < 0.03:
                game.submit([WIDE_BOARD, e.Robber((1, 1))])
            elif chance.random() < 0.1:
                game.undo()
            else:
                game.submit([e.Roll((chance.randint(1, 6), chance.randint(1, 6)))])
            if chance.random() < 0.2:
                game.store.catch_up()
        if chance.random() < 0.3:  # a clean stop moves the games from the write-ahead file to the database
            game.close()
            game = OpenGame(folder)
    game.delete(chance.choice([count, chance.randint(1, count)]))
    if chance.random() < 0.6:
        game.reopen(chance.choice(list(game.store.summaries())))
    for _move in range(chance.randint(0, 3)):
        game.submit([e.Roll(total=chance.randint(2, 12))])
    game.settle()
    shutil.copytree(folder, unplugged)
    game.close()
    return count


def games_in(folder: Path) -> Games:
    summaries, current = read_summaries(folder)
    lines = {number: read_game(folder, number).lines for number in summaries}
    return Games(lines, summaries, current, read_shelf(folder, summaries))


def plain_rows(folder: Path, games: Games) -> object:
    """What SQLite by itself makes of a copy of these games. It shows whether a damage harmed them."""
    numbers = ",".join(map(str, games.lines))
    with tempfile.TemporaryDirectory() as name:
        for file in folder.glob(f"{FILE_NAME}*"):
            shutil.copy(file, name)
        try:
            with closing(sqlite3.connect(Path(name) / FILE_NAME)) as db:
                heads = "SELECT id, opened, lines, json_extract(summary, '$.players', '$.tally') FROM games"
                return (
                    db.execute(f"{heads} WHERE id IN ({numbers})").fetchall(),
                    db.execute(f"SELECT * FROM events WHERE id >> 32 IN ({numbers})").fetchall(),
                )
        except (sqlite3.Error, UnicodeDecodeError):
            return None


def is_a_harmed_copy(file: Path) -> bool:
    """Whether damage to a file beside the database is harm. A missing second shelf is quietly made again."""
    if file.parent.name == FOLDER_NAME:
        return file.name != SHELF or file.exists()
    return file.name == SHELF


def faults(folder: Path, file: Path, harmed: bool, before: Games, highest: int) -> Iterator[str]:
    found = file.read_bytes() if file.exists() else None
    if harmed and not inspect(folder):
        yield "doctor sees no damage"
    if games_in(folder) != before:
        yield "the commands do not give the same games"
    with closing(OpenGame(folder)) as game:
        if game.number != before.current:
            yield "another game is current"
        game.settle()
        health = game.health
    if health.unsaved:
        yield f"moves are not being saved: {health.unsaved}"
    if harmed and not health.repairs:
        yield "the table is not told"
    if any(repair.missing != 0 for repair in health.repairs):
        yield "the table is told of a loss"
    if harmed and found is not None and found not in [kept.read_bytes() for kept in files_set_aside(folder)]:
        yield "the damaged file is not kept as it was found"
    if games_in(folder) != before:
        yield "the mended folder does not hold the same games"
    if damage := inspect(folder):
        yield f"after the mend: {damage}"
    with closing(OpenGame(folder)) as game:
        game.settle()
        game.begin([start_with_regulars(random.Random(1))])
        if game.health.repairs:
            yield "the second start is not quiet"
        if (game.number or 0) <= highest:
            yield "a number is used again"


def damage_once(unplugged: Path, folder: Path, chance: random.Random) -> tuple[Path, str]:
    """The database and its write-ahead file get half of the damages."""
    shutil.copytree(unplugged, folder)
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.stat().st_size)
    large = [file for file in files if file.name in (FILE_NAME, f"{FILE_NAME}-wal")]
    file, damage = chance.choice(large if chance.random() < 0.5 else files), chance.choice(DAMAGES)
    if (data := damage(file.read_bytes(), chance)) is None:
        file.unlink()
    else:
        file.write_bytes(data)
    return file, damage.__name__


def main(damages: int = 1000, seed: int = 1) -> int:
    chance, harmful = random.Random(seed), 0
    for first in range(0, damages, DAMAGES_TO_A_FOLDER):
        with tempfile.TemporaryDirectory() as name:
            unplugged = Path(name) / "unplugged"
            highest = play(Path(name) / "played", unplugged, chance)
            before = games_in(unplugged)
            rows = plain_rows(unplugged, before)
            for count in range(first + 1, min(first + DAMAGES_TO_A_FOLDER, damages) + 1):
                folder = Path(name) / str(count)
                file, damage = damage_once(unplugged, folder, chance)
                harmed = is_a_harmed_copy(file) or plain_rows(folder, before) != rows
                harmful += harmed
                if found := list(faults(folder, file, harmed, before, highest)):
                    print(f"Damage {count}, {damage} on {file.name}: {'; '.join(found)}")
                    return 1
                shutil.rmtree(folder)
    print(f"{damages} damages, {harmful} of them harmful, no move lost")
    return 0


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    sys.exit(main(*map(int, sys.argv[1:3])))
