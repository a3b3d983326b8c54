"""Looks for a rectangular maze in a picture, and believes only one that explains what is there."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps

from apps.toolkit.arrays import Floats

from ..formats.loaded import maze_from_walls
from ..inspection import region_roots
from .filters import fitted, inks, strokes
from .frames import frames_in
from .lattice import lattice_in
from .reading import Reading
from .walls import Sighting, sight

_SEARCH_SIDE = 900  # px, of the copy in which frames are looked for
_LEAST_FIT = 0.25
_MOST_FRAMES = 5  # for each of dark and light walls
_FLAWLESS = 0.01


def find(image: Image.Image) -> Reading | None:
    """The best that could be a maze. Light walls are looked for only if there are no dark ones."""
    for is_light in (False, True):
        readings = []
        for reading in _mazes_in(image, is_light):
            readings.append(reading)
            if _flaws(reading.sighting) <= _FLAWLESS and _is_prominent(reading, image):
                break
        if readings:
            return max(readings, key=lambda reading: _merit(reading.sighting))
    return None


def _is_prominent(reading: Reading, image: Image.Image) -> bool:
    """A small one may be a corner of the real maze, or an ornament beside it."""
    lattice = reading.sighting.lattice
    return lattice.rows * lattice.cols * lattice.pitch**2 > image.width * image.height / 8


def _mazes_in(image: Image.Image, is_light: bool) -> Iterator[Reading]:
    """A floor looks like thick walls too, half a cell aside, so each may be the other."""
    inverse = ImageOps.invert(image)
    positive, negative = (inverse, image) if is_light else (image, inverse)
    for frame in _frames(positive):
        lattice, fit = lattice_in(positive, frame)
        if fit < _LEAST_FIT or min(lattice.rows, lattice.cols) < 3:
            continue
        reading = Reading(seen := sight(positive, lattice), is_light)
        if seen.is_boundless and seen.walls.has_moat:  # the margin was taken for the outer wall
            reading = Reading(sight(negative, lattice.grown(-1)), not is_light)
        elif is_light and seen.is_aligned and _is_a_floor(seen):
            reading = Reading(sight(negative, lattice.grown(1)))
        if is_a_maze(reading.sighting):
            yield reading


def _is_a_floor(sighting: Sighting) -> bool:
    """Corridors on a dark ground, unlike walls, break off here and there along their edge."""
    return bool((~sighting.walls.outer).sum() > 3 and sighting.walls.posts.all())


def _frames(image: Image.Image) -> Iterator[Floats]:
    """Thin lines are looked for first, because then a shadow cannot be taken for a wall."""
    small = fitted(image, _SEARCH_SIDE)
    tried: list[Floats] = []
    for radius, faintest in ((_SEARCH_SIDE // 70, 0.12), (_SEARCH_SIDE // 10, 0.25)):
        ink = inks(small, radius).max(axis=0)
        grain = np.median(ink[::4, ::4]).clip(0, 0.08)
        least = min(faintest, float(np.quantile(ink[::2, ::2], 0.99)) / 2) + 1.5 * grain
        for frame in frames_in(strokes(ink, _SEARCH_SIDE // 100, max(least, 0.04))):
            is_in_sight = abs(frame / small.size - 0.5).max() < 0.6
            is_new = all(abs(frame - each).max() > 3 for each in tried)
            if is_in_sight and is_new and len(tried) < _MOST_FRAMES:
                tried.append(frame)
                yield frame * image.size / small.size


def is_a_maze(sighting: Sighting) -> bool:
    """Not squared paper, a table, text or a barcode, nor a maze with too few or too many lines."""
    walls, doubts = sighting.walls, sighting.doubts
    used = walls.level[1:-1].any(axis=1), walls.upright[:, 1:-1].any(axis=0)
    if not (
        sighting.is_aligned
        and (~walls.outer).sum() <= max(3, 0.12 * len(walls.outer))
        and walls.posts.mean() > 0.6
        and 0.12 <= walls.inner.mean() <= 0.7
        and all(lines.mean() > 0.55 or (~lines).sum() == 1 for lines in used)
        and doubts.count <= 0.06 * (len(walls.inner) + len(walls.outer))
        and sighting.marked.sum() <= 2 + _most_marked(sighting) * sighting.marked.size
    ):
        return False
    maze = maze_from_walls(walls.upright[:, 1:], walls.level[1:])
    regions = np.bincount(region_roots(maze.grid.neighbours, maze.passages))
    return bool(regions.max() >= 0.3 * sighting.marked.size)


def _most_marked(sighting: Sighting) -> float:
    """A route may be drawn in. Ink that lies on no such line means that the lattice is wrong."""
    marked, walls = sighting.marked, sighting.walls
    across = marked[:, 1:] & marked[:, :-1] & ~walls.upright[:, 1:-1]
    down = marked[1:] & marked[:-1] & ~walls.level[1:-1]
    steps = across.sum() + down.sum()
    return 0.8 if 0.9 * (marked.sum() - 2) <= steps <= marked.sum() + 1 else 0.05


def _flaws(sighting: Sighting) -> float:
    spare_gaps = max(int((~sighting.walls.outer).sum()) - 2, 0)
    return (sighting.doubts.count + 5 * spare_gaps) / sighting.marked.size


def _merit(sighting: Sighting) -> float:
    return sighting.marked.size / (1 + 20 * _flaws(sighting))
