"""From one game to the next: regulars, the recap, a rematch and the turn clock."""

import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.rules import events as e
from kivy_ui.intents import ChangeSettings
from kivy_ui.parts.regulars import everybody
from tests.store.support import RELEASED
from tests.support import ISLE, RED, WHITE, start
from tests.ui.conftest import App

FOUR = ("colour:red", "colour:blue", "colour:white", "colour:orange", "starts:red")


def play(app, *names, winner=None):
    """They sit as red, blue and white."""
    app.now += 60
    begun = start(len(names))
    players = tuple(replace(player, name=name) for player, name in zip(begun.players, names, strict=True))
    app.start(replace(begun, players=players))
    app.now += app.view.snapshot.number  # so that no two games are the very same
    app.play(e.Roll(total=8), e.End(winner))


def known(app):
    return {regular.name: (regular.games, regular.wins) for regular in everybody(app.view)}


def rename(app, old, new):
    app.tap("menu", "regulars", f"regular:{old}", "rename", "clear")
    app.key(*new, "enter")


def test_four_regulars_start_in_seven_taps_each_in_their_usual_colour(app):
    play(app, "Eva", "Tom", "Mia", "Ota")
    play(app, "Eva", "Tom", "Mia", "Ota")
    play(app, "Tom", "Eva", "Ota", "Mia")
    app.taps = 0
    app.tap("new", "regular:Mia", "regular:Eva", "regular:Ota", "regular:Tom", "starts:white", "begin")
    seated = [(player.name, player.colour) for player in app.state.players]
    assert seated == [("Mia", "white"), ("Eva", "red"), ("Ota", "orange"), ("Tom", "blue")]
    assert app.taps == 7


def test_a_usual_colour_that_is_taken_gives_way_and_a_second_tap_unseats(app):
    play(app, "Eva", "Tom", "")
    app.tap("new", "colour:red", "regular:Eva", "regular:Tom", "regular:Eva")
    assert app.view.draft.players == (e.Seated(colour="red"), e.Seated(name="Tom", colour="white"))


def test_a_name_is_one_regular_in_any_letter_case_and_coding(app):
    play(app, "JO\u0308RG ", "Eva", "", winner=RED)
    play(app, "Jörg", "Tom", "", winner=RED)
    assert known(app) == {"Jörg": (2, 2), "Tom": (1, 0), "Eva": (1, 0)}


def test_a_renamed_regular_keeps_their_games_and_the_old_name_is_free_again(app, tmp_path):
    play(app, "Eva", "Tom", "", winner=RED)
    rename(app, "Eva", "Evka")
    app.tap("back", "games")
    assert "Winner: Evka" in app.words
    play(app, "Eva", "Evka", "")
    app.close()
    with closing(App(tmp_path)) as again:
        assert known(again) == {"Eva": (1, 0), "Evka": (2, 1), "Tom": (1, 0)}


def test_a_regular_who_is_playing_gets_the_new_name_on_their_card(app):
    play(app, "Eva", "Tom", "")
    app.tap("undo")
    rename(app, "Eva", "Evka")
    assert app.state.player(RED).name == "Evka"
    assert known(app) == {"Evka": (1, 0), "Tom": (1, 0)}


def test_merged_regulars_count_together_unless_they_met(app):
    play(app, "Eva", "Tom", "", winner=RED)
    play(app, "Ewa", "Tom", "", winner=RED)
    app.tap("menu", "regulars", "regular:Ewa", "merge", "regular:Eva")
    assert known(app) == {"Eva": (2, 2), "Tom": (2, 0)}
    app.tap("regular:Tom", "merge", "regular:Eva")
    assert "cannot be one person" in app.words
    assert known(app) == {"Eva": (2, 2), "Tom": (2, 0)}


def test_a_removed_regular_stays_in_the_games_and_a_deleted_game_leaves_its_regulars(app):
    play(app, "Eva", "Tom", "", winner=RED)
    app.tap("menu", "regulars", "regular:Eva", "remove", "back", "games")
    assert "Winner: Eva" in app.words
    app.tap("game:1", "more", "delete:1", "confirm")
    assert known(app) == {"Tom": (0, 0)}


def playing(app, *names):
    play(app, *names)
    app.tap("undo", "menu", "regulars", "back", "back")


def cards(app):
    return [player.name for player in app.state.players]


def test_a_seat_that_takes_a_renamed_regulars_old_name_is_somebody_else(app):
    playing(app, "Jan", "Bob", "")
    rename(app, "Jan", "Jana")
    app.tap("back", "back")
    app.play(e.Rename(WHITE, "Jan", "white"), e.End(WHITE))
    assert "| Jan | wins" in app.words
    assert known(app) == {"Jana": (1, 0), "Bob": (1, 0), "Jan": (1, 1)}
    app.tap("rematch")
    assert [player.name for player in app.view.draft.players] == ["Jana", "Bob", "Jan"]


def test_a_name_that_was_mistyped_and_put_right_is_no_regular(app):
    playing(app, "Eva", "Tom", "")
    app.play(e.Rename(WHITE, "Mai", "white"), e.Rename(WHITE, "Mia", "white"))
    app.tap("menu", "regulars")
    assert list(known(app)) == ["Eva", "Tom", "Mia"]


@pytest.mark.parametrize("name", ["Eva", "Evka"])
def test_the_tables_undo_takes_a_merge_or_a_rename_back_with_the_card(app, name):
    play(app, "Eva", "Tom", "", winner=RED)
    playing(app, "Ewa", "Tom", "")
    before = known(app)
    rename(app, "Ewa", name)
    app.tap(*["confirm"] * (name == "Eva"), "back", "back")
    after = known(app)
    assert (cards(app)[0], after[name][0]) == (name, 2 if name == "Eva" else 1)
    app.tap("undo")
    assert (cards(app)[0], known(app)) == ("Ewa", before)
    app.key("redo")
    assert (cards(app)[0], known(app)) == (name, after)


def test_each_change_is_taken_back_after_a_restart_in_any_order(app, tmp_path):
    play(app, "Eva", "Tom", "Mia", winner=RED)
    playing(app, "Ewa", "Tom", "Mia")
    before = known(app)
    rename(app, "Tom", "Tomas")
    app.tap("regular:Ewa", "merge", "regular:Eva", "regular:Mia", "remove")
    assert (known(app), cards(app)) == ({"Eva": (2, 1), "Tomas": (2, 0)}, ["Eva", "Tomas", "Mia"])
    app.close()
    with closing(App(tmp_path)) as again:
        again.tap("menu", "regulars", "changes", "take-back:Tom", "take-back:Ewa", "back")
        assert "Mia is removed" in again.words
        again.tap("undo")
        assert (known(again), cards(again)) == (before, ["Ewa", "Tom", "Mia"])
        assert "undo" not in again.targets


def test_a_removed_regular_who_has_played_again_comes_back_with_all_their_games(app):
    play(app, "Eva", "Tom", "", winner=RED)
    app.tap("menu", "regulars", "regular:Eva", "remove")
    play(app, "Eva", "Tom", "", winner=RED)
    assert known(app)["Eva"] == (1, 1)
    app.tap("undo")
    assert known(app)["Eva"] == (2, 2)


def test_a_rename_is_not_taken_back_to_a_name_that_another_has_now(app):
    play(app, "Jan", "Tom", "")
    rename(app, "Jan", "Jana")
    play(app, "Jan", "Jana", "")
    app.tap("undo")
    assert "Another regular is called Jan" in app.words
    assert known(app) == {"Jan": (1, 0), "Jana": (2, 0), "Tom": (1, 0)}


def test_a_released_folder_shows_its_games_under_their_regulars_with_their_helpers(tmp_path):
    shutil.unpack_archive(RELEASED / "named.zip", tmp_path)
    with closing(App(tmp_path)) as app:
        for _slice in range(5):
            app.now += 1
            app.settle()
        app.tap("menu", "regulars")
        assert known(app) == {"Eva": (2, 1), "Tom": (1, 0), "Mia": (1, 1)}
        app.tap("back", "statistics", "tab:all")
        assert "Hilda | 2" in app.words


@pytest.mark.parametrize(
    ("choices", "on_offer"),
    [
        ((), 4),
        (("more", "all-tiles"), 8),
        (("more", "own-offer", "tile:kaja", "done"), 1),
    ],
)
def test_a_rematch_keeps_the_size_of_the_offer(app, choices, on_offer):
    app.tap(*FOUR, *choices, "begin", "menu", "end", "seat:1", "skip", "rematch", "starts:blue", "begin")
    assert len(app.state.offer) == on_offer


def test_a_rematch_keeps_every_choice_and_offers_the_same_board_with_its_fog(app):
    app.tap(
        *FOUR,
        "options",
        "new_helper_wakes:next_turn",
        "back",
        "more",
        "seafarers",
        "digur:False",
        "target:14",
    )
    app.tap("done", "begin")
    app.play(ISLE, e.TurnMap(30), e.FindHex((5, 5), "gold", 4), e.End(RED))
    app.tap("rematch", "starts:blue")
    assert app.view.draft.left_out == {"digur"}
    app.tap("begin-same-board")
    state = app.state
    assert (state.new_helper_wakes, state.target, state.seafarers) == ("next_turn", 14, True)
    assert tuple(state.board.lands.values()) == ISLE.hexes
    assert state.board.degrees == 30
    assert app.screen == "Placing"


def test_the_turn_clock_is_off_by_default_and_then_draws_nothing(app):
    app.begin()
    app.now += 5
    assert "clock" not in app.targets
    assert not app.touch_input.tick()


def test_the_turn_clock_needs_no_tap_and_a_roll_ends_a_break(app):
    app.begin(4, e.Numbers(WHITE, (8,)))
    app.do(ChangeSettings({"screen.turn_clock": True, "screen.dim_after_seconds": 0}))
    app.throw(4, 4)
    app.wait(65)
    assert "1:05" in app.words
    app.tap("clock")
    app.wait(150)
    assert "Break" in app.words
    app.throw(4, 4, after=0)
    app.wait(3)
    assert "0:03" in app.words
    app.tap("menu", "statistics", "tab:players")
    assert "1:06" in app.words


def test_a_break_that_nobody_tapped_is_left_out_of_the_turns(app):
    app.begin(3, e.Numbers(WHITE, (8,)))
    for seconds in (0, 660, 60, 60, 61, 60):
        app.throw(4, 4, after=seconds)
    app.tap("menu", "statistics", "tab:players")
    assert "1:01" in app.words
