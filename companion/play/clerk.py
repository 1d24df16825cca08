"""Enters moves under the right date, and remembers where that was a guess."""

from companion.play import dating, when
from companion.play.game import Game
from companion.play.when import Date, Unsure, When
from companion.rules import events as e
from companion.rules.story.step import Step
from companion.rules.timeline import Timeline

MOST_UNSURE = 4


class Clerk:
    def __init__(self, game: Game) -> None:
        self.question: When | None = None
        self._game = game
        self._unsure: list[Unsure] = []
        self._reviewed: Step | None = None

    def follow_new_game(self) -> None:
        self._unsure, self.question = [], None

    def enter(self, timeline: Timeline, gesture: dating.Gesture, source: str = "touch") -> None:
        """For what a player says has happened, with no word of when."""
        before, first_line = timeline.position.head, len(timeline.events) + 1
        events = dating.dated(before, gesture)
        self._game.submit(events, source)
        if isinstance(events[0], e.Flip | e.Exchange):
            self._extend(events[0].seat, first_line, before)
        elif unsure := when.unsure_of(before, events, first_line):
            self._unsure = [*self._unsure, unsure][-MOST_UNSURE:]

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

    def _extend(self, seat: int, line: int, before: Step) -> None:
        """Keeping or exchanging a tile goes wherever its use goes."""
        tile = before.state.player(seat).tile
        self._unsure = [
            unsure._replace(lines=(*unsure.lines, line))
            if (unsure.seat, unsure.tile, len(unsure.lines)) == (seat, tile, 1)
            else unsure
            for unsure in self._unsure
        ]
