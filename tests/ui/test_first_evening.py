"""The first start's check, the sound's output, and a tower that may be misread."""

from contextlib import closing

import pytest

from companion.rules import events as e
from companion.settings import load_settings, with_flags
from kivy_ui.screens.hardware.greeting import after_the_first_frame, greeting
from tests.hardware.rig import wait_for
from tests.support import WHITE
from tests.ui.conftest import App, tower_says


def start(folder, *, gets_a_picture=True):
    app = App(folder)
    app.do(greeting(app.view))
    if gets_a_picture:
        app.do(after_the_first_frame(app.view))
    return closing(app)


def test_the_check_comes_once_even_if_the_plug_is_pulled_on_it(tmp_path):
    with start(tmp_path) as app:
        assert app.screen == "FirstCheck"
        assert app.heard == ["hilda"]
    with start(tmp_path) as app:
        assert app.screen == "Seating"


def test_a_start_that_ends_before_any_picture_leaves_the_check_and_its_tune_for_the_next(tmp_path):
    with start(tmp_path, gets_a_picture=False) as app:
        assert app.heard == []
    with start(tmp_path) as app:
        assert (app.screen, app.heard) == ("FirstCheck", ["hilda"])


def test_it_does_not_come_where_games_are_or_were_stored(app, tmp_path):
    app.begin()
    app.close()
    with start(tmp_path) as again:
        assert again.screen == "Table"
        again.tap("menu", "games", "game:1", "more", "delete:1", "confirm")
    with start(tmp_path) as again:
        assert again.screen == "Seating"


def test_its_answers_turn_the_picture_move_the_sound_and_lead_to_the_dice(tmp_path):
    with start(tmp_path) as app:
        app.pretend_machine(sound_cards=("Headphones", "vc4hdmi0"))
        app.controller.change(panel_rotation=90)
        app.wait(1)
        app.tap("turn-over", "next-output")
        assert "HDMI 0" in app.words
        assert app.app.announcer._speaker.card == "vc4hdmi0"
        app.tap("dice:camera")
        assert app.view.place.tab == "camera"
    saved = load_settings(tmp_path / "settings.toml")[0]
    assert (saved.screen.rotation, saved.sound.output) == (270, "vc4hdmi0")


def test_the_picture_and_the_sound_can_be_answered_with_yes_which_changes_nothing(tmp_path):
    with start(tmp_path) as app:
        app.tap("picture:yes", "sound:yes")
        assert app.view.place.confirmed == {"picture", "sound"}
        app.tap("sound:no")
        assert (app.view.place.confirmed, app.heard) == ({"picture"}, ["hilda", "hilda"])
        assert "Check the speaker's cable" in app.words


@pytest.mark.parametrize(
    ("cards", "words"), [((), "No speaker was found"), (("vc4hdmi0",), "could not be played")]
)
def test_it_does_not_ask_about_a_sound_that_it_could_not_play(tmp_path, cards, words):
    with start(tmp_path) as app:
        app.pretend_machine(sound_cards=cards)
        app.pretend_sound(has_played=False)
        assert (words in app.words, "Did you hear" in app.words) == (True, False)
        app.tap("play-again")
        assert "Did you hear that?" in app.words


def test_a_tower_of_bare_numbers_is_asked_about_once_and_the_answer_is_remembered(app, tmp_path):
    app.begin(4, e.Numbers(WHITE, (5, 8, 9)))
    tower_says(app, "8\n")
    assert "The tower says 8. Is that what the dice show?" in app.words
    tower_says(app, "9\n")
    assert "Is that" not in app.words
    app.tap("call:bare", "answer:yes")
    tower_says(app, "5\n")
    assert "call:bare" not in app.targets
    assert load_settings(tmp_path / "settings.toml")[0].serial.bare_numbers == "right"


def test_a_tower_that_names_its_dice_is_not_asked_about(app):
    app.begin(4, e.Numbers(WHITE, (5, 8, 9)))
    tower_says(app, "3 5\n", "Total: 9\n")
    assert not {"answer:yes", "call:bare"} & app.targets.keys()


def test_no_takes_the_roll_back_and_leads_to_teach_which_checks_a_fresh_throw(app):
    app.begin(4, e.Numbers(WHITE, (2, 8)))
    tower_says(app, "5\n====\n2\n")
    app.tap("answer:no")
    assert (app.screen, app.state.rolls) == ("Teaching", 0)
    for first, second in ((1, 2), (6, 4), (2, 3)):
        assert app.screen == "Teaching"
        tower_says(app, f"{first + second}\n====\n3\n")
        app.tap(f"face:{first}", f"face:{second}")
    assert "learned" in app.words
    app.tap("back")
    tower_says(app, "8\n====\n2\n")
    assert (app.state.rolls, app.state.roll.total) == (1, 8)


def test_a_tower_that_was_called_wrong_and_never_taught_only_says_that_dice_fell(app):
    app.begin(4, e.Numbers(WHITE, (8,)))
    tower_says(app, "8\n")
    app.tap("answer:no", "back", "back")
    tower_says(app, "4\n")
    assert app.state.rolls == 0
    assert "What do they show?" in app.words


def test_a_stream_that_contradicts_its_reading_is_told_at_the_table(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    tower_says(app, "Rolled: 5\n", "Rolled: 1\n")
    assert "Two dice cannot show “Rolled: 1”" in app.words
    app.tap("answer:teach")
    assert app.screen == "Teaching"


def test_the_first_bare_number_is_asked_about_before_its_call_also_after_trial_throws(app):
    app.begin(4)
    app.tap("menu", "hardware")
    tower_says(app, "5\n", "6\n")
    app.tap("back", "back")
    tower_says(app, "9\n")
    assert "The tower says 9. Is that what the dice show?" in app.words
    assert app.heard[-1] == "hilda"
    app.tap("answer:yes")
    assert "Nothing from the 9?" in app.words


def test_a_lesson_ends_with_no_old_reading_on_offer_and_points_to_the_rolls_in_the_game(app):
    app.begin(4, e.Numbers(WHITE, (5,)))
    tower_says(app, "Rolled: 5\n", "Rolled: 1\n")
    app.tap("answer:teach")
    for first, second in ((1, 2), (6, 4), (2, 3)):
        tower_says(app, f"Rolled: {first - 1}\nRolled: {second - 1}\n")
        app.tap(f"face:{first}", f"face:{second}")
    tower_says(app, "")
    assert "Check its earlier rolls under Menu > History." in app.words
    app.tap("details")
    assert "Roll, and the tower's lines show here." in app.words
    assert "Unread: 0" in app.words
    app.tap("back")
    assert "Does it count?" not in app.words


def test_the_check_on_screen_looks_at_the_port_that_is_in_use(app, tmp_path):
    app.begin()
    app.app.settings = with_flags(app.app.settings, str(tmp_path / "my-tower"), None)
    app.tap("menu", "hardware", "tab:check")
    wait_for(lambda: app.words and app.view.job.findings, seconds=60)
    assert any("my-tower" in finding.text for _subject, finding in app.view.job.findings)
