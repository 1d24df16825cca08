"""Migrates a shelf of format 1, in which regulars went by name, and the backups that were made of one."""

from collections.abc import Mapping

from msgspec import Struct

from companion.rules.events import Name, Seated
from companion.rules.summary import Summary
from companion.store.regulars import listed_as, name_key
from companion.store.seats import NOBODY, new_id
from companion.store.shelf import Regular, RegularChange, SavedMap, SeatLink, Shelf, Sketch


class ShelfFormat1(Struct, frozen=True):
    # For a game's number and a name's key, the name that it now stands for, or "" for nobody.
    renamed: dict[int, dict[str, Name]] = {}
    kept: tuple[Seated, ...] = ()  # regulars who stay although a game of theirs was deleted
    maps: tuple[SavedMap, ...] = ()
    sketch: Sketch | None = None
    has_greeted: bool = False


def migrated(old: ShelfFormat1, games: Mapping[int, Summary]) -> Shelf:
    """The same regulars, with ids. Each pair of a name as played and a name of today becomes one of them."""
    shelf = Shelf(maps=old.maps, sketch=old.sketch, has_greeted=old.has_greeted)  # filled in place below
    ids: dict[tuple[str, str], str] = {}  # by the keys of the pair
    players: dict[str, Seated] = {}  # by id, as they last played
    spellings: dict[str, str] = {}  # the latest of each name of today
    for number, game in sorted(games.items(), key=lambda item: (item[1].began, item[0])):
        links = []
        for player in game.players:
            played = name_key(player.name)
            today = old.renamed.get(number, {}).get(played, player.name.strip())
            pair = played, name_key(today)
            if played and pair not in ids:
                ids[pair] = new_id(players, played, number, game.began, game.opening)
            if played:
                players[ids[pair]], spellings[name_key(today)] = player, today
            links.append(SeatLink(played, ids[pair]) if played else NOBODY)
        if any(link.regular for link in links):
            shelf.seats[number] = tuple(links)

    # A name of today belongs to whoever played under it, and otherwise to the first who was given it.
    owners = {today: made for (_played, today), made in reversed(ids.items())}
    owners |= {today: made for (played, today), made in ids.items() if played == today}
    for (_played, today), made in ids.items():
        shelf.regulars[made] = _regular(made, players[made], spellings[today], owners[today])
    for player in old.kept:
        if name_key(player.name) and not listed_as(shelf, player.name):
            made = new_id(shelf.regulars, name_key(player.name))
            shelf.regulars[made] = Regular(made, player.name, player.colour)
    return shelf


def _regular(made: str, player: Seated, today: str, owner: str) -> Regular:
    played, colour = player.name.strip(), player.colour
    if not today:
        return Regular(made, played, colour, None, True, (RegularChange("removed", played, 1),), 1)
    if owner != made:
        return Regular(made, played, colour, owner, False, (RegularChange("merged", played, 1),), 1)
    if today != played:
        return Regular(made, today, colour, None, False, (RegularChange("renamed", played, 1),), 1)
    return Regular(made, today, colour)
