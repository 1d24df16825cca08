"""Reading a rendered board from one picture, and following its pieces."""

import json
from concurrent.futures import Future
from itertools import groupby

import cv2
import numpy as np
import pytest

from companion.devices.camera import CameraDriver
from companion.devices.driver import Outlet
from companion.settings import Settings, with_changes
from hardware.camera import reader, sources
from hardware.camera.board import still
from hardware.camera.board.flat import mapped
from hardware.camera.board.locating import fitted, followed, locate, locate_by_taps
from hardware.camera.board.nets import BoardNets
from hardware.camera.board.watcher import BoardWatcher
from hardware.camera.board_watch import BoardWatch, tray_beside
from hardware.camera.finding import Found
from hardware.camera.island import BASE, LARGE, Island, centre_of, tip_of
from hardware.camera.messages import BoardLost, BoardSeen, BoardWish, Wishes
from hardware.tower.protocol import read_checked
from scripts.training.rendering.board.film import BoardFilm
from scripts.training.rendering.film import Film, write_film
from scripts.trials.board_study.games import lands_of
from scripts.trials.board_study.resolution import label_of
from scripts.trials.board_study.table import RATE, watched_table
from scripts.trials.score_boards import outcomes
from tests.hardware.rig import wait_for
from tests.support import run

pytestmark = pytest.mark.slow
COLOURS = "red", "blue", "white", "orange"
FAULTS = {"not found", "hexes wrong", "robbers wrong", "robbers missed", "false", "buildings missed"}


@pytest.fixture(scope="module")
def nets():
    return BoardNets()


def faults(sight, film):
    return [remark for outcome, remark in outcomes(sight, label_of(film)) if outcome in FAULTS]


def picture_of(film):
    return next(film.wait(0))


@pytest.mark.parametrize(("seed", "island"), [(1, BASE), (2, BASE), (3, LARGE), (4, LARGE)])
def test_either_island_is_read_at_any_turn(nets, seed, island):
    film = BoardFilm(seed, island, rate=RATE)
    for corner, colour in zip(((0, 0, "N"), (0, 1, "S"), (-2, 1, "N"), (1, -2, "N")), COLOURS, strict=True):
        list(film.build(corner, colour))
    sight = still.look(nets, picture_of(film))
    assert faults(sight, film) == []
    assert sum(not seen.sure for seen in sight.hexes) <= 2


@pytest.mark.parametrize(("seed", "is_moulded"), [(100, False), (107, True)])
def test_cities_are_told_from_settlements_in_wood_and_in_plastic(nets, seed, is_moulded):
    film = BoardFilm(seed, rate=RATE)
    for index, (q, r) in enumerate(BASE.hexes[::2]):
        list(film.build((q, r, "N"), COLOURS[index % 4], is_city=index < 5))
    found = [outcome for outcome, _remark in outcomes(still.look(nets, picture_of(film)), label_of(film))]
    assert (film.box.pieces.is_plastic, found.count("piece right")) == (is_moulded, 10)


def test_the_score_counts_another_board_or_none_as_wrong(nets):
    film = BoardFilm(1)
    assert len(faults(still.look(nets, picture_of(BoardFilm(2))), film)) > 10
    assert ("not found", "no board") in outcomes(None, label_of(film))


def test_a_tray_is_no_board_and_a_larger_map_is_another_shape(nets):
    assert still.look(nets, next(Film(1).wait(1))) == "no_grid"
    larger = Island((4, 5, 6, 7, 6, 5, 4), (8, 7, 7, 7, 7, 1), (3, 4, 4, 4, 3, 3, 4, 4, 4, 3))
    assert still.look(nets, picture_of(BoardFilm(1, larger))) == "other_shape"


def test_a_table_that_looks_like_land_does_not_make_the_island_large(nets):
    film = BoardFilm(8031)
    assert faults(still.look(nets, picture_of(film)), film) == []


@pytest.mark.parametrize("island", [BASE, LARGE])
def test_four_rough_taps_in_any_order_find_the_island(nets, island):
    film = BoardFilm(5, island)
    slips = 0.15, -0.15j, 0.1 + 0.1j, -0.15
    taps = [
        film.pixel(centre_of(place) + slip) for place, slip in zip(island.outer_hexes, slips, strict=True)
    ]
    picture = picture_of(film)
    placement = locate_by_taps(nets, picture, [taps[index] for index in (2, 0, 1, 3)])
    assert faults(still.read(nets, picture, placement).sight, film) == []
    assert locate_by_taps(nets, picture, [taps[0]] * 4) == "no_grid"


def test_see_prints_a_line_for_each_picture(tmp_path):
    film = BoardFilm(1)
    list(film.build((0, 0, "N"), "red"))
    cv2.imwrite(str(tmp_path / "a.jpg"), picture_of(film))
    cv2.imwrite(str(tmp_path / "b.png"), np.zeros((3, 900, 3), np.uint8))
    done = run("see", "--board", tmp_path / "a.jpg", tmp_path / "b.png", "--json")
    board, none = map(json.loads, done.stdout.splitlines())
    assert list(board) == ["file", "hexes", "robber", "buildings", "why"]
    desert = next(one for one in board["hexes"] if one["terrain"] == "desert")
    assert desert == {"hex": board["robber"], "terrain": "desert", "number": None, "sure": True}
    assert [{**one, "corner": None} for one in board["buildings"]] == [
        {"corner": None, "colour": "red", "piece": "settlement", "sure": True}
    ]
    assert (none["hexes"], "No board" in none["why"]) == (None, True)
    assert "Robber: Desert. Buildings: 1." in run("see", "--board", tmp_path / "a.jpg").stdout


def test_only_buildings_and_the_robber_enter_anything(nets):
    film = BoardFilm(2, rate=RATE)
    with watched_table(nets, COLOURS, lands_of(film)) as table:

        def entered(frames):
            known = table.rig.view.snapshot.length
            table.show(frames)
            table.show(film.wait(1.5))
            return [type(event).__name__ for event in table.entered_since(known)]

        assert entered(film.wait(1)) == []
        table.rig.throw(1, 1)
        assert entered(film.build((0, 0, "N"), "blue")) == ["Build"]
        assert entered(film.lay_road(((0, 0, "N"), (0, -1, "S")), "blue")) == []
        for action in (film.leave_dice, film.leave_a_card) * 2 + (film.nudge, film.change_the_light):
            assert entered(action()) + entered(film.wait(4)) == []
        assert entered(film.reach_over(6)) == []
        assert entered(film.move_robber((1, 0))) == ["Robber"]
        assert entered(film.build((0, 0, "N"), "blue", is_city=True)) == ["Build"]
        board = table.rig.state.board
        assert (board.robber, board.buildings[0, 0, "N"].piece, table.asked) == ((1, 0), "city", set())


def test_a_white_settlement_on_a_pale_rim_is_entered(nets):
    film = BoardFilm(2, rate=RATE)
    with watched_table(nets, COLOURS, lands_of(film)) as table:
        for frames in (film.wait(1), film.build((0, 0, "N"), "white"), film.wait(1.5)):
            table.show(frames)
        assert list(table.rig.state.board.buildings) == [(0, 0, "N")]


@pytest.mark.parametrize(("before", "expected"), [(0.0, [("white", False)]), (0.1, [])])
def test_a_faint_building_is_in_doubt_only_where_the_corner_was_plainly_empty(
    nets, monkeypatch, before, expected
):
    film, watcher, white = BoardFilm(2, rate=RATE), BoardWatcher(nets), [before]
    monkeypatch.setattr(nets, "read_corner", lambda *_: np.array([1 - white[0], 0, 0, white[0], 0, 0, 0, 0]))
    news = [watcher.feed(picture_of(film), 0)]
    white[0] = 0.13
    list(film.build((0, 0, "N"), "white"))
    news += filter(None, (watcher.feed(frame, 1 + step / RATE) for step, frame in enumerate(film.wait(2))))
    assert [(seen.colour, seen.sure) for seen in news[-1].sight.pieces.buildings] == expected


def test_a_board_that_is_turned_by_a_hard_nudge_is_followed(nets):
    film = BoardFilm(3, LARGE)
    before = picture_of(film)
    last, middle = locate(nets, before), film.pixel(centre_of((1, 1)))
    turn = cv2.getRotationMatrix2D((middle.real, middle.imag), 4.5, 1)
    after = cv2.warpAffine(before, turn, film.size)
    assert fitted(nets, after, last).found < 27
    placement = followed(nets, after, last)
    centres = [centre_of(place) for place in LARGE.hexes]
    errors = mapped(placement.mapping, centres) - mapped(np.vstack([turn, [0, 0, 1]]) @ last.mapping, centres)
    assert np.abs(errors).max() < 0.1 * film.radius


def test_the_coast_is_still_watched_after_the_board_has_crept_by_many_nudges(nets):
    film, watcher = BoardFilm(1, rate=RATE), BoardWatcher(nets)
    corner = max(BASE.corners, key=lambda corner: film.pixel(tip_of(corner)).real)
    bare, steps = picture_of(film), [round(0.2 * film.radius * nudges) for nudges in range(5)]
    list(film.build(corner, "red"))
    frames = [*(np.roll(bare, step, axis=1) for step in steps), np.roll(picture_of(film), steps[-1], axis=1)]
    news = [watcher.feed(frame, step / RATE) for step, frame in enumerate(np.repeat(frames, 4, axis=0))]
    *_earlier, last = filter(None, news)
    assert ([seen.colour for seen in last.sight.pieces.buildings], last.is_first) == (["red"], False)


def test_a_hand_that_rests_on_the_robber_enters_nothing_and_puts_him_in_doubt(nets):
    film = BoardFilm(2, rate=RATE)
    list(film.move_robber((1, 0)))
    watcher = BoardWatcher(nets)
    frames = [*film.wait(1), *film.reach_over(16, centre_of((1, 0))), *film.wait(2)]
    news = [one for step, frame in enumerate(frames) if (one := watcher.feed(frame, step / RATE))]
    robbers = [(one.sight.pieces.robber, one.sight.pieces.is_robber_sure) for one in news]
    assert [robber for robber, _same in groupby(robbers)] == [robbers[0], (None, False), robbers[0]]


def test_a_board_that_is_hidden_for_long_is_lost_and_then_read_anew(nets):
    watcher, seen = BoardWatcher(nets), picture_of(BoardFilm(1))
    frames = [seen] * 3 + [seen // 255] * 60 + [seen] * 25
    news = [one for step, frame in enumerate(frames) if (one := watcher.feed(frame, step / RATE))]
    assert [type(one) for one in news] == [BoardSeen, BoardLost, BoardSeen]
    assert news[2].is_first


@pytest.mark.parametrize("then", ["pieces", "none"])
def test_a_camera_that_was_held_over_the_board_reads_dice_again_over_its_tray(monkeypatch, then):
    board, tray, lines = picture_of(BoardFilm(1))[:, :780], Film(1, (780, 720)), []
    wishes = [Wishes(board=BoardWish("lands"))]

    def pictures():
        yield from [board] * 10
        wishes.append(Wishes(board=BoardWish(then)))
        yield from tray.wait(16 if then == "pieces" else 1)
        yield from tray.turn(2, 5)

    def frames_of(_camera, **_how):
        yield from (sources.Frame(step / 10, lambda one=one: one) for step, one in enumerate(pictures()))

    monkeypatch.setattr(reader, "frames_of", frames_of)
    monkeypatch.setattr(reader.Search, "look", lambda _search: Found("film"))
    reader.Reader(
        "film", reader.Outlets(lines.append, lambda _news: None, lambda: wishes[-1]), paced=False
    ).run()
    assert [sorted(read_checked(line).values) for line in lines[1:]] == [[2, 5]]


def test_the_dice_do_not_wait_for_the_board(monkeypatch):
    watch = BoardWatch(in_step=False)
    monkeypatch.setattr(watch._thread, "submit", lambda *_args, **_more: Future())
    assert watch.step(np.zeros((9, 16, 3), np.uint8), 0, BoardWish("pieces")) is None


@pytest.mark.parametrize(
    ("board", "tray"),
    [((5, 2, 55, 98), (55, 0, 100, 100)), ((40, -3, 97, 90), (0, 0, 40, 100)), ((8, 0, 92, 100), None)],
)
def test_the_dice_are_read_where_the_board_leaves_room(board, tray):
    assert tray_beside(board) == tray


def test_a_second_camera_watches_the_board_and_its_end_is_a_loss(tmp_path):
    film, signals = BoardFilm(1, height=480), []
    write_film(tmp_path / "board.avi", [film.wait(8)], film.size)
    settings = with_changes(Settings(), {"camera.board": str(tmp_path / "board.avi")})
    driver = CameraDriver(settings, Outlet(signals.append, lambda: None, tmp_path))
    driver.watch_board(BoardWish("pieces"))
    driver.start()
    try:
        wait_for(lambda: len(signals) == 2, seconds=90)
    finally:
        driver.stop()
    assert (faults(signals[0].seen.sight, film), signals[1].seen, driver.report().state) == ([], None, "off")


@pytest.mark.parametrize(
    ("island", "sizes"), [(BASE, [sources.USUAL]), (LARGE, [sources.USUAL, sources.FINER])]
)
def test_a_camera_over_the_large_island_is_asked_for_a_finer_picture(monkeypatch, island, sizes):
    asked, news = [], []

    def frames_of(_camera, *, size, **_how):
        asked.append(size)
        picture = picture_of(BoardFilm(3, island, size[1]))
        yield from (sources.Frame(10 * len(asked) + step / 3, lambda: picture) for step in range(4))

    monkeypatch.setattr(reader, "frames_of", frames_of)
    monkeypatch.setattr(reader.Search, "look", lambda _search: Found("module"))
    outlets = reader.Outlets(lambda _line: None, news.append, lambda: Wishes(board=BoardWish("pieces")))
    reader.Reader("module", outlets, paced=False).run()
    assert (asked, sum(isinstance(one, BoardSeen) for one in news)) == (sizes, len(sizes))
