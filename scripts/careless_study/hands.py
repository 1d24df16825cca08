"""The players at the screen. They know what happened and when, and have only their fingers to say it."""

from itertools import islice

from companion.play.dates.when import Unsure
from companion.rules.state import State
from companion.rules.tiles import HILDA
from kivy_ui.gallery.rig import Rig
from kivy_ui.presenters.table.call import Call
from kivy_ui.presenters.table.late import earlier_call
from kivy_ui.presenters.table.stage import stage
from kivy_ui.ui import CALL_SECONDS
from scripts.careless_study.game import Deed, Game, Sight, Tile
from scripts.careless_study.sight import sight

MOST_QUESTIONS = 6  # that can wait behind the chip at the top


class Hands:
    def __init__(self, rig: Rig, game: Game) -> None:
        self.rig, self.game = rig, game
        self.thrown = 0  # rolls at the real table
        self.entered: list[Deed] = []  # the rolls that the screen has, in order
        self.told: dict[int, Deed] = {}  # uses and Knights, by their lines in the record
        rig.start(*game.setup)

    @property
    def taps(self) -> int:
        return self.rig.taps

    @property
    def state(self) -> State:
        return self.rig.state

    def look(self) -> Sight:
        return sight(self.state)

    def tell(self, deed: Deed, following: Deed | None) -> None:
        """`following` is told straight afterwards, and one button may serve both."""
        line = len(self.rig.view.snapshot.events) + 1
        if deed.kind in ("use", "knight"):
            self.told[line] = deed
        is_outcome = following and following.kind in ("keep", "exchange") and following.seat == deed.seat
        outcome = following if is_outcome else None
        match deed.kind:
            case "roll":
                self._roll(deed)
            case "use":
                self._use(deed, outcome)
            case "keep" | "exchange":
                self._keep_or_exchange(deed)
            case "got-some" | "skip":
                self._answer_without_a_use(deed)
            case "robber":
                self._robber(deed)
            case "knight" | "build":
                self._clear_the_way(f"{deed.kind}:{deed.seat}")
                self.rig.tap(f"{deed.kind}:{deed.seat}", deed.place)
        if self._is_offered_anyway():
            self._tap_one("answer:way-on")
        if not (deed.kind == "use" and outcome):
            self._go_home()
            self._say_when()

    def put_right(self, seat: int, tile: Tile) -> None:
        self.rig.tap(f"card:{seat}", "hold", *["side:moon"] * tile.moon)
        self.rig.tap(*["asleep"] * (not tile.awake and not tile.moon), f"tile:{tile.name}")
        self._go_home()

    def _shows(self, name: str) -> bool:
        return any(target.id == name for target in self.rig.scene().targets)

    def _tap_one(self, *names: str) -> bool:
        """The first of them that is on the screen, if any."""
        shown = {target.id for target in self.rig.scene().targets}
        found = [name for name in names if name in shown][:1]
        self.rig.tap(*found)
        return bool(found)

    def _on_stage(self) -> str:
        return "" if self.rig.view.stack else stage(self.rig.view).shown.id

    def _go_home(self) -> None:
        while self.rig.view.stack:
            if not self._tap_one("done"):
                self.rig.tap("back")

    def _clear_the_way(self, name: str) -> None:
        """A call folds away by itself. The robber's map has to be closed."""
        if not self._shows(name) and isinstance(stage(self.rig.view).shown, Call):
            self.rig.wait(CALL_SECONDS)
        if not self._shows(name):
            self._tap_one("answer:close")

    def _bring_on(self, *questions: str) -> bool:
        for _tap in range(MOST_QUESTIONS):
            if self._on_stage() in questions:
                return True
            waiting = stage(self.rig.view).waiting
            if not self._tap_one(*(f"call:{name}" for name in questions), waiting.id if waiting else ""):
                break
        return False

    def _is_offered_anyway(self) -> bool:
        notice = self.rig.view.notice
        return bool(notice and notice.way_on and "anyway" in notice.way_on.label)

    def _roll(self, deed: Deed) -> None:
        later = sum(roll.rolls > deed.rolls for roll in self.entered)
        if later:
            change = f"change:{next(islice(self.rig.view.head.rolls(), later - 1, None)).line}"
            if not self._tap_one("turn"):
                self.rig.tap("menu", "history")
            while not self._shows(change):
                self.rig.tap("older")
            self.rig.tap(change, f"insert:{sum(deed.dice)}")
        else:
            self.rig.throw(*deed.dice)
        self.entered.insert(len(self.entered) - later, deed)

    def _use(self, deed: Deed, outcome: Deed | None) -> None:
        """A card's Use is taken to mean "now", so a use in an earlier turn is told behind the card."""
        seat = deed.seat
        button = "use-keep" if outcome and outcome.kind == "keep" else "use-exchange"
        buttons = f"answer:{button}", "answer:use-exchange"
        is_late = deed.rolls + deed.before_roll < self.thrown
        if deed.tile == HILDA:
            if self._on_stage() != f"hilda-{seat}":
                calls = ["call:earlier"] * is_late + [f"call:hilda-{seat}", "call:blocked"]
                if is_late and earlier_call(self.rig.view.head):
                    self._clear_the_way("call:earlier")
                self._tap_one(*calls)
            if self._tap_one(*buttons):
                return
        elif not is_late:
            self._clear_the_way(f"use:{seat}")
            if self._tap_one(f"use:{seat}"):
                return
        self.rig.tap(f"card:{seat}")
        now_held = [f"since:{outcome.take or deed.tile}"] if outcome else []
        if not self._tap_one(*[*now_held, "since:other"] * is_late, button, "use-exchange", "use-anyway"):
            self._go_home()

    def _keep_or_exchange(self, deed: Deed) -> None:
        seat, player = deed.seat, self.state.player(deed.seat)
        if not self.rig.view.stack:
            if not player.owes and (player.tile != deed.tile or (player.moon and deed.kind == "keep")):
                return  # the card shows it already, or is past this kind of help
            if not player.owes:
                self.rig.tap(f"card:{seat}")
                if self._tap_one(f"since:{deed.take or deed.tile}"):
                    return
                self._tap_one("use-anyway", "use-exchange")
            elif not (self._is_asked_what_became_of(seat) or self._tap_one(f"call:owes-{seat}")):
                self.rig.tap(f"card:{seat}")
        if deed.kind == "exchange":
            self._tap_one("answer:exchange", "exchange")
            self._tap_one(f"tile:{deed.take}")
        else:
            self._tap_one("answer:keep", "keep")

    def _is_asked_what_became_of(self, seat: int) -> bool:
        owing = [other for other in self.state.seats if self.state.player(other).owes]
        return self._on_stage() == f"owes-{seat}" or (self._on_stage() == "owing" and owing == [seat])

    def _answer_without_a_use(self, deed: Deed) -> None:
        """Only to a call that names this roll's total. Failing that, a number can be set behind the card."""
        total = next(sum(roll.dice) for roll in self.entered if roll.rolls == deed.rolls)
        earlier, call = earlier_call(self.rig.view.head), f"hilda-{deed.seat}"
        is_open = self.entered[-1].rolls == deed.rolls
        if is_open and (self._on_stage() == call or self._tap_one(f"call:{call}")):
            self.rig.tap(f"answer:{deed.kind}")
        elif not is_open and earlier and earlier.total == total:
            self._clear_the_way("call:earlier")
            self.rig.tap("call:earlier", f"answer:{deed.kind}")
        elif deed.kind == "got-some" and total not in self.state.player(deed.seat).numbers:
            self.rig.tap(f"card:{deed.seat}")
            self._tap_one(f"number:{total}")

    def _robber(self, deed: Deed) -> None:
        """Nobody enters where the robber was before a later 7."""
        if any(roll.rolls > deed.rolls and sum(roll.dice) == 7 for roll in self.entered):
            return
        assert self.state.board
        if self.state.board.robber_known:
            self.rig.tap("menu", "board", "tool:robber")
        elif not self._tap_one("answer:map"):
            self._bring_on("robber")
        self.rig.tap(deed.place)

    def _say_when(self) -> None:
        while (when := self.rig.view.snapshot.when) and self._bring_on("when", "when-call"):
            self.rig.tap(f"answer:when-{self._true_answer(when.unsure)}")

    def _deed_of(self, unsure: Unsure) -> Deed:
        """A missed roll enters what it moves under new lines."""
        about = unsure.seat, unsure.tile or ""
        told = [deed for line, deed in self.told.items() if line <= unsure.lines[0]]
        return next(deed for deed in reversed(told) if (deed.seat, deed.tile) == about)

    def _true_answer(self, unsure: Unsure) -> int:
        """The earlier date that is nearest the truth, unless the date that stands is early enough."""
        head, deed = self.rig.view.head, self._deed_of(unsure)
        true_rolls = {
            step.line: roll.rolls for step, roll in zip(head.rolls(), self.entered[::-1], strict=True)
        }
        story = [step.line for step in head.story()]
        stands_after = next(
            true_rolls[line] for line in story[story.index(unsure.lines[0]) :] if line in true_rolls
        )
        if deed.rolls >= stands_after:
            return 0
        misses = [abs(true_rolls[date.before_line] - 1 - deed.rolls) for date in unsure.dates]
        return 1 + misses.index(min(misses))
