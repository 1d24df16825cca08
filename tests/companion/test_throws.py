"""Repeats, corrections, numbered throws and floods, on a fake clock."""

from companion.devices.button_reader import ButtonReader
from companion.devices.signals import DiceFell, DiceRead, Press
from companion.devices.tower_reader import TowerReader
from companion.settings import SerialSettings
from hardware.tower.protocol import checked_line


def told(signal):
    if isinstance(signal, DiceFell):
        return "fell"
    return f"{'correct' if signal.corrects else 'roll'} {signal.total}"


def play(*timed_lines, reader=None, **serial):
    reader = reader or TowerReader(SerialSettings(**serial))
    return [told(signal) for at, line in timed_lines for signal in reader.feed(f"{line}\n".encode(), at)]


def numbered(reader, *lines):
    return play(*((0, checked_line(*line)) for line in lines), reader=reader)


def test_equal_readings_each_close_to_the_last_are_one_throw():
    assert play((0, "3 4"), (1.5, "4 3"), (3, "7"), (4.5, "3 4"), (7, "3 4")) == ["roll 7", "roll 7"]


def test_a_different_reading_corrects_only_close_to_the_first():
    assert play((0, "3 4"), (1, "3 5"), (1.9, "3 6"), (2.5, "3 1")) == [
        "roll 7",
        "correct 8",
        "correct 9",
        "roll 4",
    ]


def test_other_dice_with_the_same_total_are_a_correction():
    assert play((0, "3 4"), (1, "2 5")) == ["roll 7", "correct 7"]


def test_a_double_from_a_tower_of_single_dice_is_no_repeat():
    assert play((0, "6"), (0.1, "6"), single_number="die") == ["roll 12"]


def test_zero_turns_the_filter_off():
    assert play((0, "7"), (0, "7"), (0, "8"), same_throw_seconds=0) == ["roll 7", "roll 7", "roll 8"]


def test_numbers_decide_instead_of_time():
    lines = [(0, "Roll #1: 3 4"), (0.1, "Roll #2: 3 4"), (60, "Roll #2: 3 4"), (70, "Roll #2: 3 5")]
    assert play(*lines) == ["roll 7", "roll 7", "correct 8"]


def test_lost_damaged_and_repeated_lines_are_counted():
    reader = TowerReader(SerialSettings())
    lines = [(0, "HELLO"), (2, "TOTAL", 8), (5, "TOTAL", 9), (2, "TOTAL", 8), (5, "TOTAL", 9)]
    assert numbered(reader, *lines) == ["fell", "roll 8", "fell", "fell", "roll 9"]
    assert play((0, checked_line(6, "TOTAL", 8).replace(",8", ",9")), reader=reader) == []
    assert (reader.numbered.lost, reader.counts["damaged"], reader.counts["repeat"]) == (3, 1, 2)


def test_a_camera_may_say_that_dice_fell_and_then_what_they_show():
    lines = [(1, "FELL"), (1, "ROLL", 3, 4), (1, "FELL"), (1, "ROLL", 3, 4)]
    assert numbered(TowerReader(SerialSettings()), *lines) == ["fell", "roll 7"]


def test_a_count_that_starts_again_unannounced_loses_no_throw():
    lines = [(number, "FELL") for number in (1, 2, 3, 1, 2, 3)]
    assert numbered(TowerReader(SerialSettings()), *lines) == ["fell"] * 6


def test_after_a_replug_throw_1_is_new_but_a_later_number_is_still_a_repeat():
    for number, again in ((1, ["fell"]), (7, [])):
        reader = TowerReader(SerialSettings())
        numbered(reader, (number, "FELL"))
        reader.opened(b"", 0)
        assert numbered(reader, (number, "FELL")) == again


def test_twenty_rolls_a_second_all_get_through():
    assert len(play(*((tick / 20, "7") for tick in range(2000)), same_throw_seconds=0)) == 2000


def test_a_flood_is_shut_out_until_it_ends():
    reader = TowerReader(SerialSettings())
    flood = play(*((tick / 1000, checked_line(tick, "TOTAL", 7)) for tick in range(1, 5000)), reader=reader)
    assert len(flood) < 110
    assert (reader.gate.shut(5), len(reader.lines)) == (True, 200)
    assert play((6, checked_line(4999, "TOTAL", 8)), reader=reader) == ["roll 8"]  # nothing to correct


def press(*timed_names):
    buttons = ButtonReader()
    signals = (buttons.contact(name, True, True, at) for at, name in timed_names)
    return [signal for signal in signals if signal]


def test_a_lone_face_lapses():
    assert press((0, "face_6"), (20, "face_2"), (21, "face_2")) == [DiceRead(4, (2, 2), "buttons", 21)]


def test_undo_takes_back_half_a_roll_and_nothing_more():
    assert press((0, "face_6"), (1, "undo"), (2, "face_2"), (3, "key_*"), (4, "undo")) == [Press("undo", 4)]


def test_another_seats_button_leaves_half_a_roll_waiting():
    assert press((0, "face_6"), (1, "seat_2"), (2, "face_1")) == [
        Press("seat_2", 1),
        DiceRead(7, (6, 1), "buttons", 2),
    ]


def test_keys_that_spell_no_total_make_no_roll():
    assert press((0, "key_0"), (1, "key_1"), (2, "key_5"), (3, "key_5")) == [DiceRead(5, None, "buttons", 3)]


def test_a_digit_amid_noise_is_no_roll_but_one_after_it_is():
    reader = TowerReader(SerialSettings())
    assert reader.feed(b"\xf3\x01\n\x9c\xff\r8\n\x80\n", 0) == []
    assert [throw.total for throw in reader.feed(b"9\n", 1)] == [9]
