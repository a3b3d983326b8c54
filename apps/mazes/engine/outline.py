"""The grid that a person asks for: a kind of cell, a size and a shape."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from apps.toolkit.effort import MICROSECOND, expect
from apps.toolkit.errors import InputError
from apps.toolkit.messages import NOTHING, Message, joined

from .artwork import ARTWORK
from .grids import GRIDS, Grid, SmoothGrid, SmoothWeaveGrid, kind_named
from .grids.organic import expect_cutting
from .grids.weave import USUAL_CROSSINGS
from .islands import bridged, count_islands, largest_island
from .rings import ring, ring_radii, unchecked_ring
from .silhouette import Silhouette
from .stencils import SHAPES, cells_within, image_stencil, shape_stencil, word_stencil

_LEGIBLE_LETTERS = 10  # cells high
_CELLS_TO_A_LETTER = 110
_FEWEST_TO_A_LETTER = 30
_MOST_TO_RETRY = 1_000  # cells
_MOST_CELLS_TO_NAME = 40_000  # every shape is tried; past this, cells are a fine enough outline


@dataclass(frozen=True)
class Outline:
    grid: str = "square"
    rows: int = 20
    cols: int = 20
    outer: int = 12  # the radii size a polar grid or a ring, in place of rows and columns
    inner: int = 0
    shape: str = ""  # none, "ring", "word", "image", "saved", or one of stencils.SHAPES or ARTWORK
    text: str = ""
    image: bytes = b""  # from stencils.read_image
    threshold: int = 50
    invert: bool = False
    drop_islands: bool = False
    silhouettes: tuple[Silhouette, ...] = ()  # the "saved" shape, at one size or several
    stored: bool = False  # so it was checked once, and no limit applies to it again
    crossings: int = USUAL_CROSSINGS  # of a weave
    smooth: bool = False  # whether cells are cut to the shape's true outline
    cells: int | None = None  # about how many, if they are

    @property
    def is_smooth(self) -> bool:
        return self.smooth and self.shape not in ("", "ring")

    @property
    def by_radius(self) -> bool:
        is_round = "outer" in kind_named(self.grid).dimension_names or self.shape == "ring"
        return is_round and not self.is_smooth

    @property
    def area(self) -> int:
        """About how many cells it spans, before any is masked."""
        if self.is_smooth:
            letters = len("".join(self.text.split())) if self.shape == "word" else 0
            usual = letters * _CELLS_TO_A_LETTER or self.rows * self.cols
            size = SmoothGrid.parameters()["cells"]
            return self.cells or min(max(usual, size.least), size.most)
        return round(math.pi * self.outer**2) if self.by_radius else self.rows * self.cols

    def stencil(self) -> Image.Image:
        if self.shape == "image":
            return image_stencil(self.image, self.threshold, self.invert)
        if self.shape == "saved":
            if not self.silhouettes:
                raise InputError("There is no saved shape to use.")
            return self.silhouettes[-1].stencil()
        return word_stencil(self.text) if self.shape == "word" else shape_stencil(self.shape)

    def build(self) -> tuple[Grid, Message]:
        """A connected grid, and a notice of what was done to make it so."""
        if self.shape == "ring":
            if self.grid != "square":
                raise InputError("A circle or donut by radius has square cells.")
            return (unchecked_ring if self.stored else ring)(self.outer, self.inner), NOTHING
        kind = kind_named(self.grid)
        if self.is_smooth:
            cut, notice = self._cut(kind)
            return SmoothWeaveGrid.over(cut, self.crossings) if kind.has_bridges else cut, notice
        dimensions = [getattr(self, name) for name in kind.dimension_names]
        whole = (kind.unchecked if self.stored else kind.of)(*dimensions)
        if not self.shape:
            return whole, NOTHING
        self._expect_shaping()
        exact = next((each for each in self.silhouettes if each.fits(whole)), None)
        grid = exact.grid() if exact else whole.masked(cells_within(self.stencil(), whole))
        if not grid.cell_count and self.shape == "image":
            raise InputError(
                "The shape covers no cell. Make the maze larger, or move the threshold."
            )
        if not grid.cell_count:
            raise InputError("The shape covers no cell. Make the maze larger.")
        grid, notice = self._connected(grid, whole)
        if self.shape == "word" and grid.bounds[3] < _LEGIBLE_LETTERS:
            advice = Message("The letters are too small to read well: make the maze wider.")
            return grid, joined([notice, advice])
        return grid, notice

    def _expect_shaping(self) -> None:
        to_read_image = 20_000 if self.image else 0
        expect(seconds=(self.area * 0.5 + to_read_image) * MICROSECOND, memory=self.area * 70)

    def _cut(self, kind: type[Grid]) -> tuple[SmoothGrid, Message]:
        from .cutting.regions import fitted
        from .cutting.tracing import inside_of_drawing, traced

        cells, notices = self.area, []
        if not self.stored:
            SmoothGrid.checked_dimensions(cells)
        expect_cutting(cells)
        for each in self.silhouettes:
            if each.dimensions == (cells,) and each.region:
                return SmoothGrid.within(each.region, kind, cells), NOTHING
        figure = ARTWORK[self.shape].figure if self.shape in ARTWORK else traced(self.stencil())
        if figure.is_empty:
            raise InputError("The shape is blank. Choose another, or move an image’s threshold.")
        if self.shape == "image" and (inside := inside_of_drawing(figure)):
            figure, notices = inside, [Message("Filled in the line drawing.")]
        if self.shape == "word" and cells < _FEWEST_TO_A_LETTER * len(self.text):
            advice = Message("The letters are too small to read well: ask for more cells.")
        else:
            advice = NOTHING
        # Among many small holes, cells can merge into one with more sides than a mesh allows.
        for size in (cells, *(more for more in (2 * cells, 4 * cells) if more <= _MOST_TO_RETRY)):
            region, joins, drops, ornaments = fitted(figure, size, self.drop_islands)
            with suppress(InputError):
                grid = replace(SmoothGrid.within(region, kind, cells), ornaments=ornaments)
                notices += [_bridged_notice(joins), _decorated_notice(len(ornaments))]
                return grid, joined([*notices, _dropped_notice(drops), advice])
            advice = Message("The shape is too intricate for so few cells, so it has more.")
        raise InputError("The shape is too intricate for so few cells. Ask for more.")

    def _connected(self, grid: Grid, whole: Grid) -> tuple[Grid, Message]:
        islands = count_islands(grid) - 1
        if not islands:
            return grid, NOTHING
        if self.drop_islands:
            return largest_island(grid), _dropped_notice(islands)
        return bridged(grid, whole), _bridged_notice(islands)


def _bridged_notice(count: int) -> Message:
    notice = Message("Bridged {count:,} island.", "Bridged {count:,} islands.", count=count)
    return notice if count else NOTHING


def _decorated_notice(count: int) -> Message:
    notice = Message(
        "{count:,} small piece is drawn as decoration.",
        "{count:,} small pieces are drawn as decoration.",
        count=count,
    )
    return notice if count else NOTHING


def _dropped_notice(count: int) -> Message:
    notice = Message("Dropped {count:,} island.", "Dropped {count:,} islands.", count=count)
    return notice if count else NOTHING


def shape_of(grid: Grid) -> str:
    """The shape that gives these cells again: "" for the whole grid, "saved" if none does."""
    if ring_radii(grid):
        return "ring"
    if grid.name not in GRIDS:
        return "saved"
    whole = grid.unmasked()
    if grid.cell_count == whole.cell_count:
        return ""
    for name in SHAPES if whole.cell_count <= _MOST_CELLS_TO_NAME else ():
        shaped = whole.masked(cells_within(shape_stencil(name), whole))
        if np.array_equal(bridged(shaped, whole).present, grid.present):
            return name
    return "saved"
