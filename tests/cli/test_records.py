"""`replay`, `import`, `export`, `status` and `games`."""

import csv
import io
import json
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import __version__
from companion.errors import UserError
from companion.rules.events import EVENTS
from companion.store.record import read_record
from kivy_ui.__main__ import main
from scripts.trials.open_game import OpenGame
from tests.support import GAMES, run

pytestmark = pytest.mark.slow

SAMPLE = GAMES / "sun-and-moon.jsonl"
START = SAMPLE.read_text().splitlines()[0]
ROLL = '{"event":"roll","total":8}'


@pytest.fixture
def command(tmp_path, capsys):
    """Exit status, standard output and standard error."""
    return lambda *words: (
        main([*map(str, words), "--data-dir", str(tmp_path / "data")]),
        *capsys.readouterr(),
    )


@pytest.fixture
def record(tmp_path):
    def write(*lines):
        (tmp_path / "game.jsonl").write_text("\n".join(lines))
        return tmp_path / "game.jsonl"

    return write


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def test_replay_prints_each_state_and_saves_nothing(command, tmp_path):
    status, out, _err = command("replay", SAMPLE, "--json")
    states = parsed(out)
    assert [state.pop("call") is None for state in states] == [not state["last_roll"] for state in states]
    assert (status, states) == (0, parsed(SAMPLE.with_suffix(".states.jsonl").read_text()))
    assert list(tmp_path.iterdir()) == []


def test_replay_narrates(command, record):
    names = [player["name"] for player in json.loads(START)["players"]]
    out = command("replay", record(START, ROLL))[1]
    assert f"2. {names[0]} rolls 8\n        > {names[2]}: did the 8 bring you nothing?" in out


def test_import_then_export_keeps_unknown_keys_and_earlier_games(command, record):
    odd = record(START, '{"event":"roll","total":8,"at":"yesterday","Note":{"é":[1.5]}}')
    assert [command("import", file)[0] for file in (SAMPLE, odd)] == [0, 0]
    assert parsed(command("export")[1]) == parsed(odd.read_text())
    assert parsed(command("export", 1)[1]) == parsed(SAMPLE.read_text())
    assert [(game["game"], game["current"]) for game in parsed(command("games", "--json")[1])] == [
        (1, False),
        (2, True),
    ]
    assert "1 roll; Unfinished" in command("games")[1]
    assert command("export", 3)[0] == 1


def test_while_the_table_is_open_status_works_and_import_is_refused(command, tmp_path):
    command("import", SAMPLE)
    with closing(OpenGame(tmp_path / "data")):
        assert parsed(command("status", "--json")[1]) == parsed(command("replay", SAMPLE, "--json")[1])[-1:]
        assert "Offer: " in command("status")[1]
        status, _out, err = command("import", SAMPLE)
    assert (status, "already open" in err, len(parsed(command("games", "--json")[1]))) == (1, True, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"event":"dance"}', 'Unknown event "dance". Choose from: '),
        (START, 'This is a second "start".'),
        ('{"event":"use","seat":9}', "There is no seat 9."),
        ('{"event":"use","seat":true}', '"seat" must be: a whole number.'),
        ('{"event":"use"}', '"seat" is missing.'),
        ('{"event":"use","seat":2}', 'add "anyway": true'),
        ('{"event":"roll","dice":[0,7]}', '"dice" must be: two numbers from 1 to 6'),
        ('{"event":"roll","total":13}', '"total" must be: a number from 2 to 12'),
        ('{"event":"roll","total":8,"Total":9}', '"total" is given twice.'),
        ('{"event":"roll","dice":[1,2],"total":4}', "the dice add up to 3"),
        ('{"event":"roll"}', 'needs "dice" or "total"'),
        ('{"event":"numbers","seat":1,"numbers":[7]}', "without 7"),
        ('{"event":"undo"}', "nothing to undo"),
        ('{"event":"redo"}', "nothing to redo"),
        ('{"event":"correct","total":5}', "Nothing has been rolled yet."),
        ('{"event":"decline","seat":3}', "Nothing has been rolled yet."),
        ('{"event":"produced","seat":3}', "Nothing has been rolled yet."),
        ('{"event":"robber","hex":[0,0]}', "The game has no board."),
        ("roll 8", "not a JSON object"),
        ('{"event":"roll","total":8,}', "trailing comma"),
        pytest.param("[" * 100_000, "not a JSON object", id="deep"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause_and_stores_nothing(command, record, line, cause):
    file = record(START, "", line)
    status, out, err = command("import", file)
    assert (status, out) == (1, "")
    assert err.startswith(f"{file}: line 3: ")
    assert cause in err
    assert command("games")[1] == "No games yet.\n"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([START, *["{}"] * 100_000], "at most 100000 events"),
        ([START, " " * 10_000_000], "The limit is 10 MB"),
    ],
    ids=["events", "bytes"],
)
def test_a_record_past_a_limit_is_refused_before_any_line_is_read(command, record, lines, cause):
    assert cause in command("replay", record(*lines))[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_as_people_save_it_reads_like_a_clean_one(command, tmp_path, record, encoding):
    clean = command(
        "replay", record(START, '{"event":"roll","dice":[3,5]}', '{"event":"use","seat":3}'), "--json"
    )
    shouted = START.replace('"red"', '"RED"').replace("offer", "Offer")
    text = "\r\n".join(
        ["", shouted, " ", '{"Event":"Roll","dice":["3",5.0]}', '{"event":"use","seat":"3"}', ""]
    )
    (tmp_path / "saved.jsonl").write_bytes(text.encode(encoding))
    assert command("replay", tmp_path / "saved.jsonl", "--json") == clean


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 13) | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["hex", "colour"]), inner),
    max_leaves=5,
)


@given(st.sampled_from(sorted(EVENTS)), st.data())
def test_no_event_gives_a_traceback(tmp_path_factory, tag, data):
    fields = data.draw(st.dictionaries(st.sampled_from(EVENTS[tag].__struct_fields__), VALUES))
    file = tmp_path_factory.getbasetemp() / "any.jsonl"
    file.write_text("\n".join([START, ROLL, json.dumps({"event": tag, **fields})]))
    try:
        assert len(read_record(file).lines) == 3
    except UserError as error:
        assert str(error).startswith(f"{file}: line 3: ")


def test_a_name_is_never_a_formula_or_a_terminal_command(command, record):
    first = json.loads(START)
    first["players"][0]["name"] = "=1+1\x1b[2J"
    file = record(json.dumps(first), '{"event":"roll","dice":[3,5]}')
    command("import", file)
    row = list(csv.DictReader(io.StringIO(command("export", "--csv")[1])))[1]
    assert [row[key] for key in ("player", "die_1", "total", "words")] == [
        "'=1+1 [2J",
        "3",
        "8",
        "'=1+1 [2J rolls 8",
    ]
    assert "\x1b" not in command("replay", file)[1] + command("status")[1] + command("games")[1]


def test_help_version_and_wrong_usage():
    assert run("--version").stdout == f"helpers-companion {__version__}\n"
    assert "replay" in run("--help").stdout
    assert [run(*words).returncode for words in (["dance"], ["replay"], ["--size", "big"])] == [2, 2, 2]


@pytest.mark.parametrize("dead", [{}, {"DISPLAY": "/no/such/socket"}, {"WAYLAND_DISPLAY": "/no/such/socket"}])
def test_with_no_display_it_says_what_can_be_run_instead(tmp_path, dead):
    done = run("--data-dir", tmp_path, "--serial", "off", env={"LANG": "C", **dead})
    assert 'File "' not in done.stderr
    assert (done.returncode, "no display" in done.stderr, "replay" in done.stderr) == (1, True, True)


def test_no_command_but_the_table_loads_kivy(tmp_path):
    commands = [["import", str(SAMPLE)], ["replay", str(SAMPLE)], ["export"], ["status"], ["games"]]
    script = (
        "import sys; from kivy_ui.__main__ import main\n"
        f"done = [main([*words, '--data-dir', {str(tmp_path)!r}]) for words in {commands}]\n"
        "print(done, 'kivy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith(
        "[0, 0, 0, 0, 0] False\n"
    )
