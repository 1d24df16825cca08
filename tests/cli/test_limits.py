"""Costly records stay within their memory, and closed streams give no traceback."""

import os
import subprocess
from contextlib import suppress

import pytest

from companion.errors import UserError
from companion.store.record import read_record
from scripts.trials.bounds_trial import run_limited
from scripts.trials.worst_records import RETHROW, START, UNDO, worst_record
from tests.support import COMMAND, GAMES, ROOT

SAMPLE = GAMES / "sun-and-moon.jsonl"
SMALL = 60  # megabytes of address space; the interpreter and its libraries take most of them


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.mark.slow
@pytest.mark.parametrize("more", [0, 5000], ids=["30 kB", "200 kB"])
def test_a_record_that_rethrows_over_many_hexes_takes_little_memory(file, more):
    heavy = (ROOT / "tests/data/heavy.jsonl").read_text()
    file.write_text(heavy + f"\n{RETHROW}\n{UNDO}" * more)
    assert run_limited("replay", file, megabytes=SMALL).status == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rolls", "hexes", "remove-build", "hex-roll", "no-board-undo"])
def test_a_tenth_of_a_worst_record_takes_little_memory(file, name):
    file.write_bytes(worst_record(name, events=10_000))
    assert run_limited("import", file, "--data-dir", file.parent, megabytes=SMALL + 20).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("blank-lines", ""),
        ("nested-time", ""),
        ("short-lines", "line 100001: A record may have at most 100000 events."),
        ("one-huge-line", "line 2: A line may have at most 1000000 characters."),
    ],
)
def test_ten_megabytes_of_padding_are_read_or_refused_within_the_memory(file, name, complaint):
    file.write_bytes(worst_record(name))
    assert run_limited("replay", file).complaint.removeprefix(f"{file}: ") == complaint


@pytest.mark.slow
def test_endless_rethrows_are_refused_with_the_limit(file):
    file.write_bytes(worst_record("rethrow-boards", events=300))
    with pytest.raises(UserError, match=r"line \d+: .* The limit is 100000\."):
        read_record(file)


@pytest.mark.slow
def test_no_depth_of_nesting_gives_a_traceback(file):
    for depth in range(800, 1000):
        file.write_text(f'{START}\n{{"event":"end_turn","at":{"[" * depth}{"]" * depth}}}')
        with suppress(UserError):
            read_record(file)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    subprocess.run([COMMAND, "import", SAMPLE, "--data-dir", folder], check=True, capture_output=True)
    return folder


def in_a_shell(data, words, redirection, **streams):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", COMMAND, "--data-dir", data, *words]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, text=True, timeout=60, env=buffered, **streams)


@pytest.mark.slow
@pytest.mark.parametrize("redirection", [">&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(
    "words",
    [
        ["status"],
        ["games"],
        ["export", "--csv"],
        ["replay", SAMPLE],
        ["import", SAMPLE],
        ["dice", "--from", os.devnull],
        ["--help"],
        ["--version"],
    ],
    ids=lambda words: words[0],
)
def test_a_command_with_closed_streams_exits_quietly(data, words, redirection):
    done = in_a_shell(data, words, redirection)
    assert done.stderr == ""
    assert done.returncode == 0


@pytest.mark.slow
def test_the_pretend_tower_ends_when_its_streams_are_closed(data):
    assert in_a_shell(data, ["simulate-tower"], "<&- >&- 2>&-").returncode == 0


@pytest.mark.slow
def test_with_standard_error_closed_a_refusal_stays_out_of_the_output(data):
    done = in_a_shell(data, ["export", "999"], "2>&-")
    assert done.stdout == ""
    assert done.returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize("word", ["status", "--help"])
def test_a_reader_that_has_left_is_no_fault(data, word):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        done = in_a_shell(data, [word], "", stdout=pipe)
    assert done.stderr == ""
    assert done.returncode == 0


@pytest.mark.slow
def test_output_to_a_full_disk_is_one_plain_fault(data):
    done = in_a_shell(data, ["status"], ">/dev/full")
    assert done.stderr == "helpers-companion: No space left on device\n"
    assert done.returncode == 1
