"""A scene as a picture."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from apps.toolkit.arrays import Bools, Bytes, Floats
from apps.toolkit.drawing import Layer, LazyLayers, Paint, Picture, polyline
from apps.toolkit.drawing.picture import Cap
from apps.toolkit.progress import Report, silently

from ..grids import BlockGrid, Grid, SquareGrid
from .blocks import block_bitmap, solid_blocks
from .curved import draw_curved, is_curved
from .layout import LINE, MOST_VECTOR_CELLS, Layout
from .looks import SCREEN, Look
from .marks import Door, doors_of, marks, walls_but_doors
from .parts import Part
from .pixels import allowed_bitmap
from .scene import Scene

_LONGEST_VECTOR_ROUTE = 60_000
_MOST_AT_ONCE = 600_000

_Band = Callable[[], Paint]


def draw(
    scene: Scene, look: Look = SCREEN, *, vector: bool = False, report: Report = silently
) -> Picture:
    """Large mazes become a bitmap under their route and marks, unless `vector` forbids it.

    Their paths are then made only as they are written, and `report` hears how far that is.
    """
    grid, scene = scene.maze.grid, scene.with_picture_shown(look.route)
    if is_curved(grid, look):
        return draw_curved(scene, look)
    layout = Layout.of(grid, look)
    doors = doors_of(scene.maze, look)
    walls = walls_but_doors(scene.maze, doors)
    route, whole_grid = list(route_line(scene, look, layout, doors)), Part(grid, walls)
    floor: Sequence[Layer | _Band]
    if vector or grid.cell_count <= MOST_VECTOR_CELLS:
        floor = list(floor_and_walls(scene, whole_grid, look, layout))
    elif isinstance(grid, SquareGrid):
        if scene.route is not None and len(scene.route) > _LONGEST_VECTOR_ROUTE:
            route = []
        floor = [block_bitmap(scene, grid, walls, look, layout, with_route=not route)]
    else:
        paints = LazyLayers(list(floor_and_walls(scene, whole_grid, look, layout)), report)
        whole = Picture(layout.width, layout.height, paints, background=look.paper)
        floor = [allowed_bitmap(whole)]
    parts = [*floor, *route, *marks(scene, look, layout, doors)]
    is_lazy = vector and grid.cell_count > MOST_VECTOR_CELLS
    layers = LazyLayers(parts, report) if is_lazy else list(LazyLayers(parts))
    return Picture(layout.width, layout.height, layers, grid.description, look.paper)


def floor_and_walls(scene: Scene, part: Part, look: Look, layout: Layout) -> Iterator[_Band]:
    """For a whole picture, and for a tile too."""
    grid = scene.maze.grid

    def fill(colour: str, opacity: float, cells: Bools) -> Paint:
        return Paint(layout.place(part.floor_path(cells)), fill=colour, opacity=opacity)

    def stroke(width: float, name: str, sides: Bools) -> Paint:
        cap: Cap = "square" if isinstance(grid, SquareGrid) else "round"
        path = layout.place(part.wall_path(sides))
        return Paint(path, stroke=look.wall, width=width, cap=cap, attributes={"class": name})

    if look.floor != look.paper:
        yield from _bands(partial(fill, look.floor, 1), part.of(grid.present))
    if scene.uncarved is not None:
        yield from _bands(partial(fill, look.uncarved, 1), part.of(scene.uncarved))
    if scene.shades is not None:
        shades = part.of(scene.shades)
        for shade in np.unique(shades[shades > 0]):
            tint = partial(fill, scene.tints[shade - 1], scene.strength)
            yield from _bands(tint, shades, shade)
    if isinstance(grid, BlockGrid):
        yield partial(solid_blocks, grid, part, look, layout)
    yield from _bands(partial(stroke, layout.wall, "walls"), part.walls)
    if layout.outline > layout.wall:
        yield from _bands(partial(stroke, layout.outline, "outline"), part.outer_walls())


def _bands(
    paint: Callable[[Bools], Paint], values: Bools | Bytes, wanted: int = True
) -> Iterator[_Band]:
    """Where `values` are `wanted`, in parts: millions of cells at once would take gigabytes."""

    def painted(first: int, last: int) -> Paint:
        band = np.zeros(values.shape, np.bool_)
        band[first:last] = values[first:last] == wanted
        return paint(band)

    if values.size <= _MOST_AT_ONCE:  # a frame has a dozen tints, and counting them is dear
        yield lambda: paint(values == wanted)
        return
    parts = int(np.count_nonzero(values == wanted)) // _MOST_AT_ONCE + 1
    for first, last in pairwise(len(values) * part // parts for part in range(parts + 1)):
        yield partial(painted, first, last)


def route_line(scene: Scene, look: Look, layout: Layout, doors: dict[str, Door]) -> Iterator[Paint]:
    if scene.route is None:
        return
    grid = scene.maze.grid
    points = grid.route_points(scene.route)
    if scene.travelled is not None and scene.travelled < len(scene.route) - 1:
        points = _first_part(points, scene.travelled / (len(scene.route) - 1))
    elif "exit" in doors:
        points = np.vstack([points, doors["exit"].way_out(grid)])
    if "start" in doors:
        points = np.vstack([doors["start"].way_out(grid)[::-1], points])
    width = route_width(grid, look, layout)
    path = polyline(_turning_points(layout.to_pixels(points)))
    yield Paint(path, stroke=look.route, width=width, attributes={"class": "route"})


def route_width(grid: Grid, look: Look, layout: Layout) -> float:
    corridor = layout.pitch * grid.clearance - layout.wall
    return max(corridor * look.route_share, LINE) if look.route_share else LINE


def _first_part(points: Floats, share: float) -> Floats:
    whole, part = divmod(share * (len(points) - 1), 1)
    last, following = points[int(whole) : int(whole) + 2]
    return np.vstack([points[: int(whole) + 1], last + (following - last) * part])


def _turning_points(points: Floats) -> Floats:
    steps = np.diff(points, axis=0)
    before, after = steps[:-1].T, steps[1:].T
    keep = np.ones(len(points), np.bool_)
    sideways = np.abs(before[0] * after[1] - before[1] * after[0]) > 1e-9
    keep[1:-1] = sideways | ((before * after).sum(axis=0) <= 0)
    return points[keep]
