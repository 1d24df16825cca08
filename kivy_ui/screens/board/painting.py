"""Painting a map of any shape, and giving it its tokens."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec.structs import replace

from companion.i18n import _
from companion.rules import events as e
from companion.rules.island.geometry import centre_of
from companion.rules.island.maps import BARREN
from kivy_ui.intents import Change, Say, in_order
from kivy_ui.scene.scene import Intent
from kivy_ui.screens.board.places import MapPainter


def painter_for(lands: Sequence[e.Land], degrees: int, *, is_numbering: bool) -> MapPainter:
    xs, ys = zip(*(centre_of(land.hex) for land in lands), strict=True) if lands else ((0.0,), (0.0,))
    centre = fmean((min(xs), max(xs))), fmean((min(ys), max(ys)))
    return MapPainter({land.hex: land for land in lands}, degrees, is_numbering, centre)


def stroke(place: MapPainter, hexes: Iterable[e.Hex], is_done: bool) -> Intent:
    """Paint these hexes. `place` is as it was when the finger landed, so a stroke is one step for Undo."""
    lands = dict(place.lands)
    for spot in hexes:
        if place.brush:
            number = lands[spot].number if spot in lands and place.brush not in BARREN else None
            lands[spot] = e.Land(spot, place.brush, number)
        else:
            lands.pop(spot, None)
    if len(lands) > e.MAX_HEXES:
        return in_order(
            Change(place), Say(_("A map may have at most {most} hexes.").format(most=e.MAX_HEXES))
        )
    return Change(replace(_with(place, lands), is_in_a_stroke=not is_done))


def hex_to_number(place: MapPainter, in_reading_order: Sequence[e.Hex]) -> e.Hex | None:
    """The hex whose token is asked for."""
    bare = (spot for spot in in_reading_order if takes_a_token(place, spot) and not place.lands[spot].number)
    return (place.chosen or next(bare, None)) if place.is_numbering else None


def blank_hexes(place: MapPainter) -> int:
    """How many hexes still lack their token."""
    return sum(takes_a_token(place, spot) and not land.number for spot, land in place.lands.items())


def takes_a_token(place: MapPainter, spot: e.Hex) -> bool:
    return spot in place.lands and place.lands[spot].terrain not in BARREN


def choose(place: MapPainter, spot: e.Hex) -> Intent:
    return Change(replace(place, chosen=spot if takes_a_token(place, spot) else None))


def number(place: MapPainter, spot: e.Hex, token: e.Number) -> Intent:
    return Change(_with(place, place.lands | {spot: replace(place.lands[spot], number=token)}))


def undone(place: MapPainter) -> Intent | None:
    if not place.earlier:
        return None
    return Change(replace(place, lands=place.earlier[-1], earlier=place.earlier[:-1], chosen=None))


def _with(place: MapPainter, lands: dict[e.Hex, e.Land]) -> MapPainter:
    earlier = place.earlier if lands == place.lands else (*place.earlier, place.lands)
    return replace(place, lands=lands, earlier=earlier, chosen=None)
