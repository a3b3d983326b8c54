"""Pictures as pixels: PNG and animated GIF."""

import io
import math
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageDraw

from ..arrays import Floats
from ..effort import MICROSECOND, expect
from ..errors import InputError
from ..limits import LIMITS
from .fonts import raster_font, runs
from .picture import Bitmap, Paint, Picture, Text

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(picture: Picture, scale: float = 1, dpi: int | None = None) -> bytes:
    image = to_image(picture, scale)
    return encode_png(image, quick=image.width * image.height > 2_000_000, dpi=dpi)


def encode_png(image: Image.Image, quick: bool, dpi: int | None = None) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=1 if quick else 6, dpi=dpi and (dpi, dpi))
    return output.getvalue()


def to_gif(frames: Iterable[Picture], milliseconds: int, scale: float = 1) -> bytes:
    """A looping animation that rests on its last frame."""
    first, *rest = _indexed_frames(frames, scale)
    output = io.BytesIO()
    durations = [milliseconds] * len(rest) + [2_000]
    first.save(output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return output.getvalue()


def _indexed_frames(frames: Iterable[Picture], scale: float) -> Iterator[Image.Image]:
    for count, frame in enumerate(frames, 1):
        image = _indexed(to_image(frame, scale))
        expect(memory=count * image.width * image.height * 3)  # Pillow holds them all, and copies
        yield image


def to_bitmap(picture: Picture) -> Bitmap:
    """The picture as one layer, for when its paths would be too many for a browser."""
    image = _indexed(to_image(picture))
    levels = bytes(image.getpalette() or [])
    palette = ["#" + levels[first : first + 3].hex() for first in range(0, len(levels), 3)]
    return Bitmap(np.asarray(image), palette, picture.left, picture.top, *image.size)


def _indexed(image: Image.Image) -> Image.Image:
    return image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def to_image(picture: Picture, scale: float = 1) -> Image.Image:
    width, height = (max(round(side * scale), 1) for side in (picture.width, picture.height))
    if width * height > LIMITS.pixels:
        raise InputError(
            "The picture would be {width:,} × {height:,} px, which is past the limit of "
            "{most} megapixels. Choose a smaller size, or SVG or PDF.",
            width=width,
            height=height,
            most=LIMITS.megapixels,
        )
    expect(seconds=width * height * 0.04 * MICROSECOND, memory=width * height * 7)  # and to encode
    image = Image.new("RGB" if picture.background else "RGBA", (width, height), picture.background)
    for layer in picture.leaves(scale):
        match layer:
            case Paint():
                _paint(image, layer)
            case Text():
                _write(image, layer)
            case Bitmap():
                size = max(round(layer.width), 1), max(round(layer.height), 1)
                image.paste(_resized(layer.image(), size), (round(layer.x), round(layer.y)))
    return image


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    if size[0] < image.width:  # averaging keeps fine detail from turning into noise
        return image.convert("RGB").resize(size, Image.Resampling.BOX)
    return image.resize(size, Image.Resampling.NEAREST)


def _write(image: Image.Image, text: Text) -> None:
    if text.size < 1:
        return
    font, pen = raster_font(text.size, text.bold, text.cut), ImageDraw.Draw(image)
    line = runs(text.text, text.bold)
    if len(line) == 1 and not line[0].outline:  # Pillow anchors it, to the whole pixel
        pen.text((text.x, text.baseline), line[0].text, text.colour, font, _ANCHORS[text.anchor])
        return
    for run, outline in text.lettered(font.getlength):
        if outline:
            _paint(image, outline)
        else:
            pen.text((run.x, run.baseline), run.text, run.colour, font, "ls")


def _paint(image: Image.Image, paint: Paint) -> None:
    from .coverage import dashed, edges_of  # it imports Numba, which is slow

    edges = edges_of(paint.path)
    if paint.fill:
        _blend(image, edges, paint, paint.fill, stroked=False)
    if paint.stroke:
        edges = dashed(edges, *paint.dash) if paint.dash else edges
        _blend(image, edges, paint, paint.stroke, stroked=True)


def _blend(image: Image.Image, edges: Floats, paint: Paint, colour: str, stroked: bool) -> None:
    """Lay `colour` through a mask that is no larger than the path."""
    from .coverage import cover_fill, cover_stroke

    if not len(edges):
        return
    xs, ys, margin = edges[:, 0::2], edges[:, 1::2], paint.width + 1
    left, top = max(math.floor(xs.min() - margin), 0), max(math.floor(ys.min() - margin), 0)
    right = min(math.ceil(xs.max() + margin), image.width)
    bottom = min(math.ceil(ys.max() + margin), image.height)
    if right <= left or bottom <= top:
        return
    mask = np.zeros((bottom - top, right - left), np.uint8)
    local = np.subtract(edges, (left, top, left, top), order="C")
    if stroked:
        cover_stroke(mask, local, paint.width / 2, paint.cap == "square")
    else:
        cover_fill(mask, local)
    cover = Image.fromarray(mask)
    if paint.opacity < 1:
        cover = cover.point([round(level * paint.opacity) for level in range(256)])
    image.paste(colour, (left, top, right, bottom), cover)
