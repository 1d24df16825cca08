"""How each line from the tower was read, in the player's language."""

from companion.devices.tower_reader import SeenLine
from companion.i18n import N_, _

_LINES = {
    "roll": N_("Roll: {roll}"),
    "correction": N_("Corrected to {roll}"),
    "repeat": N_("The same throw"),
    "sum": N_("The same throw"),
    "half": N_("One die: {roll}"),
    "fell": N_("Dice fell"),
    "hello": N_("Tower started"),
    "stray": N_("First die missing"),
    "impossible": N_("Not a possible roll"),
    "damaged": N_("Damaged"),
    "cut": N_("Cut off"),
    "noise": N_("Noise"),
    "too_long": N_("Too long"),
    "flood": N_("Too fast"),
    "unread": N_("Not read"),
}


def line_words(line: SeenLine) -> str:
    roll = " + ".join(map(str, line.values))
    return _(_LINES[line.read_as]).format(
        roll=f"{roll} = {sum(line.values)}" if len(line.values) > 1 else roll
    )
