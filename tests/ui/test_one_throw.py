"""Tower lines, the camera, buttons and taps all report throws. One throw is one roll, and none is lost."""

import random
from contextlib import closing

import pytest

from companion.devices.button_reader import ButtonReader
from companion.devices.camera_reader import CameraReader
from companion.devices.signals import DiceRead, Press
from companion.devices.tower_reader import TowerReader
from companion.play.commands import EnterRoll, Settle
from companion.play.late_taps import missed_roll
from companion.rules import events as e
from companion.settings import SerialSettings
from hardware.camera.messages import Guess, Photo
from hardware.tower.protocol import checked_line
from kivy_ui.intents import Send
from tests.support import WHITE
from tests.ui.conftest import App

NO_ROLL = "That was no roll"


class Sources:
    """Steps such as the tower's "1,FELL", "camera 1,ROLL,3,4", "guess 1,3,4", "tap 9" and "buttons 4 4"."""

    def __init__(self, app):
        self.app, self.tower, self.camera = app, TowerReader(SerialSettings()), CameraReader()
        if not app.view.has_game:
            app.begin(4, e.Numbers(WHITE, e.NUMBERS))

    def __call__(self, *steps, apart=3):
        for step in steps:
            self.app.now += apart
            self.tell(step)

    def tell(self, step):
        app, (source, _space, words) = self.app, step.rpartition(" ")
        if source == "tap":
            app.do(Send(EnterRoll(int(words))))
        elif source.startswith("buttons"):
            dice = tuple(map(int, step.split()[1:]))
            app.receive(DiceRead(sum(dice), dice if len(dice) == 2 else None, "buttons", app.now))
        elif source == "guess":
            number, *dice = map(int, words.split(","))
            self.camera.guess = Guess(number, tuple(dice), Photo(b"", 2, 1))
            self.tell(f"camera {number},FELL")
        elif source == "camera":
            app.receive(self.camera.feed(checked_line(*words.split(",")), app.now))
        else:
            line = checked_line(*words.split(","))
            line = f"{line[:-1]}{'1' if line[-1] == '0' else '0'}" if source == "damaged" else line
            for signal in self.tower.feed(f"{line}\n".encode(), app.now):
                app.receive(signal)


@pytest.fixture
def table(app):
    return Sources(app)


def asked(app):
    return [doubt.kind for doubt in app.view.snapshot.doubts if doubt.kind != "twin"]


@pytest.mark.parametrize(
    ("steps", "rolls", "questions"),
    [
        (["1,FELL", "2,FELL", "tap 9"], [9], ["fell"]),
        (["guess 1,3,5", "camera 2,ROLL,4,5"], [9], ["fell"]),
        (["19,ROLL,1,2", "damaged 20,ROLL,2,2", "21,ROLL,2,3"], [3, 5], ["fell"]),
        (["19,ROLL,1,2", "damaged 20,ROLL,2,2", "tap 4", "21,ROLL,2,3"], [3, 4, 5], []),
        (["19,ROLL,1,2", "21,ROLL,2,3", "20,ROLL,2,2"], [3, 4, 5], []),
        (["1,FELL", "2,FELL", "tap 9", "1,ROLL,2,2"], [4, 9], []),
        (["1,ROLL,4,4", "2,FELL", "tap 8"], [8, 8], []),
        (["1,FELL", "tap 5", "2,ROLL,2,3"], [5, 5], []),
        (["1,ROLL,6,2", "buttons 4 4"], [8, 8], []),
        (["1,ROLL,6,2", "buttons 2 6"], [8], []),
        (["1,FELL", "tap 8", "1,ROLL,3,1"], [8], ["toppled"]),
        (["1,ROLL,1,2", "tap 5", "1,ROLL,3,2"], [5], []),
        (["1,ROLL,1,2", "tap 9", "1,ROLL,3,2"], [3, 9], ["toppled"]),
        (["1,ROLL,5,3", "1,FELL"], [8], ["toppled"]),
        (["1,ROLL,5,3", "1,FELL", "1,ROLL,5,3"], [8], []),
        (["1,ROLL,5,3", "1,FELL", "1,ROLL,5,4"], [9], []),
        (["1,ROLL,5,3", "1,FELL", "tap 6"], [6], []),
        (["camera 1,ROLL,3,5", "1,ROLL,5,3", "tap 8"], [8], []),
        (["1,ROLL,5,3", "tap 8", "tap 8"], [8], []),
        (["1,FELL", "camera 1,ROLL,3,5", "2,FELL"], [8], ["fell"]),
        (["camera 1,ROLL,3,5", "1,FELL"], [8], []),
        (["1,ROLL,1,2", "3,FELL", "camera 1,ROLL,4,5", "tap 4"], [3, 4, 9], []),
        (["1,ROLL,3,5", "0,HELLO", "1,ROLL,3,5"], [8, 8], []),
        (["camera 1,ROLL,3,5", "camera 0,HELLO", "camera 1,ROLL,3,5"], [8, 8], []),
    ],
    ids=str,
)
def test_reports_a_few_seconds_apart(app, table, steps, rolls, questions):
    for step in steps:
        if step.endswith("camera 0,HELLO"):
            assert table.camera.feed(checked_line(0, "HELLO"), app.now) is None
        else:
            table(step)
    assert (app.rolls(), asked(app)) == (rolls, questions)


def test_a_late_tap_does_not_answer_the_next_throw_too(app, table):
    table("1,FELL", "tap 9", apart=30)
    table("2,FELL", apart=1)
    assert (app.rolls(), asked(app)) == ([9], ["fell"])


def test_two_readers_that_disagree_at_once_are_asked_about(app, table):
    table("1,ROLL,3,4", "camera 1,ROLL,3,5", apart=0.5)
    app.tap("answer:correct")
    assert app.rolls() == [8]


@pytest.mark.parametrize(("meanwhile", "rolls", "questions"), [([], [], ["fell"]), (["tap 8"], [8], [])])
def test_a_lone_face_that_lapses_is_asked_about_unless_its_total_was_tapped(
    app, table, meanwhile, rolls, questions
):
    buttons = ButtonReader()
    buttons.contact("face_3", True, True, app.now)
    table(*meanwhile)
    assert buttons.lapse(app.now + 1) is None
    app.receive(buttons.lapse(app.now + 9))
    assert (app.rolls(), asked(app), buttons.lapse(app.now + 10)) == (rolls, questions, None)


def test_a_button_pressed_twice_is_one_roll(app, table):
    table("buttons 8", "buttons 8", apart=0.3)
    for _press in range(2):
        app.now += 0.3
        app.receive(Press("roll", app.now))
    assert app.state.rolls == 2


@pytest.mark.parametrize(("taps", "rolls"), [(["roll:4"], [3, 4, 5]), (["answer:dismiss"], [3, 5])])
def test_a_missing_total_goes_to_its_place_or_was_no_roll(app, table, taps, rolls):
    table("19,ROLL,1,2", "21,ROLL,2,3", apart=40)
    assert "A throw before the 5 has no total yet" in app.words
    assert NO_ROLL in app.words
    app.tap(*taps)
    assert (app.rolls(), asked(app)) == (rolls, [])


def test_it_blocks_neither_the_next_roll_nor_its_call_and_stays_until_it_is_answered(app, table):
    app.play(e.Numbers(WHITE, (3, 5, 6)))
    table("19,ROLL,1,2", "21,ROLL,2,3", "22,ROLL,4,5", apart=40)
    assert "Nothing from the 9?" in app.call
    table("tap 6", apart=40)
    app.tap("answer:total", "total:4")
    assert app.rolls() == [3, 4, 5, 9, 6]
    assert "So Hilda called on that 4" in app.words


def test_a_missing_roll_is_entered_even_if_a_later_tap_cannot_stand_after_it(app, table, monkeypatch):
    monkeypatch.setattr(missed_roll, "with_the_taps_since", lambda head, roll, line: [roll])
    table("19,ROLL,1,2", "21,ROLL,2,3", apart=40)
    app.tap("use:2", "answer:keep")
    table("tap 4", apart=40)
    assert (sorted(app.rolls()), asked(app), app.state.player(2).moon) == ([3, 4, 5], [], True)


@pytest.mark.parametrize(
    ("answer", "acts"), [(["answer:total", "total:4"], True), (["answer:dismiss"], False)]
)
def test_a_call_that_hangs_on_a_missing_throw_takes_the_screen(app, table, answer, acts):
    table("1,ROLL,2,3", apart=40)
    app.tap("use:1", "tile:thorolf")
    table("2,ROLL,2,3", "3,FELL", "4,ROLL,2,3", "5,ROLL,3,4", apart=40)
    assert ("Red | A throw before the 5" in app.call, app.heard[-1]) == (True, "thorolf")
    app.tap(*answer)
    assert ("You must use Thorolf" in app.call) == acts


def test_an_old_question_gives_way_to_a_7s_steps(app, table):
    table("1,ROLL,4,4", "2,FELL", "3,ROLL,4,4", "4,ROLL,3,4", apart=40)
    assert {"not_on_me", "call:fell"} <= set(app.targets)


def test_saying_whose_turn_it_is_ends_the_question(app, table):
    table("1,ROLL,4,4", "2,FELL", "3,ROLL,2,3", apart=40)
    app.tap("card:3", "my-turn:last")
    assert (asked(app), app.state.turn) == ([], 3)


def test_a_missing_total_is_not_offered_as_a_rethrow(app, table):
    table("1,ROLL,2,3", "2,FELL", "3,ROLL,4,4", "tap 4", apart=40)
    assert (app.rolls(), "answer:rethrow" in app.targets) == ([5, 4, 8], False)


def test_an_answer_that_is_undone_is_asked_for_again(app, table):
    table("19,ROLL,1,2", "21,ROLL,2,3", "tap 4", apart=40)
    app.tap("undo", "roll:6")
    assert app.rolls() == [3, 6, 5]


def test_a_roll_put_in_through_history_answers_it(app, table):
    table("19,ROLL,1,2", "21,ROLL,2,3", apart=40)
    app.tap("turn", f"change:{app.view.head.line}", "insert:4")
    assert (app.rolls(), asked(app)) == ([3, 4, 5], [])


def test_an_unread_die_that_moved_may_be_a_new_throw(app, table):
    table("1,ROLL,5,3", "1,FELL")
    app.tap("answer:new_roll", "roll:6")
    assert app.rolls() == [8, 6]


@pytest.mark.parametrize(("answer", "rolls"), [("count_all", [4, 5, 9]), ("count", [4, 9]), ("dismiss", [4])])
def test_every_throw_behind_the_hardware_screen_is_asked_about(app, table, answer, rolls):
    table("1,ROLL,2,2")
    app.tap("menu", "hardware")
    table("2,ROLL,2,3", "3,ROLL,4,5")
    app.tap("back", "back", f"answer:{answer}")
    assert (app.rolls(), asked(app)) == (rolls, [])


@pytest.mark.parametrize("damage", [False, True])
def test_a_question_outlives_a_restart_and_a_damaged_note_of_it_stops_nothing(tmp_path, damage):
    with closing(App(tmp_path)) as app:
        Sources(app)("guess 1,3,5", "camera 2,ROLL,4,5", apart=40)
    if damage:
        (tmp_path / "table-notes").write_bytes(b'{"game":1,"throws":[{')
    with closing(App(tmp_path)) as app:
        app.tap(*["answer:new_roll"] * (not damage))
        assert app.rolls() == ([9] if damage else [8, 9])


def an_evening(chance, throws):
    """The true totals, and each step with its time. Every throw is told of by something, if only by a gap.

    While the screen asks for a total, a tap answers that. So the next two throws are seen by every device.
    """
    tower, has_camera = chance.choice([None, "reads", "cannot read"]), chance.random() < 0.5
    totals, steps, now, seen, last_unread = [], [], 0, 0, -2
    for number in range(1, throws + 1):
        now += chance.uniform(20, 70)
        a, b = chance.randint(1, 6), chance.randint(1, 6)
        totals.append(a + b)
        told, may_go_unseen = [], number > last_unread + 2
        is_lost = tower and may_go_unseen and 1 < number < throws and chance.random() < 0.12
        if tower and not is_lost:
            delay = chance.uniform(0, 1.5)
            if tower == "cannot read":
                told.append((delay, f"{number},FELL"))
            elif chance.random() < 0.1 and not has_camera:  # a die topples
                told += [(delay, f"{number},ROLL,{a},{b % 6 + 1}"), (delay + 0.4, f"{number},ROLL,{a},{b}")]
            else:
                told += [(delay, f"{number},ROLL,{a},{b}")] * chance.randint(1, 2)
        if has_camera and not (may_go_unseen and chance.random() < 0.1):
            seen, delay = seen + 1, chance.uniform(0, 1.5)
            is_sure = chance.random() < 0.8
            told += [(delay, f"guess {seen},{a},{chance.randint(1, 6)}")] * (not is_sure)
            if is_sure or chance.random() < 0.5:
                told.append((delay + (not is_sure) * chance.uniform(1, 5), f"camera {seen},ROLL,{a},{b}"))
        hands = chance.choice([0, 0, 1, 2]) if told else chance.randint(not is_lost, 1)
        for _hand in range(hands):
            told.append((chance.uniform(2, 7), chance.choice([f"tap {a + b}", f"buttons {a} {b}"])))
        if not any("FELL" not in step and "guess" not in step for _delay, step in told):
            last_unread = number
        steps += [(now + delay, step) for delay, step in told]
    return totals, sorted(steps, key=lambda step: step[0])


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.slow
def test_any_mix_of_sources_and_delays_gives_each_throw_one_roll_or_one_question(app, table, seed):
    totals, steps = an_evening(random.Random(seed), throws=11)
    began = app.now
    for at, step in steps:
        app.now = began + at
        table.tell(step)
    assert app.state.rolls + asked(app).count("fell") == len(totals)
    while unanswered := [doubt for doubt in app.view.snapshot.doubts if doubt.kind == "fell"]:
        app.do(Send(Settle(unanswered[0], "new_roll", totals[len(totals) - 1 - unanswered[0].rolls_ago])))
    assert (app.rolls(), asked(app)) == (totals, [])
