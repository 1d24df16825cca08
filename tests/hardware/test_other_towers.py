"""Towers that other people built: their wrappers, what is doubtful, and what Teach can learn."""

import json
import random
from pathlib import Path

import pytest

from companion.devices.signals import DiceFell, DiceRead
from companion.devices.tower_learner import Lesson, Sample, after_a_throw
from companion.devices.tower_reader import TowerReader
from companion.settings import Settings, with_changes
from kivy_ui.__main__ import main

DATA = Path(__file__).parents[1] / "data"
CAPTURES = [json.loads(line) for line in (DATA / "captures.jsonl").read_text().splitlines()]
SHAPES = [json.loads(line) for line in (DATA / "other-towers.jsonl").read_text().splitlines()]
ONE_DIE = [json.loads(line) for line in (DATA / "one-die-towers.jsonl").read_text().splitlines()]
WRAPPERS = [
    "20:15:07.123 -> {}",
    "20:15:07.123 > {}",
    "[20:15:07] {}",
    "2030-01-02T20:15:07Z {}",
    "[2030-01-02 20:15:07.123] {}",
    "2030-01-02 20:15:07,123 - dice - INFO - {}",
    "2030-01-02 20:15:07,123 INFO {}",
    "Jan  2 20:15:07 pi tower[412]: {}",
    "[   12.345678] {}",
    "[81234] {}",
    "1234 ms: {}",
    "I (8123) dice: {}",
    "\x1b[0;32mI (8123) app_main: {}\x1b[0m",
    "[  8123][I][main.cpp:42] loop(): {}",
    "[20:15:07][D][dice:042]: {}",
    "[00:00:08.123,456] <inf> main: {}",
    "INFO:root:{}",
    "2030-01-02 20:15:07.123 | INFO     | __main__:roll:12 - {}",
    "01-02 20:15:07.123  812  812 I dice: {}",
    "2030-01-02 20:15:07,123 dice INFO {}",
    "2030-01-02 20:15:07,123:INFO:{}",
    "2030-01-02 20:15:07,123 INFO dice: {}",
    "123.456: INFO - {}",
    "1893615307: {}",
    "Wed Jan  2 20:15:07 2030 {}",
    "[00:12.345] {}",
    "[INFO] [1700000000.123] [dice_node]: {}",
    "b'{}\\r\\n'",
]
OBJECTS = [
    "{'dice': [3, 4]}",
    "{'dice': (3, 4), 'total': 7, 'ok': True}",
    "{'die_1': 3, 'die_2': 4, 'battery': None}",
    '{"event": "roll", "data": {"red": 3, "yellow": 4}}',
    '{"values": [3, 4], "sum": 7}',
    '{"d1": "3", "d2": "4"}',
    'tower/roll {"dice": [3, 4]}',
    '{"dice": [{"id": 1, "value": 3}, {"id": 2, "value": 4}]}',
    '{"die": 1, "value": 3}\n{"die": 2, "value": 4}',
    '{"die": 6, "result": 3}\n{"die": 6, "result": 4}',
    "3,4,7",
]
CHATTER = [
    "20:15:07.123 -> boot mode:(3,6)",
    "I (812) battery: 7",
    "E (812) dice: 7",
    "[WARN] 7",
    "20:15:07",
    "{'heap': {'total': 8}}",
    "{'values': [3, 4]}",
    '{"dice": 2, "value": 5}',
    '{"id": 3, "result": 4}',
    "2030-01-02 20:15:07,123 INFO battery: 7",
    "2030-01-02 20:15:07,123 battery INFO 7",
    "2030-01-02 20:15:07,123 dice ERROR 7",
    "{'dice': [3, 4], 'state': 'rolling'}",
    "{'dice': [3, 4, 5], 'total': 12}",
    "{'dice': __import__('os')}",
    "{" * 99 + "}" * 99,
]


def reader_with(changes=None, *, live=False):
    return TowerReader(with_changes(Settings(), changes or {}).serial, live)


def rolls(signals):
    """With each correction in the place of what it corrects."""
    found = []
    for signal in signals:
        if isinstance(signal, DiceRead):
            found[len(found) - signal.corrects :] = [list(signal.dice) if signal.dice else signal.total]
    return found


def read(*lines, changes=None):
    reader = reader_with(changes)
    found = rolls(reader.feed("\r\n".join([*lines, ""]).encode(), 0))
    return found, (doubt := reader.doubts.found()) and doubt.cause


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_wrapped_line_reads_as_a_plain_one(wrapper):
    lines = [
        "Dice tower v2",
        "3 4",
        "Total: 9",
        "Die 1: 2",
        "Die 2: 6",
        "You rolled: 8",
        '{"dice":[1,1]}',
        "10",
    ]
    assert read(*map(wrapper.format, lines)) == ([[3, 4], 9, [2, 6], [1, 1], 10], None)


@pytest.mark.parametrize("line", OBJECTS)
def test_an_object_or_a_row_is_read(line):
    assert read(line) == ([[3, 4]], None)


@pytest.mark.parametrize("line", CHATTER)
def test_wrapped_chatter_is_no_roll(line):
    assert read(line) == ([], None)


@pytest.mark.parametrize(
    ("stream", "cause"),
    [
        ("Rolled: 2|Rolled: 5|Rolled: 0|Rolled: 3", "zero"),
        ("3 4|0 5|2 2", "zero"),
        ("Sum: 9|Sum: 15", "impossible"),
        ("5|====|1|10|====|5|====|2", "impossible"),
        ("Die 1: 3|Die 2: 4|Total: 9", "mismatch"),
        ("Die 1: 3|Die 2: 4|Die 3: 2", "dropped"),
        ("Roll 3|Sum: 9|Roll 4|Sum: 5|Roll 5|Roll 6|Roll 7", "counter"),
        ("2|5|3|6|4|2|6|3|5|4|2|3", "one_die"),
        ("3|3|6|2|2|5|5|4|6|6|2|4", "one_die"),
        ("3|4|7|2|6|8|5|4|9", "dice_and_total"),
        ("[|  3,|  4|]|[|  6,|  5|]", "dropped"),
        ('{"dice": 2, "pips": 2}|{"dice": 2, "pips": 9}', "dropped"),
        ("Sum: 5|2 3|Sum: 10|6 4|Sum: 9|5 4|Sum: 3|1 2", "twice"),
        ("Dice: 2|Sum: 5|Dice: 2|Sum: 10|Dice: 2|Sum: 5|Dice: 2|Sum: 8", "label"),
        ("Dice: 2|Pips: 5|Dice: 2|Pips: 10|Dice: 2|Pips: 5|Dice: 2|Pips: 8", "label"),
        ("1,2|2,3|1,6|2,4|1,1|2,4", "label"),
        ("3 6|1 6|5 6|2 6|4 6|1 6|6 6", "label"),
    ],
)
def test_a_stream_that_contradicts_its_reading_is_doubted(stream, cause):
    assert read(*stream.split("|"))[1] == cause


@pytest.mark.parametrize(
    "stream",
    [
        "5|====|10|====|5|====",
        "7|7|7|9|9|9",
        "8|Battery 87|1023|-4|9|3.3",
        "Die 1: 2|Die 1: 3|Die 2: 4|Die 1: 1|Die 2: 1",
        "0|5|0|0|9|0|4|0",
        "0 0|3 4|0 0|2 2",
        "Die 0: 2|Die 1: 3|Total: 5|Die 0: 6|Die 1: 4|Total: 10",
        "5|10|5|8|5|10|5|8|5|10|5|8|5|10|5|8",
        "frame 2|Sum: 2|frame 3|Sum: 2|frame 4|Sum: 2|frame 5|Sum: 2|frame 6",
    ],
)
def test_rules_echoes_chatter_a_replaced_half_and_an_empty_tray_are_no_cause(stream):
    assert read(*stream.split("|"))[1] is None


@pytest.mark.parametrize("wording", ["{total}", "{a} {b}", "Player {seat}\n{a} {b}\nTotal: {total}"])
@pytest.mark.slow
def test_fair_dice_are_never_doubted_at_any_point_of_300_evenings(wording):
    chance = random.Random(1)
    for _evening in range(300):
        reader = reader_with()
        for roll in range(20):
            a, b = chance.randint(1, 6), chance.randint(1, 6)
            reader.feed(f"{wording}\n".format(a=a, b=b, total=a + b, seat=1 + roll % 4).encode(), 0)
            assert reader.doubts.found() is None


@pytest.mark.parametrize("wording", ["Dice: 2\nSum: {total}\n", "Sum: {total}\n{a} {b}\n"])
def test_a_live_tower_whose_lines_make_one_throw_is_not_doubted(wording):
    reader, dice = reader_with(live=True), [(2, 3), (6, 4), (1, 4), (5, 3), (6, 6), (1, 2)]
    signals = []
    for throw, (a, b) in enumerate(dice):
        signals += send(reader, [wording.format(a=a, b=b, total=a + b)], 30 * (throw + 1))
    totals = [sum(roll) if isinstance(roll, list) else roll for roll in rolls(signals)]
    assert (totals, reader.doubts.found()) == ([a + b for a, b in dice], None)


def test_a_result_by_itself_is_one_number():
    assert read('{"result": 7}') == ([7], None)


@pytest.mark.parametrize("capture", CAPTURES + SHAPES + ONE_DIE, ids=lambda capture: capture["name"])
def test_dice_says_doubtful_exactly_when_it_misreads_a_capture(capture, tmp_path, capsys):
    (tmp_path / "capture").write_bytes(capture["bytes"].encode("latin-1"))
    settings = "".join(f"serial.{key} = '{value}'\n" for key, value in capture["settings"].items())
    (tmp_path / "settings.toml").write_text(settings)
    assert main(["dice", "--data-dir", str(tmp_path), "--from", str(tmp_path / "capture")]) == 0
    out, err = capsys.readouterr()
    printed = [event.get("dice") or event["total"] for event in map(json.loads, out.splitlines())]
    doubts = [line for line in err.splitlines() if line.startswith("Doubtful: ")]
    assert len(doubts) == (printed not in ([], capture["rolls"]))
    assert all("Teach" in line for line in doubts)


@pytest.mark.parametrize("filter_seconds", [0, 2])
def test_a_die_that_was_only_picked_up_gives_way_to_the_two_that_were_thrown(filter_seconds):
    reader = reader_with({"serial.same_throw_seconds": filter_seconds}, live=True)
    timed = ((b"Die: 2\n", 10), (b"Die: 6\n", 14), (b"Die: 5\n", 14.3))
    assert rolls([signal for data, at in timed for signal in reader.feed(data, at)]) == [[6, 5]]
    assert reader.doubts.found().cause == "late_die"


def frames(chance, count):
    return "".join(f"Picked face{chance.randint(1, 6)}\r\n" for _ in range(count))


# For two dice and a source of chance: what the tower sends, in bursts that are a second apart.
TOWERS = {
    "a total with no line end": lambda a, b, chance: [f"{a + b}"],
    "dice with no line end": lambda a, b, chance: [f"{a},", f"{b},"],
    "counted from 0": lambda a, b, chance: [f"Rolled: {a - 1}\r\n", f"Rolled: {b - 1}\r\n"],
    "a pair counted from 0": lambda a, b, chance: [f"20:15:07.123 -> f={a - 1}/{b - 1}\n"],
    "a total, a rule and a count": lambda a, b, chance: [f"{a + b}\n====\n{chance.randint(1, 4)}\n"],
    "a total, then a count": lambda a, b, chance: [f"{a + b}\n{chance.randint(1, 4)}\n"],
    "dice, then their total": lambda a, b, chance: [f"{a}\n{b}\n{a + b}\n"],
    "110 frames, at once": lambda a, b, chance: [
        f"{frames(chance, 110)}Picked face{a}\r\n{frames(chance, 110)}Picked face{b}\r\n"
    ],
    "any number of frames": lambda a, b, chance: [
        f"{frames(chance, chance.randint(5, 150))}Picked face{die}\r\n" for die in (a, b)
    ],
    "both labelled as the first": lambda a, b, chance: [f"Die 1: {a}\r\nDie 1: {b}\r\n"],
    "a die and its animation's length": lambda a, b, chance: [
        f"{die}\t{chance.randint(15, 25)}\r\n" for die in (a, b)
    ],
}


def send(reader, bursts, at):
    signals = []
    for second, burst in enumerate(bursts):
        data = burst.encode()
        for start in range(0, len(data), 500):
            signals += reader.feed(data[start : start + 500], at + second)
        signals += reader.feed(b"", at + second + 0.6)
    return signals


@pytest.mark.parametrize("tower", TOWERS.values(), ids=TOWERS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_what_teach_says_it_has_learned_reads_every_later_throw(tower, seed):
    chance, listening, lesson = random.Random(seed), reader_with(live=True), Lesson()
    for throw in range(8):
        dice = chance.randint(1, 6), chance.randint(1, 6)
        mark = len(listening.transcript.so_far()) and listening.transcript.so_far()[-1].number
        send(listening, tower(*dice, chance), 30 * (throw + 1))
        sample = Sample.of([line for line in listening.transcript.so_far() if line.number > mark], dice)
        if (lesson := after_a_throw(lesson, sample)).is_learned:
            break
    assert lesson.is_learned
    taught = reader_with(lesson.changes, live=True)
    for throw, (a, b) in enumerate((a, b) for a in range(1, 7) for b in range(1, 7)):
        [roll] = rolls(send(taught, tower(a, b, chance), 30 * (throw + 1)))
        assert roll in ([a, b], a + b)
    assert taught.doubts.found() is None


def test_a_total_with_no_line_end_is_a_roll_on_a_real_port(rig):
    tower = rig.connect({"serial.line_end": "pause"})
    tower.send(b"10")
    assert rig.rolls(1) == [10]


def test_a_tower_that_says_each_total_three_times_is_not_taken_for_single_dice():
    reader = reader_with(live=True)
    for throw, total in enumerate((3, 5, 6, 4, 2)):
        send(reader, [f"{total}\n" * 3], 30 * (throw + 1))
    assert reader.doubts.found() is None


@pytest.mark.parametrize("after", ["", "Die: 9\n", "\xff\xfe\n"])
def test_a_die_whose_partner_never_comes_is_asked_about_once(after):
    reader = reader_with(live=True)
    assert reader.feed(f"Die: 4\n{after}".encode("latin-1"), 10) + reader.lapse(17) == []
    assert reader.lapse(19) + reader.lapse(30) == [DiceFell(10, "tower")]


def questions(timed_lines):
    reader, signals = reader_with(live=True), []
    for at, line in timed_lines:
        signals += reader.feed(f"{line}\n".encode(), at)
    return [signal.at for signal in signals + reader.lapse(10_000) if isinstance(signal, DiceFell)]


def test_each_throw_in_other_words_is_asked_about():
    lines = [
        "2 3",
        "ROBBER! (3 and 4)",
        "5 6",
        "4 2",
        "6 2",
        "ROBBER! (1 and 6)",
        "1 2",
        "3 5",
        "ROBBER! (2 and 5)",
        "Two 6s",
    ]
    assert questions((30 * turn, line) for turn, line in enumerate(lines)) == [30, 150, 240, 270]


@pytest.mark.parametrize(
    ("chatter", "after", "most"),
    [
        ("Player 2 next", 1, 0),
        ("Rolling 2 dice", -2, 0),
        ("Battery 87", 15, 0),
        ("v2 at 3.3 V", 15, 0),
        ("Player 2 next", 15, 2),
    ],
)
def test_a_working_towers_chatter_is_asked_about_twice_at_most(chatter, after, most):
    turns = range(30, 1200, 30)
    assert (
        len(questions(sorted([*((at, "2 3") for at in turns), *((at + after, chatter) for at in turns)])))
        == most
    )


def test_an_animation_that_is_read_as_corrections_is_doubted_and_a_topple_is_not():
    for count, cause in ((2, None), (6, "frames")):
        reader = reader_with(live=True)
        for frame in range(count):
            reader.feed(f"{frame + 1} 2\r".encode(), 10 + frame / 4)
        assert (reader.doubts.found() or [None])[0] == cause


def test_a_total_among_single_dice_is_doubted():
    assert read("5", "8", changes={"serial.single_number": "die"})[1] == "not_one_die"


START_UP = [
    "ets Jul 29 2019 12:21:46\nrst:0x1 (POWERON_RESET),boot:0x13\n",
    "load:0x3fff0030,len:1184\nload:0x40078000,len:12\n",
    "I (31) gpio: GPIO[4]| InputEn: 1\nI (32) gpio: GPIO[5]| InputEn: 1\nI (33) gpio: GPIO[12]| InputEn: 1\n",
    "Dice tower v2\nBattery 87%\n",
    *(f"Joining the network, attempt {count}\n" for count in range(1, 13)),
    *(f"Starting in {count}\n" for count in (3, 2, 1)),
    *(f"{part} on pin {pin}\n" for part, pin in (("Lamp", 5), ("Button", 2), ("Buzzer", 9))),
    *["Dice tower v2\n"] * 6,
    *(f"Battery {level}%\n" for level in (87, 88, 87, 86)),
]


def test_start_up_text_is_no_cause_for_teaching():
    reader = reader_with(live=True)
    send(reader, START_UP, 10)
    assert (len(reader.transcript.so_far()) > 30, reader.unread_throws.are_found) == (True, False)


@pytest.mark.parametrize(
    "bursts",
    [
        ["Tirada 3\n", "Tirada 6\n", "Tirada 2\n"],
        ["Tirada 3\n"] * 4,
        ["<35>\n", "<11>\n", "<62>\n"],
        ["x=-0.5 top=3\n", "x=0.1 top=3\n", "x=-0.9 top=5\n"],
        ["4", "2", "5"],
        ["".join(f"Tirada {die}\n" for die in (3, 4, 4, 5, 1, 1, 5, 3, 5, 4))],
    ],
)
def test_lines_that_keep_arriving_as_throws_do_are(bursts):
    reader = reader_with(live=True)
    send(reader, [*START_UP, *bursts], 10)
    assert reader.unread_throws.are_found


def test_so_are_lines_that_come_turn_after_turn_in_ever_new_words():
    reader, found = reader_with(live=True), []
    for turn, name in enumerate(("Ann", "Bob", "Cy", "Di", "Ed")):
        send(reader, [f"{name} throws {turn + 1}\n"], 40 * turn)
        found.append(reader.unread_throws.are_found)
    assert found == [False] * 4 + [True]


def test_a_taught_towers_chatter_is_no_cause_for_teaching_but_another_towers_throws_are():
    reader = reader_with({"serial.pattern": r"top (?P<die>\d)"}, live=True)
    send(reader, [f"tilt {tilt}\n" for tilt in (3, 1, 4, 1, 5, 2, 6, 5, 3, 5, 1, 2)], 10)
    assert not reader.unread_throws.are_found
    for turn, die in enumerate((3, 6, 2)):
        send(reader, [f"Tirada {die}\n"], 60 * (turn + 1))
    assert reader.unread_throws.are_found
