"""The calls that the next roll may bring, so that their pictures can be made before anyone waits for them."""

from companion.rules import events as e
from companion.rules.apply import apply
from companion.rules.step import Step
from companion.rules.timeline import Position
from kivy_ui.view import View


def cast(view: View) -> object:
    """A key that stays the same for as long as the calls look much the same."""
    players = view.state.players if view.playing else ()
    return view.settings.screen, [(player.name, player.colour, player.tile) for player in players]


def after_a_roll(view: View, total: int) -> View:
    """The view as if this total had been rolled. It is only drawn, and is no part of the game."""
    roll, head = e.Roll(total=total), view.head
    position = Position(Step(roll, 0, apply(head.state, roll), head, head))
    snapshot = view.snapshot._replace(positions=(position,), doubts=(), when=None)
    return View(snapshot, view.settings, view.status)
