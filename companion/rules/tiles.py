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
    questions: str
    emblem: str  # an SVG path, stroked, in a box of 24 by 24
    when: Literal["own_turn", "before_or_after_roll", "any_roll"] = "own_turn"
    disputed_when_paired: bool = False


_ROWS = (
    Tile(
        "asla",
        "Asla",
        N_("Forced trade"),
        N_("Demand one resource from up to 2 players; give each a card back."),
        N_(
            "Name a resource and ask one or two opponents for it, one after the other. Whoever has it "
            "gives you one, and gets a card of your choice in return."
        ),
        N_(
            "You may hand the same card back. She counts as used even if nobody had the resource. "
            "Tables differ on using her in a paired turn."
        ),
        "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
        disputed_when_paired=True,
    ),
    Tile(
        "yngvi",
        "Yngvi",
        N_("Swap road cost"),
        N_("Build a road with any resource in place of its brick or lumber."),
        N_("For one road, replace either the brick or the lumber with any other resource."),
        N_("The road still costs two cards. In Seafarers he builds roads, not ships."),
        "M8 3L3 21M16 3l5 18M12 4v2M12 10v3M12 17v4",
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
        N_(
            "She also helps when the robber or an empty bank is why you got nothing. "
            "A pick from a gold field counts as something."
        ),
        "M3 11h18l-2.5 10h-13zM7 11a5 7.5 0 0 1 10 0M10 15v2.5M14 15v2.5",
        when="any_roll",
    ),
    Tile(
        "hogni",
        "Högni",
        N_("Move a road"),
        N_("Move one of your open-ended roads to any legal place."),
        N_("Pick up one of your roads that has no piece of yours at one end, and lay it in any legal place."),
        N_("In Seafarers he moves roads, not ships."),
        "M2 20h7M15 20h7M5 15a7 10 0 0 1 14 0M15.5 12l3.5 3.5 3-4",
    ),
    Tile(
        "thorolf",
        "Thorolf",
        N_("Safe on a 7"),
        N_("On any 7: keep 8+ resource cards, or else take any 1 resource."),
        N_(
            "When anyone rolls a 7 you must use him. With 8 or more resource cards you discard none. "
            "With 7 or fewer you take any one resource, before the robber moves."
        ),
        N_(
            "You can still be robbed. Going from 7 cards to 8 through him costs no discard. "
            "A Knight does not call him."
        ),
        "M12 2.5l8 3v6c0 5-3.5 8.5-8 10-4.5-1.5-8-5-8-10v-6zM9 8.5h6l-3.5 8",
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
        "M8 4h8v16H8zM5 7H2v10h3M19 7h3v10h-3",
    ),
    Tile(
        "ryan",
        "Ryan",
        N_("Leader's card"),
        N_("See the resources of a player with more points, and take 1."),
        N_(
            "Once your roll has paid out, choose an opponent with more visible victory points than you. "
            "Look at their resource cards and keep one."
        ),
        N_("Hidden victory points do not count. Tables differ on using him in a paired turn."),
        "M3 7l4.5 5L12 4l4.5 8L21 7l-2 12H5z",
        disputed_when_paired=True,
    ),
    Tile(
        "gregor",
        "Gregor",
        N_("Knight builds"),
        N_("Give up a Knight: settle for lumber + brick, or a city for 2 ore + grain."),
        N_(
            "Remove one of your played Knights from the game. Then build a settlement for 1 lumber and "
            "1 brick, or a city for 2 ore and 1 grain."
        ),
        N_("Your army shrinks by one. You keep the largest army on a tie, and lose it below three Knights."),
        "M5 21V4h3.5v3h7V4H19v17zM10 21v-5a2 2 0 0 1 4 0v5",
    ),
    Tile(
        "stina",
        "Stina",
        N_("Trade 2:1"),
        N_("Trade one kind of resource with the bank at 2:1, as often as you like."),
        N_("Choose one resource and trade it with the bank at two for one, as many times as you like."),
        N_("Make all those trades in one go, with no other action in between."),
        "M12 3v18M8 21h8M5 6h14M5 6l-3 8a3 2.5 0 0 0 6 0zM19 6l-3 8a3 2.5 0 0 0 6 0z",
    ),
    Tile(
        "digur",
        "Digur",
        N_("Chase robber"),
        N_("Send the robber to the desert; take 1 resource of the hex it left."),
        N_(
            "Before or after your roll, move the robber to the desert and take one resource of the hex "
            "that it left."
        ),
        N_(
            "He cannot act while the robber is on the desert. He ignores the pirate, and a gold field gives "
            "a free choice. On a map with no desert or no robber, leave him in the box."
        ),
        "M12 21V4a1 1 0 0 1 .1 0M12 15H9a3 3 0 0 1-3-3V8M12 12h3a3 3 0 0 0 3-3V6M5 21h14",
        when="before_or_after_roll",
    ),
    Tile(
        "kaja",
        "Kaja",
        N_("Robber's loot"),
        N_("Take 1 resource of the robber's hex; on the desert, any."),
        N_("Take from the bank one resource of the hex where the robber stands. On the desert, take any."),
        N_(
            "She ignores the pirate, and a gold field gives a free choice. "
            "On a map with no robber, leave her in the box."
        ),
        "M9 8L7 3h10l-2 5c4 3 5 6 5 9 0 3-3 4-8 4s-8-1-8-4c0-3 1-6 5-9zM9 8h6",
    ),
    Tile(
        "carla",
        "Carla",
        N_("Swap a card"),
        N_("Put an unplayed development card under the deck; draw a new one."),
        N_("Put one of your unplayed development cards under the deck, and draw the top card."),
        N_("As usual, the new card cannot be played in this turn, unless it is your winning point."),
        "M4 11a8 8 0 0 1 14.5-3.5M19 3v5h-5M20 13a8 8 0 0 1-14.5 3.5M5 21v-5h5",
    ),
)

TILES = {tile.id: tile for tile in _ROWS}
HILDA, THOROLF, RYAN, GREGOR, DIGUR, KAJA = "hilda", "thorolf", "ryan", "gregor", "digur", "kaja"


def answers_rolls(tile: str) -> bool:
    return TILES[tile].when == "any_roll"


def starting_tiles(players: int) -> list[str]:
    """Seat k starts with tile k."""
    return list(TILES)[:players]


def in_tile_order(tiles: set[str]) -> tuple[str, ...]:
    return tuple(tile for tile in TILES if tile in tiles)
