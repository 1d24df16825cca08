"""The commands that change regulars and maps. Each works its change out from the shelf as it is by then."""

from typing import ClassVar

from msgspec.structs import replace

from companion.play.commands import Command
from companion.store import maps, regulars
from companion.store.shelf import RegularChange, SavedMap, Shelf, Sketch


class OnTheShelf(Command, frozen=True):
    may_fail_quietly: ClassVar[bool] = False  # nobody asked for it, and a failing disk is told of already

    in_any_game = True

    def applied_to(self, shelf: Shelf) -> Shelf:
        raise NotImplementedError


class RenameRegular(OnTheShelf, frozen=True):
    regular: str  # an id
    name: str

    def applied_to(self, shelf: Shelf) -> Shelf:
        return regulars.renamed(shelf, self.regular, self.name)


class MergeRegular(OnTheShelf, frozen=True):
    regular: str
    into: str

    def applied_to(self, shelf: Shelf) -> Shelf:
        return regulars.merged(shelf, self.regular, self.into)


class RemoveRegular(OnTheShelf, frozen=True):
    regular: str

    def applied_to(self, shelf: Shelf) -> Shelf:
        return regulars.removed(shelf, self.regular)


class TakeBack(OnTheShelf, frozen=True):
    regular: str
    change: RegularChange

    def applied_to(self, shelf: Shelf) -> Shelf:
        return regulars.taken_back(shelf, self.regular, self.change)


class SaveMap(OnTheShelf, frozen=True):
    saved: SavedMap

    def applied_to(self, shelf: Shelf) -> Shelf:
        return maps.with_map(shelf, self.saved)


class DeleteMap(OnTheShelf, frozen=True):
    name: str

    def applied_to(self, shelf: Shelf) -> Shelf:
        return maps.without_map(shelf, self.name)


class KeepSketch(OnTheShelf, frozen=True):
    sketch: Sketch | None

    adds_up = may_fail_quietly = True

    def applied_to(self, shelf: Shelf) -> Shelf:
        return replace(shelf, sketch=self.sketch)


class MarkGreeted(OnTheShelf, frozen=True):
    may_fail_quietly = True

    def applied_to(self, shelf: Shelf) -> Shelf:
        return replace(shelf, has_greeted=True)
