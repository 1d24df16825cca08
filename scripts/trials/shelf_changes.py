"""Random players, and random changes to regulars and maps, for the kill and damage trials."""

import random

from companion.play import shelf_commands as c
from companion.rules import events as e
from companion.store import regulars
from companion.store.shelf import SavedMap, Shelf

NAMES = ("Přemysl", "Eva", "Tom", "Mia", "Ota", "Jörg", "Ida", "", "")


def start_with_regulars(chance: random.Random) -> e.Start:
    colours: tuple[e.Colour, ...] = "red", "blue", "white"
    seats = zip(chance.sample(NAMES, len(colours)), colours, strict=True)
    players = tuple(e.Seated(name=name, colour=colour) for name, colour in seats)
    return e.Start(e.FORMAT, players, ("thorolf", "digur", "kaja"))


def some_command(shelf: Shelf, chance: random.Random) -> c.OnTheShelf:
    """Something that a table might do to its regulars or maps. It may be refused."""
    land = e.Land((chance.randint(-9, 9), chance.randint(-9, 9)), "forest", 5)
    commands: list[c.OnTheShelf] = [c.SaveMap(SavedMap("Isle", (land,)))]
    commands += [c.DeleteMap(saved.name) for saved in shelf.maps[3:4]]
    if listed := [regular.id for regular in shelf.regulars.values() if regular.is_listed]:
        one, other = chance.choice(listed), chance.choice(listed)
        commands += [c.RenameRegular(one, f"Guest {chance.randrange(50)}"), c.MergeRegular(one, other)]
        commands.append(c.RemoveRegular(one))
    commands += [c.TakeBack(last.id, last.history[-1]) for last in regulars.last_changes(shelf)[:2]]
    return chance.choice(commands)


def some_change(shelf: Shelf, chance: random.Random) -> Shelf:
    """The shelf after such a command. Raises UserError."""
    return some_command(shelf, chance).applied_to(shelf)
