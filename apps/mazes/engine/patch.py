"""The part of a maze round a player, small enough to hand to a browser whatever the maze's size."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from apps.toolkit.arrays import Indices, as_complex

from .grids import MeshGrid
from .maze import Maze
from .pictures import Layout
from .search import distances, spread

_CELLS = 3_000
_ASIDE = 0.1  # cells from the straight line, within which a door is passed anyway

Bends = dict[int, list[list[float]]]  # by the cell that a step leads to
Patch = dict[int, tuple[float, float, int, list[int], Bends]]


def patch_around(maze: Maze, cell: int, layout: Layout, guided: bool = True) -> Patch:
    """The cells nearest by walking, each as x, y, its moves to the exit, ways out and bends.

    Unless it is `guided`, every cell but the exit is one move away, which gives no route away.
    """
    nowhere = np.zeros(len(maze.passages), np.bool_)
    by_distance, _ = spread(maze.grid.neighbours, maze.passages, maze.grid.checked(cell), nowhere)
    cells = by_distance[:_CELLS]
    centres = layout.to_pixels(maze.grid.centres(cells)).round(1).tolist()
    moves, open_sides = distances(maze, maze.goals), maze.open_sides()
    if not guided:
        moves = np.sign(moves)
    patch: Patch = {
        near: (x, y, int(moves[near]), maze.grid.neighbours[near, open_sides[near]].tolist(), {})
        for near, (x, y) in zip(cells.tolist(), centres, strict=True)
    }
    if isinstance(maze.grid, MeshGrid):
        for near, other, bends in _bent_steps(maze, cells, layout):
            patch[near][4][other] = bends
    return patch


def _bent_steps(
    maze: Maze, cells: Indices, layout: Layout
) -> Iterator[tuple[int, int, list[list[float]]]]:
    """The steps out of the cells that a straight line would take through a wall, or close by."""
    places, sides = np.nonzero(maze.open_sides(cells))
    froms, tos = cells[places], maze.grid.neighbours[cells[places], sides]
    steps = maze.grid.steps_of(froms, tos)
    offsets = as_complex(steps - steps[:, :1])
    aside = np.abs((offsets / np.exp(1j * np.angle(offsets[:, -1:]))).imag)
    for step in np.flatnonzero((aside > _ASIDE).any(axis=1)):
        bends = layout.to_pixels(steps[step, 1:-1]).round(1).tolist()
        yield int(froms[step]), int(tos[step]), [point for point, _ in groupby(bends)]
