"""How right the app stays for a table that taps late: python -m scripts.careless_study [SEEDS]"""

import sys

from scripts.careless_study.study import enter, games
from scripts.careless_study.table import markdown

if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 2
    for line in markdown(games(range(1, seeds + 1)), enter):
        print(line, flush=True)
