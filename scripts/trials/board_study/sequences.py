"""Real photos of one layout after another, as if a camera had seen each of them for a while."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import repeat
from pathlib import Path
from typing import cast

import cv2

from companion.play.board_camera.watch import AboutACorner, AboutTheRobber
from companion.rules import events as e
from hardware.camera.board.nets import BoardNets
from hardware.camera.island import COLOURS
from hardware.camera.seeing.files import load_picture
from scripts.trials.board_labels import Label, read_labels
from scripts.trials.board_study.table import RATE, WatchedTable, watched_table

SECONDS = 12  # for each photo


def score(nets: BoardNets, folder: Path, pattern: str) -> Counter[str]:
    """Count what became of each change. Photos of a layout whose labels are at another turn are left out."""
    layouts: dict[object, list[Label]] = defaultdict(list)
    for label in read_labels(folder):
        if fnmatch(label.file, pattern) and label.layout is not None and label.view == "above":
            layouts[label.layout].append(label)
    counts: Counter[str] = Counter()
    for first, *later in layouts.values():
        later = [label for label in later if _is_at_the_same_turn(first, label)]
        for outcome, what in _played(nets, folder, first, later) if later else ():
            counts[outcome] += 1
            print(f"{outcome}: {what}")
    return counts


def _is_at_the_same_turn(first: Label, other: Label) -> bool:
    terrains = {one.hex: one.terrain for one in first.hexes}
    return all(
        None in (one.terrain, terrains[one.hex]) or one.terrain == terrains[one.hex] for one in other.hexes
    )


def _played(nets: BoardNets, folder: Path, first: Label, later: list[Label]) -> Iterator[tuple[str, str]]:
    lands = (
        e.Land(one.hex, one.terrain or "desert", cast("e.Number | None", one.number)) for one in first.hexes
    )
    size = load_picture(folder / first.file).shape[1::-1]
    with watched_table(nets, COLOURS, lands) as table:
        rig, before = table.rig, first
        rig.throw(1, 1)
        for label in (first, *later):
            _set_right(table, before)
            rig.throw(1, 1)
            known, asked = rig.view.snapshot.length, set(table.asked)
            table.show(repeat(cv2.resize(load_picture(folder / label.file), size), round(SECONDS * RATE)))
            outcomes = _outcomes(before, label, table.entered_since(known), table.asked - asked)
            yield from ((outcome, f"{label.file}: {what}") for outcome, what in outcomes)
            before = label


def _set_right(table: WatchedTable, label: Label) -> None:
    """Make the game what the label says, as a table would that answers every question."""
    rig = table.rig
    assert rig.state.board
    wanted = {one.corner: (COLOURS.index(one.colour) + 1, one.piece) for one in label.buildings or ()}
    has = {corner: (built.seat, built.piece) for corner, built in rig.state.board.buildings.items()}
    rig.play(*(e.Remove(corner) for corner in has.keys() - wanted.keys()))
    rig.play(*(e.Build(*built, corner) for corner, built in wanted.items() if has.get(corner) != built))
    rig.play(*[e.Robber(label.robber)] if label.robber else [])


def _outcomes(
    before: Label, label: Label, entered: list[e.Event], asked: set[object]
) -> Iterator[tuple[str, object]]:
    true = {one.corner: one for one in label.buildings or ()}
    built = {event.corner for event in entered if isinstance(event, e.Build)}
    for one in {*true.values()} - {*(before.buildings or ())}:
        questions = {each for each in asked if isinstance(each, AboutACorner) and each.corner == one.corner}
        yield "entered" if one.corner in built else "asked" if questions else "missed", one
        asked -= questions
    moves = [event.hex for event in entered if isinstance(event, e.Robber) and not event.or_elsewhere]
    desert = next(
        (one.hex for one in before.hexes if one.terrain == "desert"), None
    )  # where a game begins him
    if label.robber and label.robber != (before.robber or desert):
        about_him = {each for each in asked if isinstance(each, AboutTheRobber)}
        yield (
            "entered" if label.robber in moves else "asked" if about_him else "missed",
            f"robber {label.robber}",
        )
        asked -= about_him
    yield from (("false", f"robber {place}") for place in moves if place != label.robber)
    for event in entered:
        if isinstance(event, e.Build):
            there = true.get(event.corner)
            is_true = (
                there
                and there.colour == COLOURS[event.seat - 1]
                and event.piece in ("settlement", there.piece)
            )
            yield from [("false", event)] * (not is_true)
        elif isinstance(event, e.Remove) and event.corner in true:
            yield "false", event
    yield from (("other questions", each) for each in asked)
