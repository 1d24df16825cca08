"""Keeps the names on the running game's cards in step with the regulars who sit there."""

from collections.abc import Callable
from functools import partial

from companion.play.current_game import CurrentGame
from companion.rules import events as e
from companion.store.regulars import after_merges, called_again
from companion.store.seats import link_of
from companion.store.shelf import Shelf

SOURCE = "regulars"  # of a card's new name that came from a change to its regular


def change_shelf(game: CurrentGame, change: Callable[[Shelf], Shelf]) -> None:
    """Save a change to the shelf. A regular who is playing gets any new name on their card too."""
    before = game.store.shelf
    game.store.change_shelf(change)
    if not game.timeline or game.timeline.state.ended:
        return
    for seat, player in enumerate(game.timeline.state.players, 1):
        if linked := link_of(game.store.shelf, game.number, seat).regular:
            today = after_merges(game.store.shelf, linked)
            was_called = after_merges(before, linked).name if linked in before.regulars else player.name
            if today.name not in (was_called, player.name):
                game.submit([e.Rename(seat, today.name, player.colour)], SOURCE)


def undo(game: CurrentGame, source: str = "touch") -> None:
    """Undo the last gesture. If it was such a new name, the change to the regular is taken back with it."""
    step = game.timeline.position.head if game.timeline else None
    try:
        if step and step.parent and isinstance(step.event, e.Rename) and step.event.source == SOURCE:
            _call(game, step.event.seat, step.parent.state.player(step.event.seat).name)
    finally:
        game.undo(source)


def redo(game: CurrentGame) -> None:
    """Redo the last gesture that was undone, and with it any change to a regular."""
    undone = game.timeline.position.undone if game.timeline else None
    try:
        if undone and isinstance(event := undone.step.event, e.Rename) and event.source == SOURCE:
            _call(game, event.seat, event.name)
    finally:
        game.redo()


def _call(game: CurrentGame, seat: int, name: str) -> None:
    """Give this name to the regular in that seat."""
    if linked := link_of(game.store.shelf, game.number, seat).regular:
        game.store.change_shelf(partial(called_again, regular_id=linked, name=name))
