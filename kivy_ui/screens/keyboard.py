"""Typing a name on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.i18n import _, language
from companion.rules.events import Colour
from companion.words.names import COLOURS
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene
from kivy_ui.scene.theme import PLAYERS
from kivy_ui.screens.screen import ROW, Screen

LONGEST_NAME = 12
LETTERS = {
    "en": ("éèáàíóñçäöü", "qwertyuiop", "asdfghjkl'", "zxcvbnm-"),
    "cs": ("áčďéěíňóřšťúůýž", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
    "de": ("äöüßéèáàç", "qwertzuiop", "asdfghjkl'", "yxcvbnm-"),
}


@dataclass
class Keyboard(Screen):
    name: str
    colour: Colour
    done: Callable[[str, Colour], object]
    shifted: bool | None = None  # None: a capital at the start of a word

    holds_work = True

    def key(self, key: str) -> bool:
        if key == "enter":
            self._finish()
        elif key == "backspace":
            self.name = self.name[:-1]
        elif len(key) == 1 and key.isprintable():
            self.name, self.shifted = (self.name + key)[:LONGEST_NAME], None
        return key != "escape"

    def draw(self, scene: Scene) -> None:
        body = self.heading(scene, _("Name and colour"))
        top, keys = body.top(62, 12)
        colours, field = top.right(6 * ROW + 30, 12)
        paint = PLAYERS[self.colour]
        scene.box(field, paint.fill)
        scene.text(
            field.inset(16, 0),
            f"{self.name}|" if self.name else _(COLOURS[self.colour]),
            32,
            paint.ink,
            bold=True,
        )
        for cell, colour in zip(colours.columns(6), COLOURS, strict=True):
            tick = icons.TICK if colour == self.colour else ""
            scene.button(
                f"colour:{colour}",
                cell,
                "",
                partial(setattr, self, "colour", colour),
                paint=PLAYERS[colour],
                icon=tick,
            )
        self._keys(scene, keys)

    def _keys(self, scene: Scene, rect: Rect) -> None:
        capital = self.name[-1:] in ("", " ", "-") if self.shifted is None else self.shifted
        *rows, last = rect.rows(5)
        for row, letters in zip(rows, LETTERS[language()], strict=True):
            if row is rows[-1]:
                shift, row = row.left(row.w / 10)
                erase, row = row.right(row.w / 9)
                scene.button(
                    "shift",
                    shift,
                    "",
                    partial(setattr, self, "shifted", not capital),
                    icon=icons.SHIFT,
                    chosen=capital,
                )
                scene.button("erase", erase, "", partial(self.key, "backspace"), icon=icons.ERASE)
            for cell, letter in zip(row.columns(len(letters), 4), letters, strict=True):
                typed = letter.upper() if capital and letter != "ß" else letter
                scene.button(f"key:{letter}", cell, typed, partial(self.key, typed), size=24)
        clear, space, done = last.columns((1, 2, 1))
        scene.button("clear", clear, _("Clear"), partial(setattr, self, "name", ""))
        scene.button("key: ", space, _("Space"), partial(self.key, " "))
        scene.button("done", done, _("Done"), self._finish, primary=True)

    def _finish(self) -> None:
        self.ui.back()
        self.done(self.name.strip(), self.colour)
