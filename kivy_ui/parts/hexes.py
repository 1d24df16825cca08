"""Drawing a map of any shape, and finding its hexes and corners under a finger."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import product

from companion.rules import robber, turns
from companion.rules.board import RESOURCES, is_crowded
from companion.rules.events import Corner, Hex, Land, Terrain
from companion.rules.island.geometry import centre_of, corners_of, tip_of
from companion.rules.state import Board, State
from kivy_ui.parts.dice import token
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import AS_DRAWN, Intent, Point, Scene
from kivy_ui.scene.theme import ALARM, CREAM, PLAYERS, TERRAINS
from kivy_ui.screens.board.places import BoardMap, Tool

ZOOMED = 60  # a hex's radius, which is also the distance between two corners
HEXES_APART = 27.8  # the least radius at which hexes lie a full target apart
_INK = "#171b22"


REACH = 100  # of a hex's coordinates


def terrain_sign(scene: Scene, rect: Rect, terrain: Terrain) -> None:
    if terrain in RESOURCES:
        scene.sign(rect, RESOURCES[terrain])
    else:
        scene.icon(rect, icons.BARREN[terrain], TERRAINS[terrain].ink, 0.8 * min(rect.w, rect.h))


class MapView:
    """Fits the map into a rectangle, turned as it lies on the table; or shows the part around `zoom`."""

    def __init__(self, rect: Rect, places: Iterable[Hex], degrees: int, zoom: Point | None = None) -> None:
        self.rect, self.places = rect, list(places)
        self.has_columns = degrees % 60 != 0  # its hexes are flat-topped
        self._cos, self._sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        xs, ys = zip(*(self._turned(tip_of(corner)) for corner in self.corners(self.places)), strict=True)
        across, down = rect.w / (max(xs) - min(xs) + 0.3), rect.h / (max(ys) - min(ys) + 0.3)
        self.radius = ZOOMED if zoom else min(across, down, ZOOMED)
        self._middle = self._turned(zoom) if zoom else ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)

    @staticmethod
    @lru_cache(maxsize=4)  # every stroke draws it again
    def grid(rect: Rect, degrees: int, centre: Point) -> "MapView":
        """Every place around that centre that fits, with each a full target apart."""
        view = MapView(rect, [(0, 0)], degrees, centre)
        view.radius = HEXES_APART + 0.2
        row, reach = round(centre[1] / 1.5), math.ceil(max(rect.w, rect.h) / view.radius / 2)
        column = round(centre[0] / math.sqrt(3) - row / 2)
        near = product(range(column - reach, column + reach + 1), range(row - reach, row + reach + 1))
        view.places = [place for place in near if view.shows(place) and max(map(abs, place)) <= REACH]
        return view

    @staticmethod
    def corners(places: Iterable[Hex]) -> list[Corner]:
        return list(dict.fromkeys(corner for place in places for corner in corners_of(place)))

    @property
    def is_legible(self) -> bool:
        return self.radius >= 20

    def at(self, point: Point) -> Point:
        (x, y), (left, top) = self._turned(point), self.rect.centre
        return left + (x - self._middle[0]) * self.radius, top + (y - self._middle[1]) * self.radius

    def under(self, x: float, y: float) -> Point:
        """The point of the map under this point of the screen: the opposite of `at`."""
        left, top = self.rect.centre
        x, y = (x - left) / self.radius + self._middle[0], (y - top) / self.radius + self._middle[1]
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def shows(self, place: Hex) -> bool:
        """Whether the whole of this hex is in view."""
        return self.rect.inset(self.radius * 0.95).contains(*self.at(centre_of(place)))

    def hexagon(self, scene: Scene, place: Hex, colour: str, line: float = 0) -> None:
        tips = (self._turned(tip_of(corner)) for corner in corners_of((0, 0)))
        w = h = round(2 * self.radius)
        share = 0.96 - line / self.radius / 2
        path = (
            "M"
            + "L".join(f"{w / 2 * (1 + x * share):.1f} {h / 2 * (1 + y * share):.1f}" for x, y in tips)
            + "z"
        )
        rect = Rect.around(*self.at(centre_of(place)), w, h)
        scene.drawing(rect, icons.stroked(path, line) if line else icons.filled(path), colour)

    def land(self, scene: Scene, land: Land, robbed: bool = False, was_robbed: bool = False) -> None:
        """Draw a hex. `was_robbed` marks where the robber last stood, while his place is not known."""
        x, y = self.at(centre_of(land.hex))
        if not self.rect.inset(-self.radius / 2).contains(x, y):
            return
        paint, size = TERRAINS[land.terrain], max(28, min(self.radius * 0.8, 42))
        self.hexagon(scene, land.hex, paint.fill)
        roomy = self.radius >= 36
        sign = Rect.around(x, y, self.radius * 0.9)
        if land.number and self.is_legible:
            sign = Rect.around(x, y - self.radius * (0.47 if roomy else 0.7), self.radius * 0.62)
            if robbed or was_robbed:  # the token makes way for him
                size, y = 28, y + max(10, self.radius * 0.4)
            else:
                y += self.radius * 0.24 * roomy
            if self.rect.inset(size / 2).contains(x, y):
                token(scene, Rect.around(x, y, size), land.number)
        if robbed or was_robbed:
            self._robber(scene, land, is_known=robbed)
        elif self.is_legible and (roomy or not land.number):
            terrain_sign(scene, sign, land.terrain)

    def _robber(self, scene: Scene, land: Land, *, is_known: bool) -> None:
        x, y = self.at(centre_of(land.hex))
        has_a_token = bool(land.number) and self.is_legible
        size = max(26, self.radius * (1 if has_a_token else 1.3))
        figure = Rect.around(x, y + (max(10, self.radius * 0.4) - 10 - size / 2) * has_a_token, size)
        scene.icon(figure, icons.dot(12, 12, 12, _INK) + icons.dot(12, 12, 11, CREAM), AS_DRAWN)
        scene.sign(figure, "robber", size * 0.84)
        if not is_known:
            badge = Rect.around(x + size / 2, figure.y + 6, 19)
            scene.icon(badge, icons.dot(12, 12, 12, _INK) + icons.QUESTION, AS_DRAWN)

    def question_mark(self, scene: Scene, place: Hex) -> None:
        x, y = self.at(centre_of(place))
        badge = Rect.around(x + self.radius * 0.55, y - self.radius * 0.3, 22)
        scene.icon(badge, icons.dot(12, 12, 12, _INK) + icons.QUESTION, AS_DRAWN)

    def hex_targets(self, scene: Scene, action: Callable[[Hex], Intent]) -> None:
        for place in self.places:
            self._target(scene, f"hex:{place[0]},{place[1]}", centre_of(place), partial(action, place))

    def corner_targets(
        self, scene: Scene, corners: Iterable[Corner], action: Callable[[Corner], Intent]
    ) -> None:
        for corner in corners:
            self._target(scene, "corner:{},{},{}".format(*corner), tip_of(corner), partial(action, corner))

    def _target(self, scene: Scene, name: str, point: Point, action: Callable[[], Intent]) -> None:
        if self.rect.contains(*self.at(point)):
            scene.target(
                name, Rect.around(*self.at(point), 2 * self.radius, 2 * self.radius), action, snaps=True
            )

    def _turned(self, point: Point) -> Point:
        x, y = point
        return x * self._cos - y * self._sin, x * self._sin + y * self._cos


def draw_board(
    scene: Scene, view: MapView, state: State, lifted: Corner | None = None, marked: Iterable[Hex] = ()
) -> None:
    assert state.board
    stood_on, is_known = robber.last_hex(state), not robber.possible_numbers(state)
    for land in state.board.lands.values():
        view.land(scene, land, land.hex == stood_on and is_known, land.hex == stood_on)
    for place in marked:
        view.hexagon(scene, place, CREAM, line=4)
    for corner, building in state.board.buildings.items():
        if view.rect.contains(*(spot := view.at(tip_of(corner)))):
            size = max(17, view.radius * (0.8 if building.piece == "city" else 0.62))
            rect, path = Rect.around(*spot, size), icons.PIECE_PATHS[building.piece]
            if corner == lifted:
                scene.icon(rect, icons.dot(12, 12, 12), scene.theme.accent.fill, size * 1.7)
            elif is_crowded(state.board, corner):
                scene.icon(rect, icons.stroked("M12 2a10 10 0 1 0 .01 0z", 2), ALARM.fill, size * 1.6)
            scene.icon(rect, icons.filled(path), PLAYERS[state.player(building.seat).colour].fill)
            scene.icon(rect, icons.stroked(path), _INK)


def small_map(scene: Scene, rect: Rect, board: Board, corner: Corner | None, place: Hex | None) -> None:
    """Draw the terrains alone, with a mark on one corner or hex."""
    view = MapView(rect, board.lands, degrees_on(scene, board))
    for land in board.lands.values():
        view.hexagon(scene, land.hex, TERRAINS[land.terrain].fill)
    point = tip_of(corner) if corner else centre_of(place or (0, 0))
    mark = icons.dot(12, 12, 12, CREAM) + icons.dot(12, 12, 9, _INK) + icons.dot(12, 12, 5, CREAM)
    scene.icon(Rect.around(*view.at(point), 18), mark, AS_DRAWN)


def degrees_on(scene: Scene, board: Board) -> int:
    """How far to turn the map, so that it lies as the real board does even on a screen that is turned."""
    return (board.degrees + 180 * scene.is_turned) % 360


def mark_corners(scene: Scene, view: MapView, corners: Iterable[Corner]) -> None:
    """Draw a dot on each of these corners."""
    for corner in corners:
        if view.rect.contains(*(spot := view.at(tip_of(corner)))):
            dot = icons.dot(12, 12, 12, _INK) + icons.dot(12, 12, 9.5, CREAM)
            scene.icon(Rect.around(*spot, max(8, view.radius * 0.2)), dot, AS_DRAWN)


def board_of(state: State) -> Board:
    assert state.board, "this screen needs a board"
    return state.board


def map_for(state: State, tool: Tool, *, stays: bool = False) -> BoardMap:
    return BoardMap(tool, turns.current_seat(state), stays)
