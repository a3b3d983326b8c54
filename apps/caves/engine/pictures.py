"""A cave as a picture, an animation and charts."""

from dataclasses import dataclass

import numpy as np

from apps.toolkit.arrays import Bools, Bytes, Longs, runs
from apps.toolkit.drawing import (
    Bitmap,
    Layer,
    Paint,
    Picture,
    circles,
    polyline,
    rects,
    to_gif,
)
from apps.toolkit.drawing.colours import GOAL, ROUTE, START, WHITE
from apps.toolkit.drawing.picture import DRAWING, Attributes
from apps.toolkit.drawing.plot import Series, line_chart
from apps.toolkit.messages import Message
from apps.toolkit.progress import Report, silently, tracked
from apps.toolkit.values import Place

from .history import Census, History

FIELD = 500  # px
FIELD_SIDE = 50  # the most rows or columns that are fitted to the field

# Rock is dark and floor is light in either theme, so these are not the themed colours.
FLOOR, CLIFF, ROCK, DUG, FILLED = PALETTE = ("#f7efdf", "#383e62", "#262b47", "#f8cf86", "#4b3573")

_EXPORT_SIDE = 2_000  # px
_MOST_RECTANGLES = 200_000
_GIF_FRAMES, _GIF_PIXELS = 100, 40_000_000
_CHART_SIZE = (168, 84)


@dataclass(frozen=True, eq=False)
class Scene:
    rock: Bools
    start: Place | None = None
    end: Place | None = None
    path: Longs | None = None
    unedited: Bools | None = None  # cells that differ from this are tinted
    square: bool = False  # whether cells are, even if the cave then leaves part of the field empty


def is_large(rows: int, cols: int) -> bool:
    return max(rows, cols) > FIELD_SIDE


def place_at(x: float, y: float, rows: int, cols: int, square: bool = False) -> Place:
    """The cell nearest to a point of the picture that `draw` makes for a page."""
    width, height = _size(rows, cols, 1, square)
    row = np.searchsorted(_edges(rows, height)[1:-1], y, "right")
    column = np.searchsorted(_edges(cols, width)[1:-1], x, "right")
    return int(row) + 1, int(column) + 1


def draw(scene: Scene, *, export: bool = False, vector: bool = False) -> Picture:
    """A small cave fills the field. A large one has one unit a cell, or up to ten for export."""
    rows, cols = scene.rock.shape
    width, height = _size(rows, cols, _export_scale(rows, cols) if export else 1, scene.square)
    xs, ys = _edges(cols, width), _edges(rows, height)
    tones = tones_of(scene)
    layers: list[Layer] = [Bitmap(tones, PALETTE, 0, 0, width, height)]
    if not is_large(rows, cols) or (vector and _changes(tones) < _MOST_RECTANGLES):
        layers = _blocks(tones, xs, ys)
    return Picture(width, height, [*layers, *_marks(scene, xs, ys)], _title(scene), FLOOR)


def marks_alone(scene: Scene) -> Picture:
    """What a page lays over a large cave's tiles."""
    rows, cols = scene.rock.shape
    marks = _marks(scene, _edges(cols, cols), _edges(rows, rows), {"class": "pin"})
    return Picture(cols, rows, marks, _title(scene))


def _title(scene: Scene) -> Message:
    rows, cols = scene.rock.shape
    return Message(
        "A cave of {rows} × {cols} cells, {share:.0%} rock",
        rows=rows,
        cols=cols,
        share=scene.rock.mean(),
    )


def animate(
    history: History, last: int, milliseconds: int, report: Report = silently, square: bool = False
) -> bytes:
    """A GIF of the steps up to `last`, evenly thinned if they would be too many."""
    rows, cols = history.cave.first.rows, history.cave.first.cols
    width, height = _size(rows, cols, _export_scale(rows, cols), square)
    count = min(last + 1, _GIF_FRAMES, max(_GIF_PIXELS // (width * height), 2))
    steps = np.linspace(0, last, count).round().astype(int).tolist()
    frames = (
        draw(Scene(history.board(step).rock, square=square), export=True)
        for step in tracked(steps, report, DRAWING)
    )
    return to_gif(frames, max(milliseconds, 20))  # browsers slow down anything quicker


def charts(history: History, step: int, census: Census) -> tuple[Picture, Picture]:
    """The share of rock and the open regions over the steps, with `step`'s `census` marked."""
    steps, censuses = zip(*sorted({**history.censuses, step: census}.items()), strict=True)
    share = Series(steps, [100 * each.live / history.cave.first.cells for each in censuses])
    regions = Series(steps, [each.regions for each in censuses], GOAL)
    most = None if np.max(regions.ys) > 1 else 2  # half a region is no label for an axis
    return (
        line_chart(
            [share], Message("Rock by step"), unit="%", y_max=100, mark_x=step, size=_CHART_SIZE
        ),
        line_chart(
            [regions], Message("Open regions by step"), y_max=most, mark_x=step, size=_CHART_SIZE
        ),
    )


def _size(rows: int, cols: int, scale: int, square: bool) -> tuple[int, int]:
    if is_large(rows, cols):
        return cols * scale, rows * scale
    cell = FIELD // max(rows, cols)
    return (cols * cell, rows * cell) if square else (FIELD, FIELD)


def _export_scale(rows: int, cols: int) -> int:
    return min(max(_EXPORT_SIDE // max(rows, cols), 1), FIELD // FIELD_SIDE)


def _edges(cells: int, length: int) -> Longs:
    """Where cells meet, on whole pixels so that no edge is blurred."""
    return (np.arange(cells + 1) * length + cells // 2) // cells


def tones_of(scene: Scene) -> Bytes:
    """Each cell's index in PALETTE. Rock that stands beside floor is a cliff."""
    rock, around = scene.rock, np.pad(scene.rock, 1, constant_values=True)
    buried = rock & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    tones: Bytes = np.add(rock, buried, dtype=np.uint8)
    if scene.unedited is not None:
        tones[scene.unedited & ~rock] = PALETTE.index(DUG)
        tones[rock & ~scene.unedited] = PALETTE.index(FILLED)
    return tones


def _changes(tones: Bytes) -> int:
    return int(np.count_nonzero(tones[:, 1:] != tones[:, :-1]))


def _blocks(tones: Bytes, xs: Longs, ys: Longs) -> list[Layer]:
    layers: list[Layer] = []
    for tone, colour in enumerate(PALETTE[1:], 1):
        # Cliff lies under the buried rock too, so that no floor shows between them when scaled.
        covered = (tones == tone) | (tones == PALETTE.index(ROCK)) & (colour == CLIFF)
        row, column, length = runs(covered)
        boxes = xs[column], ys[row], xs[column + length] - xs[column], ys[row + 1] - ys[row]
        crisp = {"shape-rendering": "crispEdges"}
        layers.append(Paint(rects(np.column_stack(boxes)), fill=colour, attributes=crisp))
    return layers


def _marks(scene: Scene, xs: Longs, ys: Longs, ends: Attributes | None = None) -> list[Layer]:
    """The path and its ends."""
    across, down = (xs[:-1] + xs[1:]) / 2, (ys[:-1] + ys[1:]) / 2
    cell = float(min(xs[-1] / len(across), ys[-1] / len(down)))
    pixel = float(max(xs[-1], ys[-1]) / FIELD)
    layers: list[Layer] = []
    if scene.path is not None:
        points = np.column_stack([across[scene.path[:, 1] - 1], down[scene.path[:, 0] - 1]])
        width, route = min(max(cell * 0.4, pixel * 2), pixel * 4), {"class": "route"}
        layers.append(Paint(polyline(points), stroke=ROUTE, width=width, attributes=route))
    radius = min(max(cell * 0.45, pixel * 5), pixel * 12)
    for place, colour in ((scene.start, START), (scene.end, GOAL)):
        if place:
            dot = circles((across[place[1] - 1], down[place[0] - 1]), radius)
            layers.append(
                Paint(dot, fill=colour, stroke=WHITE, width=radius / 4, attributes=ends or {})
            )
    return layers
