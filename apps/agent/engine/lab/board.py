"""A world drawn at one size, and the marks that can be laid over it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from apps.mazes.engine.pictures import SCREEN, Layout, Look, Scene, draw
from apps.toolkit.arrays import Bools, Floats, Indices, as_points
from apps.toolkit.drawing import Layer, Paint, Picture, Text, circles, colours, polyline, segments
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.messages import Message

from ..pictures import STRENGTH
from .charts import number
from .world import BLOCK, CLIFF, GOAL, HOLE, TOLL, Mark, World

# static/agent.css has the same colours, for the brushes.
FILLS = {GOAL: "#12875a", HOLE: "#0c1020", CLIFF: "#9c4a3c", TOLL: "#f5b942", BLOCK: "#8b94a7"}

_MARGIN = 10  # px, that a maze's picture has to spare on each side
_LARGEST_PITCH = 130
_LEAST_FOR_ARROWS, _LEAST_FOR_TEXT, _LEAST_FOR_BOTH = 10, 20, 44  # px across a cell
_ARROW = np.array([-1, 1, 0.3 + 0.65j, 1, 0.3 - 0.65j, 1])
_SPOKE = np.array([0, 1.35, 0.95 + 0.38j, 1.35, 0.95 - 0.38j, 1.35])


@dataclass(frozen=True, eq=False)
class Board:
    world: World
    box: tuple[float, float]  # px, that it should fit in

    @property
    def fitting_pitch(self) -> float:
        _, _, across, down = self.world.grid.bounds
        return min((self.box[0] - 8) / across, (self.box[1] - 8) / down, _LARGEST_PITCH)

    @cached_property
    def _look(self) -> Look:
        size = int(self.fitting_pitch * max(self.world.grid.bounds[2:])) + 4
        return replace(SCREEN, ends="cells", size=size, thickness=min(2 / self.fitting_pitch, 0.2))

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.world.grid, self._look)

    @property
    def room(self) -> float:
        """px across the circle that fits in a cell."""
        return self.layout.pitch * self.world.grid.clearance

    @property
    def has_room_for_both(self) -> bool:
        """For an arrow and a number in one cell."""
        return self.room >= _LEAST_FOR_BOTH

    def picture(
        self,
        over: Sequence[Layer] = (),
        title: str = "",
        levels: Floats | None = None,
        tints: Sequence[str] = (),
    ) -> Picture:
        """`levels` run from 0 to 1 through `tints`, and are NaN for none."""
        scene = Scene(self.world.maze, tints=tints, strength=STRENGTH)
        if levels is not None:
            shades = np.nan_to_num(1 + levels.clip(0, 1) * (len(tints) - 1)).round()
            scene = replace(scene, shades=shades.astype(np.uint8) * self.world.floor)
        maze = draw(scene, self._look)
        drawn = [
            layer for layer in maze.layers if _class_of(layer) not in ("start", "exit", "halo")
        ]
        # Walls go over the marks, but not a weave's, which lie beneath its corridors.
        lifted = () if self.world.grid.has_bridges else ("walls", "outline")
        walls = [layer for layer in drawn if _class_of(layer) in lifted]
        floor = [layer for layer in drawn if _class_of(layer) not in lifted]
        layers = [*floor, *self._ground(), *walls, *self._labels(is_bare=not over), *over]
        size = maze.width - 2 * _MARGIN, maze.height - 2 * _MARGIN
        title = title or Message(
            "A world of {count:,} cell",
            "A world of {count:,} cells",
            count=self.world.grid.cell_count,
        )
        return Picture(*size, layers, title, left=_MARGIN, top=_MARGIN)

    def shrunk(self, picture: Picture) -> Picture:
        """Within the box. A maze's cells are never drawn tiny, so it may have come out larger."""
        size = picture.width * self._shrinking, picture.height * self._shrinking
        return Picture(*size, [picture.fitted(0, 0, *size)], picture.title)

    def centres(self, cells: Indices | list[int]) -> Floats:
        return self.layout.to_pixels(self.world.grid.centres(np.asarray(cells)))

    def fill(self, cells: Indices, colour: str, opacity: float = 1) -> Paint:
        path = self.layout.place(self.world.grid.floor_of(cells))
        return Paint(path, fill=colour, opacity=opacity)

    def route(self, cells: list[int], colour: str, shift: float = 0) -> Paint:
        """`shift` is in widths of the line, so that routes can run side by side."""
        width = float(np.clip(self.room / 7, 2, 6))
        return Paint(polyline(self._through(cells) + shift * width), stroke=colour, width=width)

    def lane(self, cells: list[int], colour: str) -> list[Paint]:
        """A route that arrows and numbers can be read on: paper, with an edge of this colour."""
        if self.room < _LEAST_FOR_TEXT:
            return [self.route(cells, colour)]
        points = self._through(cells)
        points[-1] += (points[-2] - points[-1]) * 0.8  # or it would cover the end's label
        path, width = polyline(points), self.room * 0.84
        return [
            Paint(path, stroke=colour, width=width, attributes={"class": "lane"}),
            Paint(path, stroke=colours.PAPER, width=width - 5, opacity=0.92),
        ]

    def agent(self, cell: int, colour: str) -> Paint:
        dot = circles(self.centres([cell]), max(self.room * 0.24, 4))
        return Paint(dot, colour, colours.WHITE, width=2, attributes={"class": "agent"})

    def agent_round_a_value(self, cell: int, colour: str) -> Paint:
        """A thick ring, with paper inside for the cell's arrow and number."""
        ring, width = circles(self.centres([cell]), self.room * 0.42), self.room * 0.1
        return Paint(ring, colours.PAPER, colour, width=width, attributes={"class": "agent"})

    def arrows(self, q: Floats, raised: bool = False) -> Iterator[Paint]:
        """For each of a cell's best moves, unless all tie. `raised` leaves room for a number."""
        grid = self.world.grid
        is_best = np.isclose(q, q.max(axis=1, keepdims=True), rtol=1e-9, atol=0)
        telling = self.world.floor & grid.has_floor & ~is_best.all(axis=1)
        cells, sides = np.nonzero(is_best & grid.has_side & telling[:, None])
        if self.room * self._shrinking < _LEAST_FOR_ARROWS or not len(cells):
            return
        towards = grid.side_ends(cells, sides).mean(axis=1) - grid.centres(cells)
        turns = np.exp(1j * np.arctan2(towards[:, 1], towards[:, 0]))[:, None]
        # Arrows that share a cell spread out from its middle.
        outlines = np.where(is_best[cells].sum(axis=1)[:, None] > 1, _SPOKE, _ARROW)
        outlines = turns * outlines * min(self.room * (0.14 if raised else 0.21), 16)
        middles = self.centres(cells) - (0, self.room * 0.14 * raised)
        points = middles[:, None] + as_points(outlines)
        width = float(np.clip(self.room / 22, 1, 2.2))
        yield Paint(
            segments(points), stroke=colours.INK, width=width, attributes={"class": "arrows"}
        )

    def numbers(self, values: Floats, lowered: bool = False) -> Iterator[Text]:
        """One in each cell of the floor, if they can be read."""
        if self.room < 1.5 * _LEAST_FOR_TEXT:
            return
        shown: Bools = self.world.floor & self.world.grid.has_floor & ~np.isnan(values)
        cells, size = np.flatnonzero(shown), min(self.room * (0.22 if lowered else 0.32), 17)
        places = self.centres(cells) + np.array([0, self.room * 0.2 * lowered])
        for (x, y), value in zip(places.tolist(), values[cells].tolist(), strict=True):
            text = "≈0" if 0 < abs(value) < 0.0005 else number(round(value, 3))
            yield self._fitted(x, y, text, size, colours.INK)

    @property
    def _shrinking(self) -> float:
        return min(self.fitting_pitch / self.layout.pitch, 1)

    def _through(self, cells: list[int]) -> Floats:
        return self.layout.to_pixels(self.world.grid.route_points(np.array(cells)))

    def _ground(self) -> Iterator[Paint]:
        grid = self.world.grid
        for kind, colour in FILLS.items():
            if len(cells := np.flatnonzero(self.world.cells_of(kind))):
                yield self.fill(cells, colour, STRENGTH if kind == TOLL else 1)
        if self.room >= _LEAST_FOR_TEXT / 2 and not grid.has_bridges:
            lines = self.layout.place(grid.wall_path(self.world.maze.open_sides()))
            yield Paint(lines, stroke=colours.RULE, opacity=0.8)
        ring = circles(self.centres([self.world.start]), self.room * 0.46)
        width = float(np.clip(self.room / 20, 1.5, 3))
        yield Paint(ring, stroke=colours.START, width=width, attributes={"class": "start"})

    def _labels(self, is_bare: bool) -> Iterator[Text]:
        if self.room < _LEAST_FOR_TEXT:
            return
        size = min(self.room * 0.38, 24)
        for mark in self.world.marked.values():
            [[x, y]] = self.centres([mark.cell]).tolist()
            ink = colours.INK if mark.kind == TOLL else colours.WHITE
            if mark.kind == TOLL and not is_bare:  # its middle is for an arrow and a value
                yield self._fitted(x, y - self.room * 0.37, self._label(mark), size / 2, ink)
            elif mark.kind != BLOCK:
                yield self._fitted(x, y, self._label(mark), size, ink)

    def _label(self, mark: Mark) -> str:
        """An end that pays as any step does has only its initial."""
        usual = 0 if self.world.step_in_marks else self.world.step_reward
        if mark.reward == usual and mark.kind in (GOAL, HOLE):
            return Message("G") if mark.kind == GOAL else Message("H")
        return ("+" if mark.reward > 0 else "") + number(mark.reward)

    def _fitted(self, x: float, y: float, text: str, size: float, colour: str) -> Text:
        width = text_width(str(text), 100)
        return Text(x, y, text, min(size, 0.84 * self.room * 100 / width), colour)


def _class_of(layer: Layer) -> str:
    return layer.attributes.get("class", "") if isinstance(layer, Paint) else ""
