"""The questions that set a game up, or set it right: names, tiles, seats and house rules."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.i18n import _
from companion.play.commands import Begin
from companion.play.gestures import options_of
from companion.play.moves import SetHouseRule
from companion.play.shelf_commands import SaveMap
from companion.rules import events as e
from companion.rules import fixes
from companion.rules.state import State
from companion.rules.tiles import HILDA, TILES, in_tile_order
from companion.store.shelf import SavedMap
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
    Say,
    Send,
    in_order,
    play,
    tell,
)
from kivy_ui.presenters.regulars import renaming
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Intent

LONGEST_NAME, LONGEST_MAP_NAME = 12, 24


class OfferQuestion(NamedTuple):
    free: tuple[str, ...]
    usual: int
    done: Intent | None  # None until one is picked


class SeatQuestion(NamedTuple):
    title: str
    seats: list[Choice]
    nobody: Choice | None = None


def typed(view: View, place: p.Keyboard | p.Naming, key: str) -> Intent:
    """A character, `backspace` or `enter`."""
    if key == "enter":
        return name_given(view, place, place.name.strip())
    if key == "backspace":
        return Change(replace(place, name=place.name[:-1]))
    if len(key) == 1 and key.isprintable():
        longest = LONGEST_MAP_NAME if is_of_a_map(place) else LONGEST_NAME
        return Change(replace(place, name=(place.name + key)[:longest], shifted=None))
    return NOTHING


def is_of_a_map(place: p.Keyboard | p.Naming) -> bool:
    return isinstance(place, p.Naming) and isinstance(place.subject, SavedMap)


def name_given(view: View, place: p.Keyboard | p.Naming, name: str) -> Intent:
    if isinstance(place, p.Keyboard):
        rename = e.Rename(place.seat, name, place.colour)
        return in_order(Back(), play(rename) if place.in_game else Redraft(view.draft.renamed(rename)))
    if not name:
        return Say(_("Type a name first."))
    if isinstance(place.subject, SavedMap):
        return Send(SaveMap(replace(place.subject, name=name)), in_order(Back(), Say(_("The map is saved."))))
    return renaming(view, place.subject, name)


def house_rules(view: View, place: p.OptionsScreen) -> tuple[e.Options, int]:
    """Those in force, and the number of players."""
    state = view.state if place.in_game else view.draft.state
    return options_of(state), len(state.players)


def set_house_rule(view: View, place: p.OptionsScreen, rule: str, value: object) -> Intent:
    if place.in_game:
        return Send(SetHouseRule(rule, value))
    if rule == "seafarers":
        return Redraft(view.draft.with_seafarers(bool(value)))
    return Redraft(replace(view.draft, options=replace(view.draft.options, **{rule: value})))


def take(state: State, seat: int, tile: str, *before: e.Event) -> Intent:
    return tell(*before, e.Exchange(seat, tile), then=in_order(Home(), _ask_for_numbers(state, seat, tile)))


def not_on_offer(state: State, seat: int) -> list[str]:
    return [tile for tile in TILES if tile not in state.offer and tile != state.player(seat).tile]


def take_other(state: State, place: p.OtherTilePicker, tapped: str) -> Intent:
    """An exchange for a tile that the app has in the box, or with a player whose own exchange went untold."""
    if not place.tile:
        if state.holder(tapped):
            return Open(replace(place, tile=tapped))
        return take(state, place.seat, tapped, e.Offer(in_tile_order({*state.offer, tapped})))
    holder = state.holder(place.tile)
    assert holder, "the screen closes once nobody holds it"
    untold = e.Exchange(holder, tapped) if state.player(holder).owes else e.Hold(holder, tapped)
    return take(state, place.seat, place.tile, untold)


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
    offer, usual = in_tile_order(set(place.picked)), len(view.draft.players)
    done: Intent
    if place.purpose == "deal":
        free, done = view.draft.free, in_order(Redraft(view.draft.with_offer(offer)), Back())
    elif place.purpose == "join":
        free, done = unheld(place.held), Open(p.SeatPicker("join", (*place.held, e.Offer(offer))))
    else:
        free, usual = tuple(tile for tile in TILES if not view.state.holder(tile)), len(view.state.players)
        offer = tuple(tile for tile in offer if tile in free)
        done = play(e.Offer(offer), then=Back())
    return OfferQuestion(free, usual, done if offer else None)


def seat_question(view: View, place: p.SeatPicker) -> SeatQuestion:
    state = view.draft.state if place.purpose == "join" else view.state

    def chosen(seat: int) -> Intent:
        if place.purpose == "join":
            # It goes on in a second round, since everybody may have had a turn.
            return Send(Begin((view.draft.start, *place.so_far, e.Turn(seat, "unentered"), e.Turn(seat))))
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
