"""Joins a backup's regulars to those who are here, and brings their renames, merges and removals along."""

from collections.abc import Callable, Collection, Iterator, Mapping

from msgspec.structs import replace

from companion.store.regulars import (
    after_merges,
    game_together,
    listed_as,
    name_key,
    numbered_names,
    with_regular,
)
from companion.store.seats import link_of, new_id
from companion.store.shelf import Regular, RegularChange, SeatLink, Shelf


def with_regulars_of(here: Shelf, theirs: Shelf, numbers: Mapping[int, int], added: Collection[int]) -> Shelf:
    """This shelf with a backup's regulars in it.

    `numbers` has the number here of each game of the backup. `added` are the backup's games that are new
    here, or have further moves.
    """
    ids = _matches(here, theirs, numbers)
    newcomers = [regular for regular in theirs.regulars.values() if regular.id not in ids]
    shelf = here
    for regular in newcomers:
        ids[regular.id] = (
            regular.id if regular.id not in shelf.regulars else new_id(shelf.regulars, regular.id)
        )
        shelf = with_regular(shelf, Regular(ids[regular.id], regular.name, regular.colour))
    new_ids = {ids[regular.id] for regular in newcomers}
    shelf = replace(shelf, seats=here.seats | dict(_seats(here, theirs, numbers, added, ids)))

    has_played_on = {
        after_merges(theirs, link.regular).id
        for game in added
        for link in theirs.seats.get(game, ())
        if link.name
    }
    for regular in sorted(theirs.regulars.values(), key=lambda regular: regular.revision):
        mine = shelf.regulars[ids[regular.id]]
        # Of two changes that were made apart, the one counts after which the regular has played.
        wins_a_tie = regular.revision > 0 and after_merges(theirs, regular.id).id in has_played_on
        if regular.revision > mine.revision or (regular.revision == mine.revision and wins_a_tie):
            shelf = _with_their_changes(shelf, mine, regular, ids)
        other_ids = {regular.id, *regular.other_ids, *mine.other_ids} - {mine.id}
        shelf = with_regular(shelf, replace(shelf.regulars[mine.id], other_ids=tuple(sorted(other_ids))))

    # Where the backup knows two as one person, a newcomer among them joins the one who was here.
    for regular in theirs.regulars.values():
        person = ids[after_merges(theirs, regular.id).id]
        if person in new_ids and shelf.regulars[person].is_listed and ids[regular.id] not in new_ids:
            shelf = _joined(shelf, person, ids[regular.id]) or shelf
    return _with_each_name_once(shelf)


def _matches(here: Shelf, theirs: Shelf, numbers: Mapping[int, int]) -> dict[str, str]:
    """The id here of each regular of the backup who is known: by an id, by a seat of one game, or by name."""
    by_id = {known: regular.id for regular in here.regulars.values() for known in regular.other_ids}
    by_id |= {known: known for known in here.regulars}
    by_seat = {
        link.regular: mine.regular
        for game, links in theirs.seats.items()
        for seat, link in enumerate(links, 1)
        if link.name and (mine := link_of(here, numbers[game], seat)).name == link.name
    }

    def by_name(regular: Regular) -> str | None:
        namesake = listed_as(here, regular.name) if regular.is_listed else None
        return namesake.id if namesake else None

    ways: tuple[Callable[[Regular], str | None], ...] = (
        lambda regular: by_id.get(regular.id),
        lambda regular: next(filter(None, map(by_id.get, regular.other_ids)), None),
        lambda regular: by_seat.get(regular.id),
        by_name,
    )
    listed_first = sorted(theirs.regulars.values(), key=lambda regular: not regular.is_listed)
    matches: dict[str, str] = {}
    for way in ways:
        for regular in listed_first:
            if regular.id not in matches and (found := way(regular)) and found not in matches.values():
                matches[regular.id] = found
    return matches


def _seats(
    here: Shelf, theirs: Shelf, numbers: Mapping[int, int], added: Collection[int], ids: Mapping[str, str]
) -> Iterator[tuple[int, tuple[SeatLink, ...]]]:
    """The links of the backup's games. A seat that is linked here stays so, unless it is a newcomer's."""
    for game, links in theirs.seats.items():
        chosen = []
        for seat, link in enumerate(links, 1):
            mine, offered = link_of(here, numbers[game], seat), SeatLink(link.name, ids.get(link.regular, ""))
            takes_theirs = offered.regular not in here.regulars if mine.name == link.name else game in added
            chosen.append(offered if takes_theirs else mine)
        yield numbers[game], tuple(chosen)


def _with_their_changes(shelf: Shelf, mine: Regular, theirs: Regular, ids: Mapping[str, str]) -> Shelf:
    """Make a regular here as the backup has them. A merge that cannot stand here is left out."""
    as_theirs = replace(theirs, id=mine.id, merged_into=None, other_ids=mine.other_ids, first_game=None)
    changed = with_regular(shelf, as_theirs)
    if not theirs.merged_into:
        return changed
    into = ids[theirs.merged_into]
    if after_merges(changed, into).id == mine.id or game_together(changed, mine.id, into):
        return shelf
    return with_regular(shelf, replace(as_theirs, merged_into=into))


def _joined(shelf: Shelf, regular_id: str, into_id: str) -> Shelf | None:
    """Merge one into the other, which any later change overrules. None if they have played each other."""
    regular, into = after_merges(shelf, regular_id), after_merges(shelf, into_id)
    if regular is into or game_together(shelf, regular.id, into.id):
        return None
    history = (*regular.history, RegularChange("merged", regular.name, regular.revision))
    return with_regular(shelf, replace(regular, merged_into=into.id, history=history))


def _with_each_name_once(shelf: Shelf) -> Shelf:
    """Merge regulars who now have one name. If they have played each other, the later one gets a number."""
    firsts: dict[str, str] = {}
    for regular in [regular for regular in shelf.regulars.values() if regular.is_listed]:
        first = firsts.setdefault(name_key(regular.name), regular.id)
        if first != regular.id:
            name = next(name for name in numbered_names(regular.name) if not listed_as(shelf, name))
            shelf = _joined(shelf, regular.id, first) or with_regular(shelf, replace(regular, name=name))
    return shelf
