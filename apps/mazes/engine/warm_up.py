"""Runs every kernel once, those that the first page needs first."""

from dataclasses import replace

import numpy as np

from apps.toolkit.arrays import Ints
from apps.toolkit.drawing import Paint, Picture, polyline, to_png, to_svg
from apps.toolkit.drawing.paths import LONG_PATH

from .crafts.shading import paint_nearest
from .difficulty import assess, grade
from .editing import plan_repair
from .film import Film, Trace
from .generation import generate
from .generators import ALGORITHMS
from .grids import BlockGrid, Grid, MeshGrid, SquareGrid, kind_named
from .inspection import inspect
from .maze import Maze, Recipe
from .outline import Outline
from .photos.filters import blobs, distances_from
from .photos.tracing import middle_way
from .pictures import SCREEN, Scene, draw
from .pictures.atlas import MazeAtlas
from .search import shortest_route
from .solvers import SOLVERS
from .survey import Survey


def warm_up() -> None:
    grid, recipe = SquareGrid(3, 3), Recipe("eller", 0)
    maze, route = _made_and_measured(grid, recipe)
    to_png(draw(Scene(maze, route).with_loops()), 0.1)
    to_svg(Picture(1, 1, [Paint(polyline([(0, 0)] * (LONG_PATH + 1)))]))
    MazeAtlas(Scene(maze), SCREEN, Survey.of(maze).moves)
    Film(maze, Trace.record(grid, recipe)).scene(1)
    for algorithm in ALGORITHMS:
        generate(grid, Recipe(algorithm, 0))
    generate(kind_named("weave").of(3, 3), Recipe("prim", 0))
    generate(SquareGrid(8, 8), Recipe("eller", 1, density=1, braid=1, difficulty=3))
    generate(grid, Recipe("eller", 1, ends="varied", level=3))
    for solver in SOLVERS.values():
        solver.solve(maze)
    Outline(shape="word", text="i").build()
    paint_nearest(np.zeros((1, 1), np.uint8), np.zeros((1, 3, 3)), np.zeros(1, np.uint8))
    _warm_up_on(kind_named("hex").of(3, 3))  # a table of neighbours, where squares have offsets
    _warm_up_on(wide_cells())
    plan_repair(maze)
    plan_repair(replace(maze, grid=BlockGrid(3, 3)))
    _warm_up_photos()


def _made_and_measured(grid: Grid, recipe: Recipe) -> tuple[Maze, Ints]:
    maze = generate(grid, recipe)
    route = shortest_route(maze)
    assert route is not None
    inspect(replace(maze))  # which checks its passages, as for a loaded one
    assess(maze, route)
    grade(maze, route)
    return maze, route


def _warm_up_photos() -> None:
    walls = np.eye(3, dtype=np.bool_)
    blobs(walls)
    middle_way(distances_from(walls), 1, 2)


def wide_cells() -> Grid:
    """Past eight sides, as in most smooth mazes, passages take a word and kernels compile anew."""
    rooms = [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x in range(5) for y in (0, 2)]
    return MeshGrid.from_polygons([*rooms, [(0, 1), (5, 1), (5, 2), (0, 2)]])


def _warm_up_on(grid: Grid) -> None:
    recipe = Recipe("backtracker", 0)
    maze, route = _made_and_measured(grid, recipe)
    Scene(maze, route).with_loops()
    plan_repair(maze)
    Film(maze, Trace.record(grid, recipe)).scene(1)
    for name, algorithm in ALGORITHMS.items():
        if not algorithm.needs_rectangle:
            generate(grid, Recipe(name, 0))
    generate(grid, Recipe("prim", 1, density=1, braid=1, difficulty=3))
    generate(grid, Recipe("prim", 1, level=3))
    for solver in SOLVERS.values():
        solver.solve(maze)
