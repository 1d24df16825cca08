"""A camera's live picture."""

from companion.devices.signals import Preview
from kivy_ui.scene import icons
from kivy_ui.scene.rect import Rect
from kivy_ui.scene.scene import Scene


def live_picture(scene: Scene, stage: Rect, preview: Preview | None) -> Rect | None:
    """Draw the picture as large as it fits, and return its place. None if there is none yet."""
    scene.box(stage, scene.theme.panel)
    if not preview:
        scene.icon(stage, icons.CAMERA, scene.theme.edge, 120)
        return None
    photo = preview.photo
    scale = min(stage.w / photo.width, stage.h / photo.height)
    picture = stage.centred(photo.width * scale, photo.height * scale)
    scene.photo(picture, photo.jpeg)
    return picture
