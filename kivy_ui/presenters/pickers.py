"""The questions that set a game up, or set it right: names, tiles, seats and house rules."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.play.commands import Begin
from companion.play.gestures import options_of
from companion.play.moves import SetHouseRule
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES, in_tile_order
from companion.words.names import seat_name
from kivy_ui.presenters import places as p
from kivy_ui.presenters.intents import (
    NOTHING,
    Back,
    Change,
    Choice,
    Home,
    Open,
    Redraft,
    Send,
    in_order,
    play,
    tell,
)
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent

LONGEST_NAME = 12


class OfferQuestion(NamedTuple):
    free: tuple[str, ...]
    least: int
    done: Intent | None  # None until enough are picked


class SeatQuestion(NamedTuple):
    title: str
    seats: list[Choice]
    nobody: Choice | None = None


def typed(view: View, place: p.Keyboard, key: str) -> Intent:
    """A character, `backspace` or `enter`."""
    if key == "enter":
        rename = e.Rename(place.seat, place.name.strip(), place.colour)
        return in_order(Back(), play(rename) if place.in_game else Redraft(view.draft.renamed(rename)))
    if key == "backspace":
        return Change(replace(place, name=place.name[:-1]))
    if len(key) == 1 and key.isprintable():
        return Change(replace(place, name=(place.name + key)[:LONGEST_NAME], shifted=None))
    return NOTHING


def house_rules(view: View, place: p.OptionsScreen) -> tuple[e.Options, int]:
    """Those in force, and the number of players."""
    state = view.state if place.in_game else view.draft.state
    return options_of(state), len(state.players)


def set_house_rule(view: View, place: p.OptionsScreen, rule: str, value: object) -> Intent:
    if place.in_game:
        return Send(SetHouseRule(rule, value))
    return Redraft(replace(view.draft, options=replace(view.draft.options, **{rule: value})))


def take(state: State, seat: int, tile: str, *use: e.Use) -> Intent:
    return tell(*use, e.Exchange(seat, tile), then=in_order(Home(), _ask_for_numbers(state, seat, tile)))


def hold(state: State, place: p.HoldPicker, tile: str) -> Intent:
    other = state.holder(tile)
    moved_on_too = Open(p.HoldPicker(other, place.from_fix)) if other and other != place.seat else None
    leave = Back() if place.from_fix else Home()
    then = in_order(leave, moved_on_too, _ask_for_numbers(state, place.seat, tile))
    return play(e.Hold(place.seat, tile, "moon" if place.moon else "sun", place.asleep), then=then)


def whereabouts(state: State, tile: str) -> str:
    if holder := state.holder(tile):
        return seat_name(state, holder)
    return _("On offer") if tile in state.offer else _("In the box")


def unheld(held: tuple[e.Hold, ...]) -> tuple[str, ...]:
    return tuple(tile for tile in TILES if all(hold.tile != tile for hold in held))


def join_holding(view: View, place: p.Joining, tile: str) -> Intent:
    held = (*place.held, e.Hold(len(place.held) + 1, tile, "moon" if place.moon else "sun"))
    return Open(p.Joining(held) if len(held) < len(view.draft.players) else p.OfferPicker("join", held=held))


def offer_question(view: View, place: p.OfferPicker) -> OfferQuestion:
    offer, least = in_tile_order(set(place.picked)), len(view.draft.players)
    done: Intent
    if place.purpose == "deal":
        free, done = view.draft.free, in_order(Redraft(replace(view.draft, offer=offer)), Back())
    elif place.purpose == "join":
        free, done = unheld(place.held), Open(p.SeatPicker("join", (*place.held, e.Offer(offer))))
    else:
        free, least = tuple(tile for tile in TILES if not view.state.holder(tile)), len(view.state.players)
        offer = tuple(tile for tile in offer if tile in free)
        done = play(e.Offer(offer), then=Back())
    return OfferQuestion(free, least, done if len(offer) >= least else None)


def seat_question(view: View, place: p.SeatPicker) -> SeatQuestion:
    state = view.draft.state if place.purpose == "join" else view.state

    def chosen(seat: int) -> Intent:
        if place.purpose == "join":
            return Send(Begin((view.draft.start, *place.so_far, e.Turn(seat))))
        event = e.End(seat) if place.purpose == "winner" else fixes.claim_turn(state, seat, "next")
        return play(event, then=Home())

    seats = [
        Choice(f"seat:{seat}", seat_name(state, seat), chosen(seat), colour=state.player(seat).colour)
        for seat in state.seats
    ]
    if place.purpose == "winner":
        return SeatQuestion(
            _("Who won?"), seats, Choice("seat:none", _("No winner"), play(e.End(), then=Home()))
        )
    return SeatQuestion(_("Who rolls next?"), seats)


def _ask_for_numbers(state: State, seat: int, tile: str) -> Intent | None:
    return Open(p.NumbersScreen(seat)) if tile == HILDA and not state.board else None
