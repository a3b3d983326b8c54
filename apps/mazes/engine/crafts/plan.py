"""A maze as straight lines on any grid, and how much room there is between them. All in cells."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from apps.toolkit.arrays import Bools, Floats, Indices, as_complex, as_points
from apps.toolkit.drawing.paths import MOVE
from apps.toolkit.errors import InputError

from ..grids import BlockGrid
from ..maze import Maze
from ..pictures import PRINT
from ..pictures.marks import Door, doors_of, walls_but_doors
from ..search import shortest_route

MOST_CELLS = 40_000

_DECIMALS = 6  # so that lines which meet have the very same end
_FINE = 25  # a curve is flattened at this scale, which keeps it within 0.002 cells
_NEAR_ENOUGH = 0.01
_SWERVE = 0.6  # how far a disc may leave the line between two centres
_CHORDS = 0.995  # a buffer's round parts are chords, which lie this far out at least


def check_can_be_made(maze: Maze) -> None:
    if maze.grid.has_bridges:
        raise InputError(
            "A weave cannot be cut, plotted or printed in 3D: its passages cross on two levels. "
            "Choose another kind of cell."
        )
    if maze.grid.cell_count > MOST_CELLS:
        raise InputError(
            "Up to {most:,} cells can be cut, plotted or printed in 3D, and this has {count:,}.",
            most=MOST_CELLS,
            count=maze.grid.cell_count,
        )
    maze.check_ends()


@dataclass(frozen=True, eq=False)
class Plan:
    """Lines come as an array of shape (lines, 2, 2), with the maze's top left corner at 0, 0."""

    maze: Maze

    def __post_init__(self) -> None:
        check_can_be_made(self.maze)

    @cached_property
    def walls(self) -> Floats:
        """With a closed rim."""
        return self._along(self.maze.walls())

    @cached_property
    def doors(self) -> dict[str, Door]:
        return doors_of(self.maze, PRINT)

    @cached_property
    def walls_with_doors(self) -> Floats:
        return self._along(walls_but_doors(self.maze, self.doors))

    @cached_property
    def region(self) -> BaseGeometry:
        """What a base must cover."""
        return self._floor.envelope if isinstance(self.maze.grid, BlockGrid) else self._floor

    @cached_property
    def blocks(self) -> BaseGeometry:
        """What is wall all over. Only a block maze has any."""
        return self.region.difference(self._floor)

    @cached_property
    def _floor(self) -> BaseGeometry:
        edge = _together(self._along(self.maze.grid.outer_sides))
        return shapely.build_area(shapely.node(edge))

    @cached_property
    def size(self) -> Floats:
        size: Floats = self.walls.max(axis=(0, 1))
        return size

    @cached_property
    def passages(self) -> Floats:
        """From centre to centre, each stretch once."""
        ways = self._placed(self.maze.grid.steps_of(*self.maze.links().T))
        lines = np.stack([ways[:, :-1], ways[:, 1:]], axis=2).reshape(-1, 2, 2)
        ends = np.unique(np.sort(as_complex(lines), axis=1), axis=0)
        ends = ends[ends[:, 0] != ends[:, 1]]
        return as_points(ends)

    @cached_property
    def route(self) -> Indices | None:
        return shortest_route(self.maze)

    def solution(self) -> Floats:
        """The points of a line from door to door. There are none without a route."""
        if self.route is None:
            return np.empty((0, 2))
        grid = self.maze.grid
        out = {name: door.way_out(grid) for name, door in self.doors.items()}
        before, after = (out.get(name, np.empty((0, 2))) for name in ("start", "exit"))
        return self._placed(np.vstack([before[::-1], grid.route_points(self.route), after]))

    @cached_property
    def ends(self) -> Floats:
        """The centres of the start and the exit."""
        return self._placed(self.maze.grid.centres(np.array([self.maze.start, self.maze.exit])))

    @cached_property
    def room_at_ends(self) -> Floats:
        """The width of the largest disc at each."""
        walls = _together(self.walls)
        return np.array([2 * walls.distance(shapely.Point(end)) for end in self.ends])

    @cached_property
    def narrowest_door(self) -> float:
        return self._narrowest_door(*self.maze.links().T)

    @cached_property
    def way_through(self) -> float:
        """The width of the largest disc that can travel from start to exit, or a little less.

        One can follow the cells' centres, and none is wider than a door. Only where those two
        differ, as in a polar maze, is it searched for between them.
        """
        if self.route is None or len(self.route) == 1:
            return self.narrowest_door
        steps = self.route[:-1], self.route[1:]
        lines = np.asarray(shapely.linestrings(self._placed(self.maze.grid.steps_of(*steps))))
        widths = 2 * self._tree.query_nearest(lines, return_distance=True, all_matches=False)[1]
        fits, too_wide = float(widths.min()), self._narrowest_door(*steps)
        while too_wide - fits > _NEAR_ENOUGH:
            width = (fits + too_wide) / 2
            passes = self._can_swerve(lines[widths < width], width)
            fits, too_wide = (width, too_wide) if passes else (fits, width)
        return fits

    def _can_swerve(self, steps: NDArray[np.object_], width: float) -> bool:
        """Whether a disc can make each of these steps, if it may leave the line between centres."""
        around = _together(steps).buffer(_SWERVE, quad_segs=2)
        near = np.unique(self._tree.query(steps, "dwithin", _SWERVE + width)[1])
        blocked = merged_lines(self.walls[near]).buffer(width / 2 / _CHORDS, quad_segs=8)
        rooms = shapely.STRtree(shapely.get_parts(around.difference(blocked)))
        before, after = (rooms.query(shapely.get_point(steps, end), "within") for end in (0, -1))
        return before.shape[1] == len(steps) and np.array_equal(before, after)

    def _narrowest_door(self, cells: Indices, others: Indices) -> float:
        grid = self.maze.grid
        jambs = grid.side_ends(cells, grid.sides_towards(cells, others))
        widths = np.linalg.norm(jambs[:, 0] - jambs[:, 1], axis=1)
        return float(widths.min(initial=self.room_at_ends.min()))

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.linestrings(self.walls)))

    def _along(self, sides: Bools) -> Floats:
        cells = np.flatnonzero(self.maze.grid.present)
        path = self.maze.grid.walls_of(cells, sides[cells]).placed(_FINE, 0).flattened()
        points, ends = self._placed(path.points / _FINE), np.flatnonzero(path.verbs != MOVE)
        lines = np.stack([points[ends - 1], points[ends]], axis=1)
        return np.compress((lines[:, 0] != lines[:, 1]).any(axis=1), lines, axis=0)

    def _placed(self, points: Floats) -> Floats:
        return (points.round(_DECIMALS) - self._corner).round(_DECIMALS)

    @cached_property
    def _corner(self) -> Floats:
        grid = self.maze.grid
        edge = grid.wall_path(grid.outer_sides).placed(_FINE, 0).flattened()
        corner: Floats = (edge.points.min(axis=0) / _FINE).round(_DECIMALS)
        return corner


def _together(lines: NDArray[Any]) -> BaseGeometry:
    return cast(BaseGeometry, shapely.multilinestrings(lines))


def merged_lines(lines: Floats) -> BaseGeometry:
    """As few lines as there can be without a fork in one, and with no needless point."""
    merged = shapely.line_merge(_together(lines))
    return shapely.simplify(merged, 1e-5, preserve_topology=False)
