"""The most costly game records that we can think of, each within the stated limits."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, cycle, islice

from companion.rules.board import MAX_BUILDINGS
from companion.rules.events import MAX_NAME, MOST_ROLLS_AGO
from companion.rules.production import RESOURCES
from companion.store.record import MAX_BYTES, MAX_EVENTS, MAX_LINE

COLOURS = ("red", "blue", "white", "orange", "green", "brown")
PLACES = [(q, r) for r in range(10) for q in range(20)]
CORNERS = [(q, r, "N") for r in range(1, 10) for q in range(19)][:MAX_BUILDINGS]
TERRAINS = list(RESOURCES)


def line(event: str, **keys: object) -> str:
    return json.dumps({"event": event, **keys}, separators=(",", ":"), ensure_ascii=False)


def roll(total: int = 5) -> str:
    return line("roll", total=total)


def board(hexes: int = len(PLACES)) -> str:
    """Every hex pays on a 5."""
    lands = zip(PLACES[:hexes], cycle(TERRAINS))
    return line("board", hexes=[{"hex": place, "terrain": terrain, "number": 5} for place, terrain in lands])


def edit(n: int) -> str:
    return line("hex", hex=PLACES[n % len(PLACES)], terrain=TERRAINS[n % 1009 % 6], number=5)


def build(n: int) -> str:
    piece = "city" if n % 7 < 3 else "settlement"
    return line("build", seat=n % 1009 % 6 + 1, piece=piece, corner=CORNERS[n % len(CORNERS)])


def remove(n: int) -> str:
    return line("remove", corner=CORNERS[n % len(CORNERS)])


def correct(n: int) -> str:
    return line("correct", total=2 + n % 11)


UNDO, RETHROW, END_TURN = line("undo"), line("rethrow"), line("end_turn")
START = line(
    "start",
    format=1,
    players=[{"name": "🎲" * (MAX_NAME - 1) + "\a", "colour": colour} for colour in COLOURS],
    offer=["ryan", "carla", "kaja", "digur", "gregor", "stina"],
)
# Six long names, the largest map, the most buildings, and Ryan, who compares everybody's points.
FULL = [START, board(), *map(build, range(MAX_BUILDINGS)), line("hold", seat=1, tile="ryan"), roll()]
FAR_APART = [*FULL, *map(edit, range(96)), roll(6)]  # two rolls that a re-throw just reaches
NESTED = "[" + ",".join(["[" * 100 + "]" * 100] * (MAX_LINE // 202)) + "]"


def rounds(opening: Iterable[str], each: Callable[[int], list[str]]) -> Iterator[str]:
    return chain(opening, chain.from_iterable(map(each, count())))


def _with_budget_spent(each: Callable[[int], list[str]]) -> Iterator[str]:
    return rounds([*FAR_APART, *[RETHROW, roll(6)] * 1030], each)


def _then_rolls(each: Callable[[int], list[str]], times: int, opening: list[str] = FULL) -> Iterator[str]:
    """Up to a limit that would refuse one more, and then rolls, which nothing refuses."""
    return rounds(chain(opening, *map(each, range(times))), lambda n: [roll()])


def _late(event: str, **keys: object) -> str:
    return line(event, rolls_ago=MOST_ROLLS_AGO, **keys)


TWELVE_TURNS = [*FULL, *chain.from_iterable([build(n), roll()] for n in range(MOST_ROLLS_AGO))]

RECORDS: dict[str, Callable[[], Iterable[str]]] = {
    "rolls": lambda: rounds(FULL, lambda n: [roll()]),
    "hexes": lambda: rounds(FULL, lambda n: [edit(n)]),
    "builds": lambda: rounds(FULL, lambda n: [build(n)]),
    "remove-build": lambda: rounds(FULL, lambda n: [remove(n * 11), build(n * 11)]),
    "build-roll": lambda: rounds(FULL, lambda n: [build(n), roll()]),
    "hex-roll": lambda: rounds(FULL, lambda n: [edit(n), roll()]),
    "build-roll-corrects": lambda: rounds(FULL, lambda n: [build(n), roll(), *map(correct, range(11))]),
    "harvests-then-rolls": lambda: _then_rolls(lambda n: [build(n), roll()], 9_800),
    "late-rolls": lambda: _then_rolls(lambda n: [_late("roll", total=5)], 4_000, TWELVE_TURNS),
    "late-corrects": lambda: _then_rolls(lambda n: [_late("correct", total=2 + n % 11)], 3_700, TWELVE_TURNS),
    "late-undo": lambda: rounds(TWELVE_TURNS, lambda n: [_late("roll", total=5), UNDO]),
    "boards": lambda: rounds(FULL, lambda n: [board()]),
    "small-board-undo": lambda: rounds(FULL, lambda n: [board(1), UNDO]),
    "half-board-undo": lambda: rounds(FULL, lambda n: [board(100), UNDO]),
    "no-board-undo": lambda: rounds(FULL, lambda n: [line("no_board"), UNDO]),
    "rethrow-undo": lambda: rounds(FAR_APART, lambda n: [RETHROW, UNDO]),
    "rethrow-rewind": lambda: rounds(FAR_APART, lambda n: [RETHROW, line("rewind", to=len(FAR_APART))]),
    "rethrow-roll": lambda: rounds(FAR_APART, lambda n: [RETHROW, roll(6)]),
    "rethrow-boards": lambda: rounds([*FULL, *[board()] * 90], lambda n: [roll(), RETHROW]),
    "rethrows-then-hexes": lambda: _with_budget_spent(lambda n: [edit(n)]),
    "rethrows-then-harvests": lambda: _with_budget_spent(lambda n: [build(n), roll()]),
    "corrects": lambda: rounds(FULL, lambda n: [correct(n)]),
    "hex-correct": lambda: rounds(FULL, lambda n: [edit(n), correct(n)]),
    "rewinds": lambda: rounds(FULL, lambda n: [line("rewind", to=len(FULL) + n), correct(n)]),
    "turns": lambda: rounds(FULL, lambda n: [END_TURN, line("turn", seat=n % 6 + 1, back=n % 3 == 0)]),
    "uses": lambda: rounds(
        FULL, lambda n: [line("use", seat=2, anyway=True), line("hold", seat=2, tile="digur", asleep=True)]
    ),
    "options": lambda: rounds(
        FULL,
        lambda n: [
            line("options", five_six=rule, new_helper_wakes="own_turn", target=10)
            for rule in ("special_build", "paired")
        ],
    ),
    "long-numbers": lambda: rounds(FULL, lambda n: [line("numbers", seat=1, numbers=[5] * 499_000)]),
    "nested-key": lambda: rounds(FULL, lambda n: [f'{{"event":"end_turn","note":{NESTED}}}']),
    "nested-time": lambda: rounds(FULL, lambda n: [f'{{"event":"end_turn","at":{NESTED}}}']),
    "long-time": lambda: rounds(FULL, lambda n: [line("end_turn", at="ř\x7f" * 499_000)]),
    "one-huge-line": lambda: [START, f'{{"event":"end_turn","note":[{",".join([NESTED] * 9)}]}}'],
    "blank-lines": lambda: [START, "  \n" * 3_300_000 + roll()],
    "short-lines": lambda: [START, "{}\n" * 3_300_000],
}


def worst_record(name: str, events: int = MAX_EVENTS) -> bytes:
    """As long as the limits allow."""
    data = bytearray()
    for text in islice(RECORDS[name](), events):
        encoded = f"{text}\n".encode()
        if len(data) + len(encoded) > MAX_BYTES:
            break
        data += encoded
    return bytes(data)
