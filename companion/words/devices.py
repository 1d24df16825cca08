"""How each line from the tower was read, in the player's language."""

from companion.devices.tower_reader import SeenLine
from companion.i18n import N_, _
from companion.words.names import printable
from hardware.tower.doubts import Cause, TowerDoubt

_LINES = {
    "roll": N_("Roll: {roll}"),
    "correction": N_("Corrected to {roll}"),
    "repeat": N_("The same throw"),
    "sum": N_("The same throw"),
    "frame": N_("Passed over"),
    "mismatch": N_("Not their total"),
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
_DOUBTS: dict[Cause, str] = {
    "zero": N_("“{line}” has a die that shows 0, so the tower may count from 0."),
    "impossible": N_("Two dice cannot show “{line}”, but lines like it were counted as rolls."),
    "mismatch": N_("“{line}” is not the total of the two dice before it."),
    "counter": N_("Numbers such as “{line}” only climb, so they may be a counter."),
    "dropped": N_("“{line}” is left out, yet lines like it are taken for rolls."),
    "one_die": N_("Numbers such as “{line}” never pass 6, so each may be one die."),
    "dice_and_total": N_("Every third number, such as “{line}”, is the total of the two before it."),
    "late_die": N_("“{line}” shows that a lone die was paired with a much later one."),
    "twice": N_("Lines such as “{line}” only repeat the roll before them, yet count as new ones."),
    "frames": N_("Lines such as “{line}” change many times in one throw, so they may be an animation."),
    "not_one_die": N_("“{line}” is more than one die can show, yet such numbers are taken for single dice."),
    "label": N_("A number in lines such as “{line}” is too regular for dice, so it may be a label."),
}


def doubt_words(doubt: TowerDoubt) -> str:
    line = printable(doubt.line)
    return _(_DOUBTS[doubt.cause]).format(line=line if len(line) <= 30 else f"…{line[-29:]}")


def line_words(line: SeenLine) -> str:
    roll = " + ".join(map(str, line.values))
    return _(_LINES[line.read_as]).format(
        roll=f"{roll} = {sum(line.values)}" if len(line.values) > 1 else roll
    )
