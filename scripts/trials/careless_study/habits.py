"""How a table treats the screen. Each figure is a probability."""

from typing import NamedTuple


class Habits(NamedTuple):
    ignores_the_seven: float = 0  # its question about the robber
    ignores_a_call: float = 0
    ignores_a_question: float = 0  # any other
    is_late: float = 0  # with a use, a Knight or a building
    waits_for_own_use: float = 0  # of the late uses: they are told when the card next shows Use
    never_tells_a_use: float = 0  # the card is put right two rounds later
    never_tells_a_knight: float = 0
    slips: float = 0  # taps "I got resources" for Skip, or the wrong answer about the robber
    leaves_a_screen_open: float = 0


TABLES = {
    "answers": Habits(),
    "ignores the 7": Habits(ignores_the_seven=1),
    "careless": Habits(
        ignores_the_seven=1 / 2,
        ignores_a_call=1 / 5,
        ignores_a_question=1 / 2,
        is_late=1 / 3,
        waits_for_own_use=1 / 2,
        never_tells_a_use=1 / 20,
        never_tells_a_knight=1 / 2,
        slips=1 / 20,
        leaves_a_screen_open=1 / 20,
    ),
}
