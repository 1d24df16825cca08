"""Our own signs, as SVG in a box of 24 by 24. They are drawn white and tinted when painted."""

_PIPS = {
    1: [(12, 12)],
    2: [(7, 7), (17, 17)],
    3: [(7, 7), (12, 12), (17, 17)],
    4: [(7, 7), (17, 7), (7, 17), (17, 17)],
    5: [(7, 7), (17, 7), (12, 12), (7, 17), (17, 17)],
    6: [(7, 6), (17, 6), (7, 12), (17, 12), (7, 18), (17, 18)],
}


def stroked(path: str, width: float = 2) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="#fff" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def filled(path: str) -> str:
    return f'<path d="{path}" fill="#fff"/>'


def dot(x: float, y: float, radius: float, colour: str = "#fff") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def pips(face: int) -> str:
    return "".join(dot(x, y, 2.3) for x, y in _PIPS[face])


TURN = filled("M6 3l15 9-15 9z")
BACK = stroked("M15 5l-7 7 7 7", 2.5)
NEXT = stroked("M9 5l7 7-7 7", 2.5)
UNDO = stroked("M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4")
REDO = stroked("M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h4")
ROTATE = stroked("M20 12a8 8 0 1 1-3-6.2M18 2v5h-5")
MOVE = stroked("M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3")
MENU = stroked("M4 6h16M4 12h16M4 18h16")
_SPEAKER = filled("M3 9h4l5-5v16l-5-5H3z")
SOUND = _SPEAKER + stroked("M15.5 9a4 4 0 0 1 0 6M18 5.5a9 9 0 0 1 0 13")
MUTED = _SPEAKER + stroked("M16 9l6 6M22 9l-6 6")
LOCK = filled("M5 10h14v11H5z") + stroked("M8 10V7a4 4 0 0 1 8 0v3")
WARNING = stroked("M12 3L2 21h20zM12 10v5") + dot(12, 18, 1.1)
TICK = stroked("M4 13l5 5L20 6", 3)
CLOSE = stroked("M5 5l14 14M19 5L5 19", 2.6)
SLEEP = stroked("M1.5 15h3.5l-3.5 4h3.5M8 11.5h5l-5 5.5h5M15.5 5.5h7l-7 8h7", 1.5)
ROAD = stroked("M3 19l7-9h4l7-6", 4)
QUESTION = stroked("M8.5 9.5a3.5 3.3 0 1 1 5.2 2.9c-1.2.7-1.7 1.2-1.7 2.1", 2.4) + dot(12, 18.4, 1.5)
RING = stroked("M12 4a8 8 0 1 0 .01 0", 3)
DIE = stroked("M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z") + "".join(
    dot(place, place, 1.7) for place in (8, 12, 16)
)
KEYPAD = "".join(dot(x, y, 2.1) for x in (6, 12, 18) for y in (3, 9, 15, 21))
BUTTON = stroked("M12 2.5a9.5 9.5 0 1 0 .01 0") + dot(12, 12, 5.5)
BUTTONS = "".join(
    dot(x, y, 2.5) for y, row in ((6, (3, 9, 15, 21)), (12, (6, 12, 18)), (18, (3, 9, 15, 21))) for x in row
)
ERASE = stroked("M8 5h14v14H8l-6-7zM12 9l6 6M18 9l-6 6")
SHIFT = stroked("M12 3l9 9h-5v8H8v-8H3z")
PENCIL = stroked("M3 21l1-5L16 4l4 4L8 20zM14 6l4 4")
CLOCK = stroked("M12 3a9 9 0 1 0 .01 0M12 7v5l4 2")
CHART = stroked("M5 20v-7M12 20V4M19 20V9", 3.5)
STACK = stroked("M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 17l9 5 9-5")
SLIDERS = stroked("M3 7h18M3 17h18") + dot(9, 7, 3) + dot(16, 17, 3)
PLUG = stroked("M9 2v5M15 2v5M6 7h12v4a6 6 0 0 1-12 0zM12 17v5")
CAMERA = stroked("M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.8 3.8 0 1 0 .01 0", 1.6)
BOOK = stroked("M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14")
PEOPLE = (
    dot(9, 8, 3.6)
    + filled("M2 20a7 7 0 0 1 14 0z")
    + dot(17, 9, 2.7)
    + filled("M17.5 20a9 9 0 0 0-2-6 5 5 0 0 1 7 6z")
)
PAUSE = stroked("M8 5v14M16 5v14", 3.5)
UP = stroked("M5 15l7-7 7 7", 2.5)
DOWN = stroked("M5 9l7 7 7-7", 2.5)
FOG = stroked("M7 18a4.5 4.5 0 0 1-.5-9 6 6 0 0 1 11.5 1 4 4 0 0 1-.5 8z")
SAVE = stroked("M12 3v12M7 10l5 5 5-5M4 16v4h16v-4")
STICK = stroked("M8 9V2h8v7M6 9h12v10a3 3 0 0 1-3 3H9a3 3 0 0 1-3-3zM11 5v.5M13 5v.5", 1.6)
FLAG = stroked("M5 22V3h14l-3 5 3 5H5")
PLUS = stroked("M12 4v16M4 12h16", 2.5)
POWER = stroked("M12 2v10M7 5.5a8.5 8.5 0 1 0 10 0")
HEXAGON = "M12 1.5l9.1 5.25v10.5L12 22.5l-9.1-5.25V6.75z"
HEX = stroked(HEXAGON)
SWORD = stroked("M21 3h-4L8 13l3 3 10-9zM5 11l8 8M9 15l-6 6")
STAR = filled("M12 1l3.2 7.2 7.8.8-5.9 5.2 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9l7.8-.8z")
ROBBER = dot(12, 6, 4.5) + filled("M9 9h6l3.5 13h-13z")

PIECE_PATHS = {"settlement": "M12 3l8 7.5V21H4V10.5z", "city": "M7.5 2L13 7.5V11h9v11H2V7.5z"}
HOUSE = filled(PIECE_PATHS["settlement"])
BARREN = {
    "desert": stroked("M2 18c5-8 9-8 12-3s6 2 8 0") + dot(18, 6, 3),
    "sea": stroked("M2 9c3-4 7 4 10 0s7 4 10 0M2 16c3-4 7 4 10 0s7 4 10 0"),
}
CUP = filled("M6 2h12v7a6 6 0 0 1-5 5.9V19h4v3H7v-3h4v-4.1A6 6 0 0 1 6 9z") + stroked(
    "M6 4H2.5c0 4 1.5 6 4.5 6.5M18 4h3.5c0 4-1.5 6-4.5 6.5", 1.6
)
CODE = stroked("M3 3h7v7H3zM14 3h7v7h-7zM3 14h7v7H3z") + filled(
    "M13 13h4v4h-4zM18 18h4v4h-4zM19 13h3v3h-3zM13 19h3v3h-3z"
)
MORE = dot(4, 12, 2.4) + dot(12, 12, 2.4) + dot(20, 12, 2.4)
INFO = stroked("M12 2.5a9.5 9.5 0 1 0 .01 0M12 11v6") + dot(12, 7.3, 1.4)
MOON = filled("M13 2a10 10 0 1 0 9 13A8.5 8.5 0 0 1 13 2z")
SWAP = stroked("M4 8h16M16 4l4 4-4 4M20 16H4M8 12l-4 4 4 4")
PAIRED_TURN = stroked("M7 4.5l13 7.5-13 7.5z", 2.6)
