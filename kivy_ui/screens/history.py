"""The game in words, newest first. Any moment can be returned to, even one that was undone."""

from dataclasses import dataclass, field
from functools import partial

from companion.i18n import _
from companion.rules import events as e
from companion.words.narration import tell
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.screen import ROW, GameScreen, Pager

PER_PAGE = 7


@dataclass
class History(GameScreen):
    pager: Pager = field(default_factory=Pager)

    def draw(self, scene: Scene) -> None:
        ui, timeline = self.ui, self.ui.snapshot.timeline
        assert timeline
        body = self.heading(scene, _("History"), reserve=250)
        gestures = _gestures(timeline.events[: ui.snapshot.length])
        standing = set(ui.position.head.story())
        page = self.pager.draw(scene, scene.area.top(ROW)[0].right(250)[0], len(gestures), PER_PAGE)
        for row, lines in zip(body.rows(PER_PAGE), gestures[::-1][page], strict=False):
            steps = [timeline.positions[line].head for line in lines]
            stands = steps[-1] in standing
            button, row = row.right(190)
            scene.box(row, scene.theme.panel if stands else scene.theme.edge, line=0 if stands else 1)
            words = " · ".join(
                tell(step.event, step.state) for step in (steps[:1] if lines[0] == 0 else steps[-2:])
            )
            words = words if stands else _("Undone: {move}").format(move=words)
            scene.text(row.inset(12, 2), words, 18, scene.theme.ink if stands else scene.theme.soft)
            if steps[-1] is ui.position.head:
                scene.text(button, _("You are here"), 17, scene.theme.soft, align="centre")
            else:
                rewind = partial(ui.play, e.Rewind(lines[-1] + 1), then=ui.home)
                scene.button(f"rewind:{lines[-1] + 1}", button, _("Go back to here"), rewind, size=17)


def _gestures(events: list[e.Event]) -> list[list[int]]:
    """The events' indexes, by gesture. Undo and redo show as what they did to the others."""
    gestures: list[list[int]] = []
    for line, event in enumerate(events):
        if isinstance(event, e.Undo | e.Redo):
            continue
        if event.same_gesture and gestures:
            gestures[-1].append(line)
        else:
            gestures.append([line])
    return gestures
