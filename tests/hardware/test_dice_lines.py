import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.tower.baud import BaudHunter
from hardware.tower.dice_lines import DiceLines
from hardware.tower.protocol import checked_line

CAPTURES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/captures.jsonl").read_text().splitlines()
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def rolls(reader, data, now=0.0):
    lines = reader.feed(data.encode() if isinstance(data, str) else data, now)
    return [
        list(line.values) if len(line.values) == 2 else line.values[0]
        for line in lines
        if line.meaning == "roll"
    ]


@pytest.mark.parametrize("capture", CAPTURES, ids=lambda capture: capture["name"])
@pytest.mark.parametrize("size", [1, 3, 1000])
def test_captures_in_pieces_of_any_size(capture, size):
    reader = DiceLines(capture["settings"].get("single_number", "total"), capture["settings"].get("pattern"))
    data = capture["bytes"].encode("latin-1")
    pieces = (data[start : start + size] for start in range(0, len(data), size))
    assert [roll for piece in pieces for roll in rolls(reader, piece)] == capture["rolls"]


PAIRS = """\
3\t4
3 | 4
(3, 4)
[3,4]
Rolled: 3 and 4
You rolled a 3 and a 4!
Dice: 3 + 4 = 7
Dice rolled: 3, 4
Roll 12: 3 + 4 = 7
Roll #12: 3 4
2d6: 7 (3+4)
🎲 3 & 4
D1=3 D2=4
dice1:3,dice2:4,sum:7
Die 1 = 3 | Die 2 = 4 | Total = 7
Red: 3, Yellow: 4
Würfel 1: 3 Würfel 2: 4 Summe: 7
First die: 3\\nSecond die: 4\\nSum: 7
Die: 3\\nDie: 4
3 4\\nTotal: 7
{"die1": 3, "die2": 4, "total": 7, "battery": 3.9}"""
TOTALS = """\
You rolled a 7!
Rolled:7
Dice    : 7
Dice roll: 7
DiceValue: 7
Dice rolled! Result: 7
total= 7
The end\\nSum is 7
{"roll": 7}"""
NOT_ROLLS = """\
ets Jan  8 2013,rst cause:2, boot mode:(3,6)
rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)
mode:DIO, clock div:2
Dice ID: 4
Dice 2
Dice (3)
Number of dice: 2
Rolling... 4
Total rolls: 7
Player 2 rolled: 5
Roll 3: 4
roll 1 =5
Roll #5
DICE:1,2,3,4,5
Dice 3: 4
Dice 2: 4
Die 0: 3\\nDie 1: 4
Left: 1 Right: 1
3-4
3/4
3:4
3.
34
007
٣ ٤
2d6
4!
Die 1: 2, Die 2: 3, Total: 6
{"dice": [3, 4], "total": 8}
{"dice": [true, 4]}
{"dice": [3, 4, 5]}
{"d1": 3, "d2": 4, "d3": 5}
{"total": 7.5}
{"dice": [3, 4]
$DICE,1,ROLL,3,4*0000
$DICE,1,ROLL,3,4"""


def sent(example):
    return example.replace("\\n", "\r\n") + "\r\n"


@pytest.mark.parametrize("example", PAIRS.split("\n"))
def test_wordings_of_two_dice(example):
    assert rolls(DiceLines(), sent(example)) == [[3, 4]]


@pytest.mark.parametrize("example", TOTALS.split("\n"))
def test_wordings_of_a_total(example):
    assert rolls(DiceLines(), sent(example)) == [7]


@pytest.mark.parametrize("example", NOT_ROLLS.split("\n"))
def test_lines_that_are_no_roll(example):
    assert rolls(DiceLines(), sent(example)) == []


def test_half_a_roll_lapses_and_does_not_pair_with_the_next_players_die():
    reader = DiceLines("die")
    assert rolls(reader, "6\n", now=100) == []
    assert (reader.half_roll(107), reader.half_roll(109)) == (6, None)
    assert rolls(reader, "2\n3\n", now=109) == [[2, 3]]


@pytest.mark.parametrize("between", [b"\xff\xfe\n", b"9\n"])
def test_a_die_does_not_pair_across_a_spoiled_line(between):
    assert rolls(DiceLines("die"), b"6\n" + between + b"2\n3\n") == [[2, 3]]


def test_a_total_that_disagrees_with_dice_on_their_own_lines_is_no_second_roll():
    assert rolls(DiceLines(), "Die 1: 3\nDie 2: 4\nTotal: 11\n") == [[3, 4]]


@pytest.mark.parametrize(
    "line", ["12\n", "3 4\n", "ROLL 3 4\n", "Dice 1: 3  Dice 2: 4\n", "4+4=8\n", "Timer: 7\n"]
)
def test_the_halves_of_a_cut_line_never_make_a_roll(line):
    for place in range(1, len(line)):
        reader = DiceLines()
        before = rolls(reader, line[:place])
        reader.cut(0)
        assert before + rolls(reader, line[place:] + "5 6\n") == [[5, 6]]


def test_a_tower_that_starts_afresh_after_a_cut_loses_no_roll():
    reader = DiceLines()
    rolls(reader, "ROLL 3")
    reader.cut(0)
    assert rolls(reader, "ROLL 5 6\n") == [[5, 6]]


def test_a_stray_byte_from_a_reset_does_not_spoil_a_later_roll():
    reader = DiceLines()
    assert rolls(reader, b"\x00\xff", now=1) + rolls(reader, "3 4\n", now=30) == [[3, 4]]


def test_an_endless_line_takes_no_memory_and_its_end_is_no_roll():
    reader = DiceLines()
    tracemalloc.start()
    for _ in range(1000):
        reader.feed(b" " * 4096, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert rolls(reader, "3 4\n5 6\n") == [[5, 6]]


WORDS = [
    "roll",
    "Dice",
    "die",
    "total",
    "{",
    "}",
    '"dice"',
    "[",
    "]",
    "$DICE",
    "*",
    *" ,:=+#\n\r\x000123456789",
]
streams = st.one_of(st.binary(), st.lists(st.sampled_from(WORDS)).map(lambda words: "".join(words).encode()))


@seeded
@given(streams, st.sampled_from(["total", "die"]), st.integers(1, 9))
def test_any_bytes_give_only_possible_rolls_however_they_are_split(data, single_number, size):
    whole, reader = rolls(DiceLines(single_number), data + b"\n"), DiceLines(single_number)
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    assert [roll for piece in [*pieces, b"\n"] for roll in rolls(reader, piece)] == whole
    assert all(
        roll in range(2, 13) if isinstance(roll, int) else set(roll) <= set(range(1, 7)) for roll in whole
    )


@seeded
@given(streams, st.integers(1, 6), st.integers(1, 6))
def test_a_good_line_is_read_whatever_came_before(data, a, b):
    assert rolls(DiceLines(), data + f"\n{checked_line(1, 'ROLL', a, b)}\n".encode())[-1] == [a, b]


def test_a_patterns_groups_may_catch_what_is_no_number():
    assert rolls(DiceLines(pattern=r"(?P<a>.*)/(?P<b>.+)?"), "x/y\n²/3\n/\n9/9\n03/ 4\n") == [[3, 4]]


def hear(hunter, *bursts):
    for burst in bursts:
        hunter.hear(burst)
        hunter.end_burst()
    return hunter.rate, hunter.hunting


def test_start_up_noise_alone_is_not_a_wrong_speed():
    assert hear(BaudHunter(9600), b"\xfe\x8c\x00" * 50, b"3 4\n", b"\xfe", b"\xfe\x8c") == (9600, False)


def test_every_usual_speed_is_tried_and_then_the_set_one_again():
    hunter = BaudHunter(31250)
    tried = [hear(hunter, b"\xfe\x8c")[0] for _ in range(10)]
    assert tried == [31250, 9600, 115200, 57600, 38400, 19200, 230400, 4800, 2400, 31250]
