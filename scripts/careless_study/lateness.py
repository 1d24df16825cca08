"""When a careless table gets round to telling the screen each thing."""

from random import Random

from companion.rules.tiles import DIGUR, HILDA, answers_rolls
from scripts.careless_study.game import Deed, Game

LATE = 1 / 3
MOST_ROLLS_LATE = 3
MISSED_ROLL = 1 / 50

Plan = dict[int, list[Deed]]  # what is told, in order, while each roll is the last one thrown


def in_time(game: Game) -> Plan:
    return {rolls: [deed for deed in game.deeds if deed.rolls == rolls] for rolls in game.at_roll}


def careless(game: Game) -> Plan:
    """After a roll come the answers to it, then whatever is overdue, then the rest of the turn."""
    due, untold = _due(game), list(game.deeds)
    plan: Plan = {rolls: [] for rolls in game.at_roll}

    def tell(deed: Deed, rolls: int) -> None:
        if deed not in untold:
            return
        for earlier in untold[: untold.index(deed)]:
            if _rests_on(deed, earlier):
                tell(earlier, rolls)
        untold.remove(deed)
        plan[rolls].append(deed)

    for rolls in plan:
        now = [deed for deed in game.deeds if due[deed] == rolls]
        for deed in sorted(now, key=lambda deed: not (deed.rolls == rolls and _answers_the_dice(deed))):
            tell(deed, rolls)
    return plan


def _due(game: Game) -> dict[Deed, int]:
    random, last = Random(f"{game.name}, late"), len(game.at_roll)
    due: dict[Deed, int] = {}
    roll = previous = game.deeds[0]
    for deed in game.deeds:
        is_late = random.random() < (MISSED_ROLL if deed.kind == "roll" else LATE)
        rolls = deed.rolls + is_late * random.randint(1, MOST_ROLLS_LATE)
        if deed.kind == "roll":
            roll = deed
        elif deed.unanswered:
            rolls = deed.rolls + (deed.seat - roll.seat - 1) % game.players + 1
        elif previous.kind == "use" and (previous.tile == HILDA or due[previous] > previous.rolls):
            rolls = due[previous]  # one visit to the screen tells both the use and what became of the tile
        due[deed] = min(last, max(rolls, due.get(roll, 0) if deed is not roll else 0))
        previous = deed
    return due


def _answers_the_dice(deed: Deed) -> bool:
    return deed.kind in ("roll", "robber") or bool(deed.tile and answers_rolls(deed.tile))


def _rests_on(deed: Deed, earlier: Deed) -> bool:
    """Telling the one reminds the table of the other, which then goes first."""
    if earlier.kind == "roll":
        return deed.rolls == earlier.rolls
    if deed.tile and earlier.tile and deed.seat == earlier.seat:
        return True
    if deed.take and earlier.take and deed.take == earlier.tile:
        return True
    if deed.kind == earlier.kind == "build":
        return deed.place == earlier.place
    return _moves_the_robber(deed) and _moves_the_robber(earlier)


def _moves_the_robber(deed: Deed) -> bool:
    return deed.kind in ("robber", "knight") or (deed.kind == "use" and deed.tile == DIGUR)
