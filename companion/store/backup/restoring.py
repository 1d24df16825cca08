"""Adds what a backup has, and this table lacks."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import Seated
from companion.rules.summary import Summary
from companion.settings import is_of_hardware, save_settings, settings_in
from companion.store.backup.layout import Backup
from companion.store.games import StoredGames
from companion.store.maps import with_map
from companion.store.record import begins_with
from companion.store.regulars import with_kept
from companion.store.shelf import MOST_MAPS, SavedMap, Shelf
from companion.store.shelf_file import ShelfFile


class Restored(NamedTuple):
    games: int  # that were added, or got further moves
    maps: int
    maps_left_out: int  # for want of room


def restore_games(backup: Backup, archive: StoredGames, keeper: ShelfFile) -> Restored:
    """The current game stays the current one. Run again after any failure, it completes the work."""
    archive.check_all()
    here = {number: archive.lines(number) for number in archive.summaries()}
    numbers = matching_games(backup, here)
    fresh = [game for game in backup.games if game not in numbers]
    numbers |= {game: number for number, game in enumerate(fresh, archive.next_number())}
    changed: dict[int, tuple[list[str], Summary]] = {
        numbers[game]: stored
        for game, stored in backup.games.items()
        if len(stored[0]) > len(here.get(numbers[game], ()))
    }
    restored, maps_before = len(changed), len(keeper.shelf.maps)
    if changed:
        if current := archive.current() or numbers.get(backup.current or 0):
            last = (
                changed.pop(current) if current in changed else (here[current], archive.summaries()[current])
            )
            changed[current] = last
        archive.store_all(changed)
    keeper.change(partial(_merged, backup, numbers))
    return Restored(restored, len(keeper.shelf.maps) - maps_before, len(_new_maps(backup, keeper.shelf)))


def tell_maps_left_out(count: int) -> str:
    message = _("The games are restored, but only {most} maps can be saved. Maps left out: {count}")
    return message.format(most=MOST_MAPS, count=count)


def restore_settings(backup: Backup, config: Path, *, with_hardware: bool = False) -> dict[str, object]:
    """Returns what was changed."""
    if changes := missing_settings(backup, config, with_hardware=with_hardware):
        save_settings(config, changes)
    return changes


def missing_settings(backup: Backup, config: Path, *, with_hardware: bool = False) -> dict[str, object]:
    """The hardware's settings are taken over as a whole, or not at all. Raises UserError."""
    if with_hardware and backup.settings_fault:
        raise UserError(backup.settings_fault)
    mine = settings_in(config)
    changes = {
        key: value for key, value in backup.settings.items() if key not in mine and not is_of_hardware(key)
    }
    if with_hardware:
        keys = [key for key in mine | backup.settings if is_of_hardware(key)]
        changes |= {
            key: backup.settings.get(key) for key in keys if backup.settings.get(key) != mine.get(key)
        }
    return changes


def matching_games(backup: Backup, here: Mapping[int, list[str]]) -> dict[int, int]:
    """For each game of the backup that is here already, at the same or another stage, its number here."""
    unmatched: dict[str, list[int]] = {}
    for number, lines in sorted(here.items()):
        unmatched.setdefault(_start(lines), []).append(number)
    matches: dict[int, int] = {}
    longest_first = sorted(backup.games.items(), key=lambda item: -len(item[1][0]))
    for is_same in (_are_equal, _has_grown_here, begins_with):
        for game, (lines, _summary) in longest_first:
            others = unmatched.get(_start(lines), []) if game not in matches else []
            if number := next((other for other in others if is_same(lines, here[other])), 0):
                matches[game] = number
                others.remove(number)
    return matches


def _start(lines: list[str]) -> str:
    return "".join(sorted(lines[0]))  # the same whatever the order of its keys


def _are_equal(theirs: list[str], mine: list[str]) -> bool:
    return len(theirs) == len(mine) and begins_with(theirs, mine)


def _has_grown_here(theirs: list[str], mine: list[str]) -> bool:
    return begins_with(mine, theirs)


def _merged(backup: Backup, numbers: Mapping[int, int], shelf: Shelf) -> Shelf:
    renamed = dict(shelf.renamed)
    for game, names in backup.regulars.renamed.items():
        if number := numbers.get(game):
            renamed[number] = names | renamed.get(number, {})
    # The others come with their games.
    gameless = [Seated(name=one.name, colour=one.colour) for one in backup.regulars.regulars if not one.games]
    shelf = with_kept(replace(shelf, renamed=renamed), gameless)
    for saved in reversed(_new_maps(backup, shelf)[: max(0, MOST_MAPS - len(shelf.maps))]):
        shelf = with_map(shelf, saved)
    return shelf


def _new_maps(backup: Backup, shelf: Shelf) -> list[SavedMap]:
    """A map is known by what is on it, since its name gets a number wherever another map has that name."""
    here = {frozenset(saved.lands) for saved in shelf.maps}
    return [saved for saved in backup.maps if saved.lands and frozenset(saved.lands) not in here]
