"""Teaching an unknown tower: roll, then tap what the dice show."""

from dataclasses import dataclass, field
from functools import partial

from companion.devices.tower_learner import Sample, check, learn
from companion.i18n import _
from kivy_ui.scene import icons
from kivy_ui.scene.scene import Scene
from kivy_ui.screens.screen import Screen


@dataclass
class Teaching(Screen):
    mark: int  # the tower's last line before this throw
    samples: list[Sample] = field(default_factory=list)
    first_die: int | None = None
    proposal: dict[str, object] | None = None  # waiting for a further roll to confirm it
    remark: str = ""

    def draw(self, scene: Scene) -> None:
        body = self.heading(scene, _("Teach a tower"))
        ask, remark, faces, heard = body.rows((80, 70, 130, 90))
        if self.first_die:
            question = _("One die shows {face}. Tap the other.").format(face=self.first_die)
        elif self.proposal is not None:
            question = _("That looks right. Roll once more to check, and tap both dice.")
        else:
            question = _("Throw {count}: roll, then tap what each die shows.").format(
                count=len(self.samples) + 1
            )
        scene.text(ask, question, 26, bold=True, align="centre")
        scene.text(remark, self.remark, 19, scene.theme.glow, align="centre")
        for face, cell in enumerate(faces.columns(6, 12), 1):
            cell = cell.centred(min(cell.w, cell.h))
            scene.button(f"face:{face}", cell, "", partial(self._tap, face), chosen=True)
            scene.icon(cell, icons.pips(face), scene.theme.chosen.ink)
        count = _("Lines from the tower for this throw: {count}").format(
            count=self.ui.status.tower.mark - self.mark
        )
        scene.text(heard, count, 18, scene.theme.soft, align="centre")

    def _tap(self, face: int) -> None:
        if self.first_die is None:
            self.first_die = face
            return
        devices = self.ui.devices
        sample = Sample(devices.status().tower.lines_since(self.mark), (self.first_die, face))
        self.first_die, self.mark, self.remark = None, devices.status().tower.mark, ""
        if not sample.lines:
            self.remark = _("The tower sent nothing for that throw. Roll first, then tap.")
        elif self.proposal is not None and check(self.proposal, sample):
            self.ui.back()
            self.ui.change_settings(self.proposal)
            self.ui.say(_("The tower is learned and saved."))
        else:
            self._learn(sample)

    def _learn(self, sample: Sample) -> None:
        self.samples.append(sample)
        lesson = learn(self.samples)
        self.proposal = lesson.changes if lesson.state == "ready" else None
        if lesson.state == "cannot":
            self.samples.clear()
            self.remark = _("Those lines do not match the dice. Check the speed, and start again.")
