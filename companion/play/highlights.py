"""The few true things that a recap says about a game, the most remarkable first."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.fairness import WAYS
from companion.i18n import _, ngettext
from companion.rules import board
from companion.rules import events as e
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.summary import helpers_used
from companion.rules.tiles import HILDA, THOROLF, TILES, answers_rolls
from companion.store.league import GAMES_FOR_A_FIGURE, Figures, League, Result
from companion.words.names import seat_name

MOST = 3
SHORTEST_DROUGHT = 5  # rolls that paid a player nothing
UNLIKELY = 0.2  # a number's absence is worth telling if fair dice keep it away so long this seldom
LEAST_USES = 2  # for a helper to be worth a word


class Highlight(NamedTuple):
    words: str
    tile: str | None = None  # whose face goes with it,
    total: int | None = None  # or which token. With neither, it is about the result.
    is_a_record: bool = False


def highlights(state: State, head: Step, league: League | None, number: int | None) -> list[Highlight]:
    """The highlights of a stored game. A record is one against the games before it.

    `state` is the head's, with the names to show.
    """
    rolls = _runs_of_rolls(head)
    result = league and league.result(number)
    kinds = (
        _records(state, result, league.before(result.number)) if league and result else iter(()),
        _lived_off(state),
        _droughts(state, rolls),
        _finish(state),
        _commonest_total(state),
        _favourite_helper(state),
        _starting_place(state),
    )
    return [first for kind in kinds if (first := next(kind, None))][:MOST]


def _records(state: State, result: Result, before: League) -> Iterator[Highlight]:
    def figures_of(seat: int) -> Figures:
        return before.figures_of(result.regulars[seat - 1] if result.regulars else "")

    if state.winner:
        name, earlier = seat_name(state, state.winner), figures_of(state.winner)
        streak = earlier.present_streak + 1
        if streak > 1:
            is_longest = all(other.longest_streak < streak for other in before.figures.values())
            words = ngettext("{name}: {count} win in a row", "{name}: {count} wins in a row", streak)
            words = words.format(name=name, count=streak)
            yield Highlight(
                _("{words}, a record").format(words=words) if is_longest else words, is_a_record=True
            )
        if earlier.games and not earlier.wins:
            words = _("{name}: a first win, in game {count}")
            yield Highlight(words.format(name=name, count=earlier.games + 1), is_a_record=True)
    leads = [_lead(game.winner, game.points) for _number, game, _regulars in before.results]
    known, lead = [one for one in leads if one is not None], _lead(state.winner, state.final_points) or 0
    if len(known) >= GAMES_FOR_A_FIGURE and lead > max(1, *known):
        words = ngettext(
            "The clearest win yet: by {count} point", "The clearest win yet: by {count} points", lead
        )
        yield Highlight(words.format(count=lead), is_a_record=True)
    for seat, points in enumerate(state.final_points or (), 1):
        scores = figures_of(seat).points
        if len(scores) >= GAMES_FOR_A_FIGURE and points > max(scores):
            words = ngettext(
                "{name}: {count} point, a personal best", "{name}: {count} points, a personal best", points
            )
            yield Highlight(words.format(name=seat_name(state, seat), count=points), is_a_record=True)


def _lead(winner: int | None, points: tuple[int, ...] | None) -> int | None:
    """By how many points the winner was ahead of the next."""
    if not (winner and points):
        return None
    return points[winner - 1] - max(points[: winner - 1] + points[winner:])


def _lived_off(state: State) -> Iterator[Highlight]:
    """Who got the most from Hilda, or else from Thorolf."""
    for tile in (HILDA, THOROLF):
        seat = max(state.seats, key=lambda seat: state.player(seat).uses.get(tile, 0))
        if (count := state.player(seat).uses.get(tile, 0)) >= LEAST_USES:
            if tile == HILDA:
                words = ngettext(
                    "{name}: {count} free card from Hilda", "{name}: {count} free cards from Hilda", count
                )
            else:
                words = ngettext(
                    "{name}: Thorolf helped on {count} seven",
                    "{name}: Thorolf helped on {count} sevens",
                    count,
                )
            yield Highlight(words.format(name=seat_name(state, seat), count=count), tile=tile)


def _runs_of_rolls(head: Step) -> list[list[State]]:
    """The state as each roll closed, newest first. A new run begins wherever rolls may be missing."""
    runs: list[list[State]] = [[]]
    closed = head.state
    for step in head.story():
        if isinstance(step.event, e.Roll) and step.before:
            runs[-1].append(closed)
            closed = step.before.state
        if isinstance(step.event, e.Turn | e.EndTurn):
            runs.append([])
    return runs


def _longest(runs: list[list[bool]]) -> int:
    """The greatest count of trues in a row, within one run."""
    longest = 0
    for run in runs:
        length = 0
        for is_dry in run:
            length = length + 1 if is_dry else 0
            longest = max(longest, length)
    return longest


def _droughts(state: State, runs: list[list[State]]) -> Iterator[Highlight]:
    """The longest that the board paid a player nothing, and else the least likely absence of a number."""
    dry = {
        seat: _longest([[_paid_nothing(then, seat) for then in run] for run in runs]) for seat in state.seats
    }
    seat = max(dry, key=dry.__getitem__)
    if dry[seat] >= SHORTEST_DROUGHT:
        words = ngettext(
            "{name}: no yield for {count} roll in a row",
            "{name}: no yield for {count} rolls in a row",
            dry[seat],
        )
        yield Highlight(words.format(name=seat_name(state, seat), count=dry[seat]))
    totals = [[then.roll and then.roll.total for then in run] for run in runs]
    gaps = {number: _longest([[total != number for total in run] for run in totals]) for number in e.NUMBERS}
    chances = {number: (1 - WAYS[number - 2] / 36) ** gap for number, gap in gaps.items()}
    number = min(chances, key=chances.__getitem__)
    if chances[number] <= UNLIKELY:
        gap = gaps[number]
        words = ngettext("No {total} for {count} roll in a row", "No {total} for {count} rolls in a row", gap)
        yield Highlight(words.format(total=number, count=gap), total=number)


def _paid_nothing(then: State, seat: int) -> bool:
    """Whether the board says that this roll paid the seat nothing, and the seat has not said otherwise."""
    if not (then.board and then.roll and then.roll.harvest and board.has_built(then.board, seat)):
        return False
    return not then.roll.harvest.gains[seat - 1] and then.roll.total not in then.player(seat).numbers


def _finish(state: State) -> Iterator[Highlight]:
    if _lead(state.winner, state.final_points) == 1:
        yield Highlight(_("Won by a single point"))


def _commonest_total(state: State) -> Iterator[Highlight]:
    count = max(state.tally)
    if count > 1 and state.tally.count(count) == 1:
        total = state.tally.index(count) + 2
        words = ngettext(
            "The {total} came most often: {count} time", "The {total} came most often: {count} times", count
        )
        yield Highlight(words.format(total=total, count=count), total=total)


def _favourite_helper(state: State) -> Iterator[Highlight]:
    """The own-turn helper that was used most, or the count of all uses."""
    uses = helpers_used(state)
    for tile, count in uses.most_common(1):
        if len(uses) == 1:
            yield Highlight(_("{tile} was the only helper used").format(tile=TILES[tile].name), tile=tile)
        if count >= LEAST_USES and not answers_rolls(tile):
            words = ngettext("{tile} helped {count} time", "{tile} helped {count} times", count)
            yield Highlight(words.format(tile=TILES[tile].name, count=count), tile=tile)
        words = ngettext(
            "The helpers were used {count} time", "The helpers were used {count} times", uses.total()
        )
        yield Highlight(words.format(count=uses.total()), tile=tile)
    yield Highlight(_("No helper was used"), tile=HILDA)


def _starting_place(state: State) -> Iterator[Highlight]:
    if state.winner:
        words = _("Won from starting place {seat} of {players}")
        yield Highlight(words.format(seat=state.winner, players=len(state.players)))
