"""The code for BG Stats, read from the real window."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
import zxingcpp

from tests.support import COLOURS, run

pytestmark = pytest.mark.slow


def test_six_of_the_longest_names_in_any_script_are_read_from_a_screenshot(window):
    """These letters take four bytes each, which is the most. The last name is longer than can be typed."""
    names = [chr(0x20000 + seat) * 12 for seat in range(5)] + ["𐐷" * 100]
    players = [{"name": name, "colour": colour} for name, colour in zip(names, COLOURS, strict=True)]
    events = (
        {"event": "start", "format": 1, "players": players, "offer": ["kaja"], "at": "2026-03-01T19:00:00Z"},
        {"event": "roll", "total": 4, "play_seconds": 0},
        {"event": "end", "winner": 6, "points": [10, 11, 12, 13, 14, 15], "play_seconds": 200},
    )
    (window.folder / "game").write_text("\n".join(map(json.dumps, events)))
    run("import", window.folder / "game", "--data-dir", window.data)
    window.open("off", "--size", "800x480")
    window.tap("share")
    window.see("The link holds the players' names")
    picture = window.picture()
    [code] = zxingcpp.read_barcodes(picture)
    play = json.loads(parse_qs(urlsplit(code.text).query)["data"][0])
    assert [(player["name"], player["score"]) for player in play["players"]] == [
        (name[:12], score) for score, name in enumerate(names, 10)
    ]
    modules = 17 + 4 * int(code.extra["Version"])
    assert (picture.size, round((code.position.top_right.x - code.position.top_left.x) / modules)) == (
        (800, 480),
        3,
    )
