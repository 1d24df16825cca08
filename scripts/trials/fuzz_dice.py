"""Fuzzes the tower's reader with mangled captures: python -m scripts.trials.fuzz_dice [ROUNDS] [SEED]"""

import json
import random
import sys
from pathlib import Path

from companion.devices.signals import DiceRead
from companion.devices.tower_reader import TowerReader
from companion.settings import SerialSettings
from hardware.tower.protocol import checked_line

CAPTURES = Path(__file__).parents[2] / "tests/data/captures.jsonl"


def mangled(lines: list[bytes], chance: random.Random) -> bytes:
    data = bytearray(b"".join(chance.choices(lines, k=4)))
    for _ in range(chance.randrange(6)):
        start, other = chance.randrange(len(data) + 1), chance.choice(lines)
        patches = (b"", chance.randbytes(2), other[chance.randrange(len(other)) :], other[:1] * 150)
        data[start : start + chance.randrange(4)] = chance.choice(patches)
    return bytes(data)


def is_possible(throw: DiceRead) -> bool:
    if throw.dice is None:
        return 2 <= throw.total <= 12
    return sum(throw.dice) == throw.total and all(1 <= die <= 6 for die in throw.dice)


def main(rounds: int = 100_000, seed: int = 1) -> int:
    chance = random.Random(seed)
    captures = [json.loads(line) for line in CAPTURES.read_text().splitlines()]
    lines = [line for capture in captures for line in capture["bytes"].encode("latin-1").splitlines(True)]
    lines += [f"{checked_line(throw, 'ROLL', 3, 4)}\n".encode() for throw in range(3)]
    readers = [TowerReader(SerialSettings(**capture["settings"])) for capture in captures]
    for now in range(rounds):
        data, reader = mangled(lines, chance), chance.choice(readers)
        if not all(is_possible(signal) for signal in reader.feed(data, now) if isinstance(signal, DiceRead)):
            print(f"Round {now} made an impossible roll of {data!r}")
            return 1
        if chance.random() < 0.05:
            reader.opened(data[: chance.randrange(8)], now)
    print(f"{rounds} rounds, {sum(reader.counts.total() for reader in readers)} lines, no fault")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
