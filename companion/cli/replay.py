"""`replay`: play a record through the rules, saving nothing."""

import sys
from argparse import Namespace

import msgspec

from companion.collector import collector_paused
from companion.rules import events as e
from companion.rules.prompts import prompts
from companion.rules.report import report
from companion.rules.step import Step
from companion.store.record import read_record
from companion.words.narration import state_after, tell, tell_harvest, tell_prompt

_BATCH = 100  # events to a write, since the output may be unbuffered


@collector_paused()
def run(args: Namespace) -> int:
    timeline = read_record(args.file).timeline
    batch = []
    for number, (event, position) in enumerate(zip(timeline.events, timeline.positions, strict=True), 1):
        state = position.head.state
        told = (
            msgspec.json.encode(report(state)).decode()
            if args.json
            else _in_words(number, event, position.head)
        )
        batch.append(f"{told}\n")
        if len(batch) == _BATCH:
            sys.stdout.write("".join(batch))
            batch.clear()
    sys.stdout.write("".join(batch))
    return 0


def _in_words(number: int, event: e.Event, head: Step) -> str:
    state, then = head.state, state_after(event, head)
    details = tell_harvest(then) if isinstance(event, e.Thrown) else []
    details += [f"> {tell_prompt(prompt, state)}" for prompt in prompts(state)]
    return "\n        ".join([f"{number:4}. {tell(event, then)}", *details])
