"""Which function draws which place. Screens name each other by place, and so never import each other."""

from collections.abc import Callable
from typing import Any

from kivy_ui.presenters import places as p
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.board import entry, maps
from kivy_ui.screens.menu import (
    confirm,
    fix,
    games,
    hardware,
    history,
    menu,
    preferences,
    roll_editor,
    statistics,
    teaching,
    troubles,
)
from kivy_ui.screens.setup import joining, keyboard, offer, options, seats, setup
from kivy_ui.screens.table import ending, numbers, pickers, player, table, tile

SCREENS: dict[type[p.Place], Callable[[Scene, View, Any], None]] = {
    p.Table: table.draw,
    p.GameOver: ending.draw,
    p.PlayerScreen: player.draw,
    p.TileScreen: tile.draw,
    p.ExchangePicker: pickers.draw_exchange,
    p.HoldPicker: pickers.draw_hold,
    p.NumbersScreen: numbers.draw,
    p.Seating: setup.draw_seating,
    p.Deal: setup.draw_deal,
    p.Joining: joining.draw,
    p.Keyboard: keyboard.draw,
    p.OptionsScreen: options.draw,
    p.OfferPicker: offer.draw,
    p.SeatPicker: seats.draw,
    p.BoardEntry: entry.draw,
    p.Placing: maps.draw_placing,
    p.BoardMap: maps.draw_map,
    p.HexEditor: maps.draw_hex_editor,
    p.Menu: menu.draw,
    p.Fix: fix.draw,
    p.History: history.draw,
    p.RollEditor: roll_editor.draw,
    p.Statistics: statistics.draw,
    p.Games: games.draw,
    p.Confirm: confirm.draw,
    p.Preferences: preferences.draw,
    p.Hardware: hardware.draw,
    p.SettingPicker: hardware.draw_setting,
    p.Teaching: teaching.draw,
    p.Troubles: troubles.draw,
}


def draw_screen(scene: Scene, view: View) -> None:
    place = view.place
    SCREENS[type(place)](scene, view, place)
