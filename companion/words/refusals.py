"""Each refusal as a sentence: what is wrong, and what would be right."""

from companion.i18n import N_, _
from companion.rules.refusal import Refusal
from companion.rules.state import State
from companion.rules.step import Step
from companion.rules.tiles import TILES
from companion.words.names import printable, seat_name
from companion.words.narration import tell

SENTENCES = {
    "start_first": N_('A record must begin with a "start" event.'),
    "second_start": N_('This is a second "start". A record holds one game.'),
    "format": N_("This record has format {given}. This version reads format {format}."),
    "colour_twice": N_("Two players have the same colour. Use each colour once."),
    "not_free": N_('"{given}" cannot be on offer. Choose from: {choices}.'),
    "offer_size": N_("The offer must have {least} to {most} different tiles."),
    "unknown_tile": N_('There is no tile "{given}". Choose from: {choices}.'),
    "no_such_seat": N_("There is no seat {given}. Seats run from 1 to {most}."),
    "final_points": N_('"points" must be a list of {players} whole numbers from 0 to {most}, in seat order.'),
    "no_such_event": N_("There is no event {given} to go back to. Events run from 1 to {most}."),
    "no_dice": N_('A roll needs "dice" or "total".'),
    "total_disagrees": N_("The total is {total}, but the dice add up to {sum}."),
    "no_roll_yet": N_("Nothing has been rolled yet. Enter a roll first."),
    "nothing_to_undo": N_("There is nothing to undo."),
    "nothing_to_redo": N_("There is nothing to redo. Redo follows an undo."),
    "nothing_to_rethrow": N_("There is no recent throw for this one to replace."),
    "correction_conflicts": N_(
        "With a roll of {total}, a later move could not stand. {cause} Undo it first."
    ),
    "too_much_replayed": N_(
        "Mending this game has played too many moves again. The limit is {most}. Use undo instead."
    ),
    "late_conflicts": N_("A later tap could not stand then: “{tap}” (event {line}). {cause}"),
    "too_few_rolls": N_("That is before the first roll. Rolls that stand: {most}."),
    "timeless": N_('"{given}" has no place in time, so it cannot be late.'),
    "nothing_to_replace": N_("Event {given} is no tap that stands after this one."),
    "too_many_map_changes": N_(
        "A game may have at most {most} changes to its map. Play on without the board."
    ),
    "not_before_roll": N_("{name}: {tile} cannot be used before the roll."),
    "owes": N_("{name}: {tile} is already used. Flip or exchange first."),
    "not_used": N_("{name}: {tile} has not been used. A flip or an exchange follows a use."),
    "moon_must_exchange": N_("{name}: {tile} was on the moon side, and must be exchanged."),
    "not_on_offer": N_('"{given}" is not on offer. Choose from: {choices}.'),
    "not_hildas_holder": N_("{name}: only Hilda's holder can decline her."),
    "thorolf_acts_alone": N_("{name}: Thorolf acts by himself when a 7 is rolled."),
    "hilda_needs_a_roll": N_("{name}: Hilda only answers a roll other than 7."),
    "already_used": N_("{name}: {tile} was already used in this turn."),
    "asleep": N_("{name}: {tile} was only just taken, and is still asleep."),
    "roll_first": N_("{name}: {tile} can only be used after your roll."),
    "not_your_turn": N_("{name}: {tile} can only be used in your own turn."),
    "no_board": N_('The game has no board. A "board" event must come first.'),
    "hex_twice": N_("The board lists a hex twice. Give each hex once."),
    "off_the_map": N_("{place} is not on the map."),
    "on_the_map": N_("{place} is already on the map."),
    "too_many_hexes": N_("A map may have at most {most} hexes."),
    "nothing_built": N_("Nothing stands on that corner."),
    "too_many_buildings": N_("The board already has {most} buildings. Remove one first."),
}
TIMING = {
    "thorolf_acts_alone",
    "hilda_needs_a_roll",
    "already_used",
    "asleep",
    "roll_first",
    "not_your_turn",
    "not_before_roll",
}


def explain(refusal: Refusal, state: State | None) -> str:
    words: dict[str, object] = {}
    for key, fact in refusal.facts.items():
        if isinstance(fact, Refusal):
            words[key] = explain(fact, state)
        elif isinstance(fact, Step):
            words[key] = tell(fact.event, fact.state)
        elif key == "seat" and state and isinstance(fact, int):
            words["name"] = seat_name(state, fact)
        elif key == "tile":
            words[key] = TILES[str(fact)].name
        elif key == "choices" and isinstance(fact, list | tuple):
            words[key] = ", ".join(fact)
        else:
            words[key] = printable(str(fact)[:40])
    return _(SENTENCES[refusal.code]).format(**words)
