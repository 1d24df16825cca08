"""Rendered games with hands, roads, cards, dice on the board, nudges and changing light.

The players never tap in a building or the robber. They answer the camera's questions by the real board, but
only after the next roll. Hilda's holder never uses her, so that she may be due on every roll.

In a hasty turn each move follows the last at once, and the next roll comes while a hand is over the board.
"""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from companion.play.board_camera.watch import AboutACorner
from companion.play.news import call_of
from companion.rules import events as e
from companion.rules.island.geometry import adjacent_corners, hexes_at
from companion.rules.tiles import HILDA
from hardware.camera.board.nets import BoardNets
from hardware.camera.island import BASE, COLOURS, LARGE, Colour
from scripts.training.rendering.board.film import BoardFilm
from scripts.training.rendering.film import Frames
from scripts.trials.board_study.table import RATE, WatchedTable, watched_table

ROLLS = 60
PAUSE = 1.5  # seconds after each move, before the next
# The chance of each in a turn:
SETTLEMENT, CITY, ROAD, KNIGHT, CLUTTER, REACH, NUDGE, LIGHT = 0.18, 0.13, 0.25, 0.13, 0.06, 0.08, 0.06, 0.05
HASTY = 0.2


class Game:
    def __init__(self, film: BoardFilm, table: WatchedTable, colours: tuple[Colour, ...]) -> None:
        self.counts: Counter[str] = Counter()
        self.has_moulded_pieces = film.box.pieces.is_plastic
        self.remarks: list[str] = []
        self._film, self._table, self._colours = film, table, colours
        self._answered: set[object] = set()

    def play(self) -> None:
        film, rig = self._film, self._table.rig
        self._show(film.wait(PAUSE))
        for colour in (*self._colours, *reversed(self._colours)):
            for frames in self._settlement(colour):
                self._show(frames)
        pause = PAUSE
        for turn in range(ROLLS):
            first, second = film.chance.integers(1, 7, 2).tolist()
            rig.throw(first, second, after=1 if pause else 0.1)
            self._table.note_questions()
            self._judge_call(first + second, is_hasty=not pause)
            self._answer()
            self._show(film.wait(0), pause=0)
            pause = 0 if film.chance.random() < HASTY else PAUSE
            for frames in self._moves(self._colours[turn % len(self._colours)], first + second):
                self._show(frames, pause)
        self._show(film.wait(0))
        self.counts["questions"] = len(self._table.asked)
        self._answer()
        assert rig.state.board
        for corner, built in film.buildings.items():
            known = rig.state.board.buildings.get(corner)
            if not known or (built.is_city and known.piece != "city"):
                self._count("cities overlooked" if known else "buildings overlooked", corner)

    def _moves(self, colour: Colour, total: int) -> Iterator[Frames]:
        film, chance = self._film, self._film.chance
        own = [corner for corner, built in film.buildings.items() if built == (colour, False)]
        if total == 7 or chance.random() < KNIGHT:
            others = [place for place in film.box.tokens if place != film.robber]
            self.counts["moves"] += 1
            yield film.move_robber(others[chance.integers(len(others))])
        if chance.random() < SETTLEMENT:
            yield from self._settlement(colour)
        if own and chance.random() < CITY:
            self.counts["moves"] += 1
            yield film.build(own[chance.integers(len(own))], colour, is_city=True)
        if own and chance.random() < ROAD:
            start = own[chance.integers(len(own))]
            ends = [end for end in adjacent_corners(start) if end in film.box.island.corners]
            yield film.lay_road((start, ends[chance.integers(len(ends))]), colour)
        for clutter in (film.leave_dice, film.leave_a_card):
            if chance.random() < CLUTTER:
                yield clutter()
                yield film.wait(5)
                yield clutter()
        if chance.random() < REACH:
            yield film.reach_over(chance.uniform(1, 6))
        if chance.random() < NUDGE:
            yield film.nudge()
        if chance.random() < LIGHT:
            yield film.change_the_light()

    def _settlement(self, colour: Colour) -> Iterator[Frames]:
        film = self._film
        taken = {near for corner in film.buildings for near in (corner, *adjacent_corners(corner))}
        if free := [corner for corner in film.box.island.corners if corner not in taken]:
            self.counts["moves"] += 1
            yield film.build(free[film.chance.integers(len(free))], colour)

    def _show(self, frames: Frames, pause: float = PAUSE) -> None:
        known = self._table.rig.view.snapshot.length
        self._table.show(frames)
        self._table.show(self._film.wait(pause) if pause else ())
        for event in self._table.entered_since(known):
            if not (isinstance(event, e.Robber) and event.or_elsewhere):
                self._count("entries" if self._is_true(event) else "false entries", event)

    def _is_true(self, event: e.Event) -> bool:
        if isinstance(event, e.Build):
            built = self._film.buildings.get(event.corner)
            return (
                built is not None
                and built.colour == self._colours[event.seat - 1]
                and built.is_city >= (event.piece == "city")
            )
        if isinstance(event, e.Remove):
            return event.corner not in self._film.buildings
        return isinstance(event, e.Robber) and event.hex == self._film.robber

    def _judge_call(self, total: int, *, is_hasty: bool) -> None:
        """Count the call that is on screen at once, or after a hasty turn once the hand has gone."""
        if is_hasty:
            self._show(self._film.wait(0))
        film, view = self._film, self._table.rig.view
        colour = self._colours[(view.state.holder(HILDA) or 0) - 1]
        hexes = {
            place
            for corner, built in film.buildings.items()
            if built.colour == colour
            for place in hexes_at(corner)
        }
        pays = any(
            token.number == total
            for place, token in film.box.tokens.items()
            if place in hexes - {film.robber}
        )
        is_called = call_of(view.snapshot) is not None
        if total != 7 and not pays:
            self._count("calls" if is_called else "missed calls", total)
        elif total != 7 and is_called:
            self._count("needless calls", total)

    def _answer(self) -> None:
        """Answer each new question. "No" changes nothing in the game."""
        film, rig = self._film, self._table.rig
        for asked in set(rig.view.snapshot.watch.questions) - self._answered:
            self._answered.add(asked)
            self.remarks.append(f"asked: {asked}")
            if not isinstance(asked, AboutACorner):
                rig.play(e.Robber(film.robber))
            elif built := film.buildings.get(asked.corner):
                seat = self._colours.index(built.colour) + 1
                rig.play(e.Build(seat, "city" if built.is_city else "settlement", asked.corner))
            elif asked.kind == "gone":
                rig.play(e.Remove(asked.corner))

    def _count(self, outcome: str, what: object) -> None:
        self.counts[outcome] += 1
        if outcome not in ("entries", "calls"):
            self.remarks.append(f"{outcome} after roll {self._table.rig.state.rolls}: {what}")


def play(nets: BoardNets, seed: int, height: int = 720) -> Game:
    """Play one game. Every fifth has six players and the large island."""
    is_large = seed % 5 == 4
    film, colours = (
        BoardFilm(seed, LARGE if is_large else BASE, height, RATE),
        COLOURS[: 6 if is_large else 4],
    )
    colours = tuple(colours[index] for index in film.chance.permutation(len(colours)))
    with watched_table(nets, colours, lands_of(film)) as table:
        game = Game(film, table, colours)
        game.play()
        return game


def lands_of(film: BoardFilm) -> list[e.Land]:
    numbers = {place: cast(e.Number, token.number) for place, token in film.box.tokens.items()}
    return [e.Land(place, terrain, numbers.get(place)) for place, terrain in film.box.lands.items()]
