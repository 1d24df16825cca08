"""What a late entry has changed about rolls that are past, in words."""

from itertools import islice

from companion.i18n import _
from companion.rules import events as e
from companion.rules import turns
from companion.rules.calls import verdict
from companion.rules.play import open_roll
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import HILDA
from companion.words.names import cards, seat_name


def consequences(before: Step, after: Step) -> list[str]:
    """The weightiest first. The open roll's own call needs no word, since it takes the screen."""
    was, now = _closed_rolls(before), _closed_rolls(after)
    past = [(was.get(line), state) for line, state in _new_or_changed(was, now) if state is not after.state]
    said = [_thorolf(old, new) for old, new in past]
    said += [_hilda(old, new) for old, new in past]
    said += [_payout(was[line], state) for line, state in now.items() if line in was]
    if turns.current_seat(before.state) != turns.current_seat(after.state):
        name = seat_name(after.state, turns.current_seat(after.state))
        said.append(_("So the turn is now with {name}.").format(name=name))
    return [sentence for sentence in said if sentence]


def _new_or_changed(was: dict[int, State], now: dict[int, State]) -> list[tuple[int, State]]:
    """Without an old roll that has only come into view because a later one was struck out."""
    newest = max(was, default=0)
    return [(line, state) for line, state in now.items() if line in was or line > newest]


def _closed_rolls(head: Step) -> dict[int, State]:
    """The state at the end of each recent roll, by the roll's line."""
    recent = islice(zip(head.rolls(), head.moments(), strict=False), e.MOST_ROLLS_AGO + 1)
    return {roll.line: moment.state for roll, moment in recent}


def _thorolf(old: State | None, new: State) -> str | None:
    """`old` is None for a roll that has only now been put in."""
    was, seat = old and open_roll(old).thorolf, open_roll(new).thorolf
    if seat and not was:
        words = _("So Thorolf was awake for that 7: {name} takes a card, or keeps a hand of more than 7.")
        return words.format(name=seat_name(new, seat))
    return _("So Thorolf did not act on that roll after all.") if was and not seat else None


def _hilda(old: State | None, new: State) -> str | None:
    call, thrown = verdict(new), open_roll(new)
    if (
        not call
        or call.tile != HILDA
        or call.missing not in (None, "numbers")
        or (old and verdict(old) == call)
    ):
        return None
    if thrown.harvest or thrown.total in new.player(call.seat).numbers:
        words = _("So Hilda called on that {total}: {name} may take any 1 resource.")
    else:
        words = _("So Hilda called on that {total}: {name} may take 1, if it brought nothing.")
    return words.format(total=thrown.total, name=seat_name(new, call.seat))


def _payout(old: State, new: State) -> str | None:
    was, now = open_roll(old).harvest, open_roll(new).harvest
    if not (was and now) or was.gains == now.gains:
        return None
    changed = [seat for seat in new.seats if was.gains[seat - 1] != now.gains[seat - 1]]
    payouts = (f"{seat_name(new, seat)}: {cards(now.gains[seat - 1]) or _('nothing')}" for seat in changed)
    return _("So that {total} paid {payouts}.").format(total=open_roll(new).total, payouts="; ".join(payouts))
