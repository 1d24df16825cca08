"""Enters moves under the right date, and remembers where that was a guess."""

from companion.play.current_game import CurrentGame
from companion.play.late_taps import dating, missed_roll, when
from companion.play.late_taps.when import Date, Unsure, When
from companion.rules import events as e
from companion.rules.step import Step
from companion.rules.timeline import Timeline

MOST_UNSURE = 4
RECENT_EVENTS = 40


class LateTaps:
    def __init__(self, game: CurrentGame) -> None:
        self.question: When | None = None
        self._game = game
        self._unsure: list[Unsure] = []
        self._reviewed: Step | None = None

    def follow_new_game(self) -> None:
        """The guesses are found again in the record, so that a restart loses no question."""
        self._unsure, self._reviewed = [], None
        if timeline := self._game.timeline:
            self._note_guesses(timeline, max(1, len(timeline.events) - RECENT_EVENTS))
        self.review()

    def enter(self, timeline: Timeline, gesture: dating.Gesture, source: str = "touch") -> None:
        """For what a player says has happened, with no word of when."""
        head, known = timeline.position.head, len(timeline.events)
        if isinstance(gesture[0], e.Roll):
            self._game.submit(missed_roll.with_the_taps_since(head, gesture[0], known + 1), source)
        else:
            self._game.submit(dating.dated(head, gesture), source)
        self._note_guesses(timeline, known)

    def is_asking(self, asked: Unsure) -> bool:
        return self.question is not None and self.question.unsure == asked

    def answer(self, timeline: Timeline, asked: Unsure, date: Date | None) -> None:
        """With no date, it stays where it is."""
        if date:
            self._game.submit(when.redated(timeline.position.head, asked, date))
        self._unsure = [unsure for unsure in self._unsure if unsure.lines != asked.lines]
        self._reviewed = None

    def review(self) -> None:
        """Call this after every change to the game."""
        head = self._game.timeline.position.head if self._game.timeline else None
        if head is self._reviewed:
            return
        self._reviewed, self.question = head, None
        if head and self._unsure:
            self._unsure = list(filter(None, (when.what_is_left(head, unsure) for unsure in self._unsure)))
            asked = list(filter(None, (when.question(head, unsure) for unsure in reversed(self._unsure))))
            self.question = max(asked, key=lambda question: question.call is not None, default=None)

    def _note_guesses(self, timeline: Timeline, known: int) -> None:
        """Among the events that follow the first `known`."""
        gesture_began_with_roll = False
        for line, event in enumerate(timeline.events[known:], known + 1):
            before = timeline.positions[line - 2].head
            if not event.same_gesture:
                gesture_began_with_roll = isinstance(event, e.Roll)
            if event.instead_of and not gesture_began_with_roll:
                continue  # the table has said when
            if isinstance(event, e.Flip | e.Exchange):
                self._extend(
                    line, event.seat, before.moment(event.rolls_ago or 0).state.player(event.seat).tile
                )
            elif isinstance(event, e.Robber) and event.same_gesture and self._unsure:
                self._extend(line, self._unsure[-1].seat, None, only_after=line - 1)
            elif unsure := when.unsure_of(before, event, line):
                self._unsure = [*self._unsure, unsure][-MOST_UNSURE:]

    def _extend(self, line: int, seat: int, tile: str | None, only_after: int | None = None) -> None:
        """A keep or an exchange goes wherever its use goes, and the robber wherever its Knight does."""
        self._unsure = [
            unsure._replace(lines=(*unsure.lines, line))
            if (unsure.seat, unsure.tile, len(unsure.lines)) == (seat, tile, 1)
            and only_after in (None, unsure.lines[0])
            else unsure
            for unsure in self._unsure
        ]
