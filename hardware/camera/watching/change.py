"""What differs between two pictures of the tray. It works on thumbnails, so a still tray costs little."""

import cv2
import numpy as np

from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot, square_at

THUMBNAIL = 160  # about so many pixels along the longer side
LEAST_PIXELS = 3
ALIKE = 0.85  # the correlation of two pictures of a die that has not moved
OTHER_COLOUR = 0.3  # how unevenly red, green and blue may change, as a logarithm, under other light


class Thumbnail:
    def __init__(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        self.shrunk = step = max(1, min(height, width, round(max(height, width) / THUMBNAIL)))
        whole_steps = picture[: height // step * step, : width // step * step]
        self.colours = cv2.resize(whole_steps, (width // step, height // step), interpolation=cv2.INTER_AREA)
        self.mean = np.array(cv2.mean(self.colours)[:3]) + 1

    def brightness(self) -> float:
        """Of the tray itself: white dice that land on black felt do not change it."""
        return float(np.median(self.colours, (0, 1)).max()) + 1

    def differs_from(self, other: "Thumbnail") -> Picture | None:
        """Where, if anywhere. More or less light all over is no difference."""
        relit = cv2.transform(other.colours, np.diag(self.mean / other.mean))
        blue, green, red = cv2.split(cv2.absdiff(self.colours, relit))
        difference = cv2.max(cv2.max(blue, green), red)
        noise = float(np.median(difference[::4, ::4]))
        changed = (difference > max(6 + 0.07 * self.mean.max(), 4 * noise)).astype(np.uint8)
        return changed if cv2.countNonZero(changed) >= LEAST_PIXELS else None

    def things_not_in(self, other: "Thumbnail") -> Picture:
        """As `differs_from`, but without shadows: they darken a colour, and leave it the same colour."""
        now, before = (cv2.blur(each.colours, (3, 3)).astype(np.float32) + 12 for each in (self, other))
        ratio = np.log(now / before)
        ratio -= np.median(ratio[::3, ::3], (0, 1))
        return np.asarray((np.ptp(ratio, axis=2) > OTHER_COLOUR) | (ratio.min(2) > 0.35), np.uint8)

    def around(self, spots: list[Spot], edges: float) -> Picture:
        """A disc of that radius for each."""
        mask = np.zeros(self.colours.shape[:2], np.uint8)
        for spot in spots:
            x, y, radius = (round(length / self.shrunk) for length in (spot.x, spot.y, spot.edge * edges))
            cv2.circle(mask, (x, y), radius, (1,), -1)
        return mask


def from_outside(changed: Picture) -> Picture:
    """The parts that reach the border: an arm, or somebody beside the tray."""
    _count, parts = cv2.connectedComponents(cv2.dilate(changed, np.ones((3, 3), np.uint8)))
    at_the_border = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    return np.asarray(changed & np.isin(parts, at_the_border))


def looks_the_same(now: Picture, before: Picture, spot: Spot) -> bool:
    """In pattern and in colour. Under glare, the pattern alone is mostly the glare's."""
    face, old = square_at(now, spot)[11:-11, 11:-11], square_at(before, spot)
    tint = np.log((face.mean((0, 1)) + 12) / (old[11:-11, 11:-11].mean((0, 1)) + 12))
    grey, old_grey = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (face, old[8:-8, 8:-8]))
    likeness = cv2.matchTemplate(old_grey, grey, cv2.TM_CCOEFF_NORMED).max()
    return bool(np.ptp(tint) < OTHER_COLOUR and grey.std() > 1 and likeness > ALIKE)
