"""What is wrong with saving or with the settings."""

from typing import TYPE_CHECKING, NamedTuple

from companion.i18n import N_, _

if TYPE_CHECKING:
    from kivy_ui.ui import Ui

_UNSAVED = {
    "unwritable": N_(
        "The disk is full or cannot be written. Play on: saving catches up as soon as it can, "
        "but switching off before then loses the latest moves."
    ),
    "newer": N_(
        "The saved games are from a newer version, and are left untouched. "
        "You can play, but nothing is saved until the app is upgraded."
    ),
    "damaged": N_("The saved games are damaged, and there is no room to repair them. Free some disk space."),
    "busy": N_("Another copy of the table is using the saved games. Close one of the two."),
}


class Trouble(NamedTuple):
    chip: str
    text: str
    once: str = ""  # names a report that needs no repeating once it has been read


def troubles(ui: "Ui") -> list[Trouble]:
    snapshot = ui.snapshot
    found = []
    if snapshot.unsaved:
        found.append(Trouble(_("Not being saved"), _(_UNSAVED[snapshot.unsaved])))
    if snapshot.set_aside:
        text = _(
            "The saved games were damaged. What could be read is recovered; check that the table is up to "
            "date. The damaged file is kept as {file}."
        )
        found.append(
            Trouble(_("Save repaired"), text.format(file=snapshot.set_aside.name), str(snapshot.set_aside))
        )
    if snapshot.cut_short:
        text = _("Part of this game could not be read. It stands at its last good move.")
        found.append(
            Trouble(_("Save repaired"), f"{text} {_('The whole record is kept under Past games.')}", "cut")
        )
    found += [Trouble(_("Settings fault"), fault) for fault in ui.settings_faults]
    return [trouble for trouble in found if trouble.once not in ui.troubles_read]
