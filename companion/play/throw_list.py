"""The throws of the evening, and which of them a report is about: by its number, its dice, or its time."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.registry import source_named
from companion.devices.signals import DiceFell, DiceRead, DiceReport

ECHO_SECONDS = 8.0  # reports of one throw come this close together
AT_ONCE_SECONDS = 2.0  # no two throws come this close together
SLIP_SECONDS = 1.0  # a finger or a button repeats itself within this time
MOST_THROWS = 60
LONG_AGO = -1e9  # on the monotonic clock, which begins again after a restart

Status = Literal[
    "asked",  # it fell, and its total is not known
    "counted",
    "left_out",  # it came while throws were not being counted
    "no_roll",  # the table has said so, or has taken its roll back
    "of_no_game",  # it came before this game began
]


class Throw(Struct, eq=False):
    """One fall of the dice, however many sources have told of it."""

    id: int
    status: Status
    after_roll: int | None  # the line of the roll before it
    reports: list[DiceReport] = []
    roll: int | None = None  # the line of the roll that it became
    counted_as: DiceRead | None = None
    events_then: int = 0  # how many the game had once it was counted
    dispute: DiceReport | None = None  # a later report that disagrees with its roll
    echo: DiceRead | None = None  # a later report that may have been a throw of its own
    is_overtaken: bool = False  # a whole turn has been played since, with its total still unknown

    @property
    def reading(self) -> DiceRead | None:
        """What it shows, as far as anybody is sure."""
        readings = (report for report in reversed(self.reports) if isinstance(report, DiceRead))
        return self.counted_as if self.status == "counted" else next(readings, None)

    @property
    def guess(self) -> DiceReport | None:
        return next((report for report in reversed(self.reports) if report.total), None)

    @property
    def in_question(self) -> DiceReport:
        """The report that a question about it shows."""
        if self.status == "asked":
            unread = [report for report in self.reports if isinstance(report, DiceFell)] or self.reports
            return next((report for report in reversed(unread) if report.total), unread[-1])
        return self.dispute or self.echo or self.reading or self.guess or self.reports[-1]

    @property
    def sources(self) -> set[str]:
        return {report.source for report in self.reports}

    @property
    def wants_a_total(self) -> bool:
        """Whether the throw is unanswered, or a die of it has moved and was not read."""
        return self.status == "asked" or (self.dispute is not None and self.dispute.total is None)

    def seconds_before(self, report: DiceReport) -> float:
        """The time to this report from the throw's fall, or from its counting if that came later."""
        return report.at - max(self.reports[0].at, self.counted_as.at if self.counted_as else float("-inf"))

    def for_a_restart(self) -> "Throw":
        """A copy with no picture, to which no later report can belong."""
        report = replace(self.in_question, at=LONG_AGO, number=None, corrects=False)
        report = replace(report, photo=None) if isinstance(report, DiceFell) else report
        dispute = report if self.dispute else None
        return replace(self, reports=[report], counted_as=None, dispute=dispute, echo=None)


def agree(one: DiceReport, other: DiceReport) -> bool:
    """Whether two reports have the same dice or, where one gives none, the same total."""
    if one.dice and other.dice:
        return sorted(one.dice) == sorted(other.dice)
    return one.total is not None and one.total == other.total


def is_by_hand(report: DiceReport) -> bool:
    return not source_named(report.source).enters_itself


def is_lost(report: DiceReport) -> bool:
    return isinstance(report, DiceFell) and report.is_lost


def is_a_slip(throw: Throw, report: DiceReport) -> bool:
    """Whether the same finger or button only repeated itself. Two faces pressed again are no slip."""
    if throw.status != "counted" or not is_by_hand(report):
        return False
    last = throw.reports[-1]
    is_alike = (agree(last, report) and not report.dice) or not source_named(report.source).reports_real_dice
    is_repeated = last.source == report.source and 0 <= report.at - last.at < SLIP_SECONDS
    return is_repeated and is_alike


class ThrowList:
    """The recent throws, in the order in which they fell."""

    def __init__(self) -> None:
        self.throws: list[Throw] = []
        self._last_id = 0

    def resume(self, throws: tuple[Throw, ...]) -> None:
        self.throws = [throw for throw in throws if throw.reports]
        self._last_id = max((throw.id for throw in throws), default=0)

    def change_status(self, old: Status, new: Status) -> None:
        for throw in self.throws:
            if throw.status == old:
                throw.status = new

    def add(self, after_roll: int | None, index: int | None = None) -> Throw:
        """A new throw that is no roll yet: the latest, unless an index is given."""
        self._last_id += 1
        throw = Throw(self._last_id, "no_roll", after_roll)
        if index is None:
            self._note_overtaken()
        self.throws.insert(len(self.throws) if index is None else index, throw)
        if len(self.throws) > MOST_THROWS:
            settled = (old for old in self.throws if old.status != "asked" and old is not throw)
            self.throws.remove(next(settled, self.throws[0]))
        return throw

    def with_id(self, wanted: int) -> Throw:
        return next(throw for throw in self.throws if throw.id == wanted)

    def after(self, throw: Throw) -> list[Throw]:
        return self.throws[self.throws.index(throw) + 1 :]

    def throw_of(self, report: DiceReport) -> Throw | None:
        """The throw that the report is about, or None if it tells of a new one."""
        if self.throws and is_a_slip(self.throws[-1], report):
            return self.throws[-1]
        if not source_named(report.source).reports_real_dice:
            return None
        if is_by_hand(report) and isinstance(report, DiceRead):
            return self._told_by_hand(report)
        return self._by_number(report) or self._by_dice(report) or self._by_time(report)

    def waiting_for_a_tap(self) -> Throw | None:
        """The throw whose total is wanted, the latest first."""
        if self.throws and self.throws[-1].wants_a_total:
            return self.throws[-1]
        asked = (throw for throw in reversed(self.throws) if throw.status == "asked")
        return next((throw for throw in asked if not throw.is_overtaken), None)

    def unheard_of_by(self, source: str) -> list[Throw]:
        """The real throws since the last one that this source has told of."""
        told = [index for index, throw in enumerate(self.throws) if source in throw.sources]
        since = self.throws[told[-1] + 1 if told else 0 :]
        return [
            throw
            for throw in since
            if throw.status not in ("no_roll", "of_no_game")
            and all(source_named(name).reports_real_dice for name in throw.sources)
        ]

    def _told_by_hand(self, report: DiceReport) -> Throw | None:
        """The throw that a tap or a button is about: the latest, which it answers or repeats, or an earlier
        one.
        """
        if not self.throws:
            return None
        latest, waiting = self.throws[-1], self.waiting_for_a_tap()
        others = {source_named(name) for name in latest.sources - {report.source}}
        has_another_source = any(source.reports_real_dice for source in others)
        is_an_echo = latest.status in ("counted", "left_out") and has_another_source and _fits(latest, report)
        return latest if is_an_echo and waiting is not latest else waiting

    def _by_number(self, report: DiceReport) -> Throw | None:
        if report.number is None and not report.corrects:
            return None
        for throw in reversed(self.throws):
            numbers = [earlier.number for earlier in throw.reports if earlier.source == report.source]
            if report.number in numbers:
                return throw
        return None

    def _by_dice(self, report: DiceReport) -> Throw | None:
        return next((throw for throw in self.unheard_of_by(report.source) if _fits(throw, report)), None)

    def _by_time(self, report: DiceReport) -> Throw | None:
        return next(self._near_in_time(report), None)

    def _near_in_time(self, report: DiceReport) -> Iterator[Throw]:
        for throw in self.unheard_of_by(report.source):
            seconds = report.at - throw.reports[0].at
            is_only_by_hand = all(map(is_by_hand, throw.reports))
            if is_lost(throw.reports[0]):  # nobody knows when that one fell
                is_near = is_lost(report)
            elif is_lost(report):
                is_near = seconds >= AT_ONCE_SECONDS  # a later one is the throw that showed the gap
            elif not throw.reading:
                is_near = seconds <= ECHO_SECONDS
            elif report.total is None:
                is_near = seconds <= (AT_ONCE_SECONDS if is_only_by_hand else ECHO_SECONDS)
            else:  # they disagree. A hand may have been late with the throw before.
                is_near = seconds < AT_ONCE_SECONDS and not (is_only_by_hand and isinstance(report, DiceRead))
            if is_near:
                yield throw

    def _note_overtaken(self) -> None:
        has_a_later_roll = False
        for throw in reversed(self.throws):
            throw.is_overtaken = throw.is_overtaken or has_a_later_roll
            has_a_later_roll = has_a_later_roll or throw.status == "counted"


def _fits(throw: Throw, report: DiceReport) -> bool:
    shown = throw.reading or throw.guess
    return shown is not None and agree(shown, report) and abs(throw.seconds_before(report)) <= ECHO_SECONDS
