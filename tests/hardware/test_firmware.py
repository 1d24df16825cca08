"""The real firmware binary, run by simavr, against the real reader on a pseudo-terminal."""

import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from companion.devices.signals import DiceFell, DiceRead
from companion.devices.tower_reader import TowerReader
from companion.settings import SerialSettings

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    subprocess.run(["make", "-s", "-C", HERE.parents[1] / "hardware/firmware", f"BUILD={folder}"], check=True)
    subprocess.run(["gcc", "-O2", "-o", folder / "bench", HERE / "bench.c", "-lsimavr", "-lelf"], check=True)
    return folder


class Board:
    def __init__(self, build, wire):
        command = [build / "bench", build / "tower.elf", str(wire)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, pass_fds=[wire], text=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.communicate(timeout=15)

    def do(self, command, value=0):
        print(command, value, file=self.process.stdin, flush=True)
        return next(int(line[2:]) for line in self.process.stdout if line.startswith("= "))

    def wait(self, ms):
        self.do("wait", round(ms * 1000))

    def pulse(self, contact, *closed_and_open_ms):
        for place, ms in enumerate(closed_and_open_ms):
            self.do(contact, 1 - place % 2)
            self.wait(ms)


@pytest.fixture
def board(build, rig):
    with Board(build, rig.connect({"serial.same_throw_seconds": 2}).fd) as board:
        board.wait(300)
        yield board


def kinds(rig, lines):
    """The kinds of signal posted, once the tower has sent this many lines."""
    rig.until_tower(mark=lines)
    return [type(signal) for signal in rig.signals]


def test_it_greets_at_9600_baud_and_makes_no_roll(board, rig):
    assert board.do("baud") == pytest.approx(9600, rel=0.02)
    assert [line.read_as for line in rig.until_tower(mark=2).lines] == ["hello", "hello"]
    assert rig.signals == []


def test_two_dice_through_the_beam_are_one_throw(board, rig):
    board.pulse("beam", 0.3, 200, 4, 2000)
    board.pulse("beam", 4, 2000)
    assert kinds(rig, 6) == [DiceFell, DiceFell]
    assert (rig.status.tower.repeated, rig.status.tower.lost, rig.status.tower.damaged) == (2, 0, 0)


def test_a_jammed_chute_lights_the_led_and_reports_once(board, rig):
    board.pulse("beam", 20_000)
    assert board.do("led") == 1
    board.do("beam", 0)
    board.pulse("button", 50, 500)
    assert board.do("led") == 0
    assert kinds(rig, 6) == [DiceFell, DiceRead]


def test_a_bouncing_or_held_button_throws_once_and_a_spike_never(board, rig):
    board.pulse("button", 2, 500)
    board.pulse("button", 1, 1, 2, 1, 10_000, 3, 30, 2, 1, 500)
    board.pulse("beam", 4, 500)
    assert kinds(rig, 6) == [DiceRead, DiceFell]


def test_quick_throws_are_told_apart_by_number_and_not_by_time(board, rig):
    for _ in range(20):
        board.pulse("button", 50, 250)
    assert kinds(rig, 42) == [DiceRead] * 20
    assert not any(throw.corrects for throw in rig.signals)


def test_the_first_throw_after_a_reset_is_not_a_repeat(board, rig):
    board.pulse("beam", 4, 500)
    board.do("reset")
    board.wait(300)
    board.pulse("beam", 4, 500)
    assert kinds(rig, 8) == [DiceFell, DiceFell]


def capture_presses(build, file, count):
    finger = random.Random(1)
    with file.open("wb") as wire, Board(build, wire.fileno()) as board:
        board.wait(300)
        for _ in range(count):
            board.pulse("button", finger.uniform(30, 60), finger.uniform(160, 200))
    return file.read_bytes()


def test_its_dice_are_fair(build, tmp_path):
    throws = TowerReader(SerialSettings(), live=False).feed(capture_presses(build, tmp_path / "wire", 720), 0)
    pairs = Counter(throw.dice for throw in throws)
    assert (len(throws), len(pairs)) == (720, 36)
    assert (
        sum((count - 20) ** 2 / 20 for count in pairs.values()) < 66.6
    )  # chi-squared, 35 degrees, p = 0.001


def test_no_single_flipped_bit_makes_a_wrong_roll(build, tmp_path):
    def dice_in(data):
        return [signal.dice for signal in TowerReader(SerialSettings()).feed(data, 0)]

    sent = capture_presses(build, tmp_path / "wire", 2)
    right = dice_in(sent)
    assert len(right) == 2
    for place in range(len(sent)):
        for bit in range(8):
            assert dice_in(sent[:place] + bytes([sent[place] ^ 1 << bit]) + sent[place + 1 :]) == right
