"""The regulars follow from the names in the stored games. No record is ever rewritten for them."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.errors import UserError
from companion.i18n import _
from companion.rules.events import Colour, Seated
from companion.rules.summary import Summary, each_once
from companion.store.shelf import Shelf

Games = Mapping[int, Summary]


class Regular(NamedTuple):
    name: str
    colour: Colour  # the one that they took most often
    games: int
    wins: int


def same_name(name: str) -> str:
    """What is left of a name when letter case, spacing and the coding of accents are set aside."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def regular_in(shelf: Shelf, game: int | None, name: str) -> str:
    """Whom this name in that game stands for; "" for nobody."""
    return shelf.renamed.get(game or 0, {}).get(same_name(name), name.strip())


def as_now_named(shelf: Shelf, number: int | None, players: tuple[Seated, ...]) -> tuple[Seated, ...]:
    """Somebody who is no longer a regular keeps the name that they played under."""
    if number not in shelf.renamed:
        return players
    return tuple(replace(one, name=regular_in(shelf, number, one.name) or one.name) for one in players)


def with_names_of_today(shelf: Shelf, number: int, game: Summary) -> Summary:
    return replace(game, players=as_now_named(shelf, number, game.players))


def regulars(shelf: Shelf, games: Games) -> list[Regular]:
    """Those who played last come first."""
    names: dict[str, str] = {}
    colours: dict[str, Counter[Colour]] = {}
    played: dict[str, set[int]] = {}
    wins: Counter[str] = Counter()
    for number, game in sorted(
        each_once(games).items(), key=lambda item: (item[1].began, item[0]), reverse=True
    ):
        for seat, player in enumerate(game.players, 1):
            if key := same_name(name := regular_in(shelf, number, player.name)):
                names.setdefault(key, name)
                colours.setdefault(key, Counter())[player.colour] += 1
                played.setdefault(key, set()).add(number)
                wins[key] += seat == game.winner
    found = [
        Regular(name, colours[key].most_common(1)[0][0], len(played[key]), wins[key])
        for key, name in names.items()
    ]
    return found + [
        Regular(one.name, one.colour, 0, 0) for one in shelf.kept if same_name(one.name) not in names
    ]


def renamed(shelf: Shelf, games: Games, old: str, new: str) -> Shelf:
    """To another regular's name it is a merge, and to "" a removal. Later games may use the old name anew."""
    old_key, new_key = same_name(old), same_name(new)
    changes = dict(shelf.renamed)
    for number, game in games.items():
        keys = {player.name: same_name(regular_in(shelf, number, player.name)) for player in game.players}
        if new_key not in ("", old_key) and {old_key, new_key} <= set(keys.values()):
            message = _("{one} and {other} both played in game {game}, so they cannot be one person.")
            raise UserError(message.format(one=old, other=new, game=number))
        if theirs := {same_name(name): new for name, key in keys.items() if key == old_key}:
            changes[number] = changes.get(number, {}) | theirs
    kept = [replace(one, name=new) if same_name(one.name) == old_key else one for one in shelf.kept]
    return with_kept(replace(shelf, renamed=changes, kept=()), kept)


def outliving(shelf: Shelf, number: int, game: Summary) -> Shelf:
    """Call this before the game is deleted."""
    return with_kept(shelf, [replace(one, name=regular_in(shelf, number, one.name)) for one in game.players])


def with_kept(shelf: Shelf, players: list[Seated]) -> Shelf:
    kept: dict[str, Seated] = {}
    for player in (*shelf.kept, *players):
        if key := same_name(player.name):
            kept.setdefault(key, player)
    return replace(shelf, kept=tuple(kept.values()))
