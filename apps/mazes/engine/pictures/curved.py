"""Mazes with rounded walls, and those drawn by their corridors: pipes, paths and every weave."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from apps.toolkit.arrays import Bools, Floats, Indices, as_complex, as_points
from apps.toolkit.drawing import Paint, Path, Picture, colours, polygons, polyline
from apps.toolkit.effort import MICROSECOND, expect
from apps.toolkit.errors import InputError

from ..grids import Grid, MeshGrid, SmoothGrid
from ..maze import Maze
from .bends import Strands, bent, strands_through
from .layout import LINE, Layout
from .looks import Look
from .marks import Door, doors_of, marks, walls_but_doors
from .scene import Scene

MOST_CURVED_CELLS = 60_000

_RADIUS = 0.5  # cells, of a bend
_PIPE = 0.76  # of the room in a cell, with its rims
_THICKEST_RIM = 0.14  # the same
_PINCHED = 0.1  # the share of a mesh's cells that an outline may cut narrow
_RAIL = 0.1  # cells, on a bridge between paths
_SHADOW = 0.14  # cells, that a bridge casts
_ROUND_A_BOX = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def is_curved(grid: Grid, look: Look) -> bool:
    """Walls alone cannot show a bridge, so a grid that has any is drawn here in every look."""
    return look.style != "lines" or grid.has_bridges


def draw_curved(scene: Scene, look: Look) -> Picture:
    grid = scene.maze.grid
    if grid.cell_count > MOST_CURVED_CELLS:
        raise InputError(
            "Rounded walls, pipes and paths are for up to {most:,} cells. Choose another look.",
            most=MOST_CURVED_CELLS,
        )
    expect(seconds=grid.cell_count * 20 * MICROSECOND, memory=grid.cell_count * 3_000)
    layout, doors = Layout.of(grid, look), doors_of(scene.maze, look)
    painter = _painter(grid, look)(scene, look, layout, doors)
    paints = [*painter.maze(), *painter.route(), *marks(scene, look, layout, doors)]
    layers = [paint for paint in paints if len(paint.path.verbs)]
    return Picture(layout.width, layout.height, layers, grid.description, look.paper)


def corridor_width(maze: Maze, look: Look) -> float:
    """px between the walls where they are near, in any look. A few tight cells do not count."""
    grid, layout = maze.grid, Layout.of(maze.grid, look)
    if _painter(grid, look) is _Corridors:
        return _Corridors(Scene(maze), look, layout, {}).corridor
    room = (
        grid.mesh.clearance(grid.present, _PINCHED)
        if isinstance(grid, MeshGrid)
        else grid.clearance
    )
    wall = layout.wall * (grid.clearance if look.style == "rounded" else 1)
    return max(layout.pitch * room - wall, 0)


def _painter(grid: Grid, look: Look) -> "type[_Walls | _Corridors]":
    return _Corridors if grid.has_bridges or look.style in ("pipes", "paths") else _Walls


@dataclass(frozen=True, eq=False)
class _Painter:
    scene: Scene
    look: Look
    layout: Layout
    doors: dict[str, Door]

    @property
    def grid(self) -> Grid:
        return self.scene.maze.grid

    @property
    def room(self) -> float:
        """px across the narrowest cell."""
        return self.layout.pitch * self.grid.clearance

    @property
    def corridor(self) -> float:
        """px between its walls."""
        return max(self.room - self.layout.wall, 1)

    @property
    def is_sharp(self) -> bool:
        """Corridors that follow a true outline would be jagged."""
        return self.look.style == "lines" and not isinstance(self.grid, SmoothGrid)

    def rounded(self, path: Path) -> Path:
        return path if self.is_sharp else bent(path, _RADIUS * self.layout.pitch)[0]

    def floor(self, cells: Bools, colour: str, opacity: float = 1) -> Paint:
        return Paint(self.layout.place(self.grid.floor_path(cells)), fill=colour, opacity=opacity)

    def tints(self) -> Iterator[tuple[Bools, str]]:
        if (shades := self.scene.shades) is not None:
            for shade in np.unique(shades[shades > 0]):
                yield shades == shade, self.scene.tints[shade - 1]

    def steps(self, cells: Indices, others: Indices, short_by: float = 0) -> Path:
        """Those that lead under a bridge stop `short_by` px from its middle."""
        return self.placed(self.grid.steps_of(cells, others), cells, others, short_by)

    def placed(self, steps: Floats, cells: Indices, others: Indices, short_by: float) -> Path:
        strands = Strands.of(strands_through(self.layout.to_pixels(steps)))
        first, last = (short_by * ~self.grid.has_floor[each] for each in (cells, others))
        return strands.between(strands.starts + first, strands.stops - last)

    def way_out(self, door: Door, beyond: float = 0) -> Path:
        centre = self.grid.centres(np.array([door.cell]))
        points = self.layout.to_pixels(np.vstack([centre, door.way_out(self.grid)]))
        return polyline(np.vstack([points, points[-1] + door.outward * beyond]))

    def course(self, route: Indices) -> Floats:
        return self.grid.route_steps(route)

    def route(self) -> Iterator[Paint]:
        route, travelled, share = self.scene.route, self.scene.travelled, self.look.route_share
        if route is None:
            return
        width = max(self.corridor * share, LINE) if share else LINE
        moves = len(route) - 1 if travelled is None else min(travelled, len(route) - 1)
        route = route[: int(np.ceil(moves)) + 1]
        short_by = (_PIPE * self.room + width) / 2
        strands = Strands.of(self.placed(self.course(route), route[:-1], route[1:], short_by))
        done = (moves - np.arange(len(route) - 1)).clip(0, 1)
        lengths = (strands.stops - strands.starts) * done
        path = strands.between(strands.starts, strands.starts + lengths)
        for name, door in self.doors.items():
            if name == "start" or (door.cell == route[-1] and moves == len(route) - 1):
                path += self.way_out(door)
        yield Paint(self.rounded(path), None, self.look.route, width, attributes={"class": "route"})


class _Walls(_Painter):
    def maze(self) -> Iterator[Paint]:
        if self.scene.uncarved is not None:
            yield self.floor(self.scene.uncarved, self.look.uncarved)
        for cells, tint in self.tints():
            yield self.floor(cells, tint, self.scene.strength)
        walls = walls_but_doors(self.scene.maze, self.doors)
        sides = self.layout.place(self.grid.walls_of(np.arange(len(walls)), walls))
        lines, webs = bent(sides, _RADIUS * self.room)
        width = max(self.layout.wall * self.grid.clearance, 1)
        yield Paint(webs, self.look.wall, self.look.wall, width)
        yield Paint(lines, None, self.look.wall, width, attributes={"class": "walls"})


class _Corridors(_Painter):
    """Each is a broad line in the walls' colour, with a narrower one of floor on top."""

    @property
    def room(self) -> float:
        return self.layout.pitch * self.grid.corridor_room

    def course(self, route: Indices) -> Floats:
        return self.grid.steps_of(route[:-1], route[1:])

    @property
    def rim(self) -> float:
        if self.look.style == "paths":
            return _RAIL * self.layout.pitch
        return min(self.layout.wall * self.grid.corridor_room, _THICKEST_RIM * self.room)

    @property
    def corridor(self) -> float:
        if self.look.style == "paths":
            return max(self.room - self.layout.wall * self.grid.corridor_room, 1)
        return _PIPE * self.room - 2 * self.rim

    @cached_property
    def links(self) -> Indices:
        return self.scene.maze.links().T

    def maze(self) -> Iterator[Paint]:
        look, network = self.look, self._network()
        yield from self._ground()
        if look.style != "paths":
            rims = self._stroke(network, look.wall, self.corridor + 2 * self.rim)
            yield replace(rims, attributes={"class": "walls"})
        yield self._stroke(network, look.floor, self.corridor)
        if look.style == "pipes":  # darker towards the rims, which makes them look round
            yield replace(self._stroke(network, look.wall, self.corridor), opacity=0.3)
            lit = self._network(short_by=_PIPE * self.room / 2 + self.corridor / 2)
            yield replace(self._stroke(lit, look.floor, self.corridor * 0.72), opacity=0.5)
            yield self._stroke(lit, look.floor, self.corridor * 0.36)
        pale = {"class": "pale"} if look.floor == colours.PAPER else {}  # for a dark page to dim
        for cells, tint in self.tints():
            yield from (replace(paint, attributes=pale) for paint in self._tinted(cells, tint))
        yield from self._bridges()
        if look.style != "paths":
            yield from map(self._mouth, self.doors.values())

    def _network(self, short_by: float = 0) -> Path:
        cells, others = self.links
        path = self.steps(cells, others, short_by)
        for door in self.doors.values():
            path += self.way_out(door, self.layout.wall / 2)
        return self.rounded(path)

    def _stroke(self, path: Path, colour: str, width: float) -> Paint:
        return Paint(path, None, colour, width, "square" if self.is_sharp else "round")

    def _ground(self) -> Iterator[Paint]:
        """What lies between the corridors must not look like more of them."""
        grid, look = self.grid, self.look
        if look.style == "paths":
            edge = self.layout.place(grid.outline_of(np.flatnonzero(grid.present)))
            hedge = self.layout.wall * grid.corridor_room
            # Stroked, since the floors of a polar grid's rings leave slivers between them.
            yield replace(self.floor(grid.present, look.wall), stroke=look.wall, width=hedge)
            yield Paint(edge, None, look.wall, hedge)
        elif look.style != "pipes":
            yield self.floor(grid.present, look.wall, 0.22)
        elif isinstance(grid, SmoothGrid):  # pipes alone would lose the outline
            yield self.floor(grid.present, look.wall, 0.1)

    def _tinted(self, cells: Bools, tint: str) -> Iterator[Paint]:
        """Opaque, since the ends of two tints' lines overlap."""
        colour = colours.ramp((self.look.floor, tint), 101)[round(100 * self.scene.strength)]
        froms, tos = np.hstack([self.links, self.links[::-1]])
        own = (cells & self.grid.has_floor)[froms]
        strands = Strands.of(self.steps(froms[own], tos[own]))
        share = np.where(self.grid.has_floor[tos[own]], 0.5, 0.35)
        stops = strands.starts + (strands.stops - strands.starts) * share
        yield self.floor(cells & (self.scene.maze.passages == 0), colour)
        halves = self.rounded(strands.between(strands.starts, stops))
        yield self._stroke(halves, colour, self.corridor)

    def _bridges(self) -> Iterator[Paint]:
        """A rail on either side, and beyond it a shadow on the passage that goes under."""
        grid, maze = self.grid, self.scene.maze
        under = np.flatnonzero(grid.present & ~grid.has_floor)
        places, sides = np.nonzero(maze.open_sides(under))
        cells = under[places]
        centres = grid.centres(cells)
        outward = 2 * (grid.ways_out(cells, sides)[:, -1] - centres)
        half, shadow = self.corridor / 2, _SHADOW * self.layout.pitch
        middles = self.layout.to_pixels(centres)
        shadows = _boxes(middles + outward * half, outward, self.rim + shadow, half)
        yield Paint(shadows, self.look.wall, opacity=0.35, attributes={"class": "shadows"})
        rails = _boxes(middles + outward * half, outward, self.rim, half + self.rim)
        yield Paint(rails, self.look.wall, attributes={"class": "bridges"})

    def _mouth(self, door: Door) -> Paint:
        """Paper over the end of the line, which leaves the corridor open."""
        lip = self.layout.to_pixels(door.middle) + door.outward * self.layout.wall / 2
        half = _PIPE * self.room / 2 + 1
        return Paint(_boxes(lip[None], door.outward[None], half, half), self.look.paper)


def _boxes(feet: Floats, headings: Floats, depth: float, half_width: float) -> Path:
    """Rectangles that reach `depth` from each foot along its heading."""
    box = (_ROUND_A_BOX.real + 1) * depth / 2 + 1j * _ROUND_A_BOX.imag * half_width
    corners = as_complex(feet)[:, None] + as_complex(headings)[:, None] * box
    return polygons(as_points(corners))
