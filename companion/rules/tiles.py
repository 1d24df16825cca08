"""The twelve tiles, in the order of their numbers. A tile is one row of data."""

from typing import Literal

from msgspec import Struct


def N_(message: str) -> str:
    """Mark a message for translation. The rules choose no language."""
    return message


class Tile(Struct, frozen=True):
    id: str
    name: str
    short: str  # fits a player's card
    gist: str  # what to do, in one breath
    effect: str
    notes: str = ""  # our reading of what the printed rules leave open
    seafarers_note: str = ""
    paired_note: str = ""
    when: Literal["own_turn", "before_or_after_roll", "any_roll"] = "own_turn"
    may_begin_a_turn: bool = False  # it is offered after the roll, and accepted before it too
    she: bool = False

    @property
    def may_precede_roll(self) -> bool:
        return self.when == "before_or_after_roll" or self.may_begin_a_turn


_ROWS = (
    Tile(
        "asla",
        "Asla",
        N_("Forced trade"),
        N_("Demand one resource from up to 2 players; give 1 of yours for each you get."),
        N_(
            "Name a resource and demand it from one or two opponents, one after the other. Whoever has it "
            "must give you one, and gets a resource of your choice in return, even the same one. "
            "Asla counts as used even if nobody had it."
        ),
        she=True,
    ),
    Tile(
        "yngvi",
        "Yngvi",
        N_("Flexible road"),
        N_("Build a road with any resource in place of its brick or lumber."),
        N_("For one road, replace either the brick or the lumber with any other resource."),
        N_("The road still costs two cards."),
        seafarers_note=N_("In Seafarers he builds roads, not ships."),
    ),
    Tile(
        "hilda",
        "Hilda",
        N_("No yield? Take 1"),
        N_("When a roll brings you nothing, take any 1 resource."),
        N_(
            "When anyone rolls a number other than 7 and you get nothing, you may take any one resource "
            "from the bank. Do it at once, before anyone else uses a helper."
        ),
        N_("She also helps when the robber or an empty bank is why you got nothing."),
        seafarers_note=N_("A pick from a gold field counts as something."),
        when="any_roll",
        she=True,
    ),
    Tile(
        "hogni",
        "Högni",
        N_("Move a road"),
        N_("Move one of your open-ended roads to any legal place."),
        N_(
            "Pick up one of your roads that has no road, settlement or city of yours at one end, and lay it "
            "in any legal place."
        ),
        seafarers_note=N_("In Seafarers he moves roads, not ships."),
    ),
    Tile(
        "thorolf",
        "Thorolf",
        N_("No discard on 7"),
        N_("On any 7 (compulsory): with 8+ cards discard none; with fewer, take 1."),
        N_(
            "When anyone rolls a 7 you must use him. With 8 or more resource cards you discard none. "
            "With 7 or fewer you take any one resource, before the robber moves."
        ),
        N_(
            "You can still be robbed. If his card is your eighth, you do not discard. "
            "A Knight does not trigger him."
        ),
        when="any_roll",
    ),
    Tile(
        "diara",
        "Diara",
        N_("Pick 1 of 3"),
        N_("Swap 1 resource in a development card's price; pick from the top 3."),
        N_(
            "When you buy one development card, you may replace one of its three resources with any other. "
            "Look at the top three cards, keep one, and shuffle the other two back in."
        ),
        N_("The card still costs three resources."),
        she=True,
    ),
    Tile(
        "ryan",
        "Ryan",
        N_("Take from a rival"),
        N_("See the resources of a player with more points, and take 1."),
        N_(
            "Once your roll has paid out, choose an opponent with more visible victory points than you. "
            "Look at their resource cards and keep one."
        ),
        N_("Hidden victory points do not count."),
        paired_note=N_("With paired players, agree whether the one who does not roll may use him."),
    ),
    Tile(
        "gregor",
        "Gregor",
        N_("Knight to building"),
        N_("Give up a played Knight: settlement for lumber + brick, or city for 2 ore + 1 grain."),
        N_(
            "Remove one of your played Knights from the game. Then build a settlement for 1 lumber and "
            "1 brick, or a city for 2 ore and 1 grain."
        ),
        N_("Your army shrinks by one. You keep the largest army on a tie, and lose it below three Knights."),
    ),
    Tile(
        "stina",
        "Stina",
        N_("Trade 2:1"),
        N_("Trade one kind of resource at 2:1, as often as you like, all in one go."),
        N_(
            "Choose one resource and trade it with the bank at two for one, as many times as you like. "
            "Make all those trades in one go, with no other action in between."
        ),
        she=True,
    ),
    Tile(
        "digur",
        "Digur",
        N_("Chase robber"),
        N_("Send the robber to the desert; take 1 resource of the hex it left."),
        N_(
            "Before or after your roll, move the robber to the desert and take one resource of the hex "
            "that it left. Digur cannot act while the robber is on the desert."
        ),
        seafarers_note=N_(
            "He ignores the pirate, and a gold field gives a free choice. "
            "On a map with no desert or no robber, leave him in the box."
        ),
        when="before_or_after_roll",
    ),
    Tile(
        "kaja",
        "Kaja",
        N_("Robber's loot"),
        N_("Take 1 resource of the robber's hex; on the desert, any."),
        N_("Take from the bank one resource of the hex where the robber stands. On the desert, take any."),
        seafarers_note=N_(
            "She ignores the pirate, and a gold field gives a free choice. "
            "On a map with no robber, leave her in the box."
        ),
        may_begin_a_turn=True,
        she=True,
    ),
    Tile(
        "carla",
        "Carla",
        N_("Swap a card"),
        N_("Put an unplayed development card under the deck; draw a new one."),
        N_("Put one of your unplayed development cards under the deck, and draw the top card."),
        N_("As usual, the new card cannot be played in this turn, unless it is your winning point."),
        may_begin_a_turn=True,
        she=True,
    ),
)

TILES = {tile.id: tile for tile in _ROWS}
HILDA, THOROLF, RYAN, GREGOR, DIGUR, KAJA = "hilda", "thorolf", "ryan", "gregor", "digur", "kaja"


def answers_rolls(tile: str) -> bool:
    return TILES[tile].when == "any_roll"


def printed_number(tile: str) -> int:
    return list(TILES).index(tile) + 1


def starting_tiles(players: int) -> list[str]:
    """The tiles that the seats start with: tile k for seat k."""
    return list(TILES)[:players]


def in_tile_order(tiles: set[str]) -> tuple[str, ...]:
    return tuple(tile for tile in TILES if tile in tiles)
