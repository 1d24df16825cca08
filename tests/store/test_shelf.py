"""Regulars and maps outlive damage to any one file."""

import random

import pytest

from companion.store.errors import StorageError
from companion.store.maps import with_map
from companion.store.shelf import SavedMap
from companion.store.shelf_file import ShelfFile, read_shelf
from tests.support import ISLE, full_disk

SAVED = SavedMap("Isle", ISLE.hexes)
FILES = ["shelf", "second-copy/shelf"]


@pytest.fixture
def shelved(tmp_path):
    ShelfFile(tmp_path).change(lambda shelf: with_map(shelf, SAVED))
    return tmp_path


@pytest.mark.parametrize("name", FILES)
def test_any_damage_to_one_copy_is_mended_and_told_once(shelved, name):
    chance, file = random.Random(1), shelved / name
    for _harm in range(20):
        data = bytearray(file.read_bytes())
        place = chance.randrange(len(data))
        data[place] ^= 1 << chance.randrange(8)
        file.write_bytes(chance.choice([data, data[:place], bytes(len(data))]))
        keeper = ShelfFile(shelved)
        assert keeper.shelf.maps == (SAVED,)
        assert [repair.missing for repair in keeper.repairs] == [0]
        assert ShelfFile(shelved).repairs == []


@pytest.mark.parametrize("name", FILES)
def test_a_copy_that_is_gone_comes_back(shelved, name):
    (shelved / name).unlink()
    assert ShelfFile(shelved).shelf.maps == (SAVED,)
    assert read_shelf(shelved).is_whole


def test_damage_to_both_is_told_and_the_files_are_kept(shelved):
    for name in FILES:
        (shelved / name).write_text("rubbish")
    assert [repair.missing for repair in ShelfFile(shelved).repairs] == [None]
    assert (shelved / "shelf.damaged-1").read_text() == "rubbish"


def test_a_full_disk_refuses_a_change_and_loses_nothing(shelved):
    keeper = ShelfFile(shelved)
    with full_disk(), pytest.raises(StorageError):
        keeper.change(lambda shelf: with_map(shelf, SavedMap("Other", ISLE.hexes[:1])))
    assert keeper.shelf.maps == ShelfFile(shelved).shelf.maps == (SAVED,)


def test_a_newer_versions_shelf_is_left_untouched(shelved, monkeypatch):
    monkeypatch.setattr("companion.store.shelf_file.VERSION", 0)
    before = (shelved / "shelf").read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        ShelfFile(shelved).change(lambda shelf: with_map(shelf, SAVED))
    assert (shelved / "shelf").read_bytes() == before
