"""The game's house rules."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.i18n import _
from kivy_ui.parts.buttons import captioned, one_of
from kivy_ui.parts.heading import heading
from kivy_ui.presenters.pickers import house_rules, set_house_rule
from kivy_ui.presenters.places import OptionsScreen
from kivy_ui.presenters.view import View
from kivy_ui.scene.scene import Scene


def draw(scene: Scene, view: View, place: OptionsScreen) -> None:
    options, players = house_rules(view, place)
    waking = {"own_turn": _("When your next turn begins"), "next_turn": _("After this turn (older edition)")}
    rules: list[tuple[str, str, Mapping[Any, str]]] = [("new_helper_wakes", _("A new helper wakes"), waking)]
    if players >= 5:
        kinds = {"paired": _("Paired players"), "special_build": _("Special building phase")}
        rules.append(("five_six", _("With 5 or 6 players"), kinds))
    rules.append(("target", _("Points to win"), {points: str(points) for points in range(10, 17)}))
    if place.in_game:
        rules.append(("seafarers", _("Seafarers"), {False: _("Off"), True: _("On")}))
    rows = heading(scene, view, _("House rules")).inset(0, 8).rows(4, 18)
    for row, (rule, caption, labels) in zip(rows, rules, strict=False):
        choose = partial(set_house_rule, view, place, rule)
        one_of(scene, captioned(scene, row, caption), rule, labels, getattr(options, rule), choose)
