"""A screen that lies flat between the players."""

import math
from contextlib import closing

import pytest

from companion.rules import events as e
from companion.settings import load_settings
from kivy_ui.gallery.props import lay_board
from kivy_ui.intents import ChangeSettings
from kivy_ui.scene.marks import Text
from tests.support import BLUE, ORANGE, WHITE
from tests.ui.conftest import App


@pytest.fixture
def flat(app):
    """White and Orange sit on the far side."""
    app.begin(4)
    app.tap("menu", "preferences", "screen.face_to_face:True", "answer:sides")
    return app


def upside_down(app):
    return {mark.text for mark in app.scene().marks if isinstance(mark, Text) and mark.upside_down}


def faces_far(app):
    """Whether all of the screen does. None if only a part."""
    ways = {mark.upside_down for mark in app.scene().marks}
    return ways.pop() if len(ways) == 1 else None


def test_the_cards_face_their_players_and_the_line_turns_only_to_ask_or_instruct_the_far_side(flat):
    flat.play(e.Numbers(WHITE, (5,)))
    flat.roll(5)
    assert {"White", "Orange", "Högni"} <= upside_down(flat)
    assert not {"Red", "Blue", "Red may use Asla", "12"} & upside_down(flat)
    flat.roll(5, 5)
    assert {"White's turn", "5  ·  White rolls 5"} <= upside_down(flat)
    assert not {"White rolls 5", "12"} & upside_down(flat)
    flat.play(e.Use(WHITE, anyway=True))
    assert "White: Hilda is used. Keep or exchange?" in upside_down(flat)


def test_what_a_player_opens_faces_them_through_a_whole_turn(flat):
    flat.play(e.Roll(total=7, seat=ORANGE))
    for name in ("use:4", "about:kaja", "back", "tile:kaja"):
        flat.tap(name)
        assert faces_far(flat) or flat.screen == "Table"
    assert flat.state.player(ORANGE).tile == "kaja"
    flat.tap("card:1")
    assert faces_far(flat) is False


@pytest.mark.parametrize("half", ["far:", ""])
def test_the_picker_faces_the_half_of_the_call_that_was_tapped(flat, half):
    flat.roll(4)
    flat.tap(f"{half}answer:use-exchange")
    assert faces_far(flat) == bool(half)


def test_a_screen_comes_back_after_a_call_as_it_faced(flat):
    flat.tap("card:4")
    flat.roll(4)
    flat.tap("answer:skip")
    assert (flat.screen, faces_far(flat)) == ("PlayerScreen", True)


def test_the_map_on_a_turned_screen_still_lies_as_the_real_board_does(flat):
    lay_board(flat)

    def direction(seat):
        flat.tap(f"card:{seat}", f"build:{seat}")
        (x, y), (to_x, to_y) = (flat.targets[f"corner:{corner}"].centre for corner in ("0,0,N", "1,1,S"))
        is_turned = faces_far(flat)
        flat.tap("back", "back")
        return round(math.atan2(to_y - y, to_x - x), 3), is_turned

    angle = direction(BLUE)[0]
    assert (direction(BLUE), direction(ORANGE)) == ((angle, False), (angle, True))


def test_who_sits_where_is_asked_before_the_first_roll_and_kept(tmp_path):
    with closing(App(tmp_path)) as app:
        app.do(ChangeSettings({"screen.face_to_face": True}))
        app.begin(4)
        app.tap("answer:side-1", "answer:side-3")
        app.roll(7)
        assert "face its player" not in app.words
        app.tap("card:2", "other-side")
        assert faces_far(app)
    assert load_settings(tmp_path / "settings.toml")[0].screen.far_side == ("blue", "orange", "red")


def test_an_upright_screen_turns_nothing(app):
    app.do(ChangeSettings({"screen.far_side": ["red"]}))
    app.begin(4)
    assert (faces_far(app), "answer:sides" in app.targets) == (False, False)
