"""Which function draws which place. A feature's screens are loaded when one of them is first opened."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from kivy_ui.place import Place
from kivy_ui.scene.scene import Intent, Scene
from kivy_ui.view import View

P = TypeVar("P", bound=Place)
Draw = Callable[[Scene, View, P], None]


class Screen(NamedTuple):
    draw: Draw[Any]
    stays_open: Callable[[View, Any], bool]  # False once the game has left this screen behind
    on_key: Callable[[View, Any, str], Intent] | None  # for a screen that takes the keys as text
    on_devices: Callable[[View, Any], Intent] | None  # for one that answers to the devices' news


_SCREENS: dict[type[Place], Screen] = {}


def screen(
    kind: type[P],
    *,
    stays_open: Callable[[View, P], bool] = lambda _view, _place: True,
    on_key: Callable[[View, P, str], Intent] | None = None,
    on_devices: Callable[[View, P], Intent] | None = None,
) -> Callable[[Draw[P]], Draw[P]]:
    """Make the decorated function the one that draws this kind of place."""

    def register(draw: Draw[P]) -> Draw[P]:
        _SCREENS[kind] = Screen(draw, stays_open, on_key, on_devices)
        return draw

    return register


def screen_of(place: Place) -> Screen:
    if type(place) not in _SCREENS:
        feature = importlib.import_module(type(place).__module__.removesuffix(".places"))
        for module in pkgutil.iter_modules(feature.__path__, f"{feature.__name__}."):
            importlib.import_module(module.name)
    return _SCREENS[type(place)]


def draw_screen(scene: Scene, view: View) -> None:
    place = view.place
    with scene.facing(scene.whole, view.is_turned):
        screen_of(place).draw(scene, view, place)
