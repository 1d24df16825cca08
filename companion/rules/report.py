"""The state as other programs see it."""

from typing import Any

from companion.rules import board, calls, turns
from companion.rules.prompts import owed, prompts
from companion.rules.state import State


def report(state: State) -> dict[str, Any]:
    told = {
        "turn": {
            "number": state.turn,
            "seat": turns.current_seat(state),
            "rolled": state.rolled,
            "paired": turns.is_paired(state, state.turn),
        },
        "players": [
            {
                "name": player.name,
                "helper": player.tile,
                "side": "moon" if player.moon else "sun",
                "ready": turns.is_ready(state, seat, state.turn),
                "owes": owed(state, seat),
            }
            for seat, player in enumerate(state.players, 1)
        ],
        "offer": list(state.offer),
        "rolls": state.rolls,
        "last_roll": _last_roll(state),
        "prompts": [{"kind": kind, "seat": seat} for kind, seat in prompts(state)],
        "call": _call(state),
    }
    if state.board:
        told["board"] = {
            "robber": state.board.robber and list(state.board.robber),
            "points": board.points_by_seat(state),
        }
    if state.ended:
        told["ended"] = {"winner": state.winner} | (
            {"points": list(state.final_points)} if state.final_points else {}
        )
    return told


def _last_roll(state: State) -> dict[str, Any] | None:
    if not (thrown := state.roll):
        return None
    told: dict[str, Any] = {
        "total": thrown.total,
        "dice": thrown.dice and list(thrown.dice),
        "seat": turns.seat_of(state, thrown.turn),
    }
    if thrown.harvest:
        told["production"] = list(thrown.harvest.gains)
    return told


def _call(state: State) -> dict[str, Any] | None:
    if state.ended or not state.roll:
        return None
    if not (call := calls.verdict(state)):
        return {"verdict": "answered" if calls.is_answered(state) else "cannot_apply"}
    word = "unsure" if call.missing else "due"
    return {"verdict": word, "helper": call.tile, "seat": call.seat, "missing": call.missing}
