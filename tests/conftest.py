import pytest
from hypothesis import settings

from companion.i18n import use_language
from scripts.dev.virtual_display import virtual_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")


@pytest.fixture(scope="session")
def display():
    with virtual_display() as environment:
        yield environment
