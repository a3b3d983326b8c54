"""A maze set in a box on a page, in black ink: as a puzzle, or as its answer. Units are points."""

from dataclasses import dataclass, replace

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.drawing import Group, Paint, Picture
from apps.toolkit.drawing.colours import BLACK, PAPER, ROUTE, mix

from ..maze import Maze
from ..pictures import LOOKS, Layout, Look, Scene, draw
from ..pictures.curved import corridor_width
from ..pictures.marks import doors_of
from ..search import shortest_route
from .characters import at_the_ends
from .stories import Story

THINNEST_LINE = 0.75  # that a press holds
PALE = "#969696"  # the walls of an answer

Box = tuple[float, float, float, float]  # left, top, width, height

_PITCH = 100  # px to a cell before scaling, so that a wall can have any width
_THIN_WALLS = 0.1, 3.0  # a share of a cell, and the most
_WALLS, _KEY_WALLS = {"rounded": (0.115, 4.0)}, (0.1, 1.3)
_HEDGE, _PALE_HEDGE = "#606060", "#cccccc"
_ROUTE_SHARE, _BOLDEST_ROUTE = 0.42, 5.5


@dataclass(frozen=True)
class Plate:
    layer: Group
    box: Box  # round its ink
    corridor: float  # the narrowest, between its walls
    pitch: float  # the width of a cell


def slots_in(box: Box, across: int, down: int, gap: float) -> list[Box]:
    """Equal parts of the box, in reading order."""
    left, top, width, height = box
    step_x, step_y = (width + gap) / across, (height + gap) / down
    return [
        (left + col * step_x, top + row * step_y, step_x - gap, step_y - gap)
        for row, col in np.ndindex(down, across)
    ]


def puzzle_plate(maze: Maze, box: Box, look: str = "print", story: Story | None = None) -> Plate:
    """As large as the box allows, with the story's characters outside its entrance and exit."""
    wall = _HEDGE if look == "paths" else BLACK
    inked = _inked(maze, box, LOOKS[look], wall, *_WALLS.get(look, _THIN_WALLS))
    return _plate(Scene(maze), inked, box, story)


def colour_plate(
    maze: Maze, box: Box, look: str, story: Story | None, wall: str, floor: str | None, begun: bool
) -> Plate:
    """For a cover. One that is `begun` shows the first part of its route."""
    inked = _inked(maze, box, LOOKS[look], wall, *_WALLS.get(look, _THIN_WALLS))
    route = shortest_route(maze) if begun else None
    scene = Scene(maze, route, None if route is None else len(route) * 0.4)
    scene = scene.tinted(maze.grid.present, floor) if floor else scene
    return _plate(scene, replace(inked, route=ROUTE, start=wall, exit=wall), box, story)


def print_picture(maze: Maze, solved: bool, look: str = "print") -> Picture:
    """Alone and in the look's own colours, for someone else's layout."""
    return draw(Scene(maze, shortest_route(maze) if solved else None), LOOKS[look], vector=True)


def key_plate(maze: Maze, box: Box, look: str = "print") -> Plate:
    """Pale walls under a bold black route, which needs no colour to be read."""
    wall = _PALE_HEDGE if look == "paths" else PALE
    inked = _inked(maze, box, LOOKS[look], wall, *_KEY_WALLS)
    return _plate(Scene(maze, shortest_route(maze), strength=0.3), inked, box)


def _plate(scene: Scene, look: Look, box: Box, story: Story | None = None) -> Plate:
    maze = scene.maze
    bold = min(_ROUTE_SHARE, 0.6 * maze.grid.clearance, _BOLDEST_ROUTE / _pitch_in(maze, box))
    paints = [
        replace(paint, width=bold * _PITCH) if paint.attributes.get("class") == "route" else paint
        for paint in _paints(scene, look)
    ]
    if story and len(doors := doors_of(maze, look)) == 2:
        drawn = at_the_ends(story, maze.grid, doors, Layout.of(maze.grid, look), paints, box[2:])
        paints += [replace(each, fill=look.start) for each in drawn]
    return _fitted(paints, maze, look, box)


def _pitch_in(maze: Maze, box: Box) -> float:
    """About how wide a cell will be, with room for the arrows."""
    _, _, across, down = maze.grid.bounds
    return min(box[2] / (across + 2), box[3] / (down + 2))


def _thinnest(maze: Maze, pitch: float) -> float:
    """As a share of a cell. It gives way where such walls would close the corridors."""
    return min(THINNEST_LINE / pitch, maze.grid.clearance / 3)


def _inked(maze: Maze, box: Box, look: Look, wall: str, share: float, most: float) -> Look:
    pitch = _pitch_in(maze, box)
    thickness = max(min(share, most / pitch), _thinnest(maze, pitch))
    if look.style != "lines":  # these draw thinner walls on a grid that has narrow cells
        thickness /= maze.grid.clearance
    if look.style != "paths":
        look = replace(look, thickness=thickness)
    size = round(_PITCH * (max(maze.grid.bounds[2:]) + 0.5))
    return replace(look, wall=wall, route=BLACK, start=BLACK, exit=BLACK, size=size, largest=size)


def _paints(scene: Scene, look: Look) -> list[Paint]:
    layers = draw(scene, look, vector=True).layers
    return [opaque(paint) for paint in layers if isinstance(paint, Paint) and len(paint.path.verbs)]


def opaque(paint: Paint) -> Paint:
    """As it looks on bare paper, since printers refuse transparency."""
    fill, stroke = (ink and mix(PAPER, ink, paint.opacity) for ink in (paint.fill, paint.stroke))
    return replace(paint, fill=fill, stroke=stroke, opacity=1)


def ink_corners(paint: Paint) -> Floats:
    """The top left and the bottom right of what it covers."""
    points, reach = paint.path.flattened().points, paint.width / 2 if paint.stroke else 0
    return np.array([points.min(axis=0) - reach, points.max(axis=0) + reach])


def _fitted(paints: list[Paint], maze: Maze, look: Look, box: Box) -> Plate:
    layout, corners = Layout.of(maze.grid, look), np.vstack([ink_corners(each) for each in paints])
    first, size = corners.min(axis=0), np.ptp(corners, axis=0)
    scale = float(((np.array(box[2:]) - THINNEST_LINE) / size).min())
    least = _thinnest(maze, layout.pitch * scale) * layout.pitch
    held = [replace(paint, width=max(paint.width, least * 1.001)) for paint in paints]
    corner = box[:2] + (box[2:] - size * scale) / 2
    x, y = (corner - first * scale).tolist()
    left, top, width, height = np.r_[corner, size * scale].tolist()
    corridor = corridor_width(maze, look) * scale
    return Plate(
        Group(held, x, y, scale), (left, top, width, height), corridor, layout.pitch * scale
    )
