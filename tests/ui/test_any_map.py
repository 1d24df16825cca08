"""Seafarers, maps of any shape, and work that is not forgotten."""

from contextlib import closing

from companion.rules import events as e
from kivy_ui.gallery.islands import ISLANDS, paint
from kivy_ui.screens.guide.how_to_play import PAGES
from tests.support import COLOURS, ISLE, RED
from tests.ui.conftest import App


def seat(app, players=4):
    app.tap(*(f"colour:{colour}" for colour in COLOURS[:players]), "starts:red")


def to_the_painter(app):
    seat(app)
    app.tap("more", "seafarers", "done", "begin-board")


def centre(app, name):
    return app.targets[name].centre


def test_set_up_says_the_physical_moves_with_the_printed_numbers(app):
    seat(app)
    app.tap("more", "own-offer", "tile:thorolf", "tile:diara", "tile:gregor", "tile:kaja", "done")
    assert "Stack tiles 1 to 4, sun side up, with 4 on top" in app.words
    assert "Back in the box: 7 Ryan, 9 Stina, 10 Digur, 12 Carla" in app.words


def test_the_guide_and_the_tiles_can_be_read_before_any_game(app):
    app.tap("how-to-play", *["next"] * (len(PAGES) - 1), "tiles", "tile:yngvi")
    assert "ships" not in app.words
    app.tap("seafarers")
    assert "ships" in app.words
    app.tap("back", "back", "done")
    assert app.screen == "Seating"


def test_six_players_without_digur_have_five_on_offer(app):
    seat(app, 6)
    app.tap("more", "seafarers", "digur:False", "done", "begin")
    assert app.state.offer == ("ryan", "gregor", "stina", "kaja", "carla")
    assert app.state.target == 12


def test_the_switch_shows_the_notes_and_the_target_alone_does_not(app):
    app.begin(4, e.Options("paired", "own_turn", 13))
    app.tap("offer:kaja")
    assert "pirate" not in app.words
    app.tap("back", "menu", "fix", "options", "seafarers:True", "back", "back", "back", "offer:kaja")
    assert "pirate" in app.words


def test_an_offer_of_one_tile_can_be_played_with(app):
    app.begin(4, e.Offer(("kaja",)), e.Numbers(3, (8,)), e.Roll(total=8))
    app.tap("use:1", "tile:kaja")
    assert app.state.offer == ("asla",)


def test_a_map_of_45_hexes_is_entered_in_81_taps(app):
    to_the_painter(app)
    app.taps = 0
    paint(app, ISLANDS)
    app.tap("numbers", *(f"token:{land.number}" for land in ISLANDS if land.number), "done")
    assert set(app.state.board.lands.values()) == set(ISLANDS)
    assert len(ISLANDS) == 45
    assert app.taps == 81


def test_a_stroke_paints_every_hex_on_its_way_and_is_one_step_to_undo(app):
    to_the_painter(app)
    app.drag(centre(app, "hex:-3,0"), centre(app, "hex:3,0"))
    assert set(app.view.place.lands) == {(q, 0) for q in range(-3, 4)}
    app.tap("step-back")
    assert app.view.place.lands == {}


def test_the_grid_has_no_end_and_the_hex_that_needs_a_token_comes_into_view(app):
    to_the_painter(app)
    app.tap("brush:gold", "hex:0,0", *["pan:right"] * 7, "hex:14,0", "numbers")
    assert "hex:0,0" in app.targets
    app.tap("token:5", "token:9", "done")
    assert [land.number for land in app.state.board.lands.values()] == [5, 9]


def test_a_half_copied_board_survives_going_back_and_a_restart(app, tmp_path):
    app.begin()
    app.tap("menu", "board", *["terrain:forest", "terrain:hills"] * 3)
    draft = app.view.place.draft
    app.tap("back", "board")
    assert app.view.place.draft == draft
    app.close()
    with closing(App(tmp_path)) as again:
        again.tap("menu", "board")
        assert again.view.place.draft == draft


def test_a_half_painted_map_survives_a_restart_and_goes_once_it_is_laid(app, tmp_path):
    to_the_painter(app)
    app.tap("brush:gold", "hex:0,0", "hex:1,0", "numbers", "token:5")
    app.close()
    with closing(App(tmp_path)) as again:
        again.tap("menu", "board", "token:9", "done")
        assert [land.number for land in again.state.board.lands.values()] == [5, 9]
        assert again.view.snapshot.shelf.sketch is None


def test_a_map_is_saved_by_name_and_another_of_that_name_does_not_replace_it(app):
    for terrain in ("forest", "hills"):
        app.begin(4, ISLE, e.EditHex((0, 0), terrain, 5))
        app.tap("menu", "board", "save")
        app.key(*"../{0}", "enter")
        app.tap("back", "back")
    app.begin()
    app.tap("menu", "board", "maps")
    assert {"map:../{0}", "map:../{0} (2)"} <= app.targets.keys()
    app.tap("map:../{0}", "done")
    assert tuple(app.state.board.lands.values()) == ISLE.hexes


def test_a_hex_found_in_the_fog_joins_the_map_and_pays(app):
    app.begin(4, ISLE, e.Build(RED, "settlement", (0, 0, "S")))
    app.tap("build:1", "tool:fog", "hex:0,1", "terrain:fields", "token:4", "done", "roll:4")
    assert app.state.roll.harvest.gains[RED - 1] == {"grain": 1}


def test_a_map_with_no_desert_offers_to_leave_digur_in_the_box(app):
    seat(app)
    app.tap("more", "seafarers", "done", "more", "own-offer", "tile:digur", "tile:ryan", "done", "begin")
    app.play(e.LayBoard(ISLE.hexes[:3]))
    app.tap("answer:box")
    assert "Put Digur (10) in the box, and lay out" in app.words
    assert "digur" not in app.state.offer
    assert len(app.state.offer) == 2
