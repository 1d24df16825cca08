"""Behind a player's card: their tile in full, and everything that they can set right."""

from dataclasses import dataclass
from functools import partial

from companion.i18n import _
from companion.play import gestures
from companion.rules import board, fixes, play
from companion.rules import events as e
from companion.rules.prompts import is_useless
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.tiles import HILDA
from companion.words.names import seat_name
from companion.words.refusals import explain
from kivy_ui.presenters.advice import why_useless
from kivy_ui.presenters.call import Choice
from kivy_ui.presenters.helper_calls import owing_choices, use_choices
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.keyboard import Keyboard
from kivy_ui.screens.numbers import NUMBERS, number_toggles
from kivy_ui.screens.pickers import HoldPicker
from kivy_ui.screens.screen import ROW, GameScreen
from kivy_ui.screens.tiles import tile_in_full


@dataclass
class PlayerScreen(GameScreen):
    seat: int

    def draw(self, scene: Scene) -> None:
        ui, seat, player = self.ui, self.seat, self.ui.state.player(self.seat)
        body = self.heading(scene, seat_name(ui.state, seat), reserve=190)
        rename = Keyboard(
            ui, player.name, player.colour, lambda name, colour: ui.play(e.Rename(seat, name, colour))
        )
        corner = scene.area.top(ROW)[0].right(190)[0]
        scene.button(
            "rename", corner, _("Name and colour"), partial(ui.open, rename), icon=icons.PENCIL, size=16
        )
        if player.tile == HILDA:
            row, body = body.bottom(ROW)
            label, row = row.left(110)
            scene.text(label, _("My numbers"), 16, scene.theme.soft, align="centre")
            number_toggles(scene, row.columns(len(NUMBERS)), ui, seat)
        side, tile = body.right(340, 10)
        tile_in_full(scene, tile, player.tile, player.moon)
        if ui.state.board:
            points, side = side.bottom(2 * ROW + 6)
            self._points(scene, points)
        why, uses, claims, hold = side.rows((1.1, 1.1, 1.1, 1))
        reason, choices = self._uses()
        scene.text(why, reason, 17, scene.theme.soft)
        for cell, choice in zip(uses.columns(len(choices)), choices, strict=True):
            scene.button(choice.id, cell, choice.label, choice.action, primary=choice.primary)
        self._claims(scene, claims)
        scene.button("hold", hold, _("I hold another tile or side"), partial(ui.open, HoldPicker(ui, seat)))

    def _uses(self) -> tuple[str, tuple[Choice, ...]]:
        ui, state, seat = self.ui, self.ui.state, self.seat
        if state.player(seat).owes:
            return _("Used. What became of the tile?"), owing_choices(ui, seat)
        code = None if gestures.may_have_lapsed(ui.position.head) else play.why_not_now(state, seat)
        if code:
            why = explain(Refusal(code, seat=seat, tile=state.player(seat).tile), state)
            late = ui.answer(gestures.using_late(state, seat), self._used_late)
            return why, (Choice("use-anyway", _("I used it: record it anyway"), late),)
        why = _("Can help now") if play.can_use(state, seat) else _("Use it when your turn comes.")
        why = why_useless(state, seat) if is_useless(state, seat) else why
        return why, use_choices(ui, seat, gestures.using(ui.position.head, seat))

    def _used_late(self) -> None:
        self.ui.home()
        self.ui.focus = f"owes-{self.seat}"

    def _claims(self, scene: Scene, row: Rect) -> None:
        ui, state = self.ui, self.ui.state
        claims: list[tuple[e.TurnRoll, str]] = [("next", _("I roll next"))]
        if state.roll:
            claims.append(("last", _("I rolled the {total}").format(total=state.roll.total)))
        for cell, (roll, note) in zip(row.columns(len(claims)), claims, strict=True):
            claim = ui.answer([fixes.claim_turn(state, self.seat, roll)], ui.home)
            scene.button(f"my-turn:{roll}", cell, _("My turn"), claim, note=note)

    def _points(self, scene: Scene, rect: Rect) -> None:
        ui, seat, state = self.ui, self.seat, self.ui.state
        assert state.board
        top, bottom = rect.rows(2)
        road, army = top.columns(2)
        holds = state.board.longest_road == seat
        scene.button(
            "road",
            road,
            _("Longest road"),
            partial(ui.play, e.LongestRoad(None if holds else seat)),
            primary=holds,
            size=16,
        )
        total = _("Points: {count}").format(count=board.visible_points(state, seat))
        scene.text(
            army,
            f"{total}\n{_('Largest army')}" if state.board.largest_army == seat else total,
            17,
            align="centre",
        )
        knights, other = bottom.columns(2)
        self._counter(scene, knights, "knights", _("Knights"), e.Knights)
        self._counter(scene, other, "other_points", _("Bonus"), e.Points)

    def _counter(
        self, scene: Scene, rect: Rect, field: str, label: str, event: type[e.Knights | e.Points]
    ) -> None:
        def changed(by: int, state: State) -> e.Event:
            return event(self.seat, max(0, min(99, getattr(state.player(self.seat), field) + by)))

        count = getattr(self.ui.state.player(self.seat), field)
        less, rect = rect.left(ROW, 2)
        more, rect = rect.right(ROW, 2)
        scene.button(
            f"{field}:less",
            less,
            "−",
            partial(self.ui.edit, partial(changed, -1)) if count else None,
            size=24,
        )
        scene.button(f"{field}:more", more, "+", partial(self.ui.edit, partial(changed, 1)), size=24)
        scene.text(rect, f"{label}\n{count}", 16, align="centre")
