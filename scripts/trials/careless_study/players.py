"""The players at the screen. They know the real table and what the screen says, and have read no manual."""

from random import Random

from scripts.trials.careless_study.habits import Habits
from scripts.trials.careless_study.real_table import CALLERS, Deed, RealTable
from scripts.trials.careless_study.screen import Screen

MOST_ROLLS_LATE = 3
MOST_QUESTIONS = 4  # one after another
LEFT_OPEN = (("menu",), ("menu", "history"), ("card:1",), ("card:1", "rename"), ("card:2", "hold"))


class Players:
    def __init__(
        self, table: RealTable, screen: Screen, habits: Habits, random: Random, has_board: bool
    ) -> None:
        self.untold: dict[Deed, int | None] = {}  # each with the roll after which it is told, if by a roll
        self.false_numbers: set[tuple[int, int]] = set()  # seats and totals, from a slip
        self.has_misplaced_robber = False
        self._table, self._screen, self._habits, self._random = table, screen, habits, random
        self._has_board = has_board
        self._totals: list[int] = []
        self._last_told: dict[
            int, tuple[Deed, int]
        ] = {}  # by seat, with the rolls thrown by the time it was told
        self._pirate_moved = False
        self._leaves_the_seven_alone = False  # its robber has yet to move, or its question is ignored
        self._has_looked = True  # at the open roll's call

    def sit_down(self) -> None:
        if not self._does(self._habits.ignores_a_question) and self._screen.tap("answer:numbers"):
            self._choose_numbers(3)

    def after_a_roll(self, roll: Deed) -> None:
        self._totals.append(sum(roll.dice))
        self._leaves_the_seven_alone = sum(roll.dice) == 7
        if sum(roll.dice) == 7:
            self.has_misplaced_robber = False
        self._has_looked = not self._does(self._habits.ignores_a_call)
        if self._has_looked:
            self._answer_unsure_calls()
            if not roll.is_taken_up and (seat := self._screen.caller()):
                self._answer_without_a_use(seat, sum(roll.dice))

    def after(self, deed: Deed) -> None:
        """Tell the screen of a deed, now or later."""
        habits = self._habits
        if deed.kind == "robber":
            self._after_the_robber(deed)
        elif deed.kind == "knight" and self._does(habits.never_tells_a_knight):
            self.untold[deed] = -1
        elif deed.kind == "use" and self._does(habits.never_tells_a_use):
            self.untold[deed] = deed.rolls + 2 * len(self._table.seats)
        elif not self._has_looked if deed.tile in CALLERS else self._does(habits.is_late):
            waits = deed.kind == "use" and deed.tile not in CALLERS and self._does(habits.waits_for_own_use)
            self.untold[deed] = None if waits else deed.rolls + self._random.randint(1, MOST_ROLLS_LATE)
        else:
            self._tell(deed)

    def before_a_roll(self) -> None:
        """The turn ends: whatever is overdue is told, and a call that nobody answered folds away."""
        screen, table = self._screen, self._table
        for deed, due in list(self.untold.items()):
            shows_use = deed.turn < table.turn - 1 and screen.shows(f"use:{deed.seat}")
            if deed in self.untold and (shows_use if due is None else 0 <= due <= table.rolls):
                self._tell(deed)
        screen.rig.wait(21)
        if self._does(self._habits.leaves_a_screen_open) and screen.is_on_the_table:
            for name in self._random.choice(LEFT_OPEN):
                screen.tap(name)

    def _does(self, probability: float) -> bool:
        return self._random.random() < probability

    def _tell(self, deed: Deed) -> None:
        """A seat's earlier use goes first. One that was forgotten is made up for by saying what is held."""
        earlier = [old for old in self._untold_uses(deed.seat) if deed.kind == "use" and old.turn < deed.turn]
        if any(self._is_forgotten(old) for old in (*earlier, deed)):
            self._forget_uses_of(deed.seat)
            self._put_card_right(deed.seat)
            return
        for old in earlier:
            if old in self.untold:
                self._tell(old)
        self.untold.pop(deed, None)
        screen = self._screen
        if deed.kind == "build":
            if self._has_board and deed.corner and screen.reach_for(deed.seat, "build"):
                screen.tap_corner(deed.corner)
            return
        self._last_told[deed.seat] = deed, self._table.rolls
        if deed.kind == "knight":
            self._tell_knight(deed)
        else:
            self._tell_use(deed)
            if deed.turn == self._table.held[deed.seat].used_in:  # it was the seat's latest
                self._put_card_right(deed.seat)
        self._answer_questions()

    def _tell_knight(self, deed: Deed) -> None:
        screen, seat = self._screen, self._table.holder("hilda")
        if self._has_board and screen.reach_for(deed.seat, "knight"):
            if deed.hex:
                screen.tap_hex(deed.hex)
            else:
                screen.tap("pirate")
            screen.go_to_the_table()
        elif seat and not (self._table.blocked_number(seat) or screen.shows_the_robber()):
            return  # her card is right as it is
        elif seat and deed.hex and screen.reach(f"numbers:{seat}"):
            left = [name for name in screen.targets() if name.startswith("left:")]
            blocked = self._table.blocked_number(seat)
            if f"left:{blocked}" not in left:
                screen.tap(f"robber:{blocked}", *left, "not_on_me")
            screen.go_to_the_table()
        elif deed.hex:  # there was no way to tell it
            self.untold[deed] = -1

    def _tell_use(self, deed: Deed) -> None:
        """By the most obvious button: that of a call, then Use on the card, then one behind the card."""
        screen, seat = self._screen, deed.seat
        card, on_call = screen.card(seat), "answer:use-exchange" if deed.take else "answer:use-keep"
        if card.tile != deed.tile:
            return
        if card.is_used:
            is_asked = screen.caller() == seat and screen.tap(
                "answer:exchange" if deed.take else "answer:keep"
            )
            if not is_asked and screen.reach(f"card:{seat}"):
                screen.tap("exchange" if deed.take else "keep")
        elif not (screen.caller() == seat and screen.tap(on_call, "answer:use-exchange")):
            screen.go_to_the_table()
            is_earlier_call = (
                deed.tile == "hilda" and deed.rolls < self._table.rolls and screen.tap("call:earlier")
            )
            if is_earlier_call:
                screen.tap(on_call, "answer:use-exchange")
            elif not screen.tap(f"use:{seat}") and screen.reach(f"card:{seat}"):
                is_past = deed.rolls + deed.is_before_roll < self._table.rolls
                by_face = [f"since:{deed.take or deed.tile}"] * (is_past and self._does(1 / 2))
                screen.tap(*by_face, on_call.removeprefix("answer:"), "use-exchange", "use-anyway")
        self._pick(deed)

    def _pick(self, deed: Deed) -> None:
        screen, table = self._screen, self._table
        if screen.card(deed.seat).is_used and screen.card(deed.seat).tile == deed.tile:
            if not deed.take:
                screen.tap("answer:keep")
            elif not screen.tap(f"tile:{deed.take}") and screen.tap("other"):
                giver = next((seat for seat in table.seats if screen.card(seat).tile == deed.take), None)
                screen.tap(f"tile:{deed.take}")
                if giver and screen.tap(f"tile:{table.held[giver].tile}"):
                    self._forget_uses_of(giver)
        self._choose_numbers(deed.seat)
        screen.go_to_the_table()

    def _put_card_right(self, seat: int) -> None:
        """If the card does not show the real tile by now, say what is held."""
        screen, held = self._screen, self._table.held[seat]
        if screen.card(seat) == (held.tile, held.moon, False):
            return
        if screen.reach(f"card:{seat}") and screen.tap("hold"):
            screen.tap(*["side:moon"] * held.moon)
            screen.tap(*["asleep"] * held.asleep)
            screen.tap(f"tile:{held.tile}")
            self._choose_numbers(seat)
        screen.go_to_the_table()

    def _untold_uses(self, seat: int) -> list[Deed]:
        return [deed for deed in self.untold if (deed.kind, deed.seat) == ("use", seat)]

    def _is_forgotten(self, deed: Deed) -> bool:
        return deed.kind == "use" and (self.untold.get(deed) or 0) > deed.rolls + MOST_ROLLS_LATE

    def _forget_uses_of(self, seat: int) -> None:
        for deed in self._untold_uses(seat):
            del self.untold[deed]

    def _choose_numbers(self, seat: int) -> None:
        screen = self._screen
        if not any("tap your numbers" in words for words in screen.words()):
            return
        if not self._does(self._habits.ignores_a_question):
            for number in sorted(self._table.numbers(seat) ^ screen.numbers(seat)):
                screen.tap(f"number:{number}")
        screen.tap("done")

    def _after_the_robber(self, deed: Deed) -> None:
        self._pirate_moved = deed.hex is None
        self.untold = {old: due for old, due in self.untold.items() if old.kind != "knight" or not deed.hex}
        if self._does(self._habits.ignores_the_seven):
            return
        self._leaves_the_seven_alone = False
        if self._screen.caller() and not self._screen.shows("answer:map"):
            self._screen.rig.wait(21)
        self._say_where_the_robber_is()

    def _say_where_the_robber_is(self) -> bool:
        """If the screen asks. After a slip, the next button along is tapped."""
        screen, table = self._screen, self._table
        is_on_a_map = any(name.startswith("hex:") or name == "answer:map" for name in screen.targets())
        if not (screen.is_on_the_table and (is_on_a_map or screen.shows("not_on_me"))):
            return False
        if self._pirate_moved and screen.tap("pirate"):
            self._pirate_moved = False
            return self._say_where_the_robber_is() or True
        self.untold = {deed: due for deed, due in self.untold.items() if deed.kind != "knight"}
        if is_on_a_map:
            screen.tap_hex(table.robber)
            screen.go_to_the_table()
            return True
        seat = next(seat for seat in table.seats if screen.card(seat).tile == "hilda")
        # A careless player does not think of a second hex with the same number.
        number = table.robbed_number(seat) if self._habits.slips else table.blocked_number(seat)
        self.has_misplaced_robber = self._does(self._habits.slips)
        return screen.tap(*[f"robber:{number}"] * (not self.has_misplaced_robber), "not_on_me")

    def _answer_unsure_calls(self) -> None:
        for _question in range(MOST_QUESTIONS):
            seat = self._screen.caller()
            if not seat:
                return
            if self._screen.card(seat).is_used and (untold := self._untold_uses(seat)):
                self._tell(untold[0])
            elif not (
                self._say_when() or (self._screen.shows("not_on_me") and self._say_where_the_robber_is())
            ):
                return

    def _answer_questions(self) -> None:
        """Those that a tap has just brought."""
        for _question in range(MOST_QUESTIONS):
            if self._does(self._habits.ignores_a_question):
                return
            if not (
                self._say_when() or (not self._leaves_the_seven_alone and self._say_where_the_robber_is())
            ):
                return

    def _say_when(self) -> bool:
        """Answer a question of a date, by the words on its buttons."""
        screen = self._screen
        dates = sorted(name for name in screen.targets() if name.startswith("answer:when-"))
        if not dates:
            return False
        words, players = screen.words(), screen.rig.state.players
        named = [
            seat
            for seat, player in enumerate(players, 1)
            if any(text.startswith(f"{player.colour.title()}: ") and text.endswith("?") for text in words)
        ]
        seat = screen.caller() or named[0]
        if seat not in self._last_told:
            return screen.tap(dates[0])
        deed, told_after = self._last_told[seat]
        if labels := [text for text in words if text.startswith("For the ")]:
            true = f"For the {self._totals[deed.rolls - 1]}"
            is_earlier = true in labels[:-1] and deed.rolls < self._table.rolls
            return screen.tap(f"answer:when-{len(labels) - 1 - labels.index(true) if is_earlier else 0}")
        if labels := [text for text in words if text.startswith("Before the ")]:
            since = (f"Before the {total}" for total in self._totals[deed.rolls : told_after])
            true = next((label for label in since if label in labels), "")
            return screen.tap(f"answer:when-{len(labels) - labels.index(true) if true else 0}")
        return screen.tap(dates[-1] if deed.rolls + deed.is_before_roll < told_after else dates[0])

    def _answer_without_a_use(self, seat: int, total: int) -> None:
        screen = self._screen
        if self._table.is_paid(seat, total):
            screen.tap("answer:got-some")
            screen.tap("answer:ok")
        elif self._does(self._habits.slips) and screen.tap("answer:got-some"):
            self.false_numbers.add((seat, total))
        else:
            screen.tap("answer:skip")
