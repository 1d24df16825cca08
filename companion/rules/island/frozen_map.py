"""An ordered, read-only mapping whose changed copies share most of their memory."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from itertools import chain
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_PAGE = 10  # the most entries that fit a dict's second size


def _entry_hash(key: object, value: object) -> int:
    """An entry's hash, squared: plain hashes of pairs often keep their sum when two keys swap values."""
    return hash((key, value)) ** 2


class Page(dict[K, V]):
    """A few entries of a map, never changed. Copies of the map share it, so a cache knows it by identity."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


class FrozenMap(Mapping[K, V]):
    """A mapping in pages. A timeline keeps the board after every event, so a change copies only one page.

    It can be hashed, and so be the key of a cache. Two of these are equal only in the same order.
    """

    __slots__ = ("_hash", "_pages")

    def __init__(self, entries: Iterable[tuple[K, V]] = ()) -> None:
        items = list(dict(entries).items())
        self._pages = tuple(Page(items[first : first + _PAGE]) for first in range(0, len(items), _PAGE))
        self._hash = sum(_entry_hash(key, value) for key, value in items)

    @property
    def pages(self) -> tuple[Page[K, V], ...]:
        """The entries in order. Work that is cached by page is done again only where the map changed."""
        return self._pages

    def with_entry(self, key: K, value: V) -> "FrozenMap[K, V]":
        """A copy with this entry. A known key keeps its place, and a new one comes last."""
        for number, page in enumerate(self._pages):
            if key in page:
                change = _entry_hash(key, value) - _entry_hash(key, page[key])
                return self._with_page(number, page | {key: value}, change)
        change = _entry_hash(key, value)
        if self._pages and len(self._pages[-1]) < _PAGE:
            return self._with_page(len(self._pages) - 1, self._pages[-1] | {key: value}, change)
        return self._with_page(len(self._pages), {key: value}, change)

    def without(self, key: K) -> "FrozenMap[K, V]":
        for number, page in enumerate(self._pages):
            if key in page:
                rest = {other: value for other, value in page.items() if other != key}
                return self._with_page(number, rest, -_entry_hash(key, page[key]))
        raise KeyError(key)

    def _with_page(self, number: int, page: dict[K, V], hash_change: int) -> "FrozenMap[K, V]":
        changed: FrozenMap[K, V] = object.__new__(FrozenMap)
        changed._pages = tuple(filter(None, (*self._pages[:number], Page(page), *self._pages[number + 1 :])))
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
            # Pages that are shared compare at once. The same entries can also be paged differently.
            same_entries = self._pages == other._pages or self.as_dict() == other.as_dict()
            return same_entries and list(self) == list(other)
        return self.as_dict() == other

    def __repr__(self) -> str:
        return f"FrozenMap({list(self.items())})"
