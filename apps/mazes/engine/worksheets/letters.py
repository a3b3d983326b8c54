"""A name's letters, drawn to fill a sheet: as a maze's outline, or as its solution's blocks."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from apps.toolkit.arrays import Bools, runs
from apps.toolkit.drawing.fonts import FOLDER

from ..grids import SquareGrid
from ..hiding import LEAST_SIDE, HiddenRecipe
from ..pictures.paper import POINTS_PER_MM
from ..stencils import word_stencil
from .sizes import Size

_TALLEST = 1.5  # times their own height: a name is long, and a sheet is not
_LINE_GAP, _LETTER_GAP, _FATTER = 30, 24, 6  # px
_CELLS_TO_A_LETTER = {1: 40, 2: 55, 3: 75, 4: 100, 5: 130}
_FEWEST_TO_A_LETTER = 20
_FINEST_MM = {1: 9, 2: 8, 3: 7.5, 4: 7, 5: 7}  # cells at the outline are cut to half of this

_BLOCKS_TO_A_LETTER = {1: 5, 2: 5, 3: 6, 4: 7, 5: 8}  # across an H; a block is two cells wide
_FINEST_BLOCK = 6.9 * POINTS_PER_MM
_WITH_A_MIDDLE = "AMTVWXY" + "АЖМТФШ"
_INKED = 115  # of 255: the least ink that fills a block
_MARGINS = 4  # blocks, both together
_SIZE, _CAPITALS, _H = 200, 142, 114  # px: the font, its capitals' height and the width of its H


def as_outline(lines: list[str], room: Size, level: int) -> tuple[bytes, int]:
    """An image to fill, and how many cells: the level's, unless they would be too narrow."""
    words = [_fattened(word_stencil(line, _LETTER_GAP)) for line in lines]
    width = max(word.width for word in words)
    image = Image.new("L", (width, sum(word.height + _LINE_GAP for word in words) - _LINE_GAP))
    top = 0
    for word in words:
        # Staggered, so that the start's corner is in one line and the exit's in the other.
        image.paste(word, (width - word.width if top else 0, top))
        top += word.height + _LINE_GAP
    stretch = np.clip(0.8 * room[1] / room[0] * width / image.height, 1, _TALLEST)
    image = image.resize((width, round(image.height * stretch)))
    ink = np.asarray(image).sum() / 255 * np.divide(room, image.size).min() ** 2
    fitting = ink / (_FINEST_MM[level] * POINTS_PER_MM) ** 2
    letters = len("".join(lines))
    wanted = min(_CELLS_TO_A_LETTER[level] * max(letters, 3), round(fitting))
    png = io.BytesIO()
    ImageOps.invert(ImageOps.expand(image, 20)).save(png, "png")
    return png.getvalue(), max(wanted, _FEWEST_TO_A_LETTER * max(letters, 3))


def as_solution(lines: list[str], room: Size, level: int) -> tuple[SquareGrid, HiddenRecipe]:
    """Each letter is fitted to whole blocks by itself, which keeps it legible when they are few."""
    for across in range(_BLOCKS_TO_A_LETTER[level], 3, -1):
        down = 7 if len(lines) > 1 else (across + 3) | 1
        blocks = _in_blocks(lines, across, down)
        if (blocks.shape[1] + _MARGINS) * _FINEST_BLOCK <= room[0]:
            break
    height, width = np.add(blocks.shape, _MARGINS).tolist()
    rows = height + 2 * max(int(width * room[1] / room[0] - height) // 2, 0)
    cols = width + 2 * max(int(height * room[0] / room[1] - width) // 2, 0)
    grid = SquareGrid(max(2 * rows, LEAST_SIDE), max(2 * cols, LEAST_SIDE))
    stencil = Image.fromarray(np.kron(blocks, np.full((6, 6), 255, np.uint8)))
    return grid, HiddenRecipe.of(stencil, grid, 0)


def _fattened(stencil: Image.Image) -> Image.Image:
    """A stroke must be several cells wide to hold a choice of ways."""
    fat = stencil.filter(ImageFilter.BoxBlur(_FATTER)).point(lambda grey: min(8 * grey, 255))
    return fat.crop(fat.getbbox())


def _in_blocks(lines: list[str], across: int, down: int) -> Bools:
    """Letters that touch cannot be read, so each is joined only to a rail, by a stalk.

    The first line stands on the rail, and a second hangs from it.
    """
    rows = []
    for line, way_up in zip(lines, (1, -1), strict=False):
        row = np.hstack([_letter(each, across, down)[::way_up] for each in line])
        rows.append(_with_stalks(_trimmed(row))[::way_up])
    width = max(row.shape[1] for row in rows)
    rows.insert(1, np.ones((1, width), np.bool_))
    lefts = [(width - row.shape[1]) // 2 for row in rows]
    sides = [(left, width - left - row.shape[1]) for row, left in zip(rows, lefts, strict=True)]
    blocks = np.vstack([np.pad(row, ((0, 0), side)) for row, side in zip(rows, sides, strict=True)])
    return np.column_stack([np.arange(len(blocks)) == len(rows[0]), blocks])  # in by the rail


def _with_stalks(row: Bools) -> Bools:
    """One block taller, with a stalk from the foot of each letter to its lower edge."""
    row = np.pad(row, ((0, 1), (0, 0)))
    for _, left, width in zip(*runs(np.atleast_2d(row.any(axis=0))), strict=True):
        letter = row[:, left : left + width]
        foot = np.flatnonzero(letter.any(axis=1))[-1]
        places = np.flatnonzero(letter[foot])
        has_one_foot = np.ptp(places) < len(places)
        letter[foot:, places[len(places) // 3 if has_one_foot else 0]] = True
    return row


def _letter(letter: str, across: int, down: int) -> Bools:
    """With a gap after it, and room for an accent above and a tail below."""
    font = ImageFont.truetype(
        FOLDER / "Roboto-Medium.ttf", _SIZE, layout_engine=ImageFont.Layout.BASIC
    )
    image = Image.new("L", (2 * _SIZE, 3 * _CAPITALS))
    ImageDraw.Draw(image).text((_SIZE // 2, 2 * _CAPITALS), letter, 255, font, anchor="ls")
    left, _, right, _ = image.getbbox() or (0, 0, 1, 0)
    width = max(round((right - left) / _H * across), 1)
    width += letter in _WITH_A_MIDDLE and width % 2 == 0
    cut = image.crop((left, 0, right, image.height))
    greys = np.asarray(cut.resize((width, 3 * down), Image.Resampling.BOX))
    blocks = greys >= _INKED
    accent = greys[: down - 1]
    if 0 < accent.max() < _INKED:  # too thin to fill a block, but part of the name
        blocks[: down - 1] = accent >= 0.9 * accent.max()
    for facing in (blocks, blocks[:, ::-1]):  # a route cannot pass between two corners
        facing[1:, :-1] |= facing[:-1, :-1] & facing[1:, 1:] & ~facing[:-1, 1:]
    return np.pad(blocks, ((0, 0), (0, 1)))


def _trimmed(blocks: Bools) -> Bools:
    rows, cols = np.nonzero(blocks)
    return blocks[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
