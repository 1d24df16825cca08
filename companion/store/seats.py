"""Linking each seat of a game to a regular.

A seat is linked by its name, soon after it gets that name. Until then it stands for the regular who has the
name, so a cut of power between a game's save and the shelf's changes nothing.
"""

from collections.abc import Container, Mapping
from itertools import count

from msgspec.structs import replace

from companion.rules.events import Seated
from companion.rules.summary import Summary
from companion.store.regulars import after_merges, listed_as, name_key
from companion.store.shelf import Regular, SeatLink, Shelf

NOBODY = SeatLink("", "")


def regular_in_seat(shelf: Shelf, game: int | None, seat: int, name: str) -> Regular | None:
    """The regular that a seat with this name is linked to, or will be. They may be merged or removed."""
    key, link = name_key(name), link_of(shelf, game, seat)
    if not key:
        return None
    if not (linked := shelf.regulars.get(link.regular)):
        return listed_as(shelf, name)
    today = after_merges(shelf, linked.id)
    if key in (link.name, name_key(today.name)):
        return linked
    former_names = {name_key(change.name_before) for change in (*linked.history, *today.history)}
    return listed_as(shelf, name) or (linked if key in former_names else None)


def link_of(shelf: Shelf, game: int | None, seat: int) -> SeatLink:
    links = shelf.seats.get(game or 0, ())
    return links[seat - 1] if seat <= len(links) else NOBODY


def name_of_today(shelf: Shelf, game: int | None, seat: int, name: str) -> str:
    """The name to show for a seat: the one that was played under, unless the regular has another now."""
    linked = regular_in_seat(shelf, game, seat, name)
    if not linked or not linked.history:
        return name
    today = after_merges(shelf, linked.id)
    return name if today.is_removed else today.name


def as_now_named(shelf: Shelf, game: int | None, players: tuple[Seated, ...]) -> tuple[Seated, ...]:
    return tuple(
        replace(player, name=name_of_today(shelf, game, seat, player.name))
        for seat, player in enumerate(players, 1)
    )


def with_names_of_today(shelf: Shelf, number: int, game: Summary) -> Summary:
    return replace(game, players=as_now_named(shelf, number, game.players))


def with_seats_linked(shelf: Shelf, games: Mapping[int, Summary]) -> Shelf:
    """Link the seats of these games that have a new name. A name that no regular has makes a new regular."""
    unlinked = [number for number, game in games.items() if not _is_linked(shelf, number, game)]
    if not unlinked:
        return shelf
    draft = replace(shelf, regulars=dict(shelf.regulars), seats=dict(shelf.seats))  # changed in place below
    for number in sorted(unlinked, key=lambda number: (games[number].began, number)):
        before = draft.seats.get(number, ())
        seats = range(1, len(games[number].players) + 1)
        draft.seats[number] = tuple(_link(draft, number, games[number], seat) for seat in seats)
        for link in before:
            if _was_only_a_slip(draft, link.regular, number):
                del draft.regulars[link.regular]
    return draft


def without_other_games(shelf: Shelf, games: Mapping[int, Summary]) -> Shelf:
    """Drop the links of games that are not stored. Their regulars stay."""
    if shelf.seats.keys() <= games.keys():
        return shelf
    seats = dict(shelf.seats)
    for number in shelf.seats.keys() - games.keys():
        del seats[number]
    return replace(shelf, seats=seats)


def new_id(taken: Container[str], *origin: object) -> str:
    """An id made from where a regular first appeared, so that every reader of a folder gives the same one."""
    import hashlib  # slow to load, and seldom needed

    ids = (hashlib.sha256(repr((*origin, attempt)).encode()).hexdigest()[:12] for attempt in count())
    return next(made for made in ids if made not in taken)


def _is_linked(shelf: Shelf, number: int, game: Summary) -> bool:
    keys = [name_key(player.name) for player in game.players]
    links = shelf.seats.get(number)
    return [link.name for link in links] == keys if links else not any(keys)


def _link(draft: Shelf, number: int, game: Summary, seat: int) -> SeatLink:
    """Work out one seat's link, and add its regular to the draft if they are new."""
    player, before = game.players[seat - 1], link_of(draft, number, seat)
    key, name = name_key(player.name), player.name.strip()
    if key == before.name:
        return before
    if not key:
        return NOBODY
    regular = regular_in_seat(draft, number, seat, name)
    if not regular:
        made = new_id(draft.regulars, key, number, game.began, game.opening)
        regular = Regular(made, name, player.colour, first_game=number)
    elif not regular.history and name_key(regular.name) == key:
        regular = replace(regular, name=name)  # the latest spelling
    draft.regulars[regular.id] = regular
    return SeatLink(key, regular.id)


def _was_only_a_slip(shelf: Shelf, regular_id: str, game: int) -> bool:
    """Whether this regular's name was typed in that game, and was replaced with nothing resting on it."""
    regular = shelf.regulars.get(regular_id)
    if not regular or regular.first_game != game or regular.revision:
        return False
    is_seated = any(link.regular == regular_id for links in shelf.seats.values() for link in links)
    return not is_seated and all(other.merged_into != regular_id for other in shelf.regulars.values())
