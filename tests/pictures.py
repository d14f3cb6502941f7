"""Pictures of one colour, by which a test can tell where each went."""

import io

from PIL import Image

from sdp.work.figures.drawing import jpegs

COLOURS = {"red": (255, 0, 0), "green": (0, 128, 0), "blue": (0, 0, 255), "white": (255, 255, 255)}


def picture(*colours, form="PNG"):
    first, *rest = [Image.new("RGB", (200, 100), colour) for colour in colours]
    first.save(saved := io.BytesIO(), form, **({"save_all": True, "append_images": rest} if rest else {}))
    return saved.getvalue()


def colour(jpeg):
    pixel = Image.open(io.BytesIO(jpeg)).getpixel((100, 90))
    return min(COLOURS, key=lambda name: sum(abs(a - b) for a, b in zip(COLOURS[name], pixel, strict=True)))


def colours(pdf):
    return [colour(jpeg) for jpeg in jpegs(pdf)]
