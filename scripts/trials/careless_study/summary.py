"""The study's result, as a Markdown table."""

from collections import Counter
from collections.abc import Iterator, Mapping

from scripts.trials.careless_study.score import Case, Score

Scores = Mapping[Case, Score]
COLUMNS = (
    "true calls",
    "missed",
    "untold Knight",
    "untold exchange",
    "false answer",
    "needless",
    "sevens",
    "taps",
)


def markdown(scores: Scores, earlier: Scores | None) -> Iterator[str]:
    """A row for each kind of table, summed over its games. `earlier` is another release's."""
    yield _row("Table", "Board", "Release", "Games", *(column[0].upper() + column[1:] for column in COLUMNS))
    yield "|---" * (len(COLUMNS) + 4) + "|"
    kinds = dict.fromkeys((case.habits, case.has_board) for case in scores)
    for habits, has_board in kinds:
        cases = [case for case in scores if (case.habits, case.has_board) == (habits, has_board)]
        for release, results in (("this", scores), ("earlier", earlier)):
            if results:
                sums = sum((Counter(results[case].counts) for case in cases), Counter[str]())
                cells = (sums[column] for column in COLUMNS)
                yield _row(habits, "yes" if has_board else "no", release, len(cases), *cells)
    yield ""
    yield from (f"{target}: {count}" for target, count in targets(scores, earlier).items())


def targets(scores: Scores, earlier: Scores | None) -> dict[str, int]:
    """Each should be 0. All but the first are judged game by game against the earlier release."""
    found = {"True calls missed": sum(score.counts.get("missed", 0) for score in scores.values())}
    if not earlier:
        return found

    def more_needless(case: Case) -> int:
        return scores[case].counts["needless"] - earlier[case].counts["needless"]

    answering = [case for case in scores if case.habits == "answers"]
    ignoring = [case for case in scores if case.habits == "ignores the 7"]
    plain_turns = (
        pair
        for case in answering
        for pair in zip(scores[case].plain_turn_taps, earlier[case].plain_turn_taps, strict=True)
    )
    return found | {
        "Needless calls added, for a table that answers": sum(
            max(0, more_needless(case)) for case in answering
        ),
        "Needless calls added beyond one for each 7, for a table that ignores its question": sum(
            max(0, more_needless(case) - scores[case].counts["sevens"]) for case in ignoring
        ),
        "Taps added to plain turns, for a table that answers": sum(
            max(0, now - then) for now, then in plain_turns
        ),
    }


def _row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
