"""How well one camera reads both the board and the dice, by the height of its picture."""

from collections import Counter

from hardware.camera.board.nets import BoardNets
from hardware.camera.board.watcher import BoardWatcher
from hardware.camera.board_watch import share_of, tray_beside
from hardware.camera.island import COLOURS, Island
from hardware.camera.messages import BoardSeen
from hardware.camera.reader import cut
from hardware.camera.seeing.dice import Eyes
from scripts.training.rendering.board.film import BoardFilm
from scripts.trials.board_labels import Label, LabelledBuilding, LabelledHex
from scripts.trials.camera_study.viewer import Viewer
from scripts.trials.score_boards import outcomes

THROWS = 5


def label_of(film: BoardFilm) -> Label:
    numbers = {place: token.number for place, token in film.box.tokens.items()}
    hexes = tuple(
        LabelledHex(place, terrain, numbers.get(place)) for place, terrain in film.box.lands.items()
    )
    buildings = tuple(
        LabelledBuilding(corner, built.colour, "city" if built.is_city else "settlement")
        for corner, built in film.buildings.items()
    )
    return Label("", hexes, film.robber, buildings)


def score(nets: BoardNets, eyes: Eyes, island: Island, height: int, seed: int) -> Counter[str]:
    film = BoardFilm(seed, island, height)
    for index, (q, r) in enumerate(island.hexes[::3]):
        list(film.build((q, r, "N"), COLOURS[index % len(COLOURS)]))
    picture, watcher = next(film.wait(0)), BoardWatcher(nets)
    news = watcher.feed(picture, 0)
    sight = news.sight if isinstance(news, BoardSeen) else None
    counts = Counter(outcome for outcome, _remark in outcomes(sight, label_of(film)))
    area = (watcher.placement and tray_beside(share_of(watcher.placement, picture))) or (0, 0, 100, 100)
    viewer = Viewer(eyes, max(cut(picture, area)[0].shape[:2]))
    for _throw in range(THROWS):
        dice = sorted(film.chance.integers(1, 7, 2).tolist())
        told = viewer.watch(cut(frame, area)[0] for frame in film.in_the_tray(film.tray.turn(*dice)))
        sure = [sorted(throw.values) for throw in told if throw.is_sure]
        counts["entered" if sure == [dice] else "wrong" if sure else "asked" if told else "missed"] += 1
    return counts
