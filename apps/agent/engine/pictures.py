"""The agent's knowledge, drawn over its maze."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from apps.mazes.engine.grids import Grid
from apps.mazes.engine.maze import Maze
from apps.mazes.engine.pictures import SCREEN, Layout, Scene, draw
from apps.toolkit.arrays import Bytes, Indices, as_points
from apps.toolkit.drawing import Paint, Picture, colours, segments
from apps.toolkit.drawing.plot import Series, line_chart
from apps.toolkit.messages import Message

from .policy import Grade
from .snapshots import SHADES, Snapshot
from .training import Checkpoint, History

# Cool, so that the red route and the failing cells stand out. static/agent.css has the same key.
HEAT = colours.ramp(("#a4e86b", "#2cc9b0", "#3f9ff0", "#8d6bf2"), SHADES)
FAILING = "#ff7a1a"
STRENGTH = 0.55  # of tints, which agent.css makes fainter on dark paper
MOST_ARROWS = 4_000  # on a page; a file has them all

LAYERS = ("heat", "arrows")
GOAL_ONLY = replace(SCREEN, start=SCREEN.exit)

# The shaft and the two barbs of an arrow along the x axis, in cells.
_ARROW = np.array([-0.2, 0.2, 0.05 + 0.14j, 0.2, 0.05 - 0.14j, 0.2])


def goal_picture(maze: Maze, scene: Scene | None = None, *, vector: bool = False) -> Picture:
    """The maze with its goal and no start."""
    return draw(at_goal(maze, scene), GOAL_ONLY, vector=vector)


def at_goal(maze: Maze, scene: Scene | None = None) -> Scene:
    """With its start on its goal, where GOAL_ONLY hides it."""
    return replace(scene or Scene(maze), maze=maze.between(maze.exit, None))


def route_scene(grade: Grade, snapshot: Snapshot, start: int, layers: Collection[str]) -> Scene:
    """The agent's walk from `start`, with the starts that it fails from and the cut-off cells."""
    maze = grade.policy.maze.between(start, None)
    scene = knowledge_scene(maze, snapshot, layers).tinted(grade.failing, FAILING)
    cut_off = grade.cut_off if grade.cut_off_count else None
    return replace(scene, route=grade.policy.walk(start), uncarved=cut_off)


def knowledge_scene(maze: Maze, snapshot: Snapshot, layers: Collection[str]) -> Scene:
    shades = snapshot.shades if "heat" in layers else None
    return Scene(maze, shades=shades, tints=HEAT, strength=STRENGTH)


def agent_picture(
    scene: Scene,
    snapshot: Snapshot,
    layers: Collection[str],
    *,
    whole: bool = False,
    vector: bool = False,
) -> Picture:
    """The scene with its arrows. Unless `whole`, a large maze has them only around its start."""
    maze = scene.maze
    if scene.route is None:
        picture = goal_picture(maze, scene, vector=vector)
    else:
        picture = draw(scene, vector=vector)
    shown = snapshot.shades > 0
    if scene.route is not None:
        shown[scene.route[: None if scene.travelled is None else int(scene.travelled) + 1]] = False
    cells: Indices = np.flatnonzero(shown)
    if not whole:
        cells = _nearest(maze.grid, cells, maze.exit if scene.route is None else maze.start)
    arrows = []
    if "arrows" in layers and len(cells):
        arrows = [arrows_at(maze.grid, cells, snapshot.sides[cells], Layout.of(maze.grid, SCREEN))]
    return replace(picture, layers=[*picture.layers, *arrows], title=knowledge_title(maze))


def knowledge_title(maze: Maze) -> Message:
    return Message(
        "What the agent has learned of a maze of {count:,} cell",
        "What the agent has learned of a maze of {count:,} cells",
        count=maze.grid.cell_count,
    )


def _nearest(grid: Grid, cells: Indices, middle: int) -> Indices:
    if len(cells) <= MOST_ARROWS:
        return cells
    gaps = np.abs(grid.centres(cells) - grid.centres(np.array([middle]))).max(axis=1)
    nearest: Indices = cells[gaps.argpartition(MOST_ARROWS)[:MOST_ARROWS]]
    return nearest


def arrows_at(grid: Grid, cells: Indices, sides: Bytes, layout: Layout, zoom: float = 1) -> Paint:
    """Towards one side of each cell. `zoom` is how much `layout` magnifies a whole picture."""
    centres = grid.centres(cells)
    towards = grid.side_ends(cells, sides.astype(np.int64)).mean(axis=1) - centres
    size = min(layout.pitch * grid.clearance, 60 * zoom)
    outline = np.exp(1j * np.arctan2(towards[:, 1], towards[:, 0]))[:, None] * _ARROW * size
    points = layout.to_pixels(centres)[:, None] + as_points(outline)
    width = float(np.clip(size / 20, 0.7 * zoom, 2 * zoom))
    return Paint(
        segments(points),
        stroke=colours.INK,
        width=width,
        opacity=0.7,
        attributes={"class": "arrows"},
    )


def curve_picture(history: History, marked: Checkpoint) -> Picture:
    _, updates, optimal = np.array(history.curve).T
    shares = 100 * optimal / history.starts if history.starts else np.full(len(updates), 100)
    return line_chart(
        [Series(updates, shares)],
        Message("The learning curve: the share of starts that are optimal, against updates"),
        unit="%",
        y_max=100,
        mark_x=marked.updates,
        size=(180, 130),
    )
