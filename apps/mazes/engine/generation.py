"""From a grid and a recipe to a maze."""

from enum import IntEnum

import numpy as np

from apps.toolkit.arrays import Ints
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message
from apps.toolkit.rng import seeded

from .checks import one_of
from .crossings import with_crossings_open
from .ends import ENDS, far_from
from .generators import METHODS, algorithm_named
from .generators.tours import ends_of
from .generators.unbiased import GAVE_UP
from .grids import Grid, Passages
from .hiding import HiddenRecipe
from .islands import count_islands
from .levels.steering import check_size, steered, stirred
from .loosening import open_walls, remove_dead_ends
from .maze import Maze, Recipe
from .tuning import tuned

_NO_LOG = np.empty(0, np.int32)
_IN_PIECES = Message("A maze needs a grid whose cells are all in one piece.")


class _Stream(IntEnum):
    """Each stage has its own random numbers, so that changing one leaves the others alone."""

    CARVING = 0
    ENDS = 1
    TUNING = 2
    BRAIDING = 3
    DENSITY = 4
    CROSSINGS = 5


def generate(grid: Grid, recipe: Recipe, start: int | None = None, exit: int | None = None) -> Maze:
    """A maze on a connected grid: a perfect one, unless the recipe asks for loops.

    The recipe decides all of it, though a level is steered for any `start` or `exit` that is given.
    Raises InputError if it cannot work on this grid.
    """
    if isinstance(recipe, HiddenRecipe):
        start, exit = ends_of(recipe.blocks(grid))
        return Maze(grid, carve(grid, recipe)[0], start, (exit,), recipe, sound=True)
    one_of("ends", recipe.ends, ENDS)
    if recipe.difficulty and recipe.ends == "farthest":
        raise InputError("A difficulty is tuned for fixed ends, so not for the farthest pair.")
    if recipe.level and recipe.ends == "farthest":
        raise InputError("A level is made for fixed ends, so not for the farthest pair.")
    passages = carve(grid, recipe)[0]
    if grid.has_bridges:
        passages = with_crossings_open(grid, passages, seeded(recipe.seed, _Stream.CROSSINGS))
    maze = Maze(grid, passages, grid.first_cell, (grid.last_cell,), recipe, sound=True)
    if recipe.difficulty:
        maze = tuned(
            _with_ends(maze, recipe), recipe.difficulty, seeded(recipe.seed, _Stream.TUNING)
        )
    if recipe.level:
        maze = _levelled(maze, recipe, recipe.level, start, exit)
    if recipe.braid:
        rng = seeded(recipe.seed, _Stream.BRAIDING)
        remove_dead_ends(grid.neighbours, maze.passages, recipe.braid, rng)
    if recipe.density:
        rng = seeded(recipe.seed, _Stream.DENSITY)
        open_walls(grid.neighbours, maze.passages, recipe.density, rng)
    return maze if recipe.level else _with_ends(maze, recipe)


def carve(grid: Grid, recipe: Recipe, log: Ints = _NO_LOG) -> tuple[Passages, int]:
    """The generator's own passages and its number of steps, of which `log` takes what fits."""
    rng = seeded(recipe.seed, _Stream.CARVING)
    if isinstance(recipe, HiddenRecipe):
        passages = grid.no_passages()
        return passages, METHODS[recipe.algorithm].carve(recipe.blocks(grid), passages, 0, rng, log)
    algorithm = algorithm_named(recipe.algorithm)
    if objection := algorithm.objection(grid):
        raise InputError(objection)
    if not grid.cell_count or (
        algorithm.wanders and not grid.is_surely_connected and count_islands(grid) > 1
    ):
        raise InputError(_IN_PIECES)
    passages, steps = algorithm.run(grid, rng, log)
    if steps == GAVE_UP:
        raise InputError(
            "This shape is too long and thin for {algorithm}: choose another.",
            algorithm=algorithm.title,
        )
    open_sides_of_a_tree = 2 * (grid.cell_count - 1)
    if not grid.is_surely_connected and np.bitwise_count(passages).sum() < open_sides_of_a_tree:
        raise InputError(_IN_PIECES)
    return passages, steps


def _with_ends(maze: Maze, recipe: Recipe) -> Maze:
    start, exit = ENDS[recipe.ends](maze, seeded(recipe.seed, _Stream.ENDS))
    is_placed = (maze.start, maze.goals) == (start, (exit,))
    return maze if is_placed else maze.between(start, exit)  # that checks and copies


def _levelled(maze: Maze, recipe: Recipe, level: int, start: int | None, exit: int | None) -> Maze:
    check_size(maze.grid)
    rng, ends_rng = seeded(recipe.seed, _Stream.TUNING), seeded(recipe.seed, _Stream.ENDS)

    def with_ends(maze: Maze) -> Maze:
        """Where the ends vary and one is chosen, the other is far from it."""
        chosen = [end for end in (start, exit) if end is not None]
        if chosen and recipe.ends == "varied":
            other = far_from(maze, chosen[0], ends_rng)
            return maze.between(other, other).between(start, exit)
        return maze.between(*ENDS[recipe.ends](maze, ends_rng)).between(start, exit)

    if algorithm_named(recipe.algorithm).needs_rectangle:  # each of these leaves a pattern
        maze = stirred(maze, rng)
    return steered(maze, level, with_ends, rng)
