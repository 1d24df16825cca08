"""What the game makes of a camera's sights of the board."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.devices.board_camera import BoardReport
from companion.devices.camera import CameraDriver, CameraReport
from companion.devices.signals import BoardSighted
from companion.play.board_camera.aligning import aligned
from companion.play.commands import Begin
from companion.rules import events as e
from companion.rules.island import maps
from hardware.camera import island
from hardware.camera.messages import BoardLost, BoardSeen, BoardWish, Photo, Preview
from hardware.camera.sight import Pieces, SeenBuilding
from kivy_ui.gallery.board_camera_scenes import any_sight
from kivy_ui.intents import Send
from tests.support import BLUE, RED, WHITE, start
from tests.ui.conftest import App

SIGHT = any_sight(maps.BASE)
LANDS = {seen.hex: e.Land(seen.hex, seen.terrain, seen.number) for seen in SIGHT.hexes}
DESERT = SIGHT.pieces.robber
COAST, HIS_HEX = (0, -2, "N"), (0, -2)  # a corner with one hex
MIDDLE, BESIDE = (0, 0, "N"), (0, -1, "S")
NUMBER = LANDS[HIS_HEX].number


class Camera:
    """Keeps a picture of the board, and tells the game of each change."""

    def __init__(self, app):
        self.app, self.pieces = app, SIGHT.pieces

    def tell(self, **how):
        self.app.now += 5
        self.app.receive(BoardSighted(BoardSeen(replace(SIGHT, pieces=self.pieces), **how)))

    def put(self, corner, colour, piece="settlement", sure=True, **how):
        others = [one for one in self.pieces.buildings if one.corner != corner]
        added = [SeenBuilding(corner, colour, piece, sure)] if colour else []
        self.pieces = replace(self.pieces, buildings=(*others, *added))
        self.tell(**how)

    def robber(self, place, sure=True, **how):
        self.pieces = replace(self.pieces, robber=place, is_robber_sure=sure)
        self.tell(**how)


@pytest.fixture
def camera(app):
    """White holds Hilda, and has one settlement, on the coast."""
    app.begin(4, e.LayBoard(tuple(LANDS.values())))
    camera = Camera(app)
    camera.tell(is_first=True)
    camera.put(COAST, "white")
    return camera


def built(app):
    return {corner: (one.seat, one.piece) for corner, one in app.state.board.buildings.items()}


def report(app, news=None):
    preview = Preview(Photo(b"", 512, 288), ())
    app.pretend(CameraReport(state="watching", board=BoardReport("watching", news, preview)))


def wish(app):
    return app.app.devices.driver(CameraDriver)._board.wish


def test_the_camera_and_the_rules_have_the_same_islands():
    for seen, known in ((island.BASE, maps.BASE), (island.LARGE, maps.LARGE)):
        assert list(seen.hexes) == known.hexes
        assert dict(zip(island.TERRAINS, seen.terrains, strict=True)) == known.terrains
        assert seen.tokens == tuple(map(known.tokens.count, island.NUMBERS))


@pytest.mark.parametrize(("shape", "sixths"), [(maps.BASE, n) for n in range(6)] + [(maps.LARGE, 3)])
def test_a_sight_at_any_turn_is_put_into_the_games_coordinates(shape, sixths):
    sight = any_sight(shape)
    sight = replace(sight, pieces=Pieces((SeenBuilding(COAST, "red", "city", True),), (1, 0), True))
    lands = {island.turned(one.hex, sixths): one for one in sight.hexes}
    pieces = aligned(sight, {place: e.Land(place, one.terrain, one.number) for place, one in lands.items()})
    turn = island.centre_of(island.turned((1, 0), sixths)) / island.centre_of((1, 0))
    assert island.tip_of(pieces.buildings[0].corner) == pytest.approx(island.tip_of(COAST) * turn)
    assert pieces.robber == island.turned((1, 0), sixths)


def test_with_the_camera_on_a_good_picture_needs_only_done(app):
    app.begin(4)
    report(app)
    app.tap("menu", "board")
    assert (app.screen, wish(app)) == ("BoardCamera", BoardWish("lands"))
    seen = BoardSeen(replace(SIGHT, degrees=30), is_first=True)
    app.receive(BoardSighted(seen))
    report(app, seen)
    app.tap("done")
    assert (app.state.board.lands.as_dict(), app.state.board.degrees) == (LANDS, 30)
    assert (app.screen, wish(app)) == ("Table", BoardWish("pieces"))
    assert "Place your starting settlements" in app.words


def test_the_button_switches_a_camera_on(app):
    app.begin(4)
    app.tap("menu", "board", "camera")
    assert (app.screen, app.view.settings.camera.source) == ("BoardCamera", "auto")


def test_a_doubtful_hex_is_marked_and_a_hidden_number_is_asked_for(app):
    app.begin(4)
    app.tap("menu", "board", "camera")
    hidden, unsure, *rest = SIGHT.hexes
    hexes = replace(hidden, number=None, sure=False), replace(unsure, sure=False), *rest
    report(app, BoardSeen(replace(SIGHT, hexes=hexes), is_first=True))
    assert "done" not in app.targets
    app.tap(f"token:{hidden.number}")
    assert app.view.place.draft.marked == [unsure.hex]
    app.tap("hex:{},{}".format(*unsure.hex), "ok")
    assert "Does this match the table?" in app.words


def test_a_second_camera_has_a_chip_that_leads_to_its_fault(app):
    app.begin(4)
    app.pretend(CameraReport(board=BoardReport("watching", own_source="webcam")))
    assert "Board camera" in app.words
    app.pretend(CameraReport(board=BoardReport("missing", own_source="webcam")))
    assert "Board unseen" in app.words
    app.tap("status")
    assert ("The board's camera gives no picture" in app.words, "Check its cable" in app.words) == (
        True,
        True,
    )


def test_a_half_laid_board_does_not_end_the_live_picture(app):
    app.begin(4)
    app.tap("menu", "board", "camera")
    report(app, BoardSeen(replace(SIGHT, hexes=tuple(replace(one, number=None) for one in SIGHT.hexes))))
    assert app.screen == "BoardCamera"
    app.tap("use")
    assert "letter order" in app.words


def test_with_no_grid_four_taps_go_to_the_camera_and_another_shape_to_the_painter(app):
    app.begin(4)
    app.tap("menu", "board", "camera")
    report(app, BoardLost("other_shape"))
    assert "any-shape" in app.targets
    report(app, BoardLost("no_grid"))
    app.tap("four-taps")
    x, y, w, h = app.targets["picture"]
    shares = (0.3, 0.2), (0.6, 0.2), (0.6, 0.8), (0.3, 0.8)
    for across, down in shares:
        assert wish(app) == BoardWish("lands")
        app.drag((x + across * w, y + down * h))
    assert wish(app).taps == tuple(pytest.approx(share, abs=0.01) for share in shares)


def test_a_sure_building_enters_itself_with_one_line_and_undo_is_final(app, camera):
    camera.put(MIDDLE, "red")
    assert (built(app)[MIDDLE], app.view.head.event.source) == ((RED, "settlement"), "camera")
    assert "Camera: Red builds a settlement" in app.words
    app.tap("undo")
    camera.put((1, 1, "N"), "blue")
    assert MIDDLE not in built(app)


def test_a_city_needs_a_settlement_under_it(app, camera):
    app.roll(NUMBER)
    camera.put(COAST, "white", "city")
    camera.put(MIDDLE, "red", "city")
    assert built(app) == {COAST: (WHITE, "city"), MIDDLE: (RED, "settlement")}
    app.tap("answer:yes")
    assert built(app)[MIDDLE] == (RED, "city")


@pytest.mark.parametrize(("colour", "sure"), [("red", False), ("green", True)])
def test_an_unsure_building_or_a_colour_that_is_not_in_play_is_asked_about(app, camera, colour, sure):
    camera.put(MIDDLE, colour, sure=sure)
    app.roll(NUMBER)
    assert (MIDDLE in built(app), app.rolls()) == (False, [NUMBER])
    app.tap("answer:built-2")
    assert (built(app)[MIDDLE], app.view.snapshot.watch.questions) == ((BLUE, "settlement"), ())


def test_a_doubtful_building_silences_no_call(app, camera):
    camera.put(MIDDLE, "white", sure=False)
    app.roll(
        next(LANDS[place].number for place in ((0, 0), (0, -1)) if LANDS[place].number not in (None, NUMBER))
    )
    assert app.call


@pytest.mark.parametrize(("corner", "colour"), [(MIDDLE, "blue"), (MIDDLE, "red"), (BESIDE, "blue")])
def test_a_tap_is_not_doubled_or_argued_with(app, camera, corner, colour):
    app.play(e.Build(BLUE, "settlement", MIDDLE))
    length = app.view.snapshot.length
    camera.put(corner, colour)
    assert (app.view.snapshot.length, app.view.snapshot.watch.questions) == (length, ())


def test_a_settlement_that_is_put_elsewhere_in_the_same_turn_moves(app, camera):
    camera.put(MIDDLE, "red")
    camera.pieces = replace(camera.pieces, buildings=camera.pieces.buildings[:1])
    camera.put(BESIDE, "red")
    assert built(app).keys() == {COAST, BESIDE}
    app.roll(NUMBER)
    camera.put(BESIDE, None)
    assert (BESIDE in built(app), "gone?" in app.words) == (True, True)


def test_a_knight_after_the_roll_brings_no_call_for_it_and_an_exact_one_for_the_next(app, camera):
    app.roll(NUMBER)
    camera.robber(HIS_HEX, hidden_for=2)
    assert (app.state.board.robber, app.call) == (HIS_HEX, "")
    app.roll(NUMBER)
    assert "answer:use-keep" in app.targets


@pytest.mark.parametrize("is_tapped", [False, True])
def test_a_robber_who_is_held_in_a_hand_brings_no_call_for_the_roll_before(app, camera, is_tapped):
    app.roll(NUMBER)
    camera.robber(None, sure=False)
    assert app.call == ""
    camera.robber(HIS_HEX, sure=not is_tapped)
    app.tap(*["answer:yes"] * is_tapped)
    assert (app.state.board.robber, app.call) == (HIS_HEX, "")


def test_a_knight_that_may_have_come_before_the_roll_brings_a_call(app, camera):
    app.roll(NUMBER)
    camera.robber(HIS_HEX, hidden_for=9)
    assert app.call


def test_the_robber_after_a_7_needs_no_tap_even_if_the_7_is_tapped_late(app, camera):
    app.roll(7)
    camera.robber((0, 0))
    assert (app.state.board.robber, app.state.board.robber_known) == ((0, 0), True)
    camera.robber(HIS_HEX)
    app.tap("roll:7")
    assert (app.state.board.robber, app.state.board.robber_known) == (HIS_HEX, True)


def test_a_tapped_robber_stands(app, camera):
    app.roll(7)
    app.tap("hex:0,0")
    camera.robber(HIS_HEX)
    assert app.state.board.robber == (0, 0)


@pytest.mark.parametrize("guess", [HIS_HEX, None])
def test_a_doubtful_robber_is_asked_about_and_silences_no_call(app, camera, guess):
    app.roll(7)
    camera.robber((0, 0))
    camera.robber(guess, sure=False)
    assert "Is the robber on" in app.words
    app.roll(NUMBER)
    assert app.call
    camera.robber((0, 0))
    assert (app.state.board.robber, app.view.snapshot.watch.questions) == ((0, 0), ())


def test_it_says_when_it_loses_the_board_and_then_asks_about_what_differs(app, camera):
    app.roll(NUMBER)
    app.receive(BoardSighted(None))
    assert "cannot see the board" in app.words
    camera.put(MIDDLE, "red", is_first=True)
    assert ("cannot see" in app.words, "Who has built" in app.words, MIDDLE in built(app)) == (
        False,
        True,
        False,
    )


def test_after_a_restart_it_watches_again_and_asks_about_what_differs(tmp_path):
    with closing(App(tmp_path)) as app:
        app.begin(4, e.LayBoard(tuple(LANDS.values())), e.Build(WHITE, "settlement", COAST))
        app.roll(NUMBER)
    with closing(App(tmp_path)) as app:
        assert wish(app) == BoardWish("pieces")
        Camera(app).put(MIDDLE, "red", is_first=True)
        asked = {(one.kind, one.corner) for one in app.view.snapshot.watch.questions}
        assert (asked, built(app).keys()) == ({("built", MIDDLE), ("gone", COAST)}, {COAST})


@pytest.mark.parametrize(("rolls", "questions"), [(1, []), (2, ["city"])])
def test_a_likely_city_in_a_first_picture_is_asked_about_once_the_game_is_under_way(
    app, camera, rolls, questions
):
    app.roll(*[NUMBER] * rolls)
    perhaps = SeenBuilding(COAST, "white", "city", sure=True, is_piece_sure=False)
    camera.pieces = replace(camera.pieces, buildings=(perhaps,))
    camera.tell(is_first=True)
    assert [asked.kind for asked in app.view.snapshot.watch.questions] == questions


def test_a_camera_that_only_sees_a_tray_says_nothing_of_the_board(app):
    app.begin(4, e.LayBoard(tuple(LANDS.values())))
    app.receive(BoardSighted(None))
    assert "camera" not in app.words.lower()


def test_another_board_enters_nothing(app):
    turned_over = dict(zip(LANDS, list(LANDS.values())[5:] + list(LANDS.values())[:5], strict=True))
    app.begin(4, e.LayBoard(tuple(replace(land, hex=place) for place, land in turned_over.items())))
    Camera(app).put(MIDDLE, "red", is_first=True)
    assert (built(app), "another board" in app.words) == ({}, True)


def test_the_last_games_pieces_do_not_enter_a_rematch(app):
    app.do(Send(Begin((start(4), e.LayBoard(tuple(LANDS.values()))))))
    camera = Camera(app)
    camera.put(MIDDLE, "red", "city", is_first=True)
    camera.put(MIDDLE, None)
    camera.put(COAST, "blue")
    assert (built(app), app.view.snapshot.watch.questions) == ({COAST: (BLUE, "settlement")}, ())


def test_a_piece_that_may_be_a_city_is_asked_about_each_time_that_it_changes(app, camera):
    app.roll(NUMBER)
    for doubts in (1, 2):
        perhaps = SeenBuilding(COAST, "white", "city", sure=True, is_piece_sure=False, doubts=doubts)
        camera.pieces = replace(camera.pieces, buildings=(perhaps,))
        camera.tell()
        assert "is that a city now" in app.words
        app.tap("answer:dismiss")
    assert built(app) == {COAST: (WHITE, "settlement")}
