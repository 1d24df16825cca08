"""How right the app stays for a table that taps late: python -m scripts.careless_study [SEED ...]"""

import sys

from scripts.careless_study.study import enter, games
from scripts.careless_study.table import markdown

if __name__ == "__main__":
    seeds = [int(seed) for seed in sys.argv[1:]] or [1, 2]
    for line in markdown(games(seeds), enter):
        print(line, flush=True)
