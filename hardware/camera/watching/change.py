"""What differs between two pictures of the tray. It works on thumbnails, so a still tray costs little."""

import cv2
import numpy as np

from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot

THUMBNAIL = 160  # about so many pixels along the longer side
LEAST_PIXELS = 4  # among nine
EVEN_ROW, FAINTEST_BAND = 1.12, 0.06  # as ratios of light
OTHER_COLOUR = 0.3  # how unevenly red, green and blue may change, as a logarithm, under other light
OTHER_BRIGHTNESS = 0.35  # as a logarithm too


class Thumbnail:
    def __init__(self, picture: Picture, side: int = THUMBNAIL) -> None:
        height, width = picture.shape[:2]
        self.shrunk = step = max(1, min(height, width, round(max(height, width) / side)))
        whole_steps = picture[: height // step * step, : width // step * step]
        self.colours = cv2.resize(whole_steps, (width // step, height // step), interpolation=cv2.INTER_AREA)
        self.mean = np.array(cv2.mean(self.colours)[:3]) + 1

    def brightness(self) -> float:
        """Of the tray itself: white dice that land on black felt do not change it."""
        return float(np.median(self.colours, (0, 1)).max()) + 1

    def difference(self, other: "Thumbnail") -> Picture:
        """How much each pixel differs. More or less light, all over or along whole rows, is no difference."""
        relit = cv2.transform(other.colours, np.diag(self.mean / other.mean))
        if (bands := _bands(self.colours, relit)) is not None:
            relit = cv2.convertScaleAbs(relit * bands)
        blue, green, red = cv2.split(cv2.absdiff(self.colours, relit))
        return cv2.max(cv2.max(blue, green), red)

    def noise_in(self, difference: Picture) -> float:
        """The most that a pixel differs for no reason, given the difference from the frame before."""
        return max(6 + 0.07 * float(self.mean.max()), 4 * float(np.median(difference[::4, ::4])))

    def things_not_in(self, other: "Thumbnail", *, or_shadows: bool) -> Picture:
        """Where it differs. A shadow darkens a colour and leaves it the same colour, as some hands do too."""
        now, before = (cv2.blur(each.colours, (3, 3)).astype(np.float32) + 12 for each in (self, other))
        ratio = np.log(now / before)
        ratio -= np.median(ratio[::3, ::3], (0, 1))
        step = np.abs(ratio).max(2) if or_shadows else ratio.min(2)
        return np.asarray((np.ptp(ratio, axis=2) > OTHER_COLOUR) | (step > OTHER_BRIGHTNESS), np.uint8)

    def around(self, spots: list[Spot], edges: float) -> Picture:
        """A disc of that radius for each."""
        mask = np.zeros(self.colours.shape[:2], np.uint8)
        for spot in spots:
            x, y, radius = (round(length / self.shrunk) for length in (spot.x, spot.y, spot.edge * edges))
            cv2.circle(mask, (x, y), radius, (1,), -1)
        return mask

    def place_of(self, spot: Spot) -> Spot:
        """The same spot, in this thumbnail's pixels."""
        return Spot(
            (spot.x + 0.5) / self.shrunk - 0.5, (spot.y + 0.5) / self.shrunk - 0.5, spot.edge / self.shrunk
        )


def _bands(now: Picture, before: Picture) -> Picture | None:
    """How much brighter each row is, if a flickering lamp draws bands. Most of a row must agree."""
    lit, was_lit = (picture[:, 1::4].sum(2, dtype=np.float32) + 3 for picture in (now, before))
    if not lit.size:
        return None
    ratios = np.sort(lit / was_lit, axis=1)
    low, middle, high = (ratios[:, int(share * ratios.shape[1])] for share in (0.25, 0.5, 0.75))
    is_even = high < low * EVEN_ROW
    if is_even.mean() < 0.5 or np.ptp(middle[is_even]) < FAINTEST_BAND:
        return None
    rows = np.arange(len(middle))
    return np.asarray(np.interp(rows, rows[is_even], middle[is_even]), np.float32)[:, None, None]


def beyond(noise: float, difference: Picture) -> Picture | None:
    """Where the difference is more than noise, if anywhere. Scattered pixels are glints or compression."""
    changed = (difference > noise).astype(np.uint8)
    crowd = cv2.boxFilter(changed, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return changed if crowd.max() >= LEAST_PIXELS else None


def from_outside(changed: Picture) -> Picture:
    """The parts that reach the border: an arm, or somebody beside the tray."""
    _count, parts = cv2.connectedComponents(cv2.dilate(changed, np.ones((3, 3), np.uint8)))
    at_the_border = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    return np.asarray(changed & np.isin(parts, at_the_border))
