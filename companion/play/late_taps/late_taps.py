"""The one way in for a tap: it is given its date and entered, and a guess at the date is remembered."""

from companion.play.aim import moved_on
from companion.play.current_game import CurrentGame
from companion.play.late_taps import dating, missed_roll, overtaken, when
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
        self.follow_new_game()

    def follow_new_game(self) -> None:
        """Find the guesses again in the game's record, so that a restart loses no question."""
        self._unsure, self._reviewed = [], None
        if timeline := self._game.timeline:
            self._note_guesses(timeline, max(1, len(timeline.events) - RECENT_EVENTS))
        self.review()

    def enter(
        self,
        gesture: dating.Gesture,
        source: str = "touch",
        *,
        seen: Step | None = None,
        is_dated: bool = False,
    ) -> dating.Gesture:
        """Date a gesture, play it, and return its events as they were entered.

        `seen` is the game as it was on screen. With `is_dated`, the events are about that very moment.
        Otherwise a player has said what happened, with no word of when.
        """
        timeline = self._timeline
        head, known = timeline.position.head, len(timeline.events)
        if seen and seen is not head:
            gesture = overtaken.where_aimed(gesture, seen, head, is_dated=is_dated)
        if is_dated:
            self._game.submit(gesture, source)
            return gesture
        if isinstance(gesture[0], e.Roll):
            gesture = missed_roll.with_the_taps_since(head, gesture[0], known + 1)
        else:
            gesture = dating.dated(head, gesture)
        self._game.submit(gesture, source)
        self._note_guesses(timeline, known)
        return gesture

    def answer(self, asked: Unsure, date: Date | None) -> None:
        """Answer the open question by moving its tap to that date. With no date, the tap stays."""
        if not self.question or self.question.unsure != asked:
            raise moved_on()
        if date:
            self._game.submit(when.redated(self._timeline.position.head, asked, date))
        self._unsure = [unsure for unsure in self._unsure if unsure.lines != asked.lines]
        self._reviewed = None

    def review(self) -> None:
        """Work out which question is still worth asking. Call this after every change to the game."""
        head = self._game.timeline.position.head if self._game.timeline else None
        if head is self._reviewed:
            return
        self._reviewed, self.question = head, None
        if head and self._unsure:
            self._unsure = list(filter(None, (when.what_is_left(head, unsure) for unsure in self._unsure)))
            asked = list(filter(None, (when.question(head, unsure) for unsure in reversed(self._unsure))))
            self.question = max(asked, key=lambda question: question.call is not None, default=None)

    @property
    def _timeline(self) -> Timeline:
        assert self._game.timeline
        return self._game.timeline

    def _note_guesses(self, timeline: Timeline, known: int) -> None:
        """Note each event after the first `known` whose date was a guess."""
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
        """Tie an event to a guess: a keep or an exchange moves with its use, the robber with his Knight."""
        self._unsure = [
            unsure._replace(lines=(*unsure.lines, line))
            if (unsure.seat, unsure.tile, len(unsure.lines)) == (seat, tile, 1)
            and only_after in (None, unsure.lines[0])
            else unsure
            for unsure in self._unsure
        ]
