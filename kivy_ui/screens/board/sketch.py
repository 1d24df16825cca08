"""The map that is half entered, which is kept on the shelf."""

from companion.store.shelf import Sketch
from kivy_ui.screens.board.places import BoardEntry, MapPainter
from kivy_ui.view import View


def sketch_on_show(view: View) -> Sketch | None:
    """The half-entered map on screen, or None if there is nothing to keep."""
    place, game = view.place, view.snapshot.number
    if isinstance(place, BoardEntry) and (place.earlier or place.draft.terrains):
        draft = place.draft
        return Sketch(game, "large" if draft.is_large else "base", draft.lands, place.degrees, draft.by_hand)
    if isinstance(place, MapPainter) and (place.earlier or place.lands) and not place.is_in_a_stroke:
        return Sketch(game, "free", tuple(place.lands.values()), place.degrees, place.is_numbering)
    return None
