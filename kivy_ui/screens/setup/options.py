"""The game's house rules."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.i18n import _
from companion.play.gestures import options_of
from companion.play.moves import SetHouseRule
from companion.rules import events as e
from kivy_ui.intents import Redraft, Send
from kivy_ui.parts.buttons import captioned, one_of
from kivy_ui.parts.heading import heading
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.screens.registry import screen
from kivy_ui.screens.setup.places import OptionsScreen
from kivy_ui.view import View


@screen(OptionsScreen)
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


def house_rules(view: View, place: OptionsScreen) -> tuple[e.Options, int]:
    """The house rules in force, and the number of players."""
    state = view.state if place.in_game else view.draft.state
    return options_of(state), len(state.players)


def set_house_rule(view: View, place: OptionsScreen, rule: str, value: object) -> Intent:
    if place.in_game:
        return Send(SetHouseRule(rule, value))
    if rule == "seafarers":
        return Redraft(view.draft.with_seafarers(bool(value)))
    return Redraft(replace(view.draft, options=replace(view.draft.options, **{rule: value})))
