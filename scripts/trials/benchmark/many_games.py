"""What thousands of stored games cost: at launch, and in the dearest tap of a tour of the screens."""

import json
import random
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from companion.rules import events as e
from companion.rules.summary import Summary, summarise
from companion.rules.timeline import Timeline
from companion.store.backup.layout import Backup
from companion.store.record import encode
from companion.store.seats import with_seats_linked
from companion.store.shelf import Shelf
from companion.store.store import Store
from scripts.trials.benchmark.subject import Subject

FEW, MANY = 50, 5000
TARGET = 1.2
LAUNCHES = 4  # in each round
COLOURS: tuple[e.Colour, ...] = "red", "blue", "white", "orange"
NAMES = "Eva", "Tom", "Mia", "Ota", "Jan", "Ida"
TOUR = (
    *("roll:8", "menu", "games", "older", "back", "statistics", "tab:all", "back"),
    *("regulars", "regular:Eva", "rename", "key:a", "done", "undo", "regular:Tom", "remove", "undo", "back"),
    *("end", "seat:1", "skip", "league", "tab:latest", "regular:Mia", "back", "back"),
    *("rematch", "starts:red", "begin", "roll:8"),
)


def store_games(folder: Path, rolls: int, earlier: int) -> None:
    """Make a data folder with so many finished games of regulars, and a running one of so many rolls."""
    chance = random.Random(1)
    folder.mkdir()
    (folder / "settings.toml").write_text("serial.same_throw_seconds = 0")
    games = {number: _game(chance, number, 80, chance.randint(1, 4)) for number in range(1, earlier + 1)}
    games[earlier + 1] = _game(chance, earlier + 1, rolls, None)
    shelf = with_seats_linked(Shelf(), {number: summary for number, (_lines, summary) in games.items()})
    with closing(Store(folder, time.monotonic)) as store:
        store.restore(Backup(games, earlier + 1, shelf, {}))


def _game(chance: random.Random, number: int, rolls: int, winner: int | None) -> tuple[list[str], Summary]:
    at = f"{date(2030, 1, 1) + timedelta(number)}T20:00:00+00:00"
    names = chance.sample(NAMES, len(COLOURS))
    players = tuple(e.Seated(name=name, colour=colour) for name, colour in zip(names, COLOURS, strict=True))
    game = Timeline(e.Start(e.FORMAT, players, ("thorolf", "diara", "ryan", "kaja"), at=at))
    for count in range(rolls):
        dice = chance.randint(1, 6), chance.randint(1, 6)
        game.add(e.Roll(dice, at=at, source="tower", play_seconds=40.0 * count))
    if winner:
        game.add(e.End(winner))
    return [encode(event) for event in game.events], summarise(game)


def compare_few_and_many(root: Path, rounds: int, display: dict[str, str]) -> Iterator[str]:
    launches: dict[int, list[float]] = defaultdict(list)
    taps: dict[int, list[list[float]]] = defaultdict(list)
    for count in (FEW, MANY):
        store_games(root / str(count), 10, count)
    for _round in range(rounds):
        for count in (FEW, MANY) * LAUNCHES:
            with closing(Subject("table", root / str(count), display)) as subject:
                launches[count].append(subject.launch_seconds)
        for count in (FEW, MANY):
            folder = shutil.copytree(root / str(count), root / "tour")
            taps[count].append(_tour(folder, display))
            shutil.rmtree(folder)
    few, many = ([median(tap) for tap in zip(*taps[count], strict=True)] for count in (FEW, MANY))
    grown = max(range(len(TOUR)), key=lambda tap: many[tap] - few[tap])
    yield f"\n| | {FEW} games | {MANY} games | Ratio | Target |\n|---|---|---|---|---|"
    yield _row("Launch to a resumed table", median(launches[FEW]), median(launches[MANY]))
    yield _row("The dearest tap, in processor time", max(few), max(many))
    yield _row("The tap that grows most", few[grown], many[grown], has_target=False)
    yield (
        f"\nThe dearest taps were on {TOUR[few.index(max(few))]} and on {TOUR[many.index(max(many))]}. "
        f"The one that grows most is on {TOUR[grown]}."
    )


def _tour(folder: Path, display: dict[str, str]) -> list[float]:
    """The processor time of each tap, once the store has checked itself."""
    scene = folder / "scene.json"
    with closing(Subject("table", folder, display | {"HELPERS_COMPANION_SCENE": str(scene)})) as subject:
        used = -1.0
        while (now := subject.work_so_far()[0]) - used > 0.1:
            used = now
            time.sleep(2)
        return [subject.tap(*json.loads(scene.read_text())["targets"][name]) for name in TOUR]


def _row(title: str, few: float, many: float, *, has_target: bool = True) -> str:
    verdict = f"{TARGET}x" if many / few <= TARGET else f"{TARGET}x, **missed**"
    figures = f"{few * 1000:.0f} ms | {many * 1000:.0f} ms | {many / few:.2f}x"
    return f"| {title} | {figures} | {verdict if has_target else ''} |"
