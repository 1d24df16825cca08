"""How well Hilda is prompted with each kind of knowledge: python -m scripts.trials.prompt_study [RECORD ...]

Games with a board are played through the real screens, once for each seat. That seat holds Hilda throughout
and never uses her, and the record's board says when it really got nothing.
It tells of every move of the robber.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from companion.rules import board, robber, turns
from companion.rules import events as e
from companion.rules.calls import verdict
from companion.rules.island import maps
from companion.rules.production import hexes_by_number
from companion.rules.state import State
from companion.rules.tiles import HILDA
from companion.rules.timeline import Timeline
from companion.settings import Settings, SoundSettings
from companion.store.record import read_record
from hardware.sound.speaker import Speaker
from kivy_ui.controller import CALL_SECONDS
from kivy_ui.gallery.rig import Rig

GAMES = sorted((Path(__file__).parents[2] / "tests/data/games").glob("board-?.jsonl"))
WAYS = {
    "nothing": "Nothing",
    "learned": 'Numbers learned from "I got resources"',
    "numbers": "Numbers tapped at the start, then learned",
    "board": "The board",
    "no_knights": "The board, with no Knight entered",
}


def board_taps(event: e.Event, before: State) -> list[str]:
    """The taps that enter a build or a move of the robber."""
    if isinstance(event, e.Robber) and before.board:
        return [
            *[f"knight:{turns.current_seat(before)}"] * before.board.robber_known,
            "hex:{},{}".format(*event.hex),
        ]
    if isinstance(event, e.Build):
        return [*[f"build:{event.seat}"] * bool(before.rolls), "corner:{},{},{}".format(*event.corner)]
    return []


def _shows(rig: Rig, name: str) -> bool:
    return any(target.id == name for target in rig.scene().targets)


def wait_for_the_cards(rig: Rig) -> None:
    """Building comes late in a turn, by when a call that nobody answered has folded away."""
    rig.wait(CALL_SECONDS)


def _blocked_number(truth: State, seat: int) -> int | None:
    assert truth.board
    hexes = hexes_by_number(truth.board, seat)
    return next((number for number, places in hexes.items() if list(places) == [truth.board.robber]), None)


def _tell_the_robber(rig: Rig, seat: int, blocked: int | None) -> None:
    """With no board: on a 7's last step or, after a Knight that makes a difference, on her tokens."""
    shown = robber.blocked_number(rig.state, seat)
    blocked = blocked if blocked in rig.state.player(seat).numbers else None
    if _shows(rig, "not_on_me"):
        rig.tap(f"robber:{blocked}" if blocked else "not_on_me")
    elif blocked != shown:
        wait_for_the_cards(rig)
        rig.tap(f"numbers:{seat}", f"robber:{blocked}" if blocked else f"left:{shown}")


def _copy_board(rig: Rig, lands: Mapping[e.Hex, e.Land]) -> None:
    in_order = [lands[place] for place in maps.BASE.hexes]
    rig.tap("menu", "board")
    for land in in_order:
        if not _shows(rig, "by-hand"):
            rig.tap(f"terrain:{land.terrain}")
    rig.tap("by-hand", *(f"token:{land.number}" for land in in_order if land.number), "done")


def _play(rig: Rig, game: Timeline, seat: int, way: str) -> Iterator[str]:
    """Names each thing to be counted."""
    with_board = way in ("board", "no_knights")
    rig.start(game.events[0], e.Hold(seat, HILDA))
    for event, before, after in zip(game.events[1:], game.positions, game.positions[1:], strict=False):
        truth = after.head.state
        assert truth.board
        if isinstance(event, e.LayBoard) and with_board:
            _copy_board(rig, truth.board.lands)
        elif with_board and (taps := board_taps(event, before.head.state)):
            wait_for_the_cards(rig)
            is_left_out = way == "no_knights" and taps[0].startswith("knight")
            rig.tap(*[] if is_left_out else taps)
        elif isinstance(event, e.Robber) and not with_board:
            _tell_the_robber(rig, seat, _blocked_number(truth, seat))
        if not (isinstance(event, e.Roll) and event.dice and truth.roll and truth.roll.harvest):
            continue
        if way == "numbers" and truth.rolls == 1:
            own = {land.number for built, land in board.holdings(truth.board) if built.seat == seat}
            rig.tap("answer:numbers", *(f"number:{number}" for number in own), "done")
        rig.throw(*event.dice)
        due = not truth.roll.harvest.gains[seat - 1]
        if truth.roll.total == 7:
            rig.wait(CALL_SECONDS)
            continue
        called = verdict(rig.state) is not None
        if due:
            yield "due"
        if called and not due:
            yield "needless"
            rig.tap(*["answer:got-some"] * (way in ("learned", "numbers")))
        elif due and not called:
            yield "missed"
    yield from ["taps"] * rig.taps


def study(records: list[Path], way: str) -> dict[str, float]:
    """The mean of each count over all games and seats."""
    counts: Counter[str] = Counter()
    for game in (read_record(record).timeline for record in records):
        for seat in game.state.seats:
            quiet = Settings(sound=SoundSettings(muted=True))
            with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), quiet, Speaker())) as rig:
                counts.update(["games", *_play(rig, game, seat, way)])
    return {name: counts[name] / counts["games"] for name in ("due", "needless", "missed", "taps")}


if __name__ == "__main__":
    print("| The app knows | Triggers | Needless prompts | Missed | Taps |")
    print("|---|---|---|---|---|")
    for way, title in WAYS.items():
        means = study([Path(name) for name in sys.argv[1:]] or GAMES, way).values()
        print(f"| {title} |", *(f"{mean:.1f} |" for mean in means))
