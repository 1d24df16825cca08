"""What moves from one scene to the next."""

from companion.rules import events as e
from kivy_ui.scene.motion import SECONDS, Choreographer, Pose
from tests.support import RED, WHITE


class Watcher:
    def __init__(self, app):
        self.app, self.choreographer = app, Choreographer()
        self.look()

    def look(self):
        """The first pose of whatever has begun to move."""
        self.choreographer.drop_finished(self.app.now)
        self.choreographer.follow(self.app.scene().pieces, self.app.now)
        return {key: motion.pose(self.app.now) for key, motion in self.choreographer.motions.items()}


def test_an_ordinary_roll_moves_nothing(app):
    app.begin(4, e.Numbers(WHITE, (8,)))
    watcher = Watcher(app)
    app.throw(4, 4)
    assert watcher.look() == {}


def test_a_call_rises_from_its_card_is_half_there_at_once_and_then_rests(app):
    app.begin()
    watcher = Watcher(app)
    app.throw(4, 5)
    [pose] = watcher.look().values()
    assert pose.across > 0  # the third of four cards is right of the middle
    assert 0.5 < pose.high < 1
    app.now += SECONDS
    assert watcher.look() == {}


def test_a_kept_tile_turns_over(app):
    app.begin(4, e.Roll(total=7))
    watcher = Watcher(app)
    app.tap("use:1")
    watcher.look()
    app.tap("answer:keep")
    assert watcher.look() == {f"card:{RED}:asla": Pose(wide=0.12)}


def test_an_exchange_crosses_between_the_card_and_the_offer(app):
    app.begin(4, e.Roll(total=7))
    watcher = Watcher(app)
    app.tap("use:1")
    watcher.look()
    app.tap("tile:kaja")
    poses = watcher.look()
    assert set(poses) == {"tile:asla", "tile:kaja"}
    assert poses["tile:asla"].down < 0 < poses["tile:kaja"].down
