import pytest
from hypothesis import settings

from companion import collector
from companion.i18n import use_language
from scripts.dev.virtual_display import virtual_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    collector.pause_for_the_start()


def pytest_collection_finish():
    collector.started()  # the tests' own objects would else be walked again and again


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")


@pytest.fixture(scope="session")
def display():
    with virtual_display() as environment:
        yield environment | {"LP_NUM_THREADS": "0"}  # the tests keep every core busy already
