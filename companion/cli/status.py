"""`status`: print the current game's state."""

from argparse import Namespace

import msgspec

from companion.cli.warnings import warn
from companion.i18n import _
from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.report import report
from companion.rules.state import State
from companion.store.reading import read_game
from companion.words.names import helper_name, seat_name, tile_names
from companion.words.narration import tell, tell_prompt, tell_readiness, tell_turn


def run(args: Namespace) -> int:
    state = read_game(args.paths.data_dir, warn=warn).timeline.state
    print(msgspec.json.encode(report(state)).decode() if args.json else "\n".join(_in_words(state)))
    return 0


def _in_words(state: State) -> list[str]:
    lines = [tell(e.End(state.winner, state.final_points), state) if state.ended else tell_turn(state)]
    if state.roll:
        lines.append(tell(e.Roll(), state))
    for seat in state.seats:
        side = _("moon side") if state.player(seat).moon else _("sun side")
        lines.append(
            f"  {seat_name(state, seat)}: {helper_name(state, seat)}, {side}. {tell_readiness(state, seat)}"
        )
    lines.append(f"{_('Offer')}: {tile_names(state.offer)}")
    return lines + [f"> {tell_prompt(prompt, state)}" for prompt in prompts(state)]
