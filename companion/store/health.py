"""How the stored games are doing, for the table to be told."""

from typing import NamedTuple

from companion.i18n import N_, _, ngettext
from companion.store.errors import Cause

_UNSAVED = {
    "unwritable": N_(
        "The disk is full or cannot be written. Play on: saving catches up as soon as it can, "
        "but switching off before then loses the latest moves."
    ),
    "uncopied": N_(
        "Moves are saved, but their second copy cannot be written. Check the free space and the permissions."
    ),
    "newer": N_(
        "The saved games are from a newer version, and are left untouched. "
        "You can play, but nothing is saved until the app is upgraded."
    ),
    "damaged": N_("The saved games are damaged, and there is no room to repair them. Free some disk space."),
    "busy": N_("Another copy of the app is using the saved games. Close one of the two."),
}


class Repair(NamedTuple):
    """Damage that was found, and what was done about it."""

    set_aside: str | None  # the name under which the damaged file is kept; None if a game was cut short
    missing: int | None = None  # how many moves neither copy could give; None if that is not known
    gone: str | None = None  # the file's name, if there was nothing left of it to keep
    of_second_copy: bool = False
    of_shelf: bool = False  # the regulars and the maps


class Health(NamedTuple):
    unsaved: Cause | None = None  # why moves are waiting to be saved
    repairs: tuple[Repair, ...] = ()

    @property
    def is_saved(self) -> bool:
        """Whether every move is in at least one copy."""
        return self.unsaved in (None, "uncopied")


def tell_unsaved(cause: Cause) -> str:
    return _(_UNSAVED[cause])


def tell_repair(repair: Repair) -> str:
    if not repair.set_aside:
        text = _("Part of this game could not be read. It stands at its last good move.")
        return f"{text} {_('The whole record is kept under Past games.')}"
    if repair.gone:
        file = _("The file {file} was gone.").format(file=repair.gone)
    else:
        file = _("The damaged file is kept as {file}.").format(file=repair.set_aside)
    if repair.of_shelf and repair.missing == 0:
        return f"{_('The regulars and maps were damaged, and are restored from their other copy.')} {file}"
    if repair.of_shelf:
        return f"{_('The saved maps and the changes to regulars were damaged in both copies.')} {file}"
    return f"{_('The saved games were damaged.')} {tell_loss(repair.missing)} {file}"


def tell_loss(missing: int | None) -> str:
    if missing is None:
        return _("What could be read is recovered; check that the game is up to date.")
    if not missing:
        return _("Every game is restored from its other copy.")
    return ngettext(
        "{count} move could not be recovered.", "{count} moves could not be recovered.", missing
    ).format(count=missing)
