"""The start, the exit, a shape's ornaments and the generator's cursor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from apps.toolkit.arrays import Bools, Floats, as_points
from apps.toolkit.drawing import Paint, circles, polygons, rects

from ..grids import Grid, SmoothGrid, SquareGrid
from ..hiding import HiddenRecipe
from ..maze import Maze
from .layout import Layout, arrow_length
from .looks import CURSOR, Look
from .scene import Scene

# An arrow along the x axis, from 0 to 1.
_ARROW = np.array([0.08j, 0.5 + 0.08j, 0.5 + 0.3j, 1, 0.5 - 0.3j, 0.5 - 0.08j, -0.08j])


@dataclass(frozen=True, eq=False)
class Door:
    """A gap in the outer wall."""

    cell: int
    side: int
    middle: Floats
    outward: Floats  # of length 1

    @classmethod
    def of(cls, grid: Grid, cell: int) -> "Door | None":
        """Through the cell's outer side that faces most away from the maze, if it has one."""
        sides = np.flatnonzero(grid.entrances[cell])
        if not len(sides):
            return None
        cells = np.full(len(sides), cell)
        ends, middles = grid.side_ends(cells, sides), grid.ways_out(cells, sides)[:, -1]
        along = ends[:, 1] - ends[:, 0]
        normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T).clip(1e-9)[:, None]
        left, top, width, height = grid.bounds
        away = (middles - (left + width / 2, top + height / 2)) / (width, height)
        best = (normals * away).sum(axis=1).round(6).argmax()
        return cls(cell, int(sides[best]), middles[best], normals[best])

    def way_out(self, grid: Grid) -> Floats:
        """The points that follow the cell's centre on a line to this door's middle."""
        return grid.ways_out(np.array([self.cell]), np.array([self.side]))[0, 1:]


def doors_of(maze: Maze, look: Look) -> dict[str, Door]:
    """The "start" and "exit" doors, in a look that has them, where the ends are on the border."""
    if look.ends_on(maze.grid) != "doors":
        return {}
    ends = {"start": maze.start} | ({"exit": maze.exit} if len(maze.goals) == 1 else {})
    doors = {name: Door.of(maze.grid, cell) for name, cell in ends.items()}
    return {name: door for name, door in doors.items() if door}


def walls_but_doors(maze: Maze, doors: dict[str, Door]) -> Bools:
    walls = maze.walls()
    for door in doors.values():
        walls[door.cell, door.side] = False
    return walls


def marks(scene: Scene, look: Look, layout: Layout, doors: dict[str, Door]) -> Iterator[Paint]:
    maze, length = scene.maze, arrow_length(scene.maze.grid)
    if isinstance(maze.grid, SmoothGrid):
        for corners in maze.grid.ornaments:
            yield Paint(layout.place(polygons([corners])), look.wall, attributes={"class": "piece"})
    if isinstance(maze.recipe, HiddenRecipe):  # its two arrows stand side by side
        length = min(length, 1.5)
    for name, cells, colour in (
        ("exit", maze.goals, look.exit),
        ("start", [maze.start], look.start),
    ):
        if name in doors:
            yield _arrow(doors[name], name, colour, length, layout)
        else:
            yield from _spots(maze.grid, cells, name, colour, look.ends == "cells", layout)
    if scene.cursor is not None:
        yield from _spots(maze.grid, [scene.cursor], "cursor", CURSOR, True, layout)


def _arrow(door: Door, name: str, colour: str, length: float, layout: Layout) -> Paint:
    outline = 0.3 + (_ARROW if name == "exit" else 1 - _ARROW)
    turned = outline * length * complex(*door.outward)
    corners = layout.to_pixels(door.middle + as_points(turned))
    return Paint(polygons([corners]), fill=colour, attributes={"class": name})


def _spots(
    grid: Grid, cells: Sequence[int], name: str, colour: str, filling: bool, layout: Layout
) -> Iterator[Paint]:
    """Dots in the cells, or blocks that fill them, with a ring round those too small to see."""
    centres = layout.to_pixels(grid.centres(np.array(cells)))
    corridor = max(layout.pitch * grid.clearance - layout.wall, 1)
    longer = max(layout.width, layout.height)
    radius = corridor / 2 if filling else min(corridor * 0.36, longer / 45)
    if filling and isinstance(grid, SquareGrid):
        path = rects(np.hstack([centres - radius, np.full_like(centres, corridor)]))
    else:
        path = circles(centres, radius)
    yield Paint(path, fill=colour, attributes={"class": name})
    visible = longer / 80
    if radius < visible / 3:
        halo = {"class": "halo"}
        yield Paint(circles(centres, visible), stroke=colour, width=visible / 2.5, attributes=halo)
