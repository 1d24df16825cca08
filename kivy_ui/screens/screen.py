"""What all screens share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from companion.i18n import _
from companion.rules import events as e
from companion.words.narration import tell, tell_prompt
from kivy_ui.announcer import alerts
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene

if TYPE_CHECKING:
    from kivy_ui.ui import Ui

ROW = 48  # the smallest touch target
BACK = 56  # the width of the way back


@dataclass
class Screen:
    ui: "Ui"

    holds_work: ClassVar[bool] = False  # Hilda and Thorolf show in its heading, and do not close it

    def draw(self, scene: Scene) -> None:
        raise NotImplementedError

    def records_rolls(self) -> bool:
        return True

    def applies(self) -> bool:
        """False once the game has left this screen behind."""
        return True

    def key(self, key: str) -> bool:
        """Take a key for itself, and say so."""
        return False

    def heading(self, scene: Scene, title: str, area: Rect | None = None, reserve: float = 0) -> Rect:
        """Draw the way back and the title, with `reserve` left free on the right. Returns the rest."""
        ui = self.ui
        bar, body = (area or scene.area).top(ROW)
        if ui.snapshot.position or len(ui.stack) > 1:
            back, bar = bar.left(BACK, 12)
            scene.button("back", back, "", ui.back, icon=icons.BACK)
        bar = bar.right(reserve)[1] if reserve else bar
        if ui.notice:
            scene.text(bar, ui.notice.text, 17, scene.theme.glow)
        elif ui.rolled_away and ui.playing and ui.state.roll:
            due = alerts(ui.state)
            news = tell_prompt(due[0], ui.state) if due else tell(e.Roll(), ui.state)
            chip, bar = bar.right(min(bar.w, 290))
            scene.button("table", chip, news, ui.home, primary=bool(due), size=16)
            if bar.w > 150:
                scene.text(bar, title, 22, bold=True)
        else:
            scene.text(bar, title, 22, bold=True)
        return body


@dataclass
class GameScreen(Screen):
    def applies(self) -> bool:
        return self.ui.snapshot.position is not None


@dataclass
class BeforePlay(GameScreen):
    """People fiddle with the dice while the board is laid out. A throw counts only if they say so."""

    def records_rolls(self) -> bool:
        return self.ui.state.rolls > 0

    def heading(self, scene: Scene, title: str, area: Rect | None = None, reserve: float = 0) -> Rect:
        ui, throw = self.ui, self.ui.snapshot.unrecorded
        if not throw or ui.notice:
            return super().heading(scene, title, area, reserve)

        def count() -> None:
            ui.home()
            ui.session.receive(throw)

        bar = (area or scene.area).top(ROW)[0].left(BACK, 12)[1]
        note = _("Tap to start play with it")
        scene.button("count", bar, _("{total}: not counted").format(total=throw.total), count, note=note)
        return super().heading(scene, "", area, reserve)


@dataclass
class Pager:
    page: int = 0

    def draw(self, scene: Scene, rect: Rect, items: int, per_page: int) -> slice:
        """Draw the arrows, if there is more than one page, and return the part to show."""
        last = max(0, (items - 1) // per_page)
        self.page = min(self.page, last)
        if last:
            newer, count, older = rect.columns((1, 1.3, 1))
            scene.button("newer", newer, "", (lambda: self._turn(-1)) if self.page else None, icon=icons.BACK)
            scene.text(
                count, _("{page} of {pages}").format(page=self.page + 1, pages=last + 1), align="centre"
            )
            scene.button(
                "older", older, "", (lambda: self._turn(1)) if self.page < last else None, icon=icons.NEXT
            )
        return slice(self.page * per_page, (self.page + 1) * per_page)

    def _turn(self, pages: int) -> None:
        self.page += pages
