"""An ordered, read-only mapping whose changed copies share most of their memory."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from itertools import chain
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_PAGE = 10  # the most entries that fit a dict's second size


class FrozenMap(Mapping[K, V]):
    """A timeline keeps the board after every event, so a change copies one small page and not the map.

    It can be hashed, and so be the key of a cache. Two of these are equal only in the same order.
    """

    __slots__ = ("_hash", "_pages")

    def __init__(self, entries: Iterable[tuple[K, V]] = ()) -> None:
        items = list(dict(entries).items())
        self._pages = tuple(dict(items[first : first + _PAGE]) for first in range(0, len(items), _PAGE))
        self._hash = sum(map(hash, items))

    def with_entry(self, key: K, value: V) -> "FrozenMap[K, V]":
        """A known key keeps its place, and a new one comes last."""
        for number, page in enumerate(self._pages):
            if key in page:
                change = hash((key, value)) - hash((key, page[key]))
                return self._with_page(number, page | {key: value}, change)
        if self._pages and len(self._pages[-1]) < _PAGE:
            return self._with_page(len(self._pages) - 1, self._pages[-1] | {key: value}, hash((key, value)))
        return self._with_page(len(self._pages), {key: value}, hash((key, value)))

    def without(self, key: K) -> "FrozenMap[K, V]":
        for number, page in enumerate(self._pages):
            if key in page:
                rest = {other: value for other, value in page.items() if other != key}
                return self._with_page(number, rest, -hash((key, page[key])))
        raise KeyError(key)

    def _with_page(self, number: int, page: dict[K, V], hash_change: int) -> "FrozenMap[K, V]":
        changed: FrozenMap[K, V] = object.__new__(FrozenMap)
        changed._pages = tuple(filter(None, (*self._pages[:number], page, *self._pages[number + 1 :])))
        changed._hash = self._hash + hash_change
        return changed

    def as_dict(self) -> dict[K, V]:
        """A copy, which is quicker for many look-ups."""
        entries: dict[K, V] = {}
        for page in self._pages:
            entries.update(page)
        return entries

    def items(self) -> ItemsView[K, V]:
        return self.as_dict().items()

    def values(self) -> ValuesView[V]:
        return self.as_dict().values()

    def __getitem__(self, key: K) -> V:
        for page in self._pages:
            if key in page:
                return page[key]
        raise KeyError(key)

    def __iter__(self) -> Iterator[K]:
        return chain.from_iterable(self._pages)

    def __len__(self) -> int:
        return sum(map(len, self._pages))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrozenMap):
            return self.as_dict() == other.as_dict() and list(self) == list(other)
        return self.as_dict() == other

    def __repr__(self) -> str:
        return f"FrozenMap({list(self.items())})"
