"""The games of the study, each entered twice: in time, and carelessly."""

import tempfile
from contextlib import closing
from pathlib import Path

from companion.settings import Settings, SoundSettings
from hardware.sound.speaker import Speaker
from kivy_ui.gallery.rig import Rig
from scripts.careless_study import truth
from scripts.careless_study.game import Game
from scripts.careless_study.hands import Hands
from scripts.careless_study.lateness import Plan
from scripts.careless_study.score import Score, score
from scripts.prompt_study import GAMES


def games(seeds: list[int]) -> list[Game]:
    with_board = [truth.on_board(record, seed) for record in GAMES for seed in seeds]
    return with_board + [truth.without_board(players, seed) for players in (3, 4, 5, 6) for seed in seeds]


def enter(game: Game, plan: Plan) -> Score:
    quiet = Settings(sound=SoundSettings(muted=True))
    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), quiet, Speaker())) as rig:
        return score(game, plan, Hands(rig, game))
