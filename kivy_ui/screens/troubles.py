"""The standing warnings in full."""

from dataclasses import dataclass, field

from companion.i18n import _
from kivy_ui.presenters.troubles import troubles
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.screen import Pager, Screen


@dataclass
class Troubles(Screen):
    pager: Pager = field(default_factory=Pager)

    def applies(self) -> bool:
        return bool(troubles(self.ui))

    def draw(self, scene: Scene) -> None:
        footer, body = self.heading(scene, _("Before you play on")).bottom(56)
        found = troubles(self.ui)
        shown = found[self.pager.draw(scene, footer.left(240)[0], len(found), 3)]
        for row, trouble in zip(body.rows(3), shown, strict=False):
            scene.box(row, scene.theme.panel)
            sign, words = row.inset(14, 8).left(36, 14)
            scene.icon(sign, icons.WARNING, scene.theme.hot)
            title, text = words.top(26, 0)
            scene.text(title, trouble.chip, 19, bold=True)
            scene.text(text, trouble.text, 18, top=True)
        scene.button("done", footer.right(220)[0], _("Play on"), self._done, primary=True)

    def _done(self) -> None:
        self.ui.troubles_read |= {trouble.once for trouble in troubles(self.ui) if trouble.once}
        self.ui.back()
