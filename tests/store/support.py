"""Data folders in every state, and the faults of a disk."""

import os
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager

from companion.rules import events as e
from companion.store.database import FILE_NAME
from companion.store.reading import read_game, read_shelf, read_summaries
from companion.store.totals import totals_of
from scripts.trials.open_game import OpenGame
from tests.support import ROOT, start

RELEASED = ROOT / "tests/data/released"
WAL = f"{FILE_NAME}-wal"
CATALOGUE = "second-copy/catalogue"
FRAME = 24 + 4096  # of the write-ahead file


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def roll(game, *totals):
    for total in totals:
        game.submit([e.Roll(total=total)])


def begin(game, *totals):
    game.begin([start()])
    roll(game, *totals)


def totals(timeline):
    return [event.total for event in timeline.events if isinstance(event, e.Roll)]


def stored(folder):
    """The totals of each game, as the commands read them."""
    return {number: totals(read_game(folder, number).timeline) for number in read_summaries(folder)[0]}


def played(folder, rolls=60):
    """A closed folder with one game, and that game's lines."""
    with closing(OpenGame(folder)) as game:
        begin(game, *(2 + count % 11 for count in range(rolls)))
    return read_game(folder).lines


def pull_the_plug(game, folder):
    """Close the game, but leave its folder as it was while open."""
    image = folder.with_name(f"{folder.name}-image")
    shutil.copytree(folder, image)
    game.close()
    shutil.rmtree(folder)
    image.rename(folder)


def repairs_on_start(folder):
    with closing(OpenGame(folder)) as game:
        game.settle()
        return game.health.repairs


def flip(file, at, bit=0):
    """Flip a bit at an offset, or in the first of some bytes. The file's new bytes are returned."""
    data = bytearray(file.read_bytes())
    data[data.index(at) if isinstance(at, bytes) else at] ^= 1 << bit
    file.write_bytes(data)
    return bytes(data)


def execute(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def full_disk(room=0):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def permitting(folder, mode, locked=None):
    """Root may write anywhere, so it becomes nobody for a while."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path in reversed(modes):
        path.chmod(0 if path == locked else mode)
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, before in modes.items():
            path.chmod(before)


def shelf_in(folder):
    return read_shelf(folder, read_summaries(folder)[0])


def listed(folder):
    """Each regular's name, colour, games and wins, as the commands read them."""
    return [regular[1:] for regular in totals_of(shelf_in(folder), read_summaries(folder)[0]).regulars]
