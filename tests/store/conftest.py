import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from kivy_ui.__main__ import main
from scripts.trials.open_game import OpenGame
from tests.store.support import Clock


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def public_folder():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def game(folder, clock):
    with closing(OpenGame(folder, clock)) as opened:
        yield opened


@pytest.fixture
def command(folder, capsys):
    """Standard output and standard error of a command that must succeed."""

    def run(*words):
        assert main([*map(str, words), "--data-dir", str(folder)]) == 0
        return capsys.readouterr()

    return run
