import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from companion.errors import UserError
from companion.settings import Settings, load_settings, save_settings, with_changes
from companion.settings.model import READERS, TABLES
from hardware.gpio.wiring import Wiring
from scripts.dev import settings_manual

DOCS = Path(__file__).parents[2] / "docs"
CLEAN = '[serial]\nport = "off"\nbaud = 115200\n[gpio.buttons]\nend_turn = 4\n[sound]\nmuted = true\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def load(file, text, encoding="utf-8"):
    file.write_bytes(text.encode(encoding))
    return load_settings(file)


def test_no_file_means_the_defaults(file):
    assert load_settings(file) == (Settings(), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it_reads_like_a_clean_one(file, encoding):
    typed = '\r\n[Serial]\r\nPORT = "Off"\r\nBaud =\u00a0"115200"\r\n[GPIO.Buttons]\r\nend-turn = "GPIO4"\r\n'
    assert load(file, typed + '[sound]\r\nmuted = "Yes"', encoding) == load(file, CLEAN)
    assert load_settings(file)[0].gpio.buttons == {"end_turn": 4}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[serial]\n\nbuad = 9600", "line 3: serial.buad is not a setting. Did you mean serial.baud?"),
        ("baud = 9600", "line 1: baud is not a setting. Did you mean serial.baud?"),
        ("#\n[buttons]\nroll = 4", "line 2: buttons is not a setting. Did you mean gpio.buttons?"),
        ("[gpio.buttons]\ntotal_13 = 4", "line 2: gpio.buttons.total_13 is not a setting"),
        ("xyzzy = 1", "line 1: xyzzy is not a setting. Remove it."),
        ("serial = 1", "line 1: serial is a section"),
        ("[serial]\nbaud = 300\nBaud = 600", "line 3: serial.baud is set twice"),
        ('[serial]\nbaud = "9,600"', 'line 2: serial.baud cannot be "9,600". Give a whole number'),
        ("[serial]\nbaud = true", "line 2: serial.baud cannot be true"),
        ("[serial]\nbaud = 0x" + "f" * 9000, "line 2: serial.baud cannot be …"),
        ("[serial]\nsame_throw_seconds = nan", "line 2: serial.same_throw_seconds cannot be nan"),
        ('[serial]\nport = "COM3"', 'line 2: serial.port cannot be "COM3". Give "auto"'),
        ("[serial]\npattern = '(?P<a>'", "line 2: serial.pattern cannot be"),
        ("[serial]\npattern = '\\d'", "groups named a and b"),
        (
            "#\nscreen = {rotation = 45}",
            "line 2: screen.rotation cannot be 45. Give one of: 0, 90, 180, 270.",
        ),
        ("[gpio.buttons]\nroll = 28", "line 2: gpio.buttons.roll cannot be 28. There is no such pin."),
        (
            "[gpio]\nbuzzer = 4\nleds.seat_1 = 4",
            "line 3: Pin 4 is used twice, by gpio.buzzer and gpio.leds.seat_1",
        ),
        ("[gpio.keypad]\nrows = [5, 6, 7, 8]", "line 2: A keypad needs both rows and columns."),
        ("[gpio.keypad]\nrows = [5, 6, 7, 8]\ncolumns = [8, 9, 10]", "line 3: Pin 8 is used twice"),
        ("[serial]\nport = auto\n", "line 2: This is not TOML"),
        ("[serial]\npattern = 'open\nbaud = 300\n", "line 2: This is not TOML"),
        ("a = " + "[" * 5000, "This is not TOML"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_names_its_line_and_the_remedy(file, text, fault):
    (message,) = load(file, text)[1]
    assert message.startswith(f"{file}: ")
    assert fault in message


@pytest.mark.parametrize(
    ("faulty", "pins"),
    [
        ("volume = 200", {"end_turn": 4}),
        ("[gpio.leds]\nseat_1 = 4", {}),
        ("[gpio.leds]\nseat_9 = 5", {}),
        ("[leds]\nseat_1 = 5", {}),
        ("volume = loud", {}),
    ],
)
def test_the_sound_parts_stay_in_force_but_no_doubtful_pin_is_touched(file, faulty, pins):
    settings, faults = load(file, CLEAN + faulty)
    assert (settings.serial.baud, settings.sound.muted, settings.sound.volume) == (115200, True, 70)
    assert (settings.gpio, len(faults)) == (Wiring(pins), 1)


def test_a_file_that_cannot_be_read_is_a_fault(tmp_path):
    assert load_settings(tmp_path) == (Settings(), (f"{tmp_path}: this is a folder, not a file.",))


VALUES = [
    "4",
    "-1",
    "1e400",
    "nan",
    "true",
    '"x"',
    '""',
    "[]",
    "[4, 5, 6, 7]",
    "[[1]]",
    "{}",
    "{a=1}",
    "1979-05-27",
]
toml_lines = st.one_of(
    st.builds("{} = {}".format, st.sampled_from([*READERS, *sorted(TABLES)]), st.sampled_from(VALUES)),
    st.builds("[{}]".format, st.sampled_from(sorted(TABLES))),
    st.text(max_size=8),
)


@examples(derandomize=True, database=None, deadline=None, max_examples=200)
@given(lines=st.lists(toml_lines, max_size=6))
def test_any_file_gives_settings_that_are_sound(tmp_path_factory, lines):
    settings, _faults = load(tmp_path_factory.getbasetemp() / "any.toml", "\n".join(lines))
    assert with_changes(settings, {}) == settings


def test_saving_keeps_comments_spelling_and_mode(file):
    file.write_text("# mine\n[Serial]\nBaud = 300  # slow\npattern = '(?P<total>.)'\n")
    file.chmod(0o664)
    save_settings(
        file, {"serial.baud": 600, "serial.pattern": None, "sound.muted": True, "gpio.buzzer": None}
    )
    assert file.read_text() == "# mine\n[Serial]\nBaud = 600  # slow\n\n[sound]\nmuted = true\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o664
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "text",
    [
        "",
        CLEAN,
        "serial.baud = 300\ngpio.buttons.undo = 5",
        "serial = {baud = 300}\ngpio = {buttons = {undo = 5}}",
        "[gpio.buttons]\nundo = 5\n[serial]\n[gpio.leds]\nseat_2 = 6",
    ],
)
def test_saving_agrees_with_changing_in_memory(file, text):
    changes = {
        "serial.pattern": r"é(?P<total>\d+)",
        "gpio.buzzer": 9,
        "gpio.leds.seat_1": 7,
        "screen.theme": "light",
    }
    before = load(file, text)[0]
    save_settings(file, changes)
    assert load_settings(file) == (with_changes(before, changes), ())


def test_a_new_file_in_a_shared_folder_is_shared(file):
    file.parent.chmod(0o2775)
    save_settings(file, {"sound.volume": 5})
    assert stat.S_IMODE(file.stat().st_mode) == 0o664


def test_saving_goes_through_a_link(file, tmp_path):
    file.symlink_to(tmp_path / "elsewhere.toml")
    save_settings(file, {"sound.volume": 5})
    assert load_settings(tmp_path / "elsewhere.toml")[0].sound.volume == 5


@pytest.mark.parametrize(("text", "volume", "cause"), [("[sound", 5, "line 1"), (CLEAN, 500, "0 to 100")])
def test_a_broken_file_or_a_wrong_change_saves_nothing(file, text, volume, cause):
    file.write_text(text)
    with pytest.raises(UserError, match=cause):
        save_settings(file, {"sound.volume": volume})
    assert file.read_text() == text


def test_a_place_that_cannot_be_written_is_named(file):
    file.write_text("")
    with pytest.raises(UserError, match="cannot be saved"):
        save_settings(file / "settings.toml", {"sound.volume": 5})


def test_every_example_in_the_docs_loads_without_fault(file):
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    found = [
        block for page in pages for block in re.findall(r"```toml\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert len(found) >= 8
    assert [fault for block in found for fault in load(file, block)[1]] == []


def test_the_docs_list_every_setting():
    page = (DOCS / "settings.md").read_text()
    assert [
        key for key in READERS if f"`{key.rpartition('.')[2]}`" not in page and not key[-1].isdigit()
    ] == []


def test_the_manuals_tables_are_current():
    """To mend it: python -m scripts.dev.settings_manual"""
    assert settings_manual.PAGE.read_text() == settings_manual.current_page()


def test_every_default_is_an_allowed_value():
    assert with_changes(Settings(), {}) == Settings()


def test_sound_settings_load_no_library_that_only_faults_patterns_or_saving_need(file):
    file.write_text(CLEAN)
    script = (
        "import pathlib, sys; from companion.settings import load_settings\n"
        "load_settings(pathlib.Path(sys.argv[1]))\n"
        "print({'difflib', 'regex', 'tomlkit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, file], text=True) == "set()\n"
