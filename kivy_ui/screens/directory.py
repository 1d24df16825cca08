"""Which function draws which place. Screens name each other by place, and so never import each other."""

from collections.abc import Callable
from typing import Any

from kivy_ui.presenters import places as p
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.board import entry, maps, painter, saved
from kivy_ui.screens.guide import browser, how_to_play
from kivy_ui.screens.hardware import (
    button_teaching,
    buttons,
    first_check,
    hardware,
    stick,
    teaching,
    tower,
    wiring,
)
from kivy_ui.screens.menu import (
    confirm,
    fix,
    games,
    history,
    menu,
    preferences,
    regulars,
    roll_editor,
    statistics,
    troubles,
)
from kivy_ui.screens.setup import deal, joining, keyboard, offer, options, seafarers, seating, seats
from kivy_ui.screens.table import ending, numbers, pickers, player, table, throw_total, tile

SCREENS: dict[type[p.Place], Callable[[Scene, View, Any], None]] = {
    p.Table: table.draw,
    p.GameOver: ending.draw,
    p.PlayerScreen: player.draw,
    p.TileScreen: tile.draw,
    p.ExchangePicker: pickers.draw_exchange,
    p.HoldPicker: pickers.draw_hold,
    p.OtherTilePicker: pickers.draw_other,
    p.NumbersScreen: numbers.draw_choice,
    p.NumberTokens: numbers.draw_tokens,
    p.ThrowTotal: throw_total.draw,
    p.Seating: seating.draw,
    p.Deal: deal.draw,
    p.SeafarersScreen: seafarers.draw,
    p.Naming: keyboard.draw_naming,
    p.Joining: joining.draw,
    p.Keyboard: keyboard.draw,
    p.OptionsScreen: options.draw,
    p.OfferPicker: offer.draw,
    p.SeatPicker: seats.draw,
    p.BoardEntry: entry.draw,
    p.MapPainter: painter.draw,
    p.SavedMaps: saved.draw,
    p.Placing: maps.draw_placing,
    p.BoardMap: maps.draw_map,
    p.HexEditor: maps.draw_hex_editor,
    p.Menu: menu.draw,
    p.Fix: fix.draw,
    p.History: history.draw,
    p.RollEditor: roll_editor.draw,
    p.Statistics: statistics.draw,
    p.Games: games.draw,
    p.PastGameScreen: ending.draw_past_game,
    p.Regulars: regulars.draw,
    p.RegularScreen: regulars.draw_one,
    p.RegularChanges: regulars.draw_changes,
    p.HowToPlay: how_to_play.draw,
    p.TileBrowser: browser.draw,
    p.Confirm: confirm.draw,
    p.Preferences: preferences.draw,
    p.Hardware: hardware.draw,
    p.SettingPicker: tower.draw_setting,
    p.ButtonLayouts: buttons.draw_layouts,
    p.WiringScreen: wiring.draw,
    p.ButtonTeaching: button_teaching.draw,
    p.FirstCheck: first_check.draw,
    p.StickScreen: stick.draw,
    p.Teaching: teaching.draw,
    p.Troubles: troubles.draw,
}


def draw_screen(scene: Scene, view: View) -> None:
    place = view.place
    SCREENS[type(place)](scene, view, place)
