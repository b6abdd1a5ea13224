"""The app's icon: the 2D view's rabbit on a green tile."""

from PIL import Image, ImageChops, ImageDraw

from evo3d.render.palette import palette
from evo3d.render.sprites_art import STANDING, draw

_ANIMAL, _COAT = "rabbit", "#ffd9a0"
_SUPERSAMPLING = 3
_CORNER = 0.22  # of the side
_OFF_CENTRE = 0.08  # of the side: the tail reaches farther back than the nose does forward


def icon(side: int) -> Image.Image:
    large = side * _SUPERSAMPLING
    tile = Image.new("RGBA", (large, large))
    green = palette().colours["needles"]
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, large - 1, large - 1), large * _CORNER, green)
    coat, marks = draw(_ANIMAL, STANDING, large)
    animal = ImageChops.multiply(coat, Image.new("RGBA", coat.size, _COAT))
    animal.alpha_composite(marks)
    # Seen from above and heading down, its ears stand up like a face's.
    tile.alpha_composite(animal.rotate(-90, translate=(0, round(large * _OFF_CENTRE))))
    return tile.reduce(_SUPERSAMPLING)
