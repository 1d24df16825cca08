"""The study's result, as a Markdown table."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scripts.careless_study import lateness
from scripts.careless_study.game import Deed, Game
from scripts.careless_study.score import Score

Enter = Callable[[Game, lateness.Plan], Score]
HEADINGS = (
    "Game",
    "Entries",
    "Late",
    "Rolls checked",
    "Wrong calls",
    "Missing calls",
    "Wrong tiles",
    "Faults in time",
    "Taps in time",
    "Extra taps",
    "For each late entry",
)


class Row(NamedTuple):
    entries: int  # beside the rolls that came in time
    late: int
    checked: int
    wrong_calls: int
    missing_calls: int
    wrong_tiles: int
    faults_in_time: int
    taps_in_time: int
    extra_taps: int


def compare(game: Game, enter: Enter) -> Row:
    """A use is one entry with its keep or exchange, if they are told together."""
    plan = lateness.careless(game)
    timely, careless = enter(game, lateness.in_time(game)), enter(game, plan)
    delays = [
        rolls - deed.rolls
        for rolls, deeds in plan.items()
        for deed in deeds
        if (deed.kind, deed.rolls) != ("roll", rolls)
        and not (deed.kind in ("keep", "exchange") and _has_its_use(deed, deeds))
    ]
    faults = (careless.count(kind) for kind in ("wrong", "missing", "tile"))
    counts = len(delays), sum(map(bool, delays)), careless.checked, *faults, len(timely.faults)
    return Row._make((*counts, timely.taps, careless.taps - timely.taps))


def markdown(games: Iterable[Game], enter: Enter) -> Iterator[str]:
    yield _line(HEADINGS)
    yield "|---" * len(HEADINGS) + "|"
    rows = []
    for game in games:
        rows.append(compare(game, enter))
        yield _row(game.name, rows[-1])
    yield _row("Total", Row._make(map(sum, zip(*rows, strict=True))))


def _has_its_use(deed: Deed, deeds: list[Deed]) -> bool:
    its_use = "use", deed.rolls, deed.seat, deed.tile
    return any((other.kind, other.rolls, other.seat, other.tile) == its_use for other in deeds)


def _row(name: str, row: Row) -> str:
    return _line((name, *row, f"{row.extra_taps / max(1, row.late):.2f}"))


def _line(cells: Iterable[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
