"""Bringing a perfect maze to a level, by annealing swaps of passages."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from apps.toolkit.arrays import Bools, Ints, Longs
from apps.toolkit.errors import InputError
from apps.toolkit.kernels import kernel, kernel_step
from apps.toolkit.rng import Rng, below, uniform

from ..crossings import at_crossings
from ..grids import Grid
from ..maze import Maze
from .judging import miss, walk
from .scale import MOST_CELLS, Aim, Lie
from .tree import carve_tree, climbed, hung_from, is_wall, meeting, rehang

_ATTEMPTS = 10
_ROUNDS = 3  # of an attempt
_ROUND = 2_000  # swaps, over which it cools; more in a large maze
_MOST_WORK = 2 * MOST_CELLS  # cells, over all attempts
_WARMTH = 0.05  # how much worse a swap may make it, at first
_STIRS = 16  # sides tried for each cell


def steered(maze: Maze, level: int, with_ends: Callable[[Maze], Maze], rng: Rng) -> Maze:
    """A perfect maze as near to `level` as the grid allows.

    Some ends and some first routes lead nowhere, so it may start again and ask for ends anew.
    """
    best, least_missed = maze, math.inf
    # A shape may allow no better, so it gets fewer attempts.
    attempts = _ATTEMPTS if maze.grid.is_rectangle else _ATTEMPTS // 2
    for _ in range(min(attempts, _MOST_WORK // maze.grid.cell_count)):
        found, missed = _attempt(with_ends(maze), level, rng)
        if missed < least_missed:
            best, least_missed = found, missed
        if not missed:
            break
    return best


def stirred(maze: Maze, rng: Rng) -> Maze:
    """After so many random swaps that nothing of its generator's pattern is left."""
    parents, sizes = hung_from(maze.grid.neighbours, maze.passages, maze.start)
    _stir(maze.grid.neighbours, parents, sizes, rng)
    return _as_maze(maze, parents)


def check_size(grid: Grid) -> None:
    if grid.cell_count > MOST_CELLS:
        raise InputError("A level can be chosen for up to {most:,} cells.", most=MOST_CELLS)


def _attempt(maze: Maze, level: int, rng: Rng) -> tuple[Maze, float]:
    grid, lie = maze.grid, Lie.of(maze)
    cells, aim = np.flatnonzero(grid.present), Aim.of(grid, lie, level)
    tree = hung_from(grid.neighbours, maze.passages, maze.start)
    parents, missed = _anneal(grid.neighbours, cells, at_crossings(grid), *tree, lie, aim, rng)
    return _as_maze(maze, parents), missed


def _as_maze(maze: Maze, parents: Ints) -> Maze:
    passages = maze.grid.no_passages()
    carve_tree(maze.grid.neighbours, parents, passages)
    return replace(maze, passages=passages, sound=True)


@kernel
def _anneal(
    neighbours: Ints,
    cells: Longs,
    fixed: Bools,
    parents: Ints,
    sizes: Ints,
    lie: Lie,
    aim: Aim,
    rng: Rng,
) -> tuple[Ints, float]:
    """The parents in the nearest maze that is met, and its miss. `fixed` cells stay open."""
    missed = miss(walk(neighbours, parents, sizes, lie), aim)
    best, least_missed, swaps = parents.copy(), missed, 0
    a_round = min(_ROUND + min(len(cells), 5_000), len(cells) ** 2)
    most_swaps = _ROUNDS * a_round
    for _ in range(40 * most_swaps):
        if not missed or swaps == most_swaps:
            break
        cell = int(cells[below(rng, len(cells))])
        if not below(rng, 32):  # a branch at an end costs one way only, and chance seldom finds it
            cell = lie.start if below(rng, 2) else lie.exit
        other = int(neighbours[cell, below(rng, neighbours.shape[1])])
        if not is_wall(parents, cell, other):
            continue
        top, cut, cell, other = _choose_cut(parents, sizes, cell, other, rng)
        was = int(parents[cut])
        if fixed[cut] or fixed[was] or not _on_route(parents, sizes, top, lie.exit):
            continue
        swaps += 1
        rehang(parents, sizes, cut, cell, other, top)
        now = miss(walk(neighbours, parents, sizes, lie), aim)
        heat = 1 - swaps % a_round / a_round
        if now <= missed + _WARMTH * heat * heat * heat * uniform(rng):
            missed = now
        else:
            rehang(parents, sizes, cell, cut, was, top)
        if missed < least_missed:
            best, least_missed = parents.copy(), missed
    return best, least_missed


@kernel
def _stir(neighbours: Ints, parents: Ints, sizes: Ints, rng: Rng) -> None:
    for _ in range(_STIRS * len(parents)):
        cell = below(rng, len(parents))
        other = int(neighbours[cell, below(rng, neighbours.shape[1])])
        if is_wall(parents, cell, other):
            top, cut, cell, other = _choose_cut(parents, sizes, cell, other, rng)
            rehang(parents, sizes, cut, cell, other, top)


@kernel_step
def _choose_cut(
    parents: Ints, sizes: Ints, one: int, other: int, rng: Rng
) -> tuple[int, int, int, int]:
    """The top of a wall's loop; a cell on it; the wall's cell that hangs from that; its other."""
    top, first, second = meeting(parents, sizes, one, other)
    place = below(rng, first + second)
    if place < first:
        return top, climbed(parents, one, place), one, other
    return top, climbed(parents, other, place - first), other, one


@kernel_step
def _on_route(parents: Ints, sizes: Ints, cell: int, exit: int) -> bool:
    while sizes[exit] < sizes[cell]:
        exit = int(parents[exit])
    return exit == cell
