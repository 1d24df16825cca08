"""A board and a tray under one camera, as frames of a film. Each action yields its frames."""

import cmath
import math
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.board.flat import FINE, mapped
from hardware.camera.island import BASE, Colour, Corner, Hex, Island, centre_of, tip_of
from scripts.training.rendering import ground, optics
from scripts.training.rendering.board import pieces, scene
from scripts.training.rendering.board.scene import Built
from scripts.training.rendering.board.solids import Solid
from scripts.training.rendering.film import RATE, Film, Frames
from scripts.training.rendering.hand import Hand
from scripts.training.rendering.view import Array

GRAINS = 3
DIE = 16 / 45  # a die's edge, in radii of a hex


def _fonts() -> list[Path]:
    """Kivy's own, which every machine has and no net has learned from."""
    kivy = find_spec("kivy")
    assert kivy and kivy.origin
    return [Path(kivy.origin).parent / "data/fonts/Roboto-Bold.ttf"]


class BoardFilm:
    """The camera is within 12 degrees of vertical. The island and its frame fill the picture's height."""

    def __init__(self, seed: int, island: Island = BASE, height: int = 720, rate: float = RATE) -> None:
        self.chance = chance = np.random.default_rng(seed)
        self.size, self.rate = (height * 16 // 9, height), rate
        self.box = scene.lay_out(
            chance, island, scene.any_lighting(chance, chance.uniform(0, 0.2)), _fonts(), {}
        )
        self.buildings: dict[Corner, Built] = {}
        self.robber = next(place for place, terrain in self.box.lands.items() if terrain == "desert")
        self._standing: dict[object, list[Solid]] = {
            "robber": scene.robber_on(self.box, self.robber, seed)[1]
        }
        self._card: complex | None = None
        self._middle = sum(map(centre_of, island.hexes)) / len(island.hexes)
        self.radius = height / (
            2 * max(abs(tip_of(corner) - self._middle) for corner in island.corners) + 1.6
        )
        self._turn = cmath.rect(self.radius, chance.uniform(0, math.tau))
        self._place, self._tilt = height * (0.54 + 0.5j), chance.normal(0, 0.006, 2)
        self._table = optics.to_bytes(ground.any_ground(chance, self.size, self.radius / 3))
        self._light = self._any_light(1)
        self._grains = np.rint(
            chance.normal(0, chance.uniform(1, 4), (GRAINS, height, self.size[0], 3))
        ).astype(np.int8)
        self._frames = 0
        self.tray = Film(seed, (round(height * 0.52), round(height * 0.7)), self.radius * DIE)
        self._tray_picture = next(self.tray.wait(1))
        self._still = self._drawn()

    def pixel(self, point: complex) -> complex:
        return complex(mapped(self._mapping(), [point])[0])

    def wait(self, seconds: float) -> Frames:
        picture = self._picture()
        for _frame in range(max(1, round(seconds * self.rate))):
            yield self._with_noise(picture)

    def in_the_tray(self, action: Iterable[Array]) -> Frames:
        """One of `tray`'s actions."""
        for self._tray_picture in action:
            yield self._with_noise(self._picture())

    def build(self, corner: Corner, colour: Colour, *, is_city: bool = False) -> Frames:
        self.buildings[corner] = built = Built(colour, is_city)
        solids = scene.building_on(self.box, corner, built, self._seed())
        return self._by_hand(tip_of(corner), lambda: self._standing.update({corner: solids}))

    def lay_road(self, ends: tuple[Corner, Corner], colour: Colour) -> Frames:
        solids = scene.road_on(self.box, ends, colour, self._seed())
        return self._by_hand(tip_of(ends[0]), lambda: self._standing.update({ends: solids}))

    def move_robber(self, place: Hex) -> Frames:
        yield from self._by_hand(centre_of(self.robber), lambda: self._standing.pop("robber"))
        self.robber, solids = place, scene.robber_on(self.box, place, self._seed())[1]
        yield from self._by_hand(centre_of(place), lambda: self._standing.update(robber=solids))

    def leave_dice(self) -> Frames:
        """Two dice are left on the board, or taken off it again."""
        point = self._somewhere()
        dice: dict[object, list[Solid]] = {
            ("die", step): pieces.die(self.chance, point + step) for step in (0, 0.6)
        }

        def change() -> None:
            if not [self._standing.pop(key) for key in dice if key in self._standing]:
                self._standing.update(dice)

        return self._by_hand(point, change)

    def leave_a_card(self) -> Frames:
        """A card is left on the board, or taken off it again."""
        point = self._somewhere()
        return self._by_hand(point, lambda: setattr(self, "_card", point if self._card is None else None))

    def reach_over(self, seconds: float, point: complex | None = None) -> Frames:
        return self._by_hand(self._somewhere() if point is None else point, lambda: None, stays=seconds)

    def nudge(self) -> Frames:
        """The board slides by about a centimetre, and turns a little."""
        self._place += complex(*self.chance.normal(0, 0.17 * self.radius, 2))
        self._turn *= cmath.rect(1, self.chance.normal(0, 0.02))
        self._still = self._drawn()
        yield self._with_noise(optics.smeared(self._picture(), self.chance.normal(0, 6, 2)))

    def change_the_light(self) -> Frames:
        """Another lamp: its brightness, its colour and the shadows all change."""
        self._light = self._any_light(self.chance.uniform(0.55, 1))
        lighting = scene.any_lighting(self.chance, 0)._replace(camera=self.box.lighting.camera)
        self.box = self.box._replace(lighting=lighting)
        self._still = self._drawn()
        return self.wait(0)

    def _by_hand(self, point: complex, change: Callable[[], object], stays: float = 0.3) -> Frames:
        """A hand comes to the point, stays, makes the change, and goes."""
        hand, pixel = Hand.any(self.chance), self.pixel(point)
        on_its_way = pixel + cmath.rect(3 * self.radius, hand.comes_from)
        yield self._with_noise(self._with_a_hand(hand, on_its_way))
        there = self._with_a_hand(hand, pixel)
        for _frame in range(max(1, round(stays * self.rate))):
            yield self._with_noise(there)
        change()
        self._still = self._drawn()
        yield self._with_noise(self._with_a_hand(hand, on_its_way))

    def _with_a_hand(self, hand: Hand, tip: complex) -> Array:
        """It is drawn small, as it is out of focus. It stays clear of the tray."""
        half = self.size[0] // 2, self.size[1] // 2
        layer = np.zeros((half[1], half[0], 3), np.float32)
        cover = hand.draw(layer, np.array([tip.real, tip.imag]) / 2, self.radius * DIE * 0.6)
        skin, rest = (
            cv2.resize(optics.to_bytes(part), self.size) for part in (layer, cv2.merge([1 - cover] * 3))
        )
        return self._picture(cv2.add(cv2.multiply(self._still, rest, scale=1 / 255), skin))

    def _mapping(self) -> Array:
        turn, place = self._turn, self._place
        view = np.array([[turn.real, -turn.imag, place.real], [turn.imag, turn.real, place.imag], [0, 0, 1]])
        tilt = np.array([[1, 0, 0], [0, 1, 0], [*self._tilt, 1]])
        return np.asarray(
            view @ tilt @ np.array([[1, 0, -self._middle.real], [0, 1, -self._middle.imag], [0, 0, 1]])
        )

    def _drawn(self) -> Array:
        flat, _hidden = scene.with_pieces(self.box, list(self._standing.values()))
        if self._card is not None:
            scene.card_on(np.random.default_rng(0), flat, self._card)
        picture, onto = self._table.copy(), self._mapping() @ np.linalg.inv(flat.mapping)
        soft = cv2.GaussianBlur(flat.picture, (0, 0), 0.55 * max(1, FINE / self.radius))
        cv2.warpPerspective(soft, onto, self.size, picture, borderMode=cv2.BORDER_TRANSPARENT)
        return cv2.multiply(picture, self._light, scale=1 / 200)

    def _picture(self, board: Array | None = None) -> Array:
        picture, (height, width) = (
            (self._still if board is None else board).copy(),
            self._tray_picture.shape[:2],
        )
        top, left = (self.size[1] - height) // 2, self.size[0] - width - self.size[1] // 30
        picture[top : top + height, left : left + width] = self._tray_picture
        return picture

    def _with_noise(self, picture: Array) -> Array:
        self._frames += 1
        return cv2.add(picture, self._grains[self._frames % GRAINS], dtype=cv2.CV_8U)

    def _any_light(self, lamp: float) -> Array:
        small = optics.room_light(self.chance, (self.size[0] // 4, self.size[1] // 4), 0.2)
        return cv2.resize(cv2.convertScaleAbs(small, alpha=185 * lamp), self.size)

    def _somewhere(self) -> complex:
        return self._middle + cmath.rect(
            3.5 * math.sqrt(self.chance.random()), self.chance.uniform(0, math.tau)
        )

    def _seed(self) -> int:
        return int(self.chance.integers(1 << 30))
