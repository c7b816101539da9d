"""A picture and its smaller and grey versions, each made at most once."""

import cv2

from vision.arrays import Image


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.size = (image.shape[1], image.shape[0])
        self._colour = [image]
        self._grey: dict[int, Image] = {}

    @classmethod
    def of(cls, picture: "Image | Pyramid") -> "Pyramid":
        return picture if isinstance(picture, Pyramid) else cls(picture)

    def colour(self, halvings: int) -> Image:
        while len(self._colour) <= halvings:
            self._colour.append(halved(last) if min((last := self._colour[-1]).shape[:2]) > 1 else last)
        return self._colour[halvings]

    def grey(self, halvings: int) -> Image:
        if halvings not in self._grey:
            self._grey[halvings] = cv2.cvtColor(self.colour(halvings), cv2.COLOR_BGR2GRAY)
        return self._grey[halvings]


def halved(image: Image) -> Image:
    even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
