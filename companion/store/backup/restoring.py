"""Works out what a backup has and this store lacks: games, further moves, regulars and maps."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.i18n import _
from companion.rules.summary import Summary
from companion.store.backup.layout import Backup
from companion.store.backup.regulars import with_regulars_of
from companion.store.games import StoredGames
from companion.store.maps import hexes_of, with_map
from companion.store.record import begins_with, start_checksum
from companion.store.shelf import MOST_MAPS, Shelf


class Restored(NamedTuple):
    games: int  # that were added, or got further moves
    maps: int
    maps_left_out: int  # for want of room


class RestorePlan(NamedTuple):
    # To be saved, by their numbers here. The current one is last.
    games: dict[int, tuple[list[str], Summary]]
    shelf: Shelf
    restored: Restored


def planned_restore(backup: Backup, stored: StoredGames, shelf: Shelf) -> RestorePlan:
    """What to save so that the store has all of the backup. The current game stays the current one."""
    summaries = stored.summaries()
    here = {number: stored.lines(number) for number in summaries}
    numbers = matching_games(backup, here)
    fresh = [game for game in backup.games if game not in numbers]
    numbers |= {game: number for number, game in enumerate(fresh, stored.next_number())}
    added = {
        game
        for game, (lines, _summary) in backup.games.items()
        if len(lines) > len(here.get(numbers[game], ()))
    }
    games = {numbers[game]: backup.games[game] for game in sorted(added)}
    current = stored.current() or numbers.get(backup.current or 0)
    if games and current:
        games[current] = games.pop(current) if current in games else (here[current], summaries[current])

    # A map is known by what is on it, since its name gets a number wherever another map has that name.
    known = {hexes_of(saved) for saved in shelf.maps}
    maps = [saved for saved in backup.shelf.maps if saved.lands and hexes_of(saved) not in known]
    fitting = maps[: max(0, MOST_MAPS - len(shelf.maps))]
    joined = with_regulars_of(shelf, backup.shelf, numbers, added)
    for saved in reversed(fitting):
        joined = with_map(joined, saved)
    restored = Restored(len(added), len(joined.maps) - len(shelf.maps), len(maps) - len(fitting))
    return RestorePlan(games, joined, restored)


def tell_maps_left_out(count: int) -> str:
    message = _("The games are restored, but only {most} maps can be saved. Maps left out: {count}")
    return message.format(most=MOST_MAPS, count=count)


def matching_games(backup: Backup, here: Mapping[int, list[str]]) -> dict[int, int]:
    """For each game of the backup that is here already, at the same or another stage, its number here."""
    unmatched: dict[int, list[int]] = {}
    for number, lines in sorted(here.items()):
        unmatched.setdefault(start_checksum(lines), []).append(number)
    matches: dict[int, int] = {}
    longest_first = sorted(backup.games.items(), key=lambda item: -len(item[1][0]))
    for is_same in (_are_equal, _has_grown_here, begins_with):
        for game, (lines, _summary) in longest_first:
            others = unmatched.get(start_checksum(lines), []) if game not in matches else []
            if number := next((other for other in others if is_same(lines, here[other])), 0):
                matches[game] = number
                others.remove(number)
    return matches


def _are_equal(theirs: list[str], mine: list[str]) -> bool:
    return len(theirs) == len(mine) and begins_with(theirs, mine)


def _has_grown_here(theirs: list[str], mine: list[str]) -> bool:
    return begins_with(mine, theirs)
