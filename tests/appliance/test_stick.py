"""A USB stick, from the menu. A folder stands for the stick, and a file for the kernel's list of mounts."""

import errno
import re
import zipfile
from contextlib import closing

import pytest

from companion.jobs import stick as jobs
from companion.rules import events as e
from hardware import sticks
from tests.hardware.rig import wait_for
from tests.support import full_disk
from tests.ui.conftest import App

pytestmark = pytest.mark.slow

BACKUP = "helpers-companion-backup-1.zip"


class Stick:
    def __init__(self, root):
        self.folder, self.mounts = root / "my stick", root / "mountinfo"
        self.folder.mkdir()
        self.set_mounts()

    def set_mounts(self, *kinds):
        place = str(self.folder).replace(" ", "\\040")
        lines = ["1 0 179:1 / /boot/firmware rw - vfat /dev/mmcblk0p1 rw"]
        lines += [f"9 1 8:1 / {place} rw shared:1 - {kind} /dev/sda1 rw" for kind in kinds]
        self.mounts.with_suffix(".new").write_text("\n".join(lines))
        self.mounts.with_suffix(".new").replace(self.mounts)

    def names(self):
        return sorted(file.name for file in self.folder.iterdir())


@pytest.fixture
def stick(tmp_path, monkeypatch):
    stick = Stick(tmp_path)
    monkeypatch.setattr(sticks, "MOUNTS", stick.mounts)
    monkeypatch.setattr(sticks, "PLACES", (str(tmp_path),))
    stick.set_mounts("autofs")
    return stick


@pytest.fixture
def app(tmp_path, stick):
    with closing(App(tmp_path / "data")) as app:
        app.begin(4, e.Roll(total=8))
        app.tap("menu", "stick")
        yield app


def see(app, words):
    wait_for(lambda: words in app.words, seconds=60)


def test_a_backup_is_offered_once_a_stick_is_plugged_in(app, stick):
    stick.set_mounts()
    app.wait(1)
    assert "backup" not in app.targets
    stick.set_mounts("autofs")
    app.wait(1)
    assert "backup" in app.targets


def test_it_is_safe_to_pull_only_once_it_is_unmounted_and_no_file_is_replaced(app, stick):
    (stick.folder / BACKUP.upper()).write_text("mine")
    stick.set_mounts("autofs", "vfat")
    app.tap("backup")
    wait_for((stick.folder / "helpers-companion-backup-2.zip").exists, seconds=60)
    assert "Leave the stick in" in app.words
    stick.set_mounts("autofs")
    see(app, "safe to pull")
    assert "games/game-1.jsonl" in zipfile.ZipFile(stick.folder / "helpers-companion-backup-2.zip").namelist()
    assert (stick.folder / BACKUP.upper()).read_text() == "mine"


def test_a_game_is_exported(app, stick):
    app.tap("export", "game:1")
    see(app, "safe to pull")
    assert stick.names() == ["helpers-companion-game-1.csv", "helpers-companion-game-1.jsonl"]


def test_a_backup_is_restored_on_another_table_in_mid_game(app, stick, tmp_path):
    (tmp_path / "data/settings.toml").write_text("screen.theme = 'light'\nserial.baud = 300")
    app.tap("backup")
    see(app, "safe to pull")
    with closing(App(tmp_path / "other")) as other:
        other.begin(3, e.Roll(total=5))
        other.tap("menu", "stick", "restore")
        see(other, BACKUP)
        other.tap(f"file:{BACKUP}")
        see(other, "Restored")
        assert len(other.view.snapshot.games) == 2
        assert (other.view.settings.screen.theme, other.view.settings.serial.baud) == ("light", 9600)
        other.throw(2, 2)
        assert other.rolls() == [5, 4]


def test_a_zip_that_is_no_backup_is_refused(app, stick):
    (stick.folder / "holiday.zip").write_text("photos")
    app.tap("restore")
    see(app, "holiday.zip")
    app.tap("file:holiday.zip")
    see(app, "not a backup")


def test_a_full_stick_keeps_no_half_file(app, stick, monkeypatch):
    write_whole = jobs.write_whole

    def write_to_a_full_one(files):
        with full_disk():
            write_whole(files)

    monkeypatch.setattr(jobs, "write_whole", write_to_a_full_one)
    app.tap("backup")
    see(app, "The stick is full")
    assert stick.names() == []


@pytest.mark.parametrize(
    ("code", "mounts", "words"),
    [(errno.EROFS, ["autofs"], "read-only"), (errno.EIO, [], "pulled out too early")],
)
def test_a_stick_that_is_read_only_or_pulled_says_so_and_play_goes_on(
    app, stick, monkeypatch, code, mounts, words
):
    def fail(_files):
        stick.set_mounts(*mounts)
        raise OSError(code, "on purpose")

    monkeypatch.setattr(jobs, "write_whole", fail)
    app.tap("backup")
    see(app, words)
    app.throw(2, 2)
    assert app.rolls() == [8, 4]


@pytest.mark.parametrize(("is_full", "verdict"), [(True, "The stick is full"), (False, "Saved as")])
def test_what_was_said_of_one_stick_is_not_said_of_the_next(app, stick, monkeypatch, is_full, verdict):
    def fail(_files):
        raise OSError(errno.ENOSPC, "on purpose")

    if is_full:
        monkeypatch.setattr(jobs, "write_whole", fail)
    app.tap("backup")
    see(app, verdict)
    stick.set_mounts()
    app.wait(1)
    assert "backup" not in app.targets
    stick.set_mounts("autofs")
    app.wait(1)
    assert verdict not in app.words
    assert "backup" in app.targets


def test_the_doctors_findings_are_on_screen(app):
    app.tap("back", "hardware", "tab:check")
    wait_for(lambda: app.words and app.view.job.findings, seconds=60)
    assert not re.search(r"sudo|/dev|/tmp|settings\.toml", app.words)
    assert re.search("All is well|To be mended", app.words)
    app.tap("details")
    assert "1 of 3" in app.words
