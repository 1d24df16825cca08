"""What can be done with a tile, each with its physical move."""

from collections.abc import Sequence

from companion.i18n import _
from companion.play.gestures import rolled_last
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import TILES
from companion.words.names import seat_name
from kivy_ui.intents import Choice, Dismiss, Home, play, tell
from kivy_ui.screens.table.places import ExchangePicker


def to_the_offer(seat: int) -> Home:
    return Home(ExchangePicker(seat))


def keep(state: State, seat: int) -> Choice | None:
    player = state.player(seat)
    if player.moon:
        return None
    note = _("turn her over") if TILES[player.tile].she else _("turn him over")
    return Choice("keep", _("Keep"), tell(e.Flip(seat), then=Home()), primary=True, note=note)


def exchange(state: State, seat: int) -> Choice:
    note = _("moon side: you must") if state.player(seat).moon else _("take another helper")
    return Choice("exchange", _("Exchange"), to_the_offer(seat), primary=True, note=note)


def use_and_keep(state: State, seat: int, use: Sequence[e.Event]) -> Choice | None:
    if not (kept := keep(state, seat)):
        return None
    return kept._replace(
        id="use-keep",
        label=_("Use and keep"),
        intent=tell(*use, e.Flip(seat, rolls_ago=use[-1].rolls_ago), then=Home()),
    )


def use_and_exchange(seat: int, use: Sequence[e.Event]) -> Choice:
    intent = tell(*use, then=to_the_offer(seat))
    return Choice("use-exchange", _("Use and exchange"), intent, primary=True, note=_("take another helper"))


def when_taken(state: State, seat: int) -> tuple[Choice, Choice]:
    """The two answers on when a Hilda or Thorolf was taken: a turn earlier, or as it was told."""
    is_that_turn = state.player(seat).used_in == state.turn
    earlier = _("In my last turn") if is_that_turn else _("A turn before I tapped")
    in_time = _("In this turn") if is_that_turn else _("When I tapped")
    return (
        Choice("when-1", earlier, tell(e.Wake(seat)), primary=True, note=_("awake")),
        Choice("when-0", in_time, play(e.InTime(seat)), primary=True, note=_("still asleep")),
    )


def rollers(head: Step) -> tuple[Choice, ...]:
    """The answers to "Who rolled last?"."""
    return tuple(
        Choice(
            f"turn-{seat}", seat_name(head.state, seat), play(*rolled_last(head, seat)), colour=player.colour
        )
        for seat, player in enumerate(head.state.players, 1)
    )


def those_that_apply(*choices: Choice | None) -> tuple[Choice, ...]:
    return tuple(choice for choice in choices if choice)


def dismiss(name: str, label: str) -> Choice:
    """Puts the question of that name away for the rest of the game."""
    return Choice("dismiss", label, Dismiss(name))
