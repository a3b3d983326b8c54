"""IDA*: depth-first searches to a rising bound, so that the first solution is a shortest one.

A long round is split into branches, which threads search side by side. Their results are taken
in the order of a single search, so neither the moves nor the count of nodes depends on the threads.
"""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from threading import Event

import numpy as np

from apps.toolkit.arrays import Bytes, Ints, Longs
from apps.toolkit.kernels import kernel
from apps.toolkit.messages import Message
from apps.toolkit.processor import prefetch

from .budget import Budget
from .estimates import Homes, Lookup, address, find_indices, lookup_of, shift
from .estimates import Views as Views
from .estimates import views_of as views_of  # a released name of this module
from .puzzle import Puzzle, neighbours

_GROWTH = 6  # about how many times the last round's nodes the next one takes
_NODES_A_TURN = 300_000  # between looks at the clock
_NODES_A_BRANCH = 100_000  # on average; fewer would not be worth a thread's while
_MOST_BRANCHES = 2_000
_GLANCE = 0.05  # seconds between looks at the clock, while other threads search

# The stack has a row for each board. _ESTIMATE and _ENTRY_BEFORE begin a column for each view,
# and _ADDRESSES one for each side and view.
_HOLE, _SIDES_TRIED, _ESTIMATE, _ENTRY_BEFORE, _ADDRESSES, _COLUMNS = 0, 1, 2, 4, 6, 14


@dataclass(frozen=True)
class Deepened:
    moves: str | None  # None if time ran out
    bound: int  # every shorter solution was ruled out
    nodes: int


def deepen(
    puzzle: Puzzle, views: Views, tables: list[Bytes], budget: Budget, share: float
) -> Deepened:
    """Search a solvable, unsolved puzzle for up to `share` of the budget."""
    proof = Proof(puzzle, lookup_of(puzzle, views, tables))
    proof.search(lambda: budget.allows(proof.doing, share))
    return Deepened(proof.moves, proof.bound, proof.nodes)


class Proof:
    """The search of a solvable, unsolved puzzle. It stops when a `may_go_on` says so."""

    def __init__(self, puzzle: Puzzle, lookup: Lookup) -> None:
        self._puzzle, self._lookup = puzzle, lookup
        self.moves: str | None = None
        self.bound = _Branch(puzzle, lookup, [puzzle.hole], 0).estimate  # no solution is shorter
        self.nodes = 0
        self._next_nodes = 0  # about how many the next round takes

    @property
    def doing(self) -> Message:
        return Message(
            "Looking for a solution of {count:,} move",
            "Looking for a solution of {count:,} moves",
            count=self.bound,
        )

    def nodes_to_reach(self, bound: int) -> int:
        """About how many it takes to rule out every solution that is shorter than that."""
        return int(self._next_nodes * _GROWTH ** ((bound - self.bound) // 2 - 1))

    def search(self, may_go_on: Callable[[], bool], most_nodes: float = math.inf) -> None:
        """Round after round on this thread, for one turn at least."""
        while self.moves is None:
            branch = _Branch(self._puzzle, self._lookup, [self._puzzle.hole], self.bound)
            branch.take_turn()
            while not branch.ended and self.nodes + branch.nodes < most_nodes and may_go_on():
                branch.take_turn()
            self._take([branch])
            if not (branch.ended and (branch.found or may_go_on())):
                return

    def next_round(self, may_go_on: Callable[[], bool], threads: int) -> None:
        """`may_go_on` is called only on this thread, which does the work itself if it is alone."""
        if threads == 1:
            self._take(self._searched(path, may_go_on) for path in self._paths())
            return
        halted, pool = Event(), ThreadPoolExecutor(threads)

        def awaited(future: Future[_Branch]) -> _Branch:
            while may_go_on():
                if wait([future], _GLANCE).done:
                    return future.result()
            halted.set()
            return future.result()

        try:
            search = partial(self._searched, may_go_on=lambda: not halted.is_set())
            self._take(map(awaited, [pool.submit(search, path) for path in self._paths()]))
        finally:
            halted.set()
            pool.shutdown(cancel_futures=True)

    def _searched(self, path: list[int], may_go_on: Callable[[], bool]) -> "_Branch":
        branch = _Branch(self._puzzle, self._lookup, path, self.bound)
        while not branch.ended and may_go_on():
            branch.take_turn()
        return branch

    def _paths(self) -> list[list[int]]:
        """Of the hole, to where each branch begins."""
        beside = neighbours(self._puzzle.height, self._puzzle.width)
        paths = [[self._puzzle.hole]]
        wanted = min(self._next_nodes // _NODES_A_BRANCH, _MOST_BRANCHES)
        while 0 < len(paths) < wanted and len(paths[0]) < self.bound:
            paths = [
                [*path, cell]
                for path in paths
                for cell in beside[path[-1]]
                if cell not in path[-2:]
            ]
        return paths

    def _take(self, branches: Iterable["_Branch"]) -> None:
        """Those of one round, up to the first that found a solution or was stopped."""
        before = self.nodes
        for branch in branches:
            self.nodes += branch.nodes
            if branch.found:
                self.moves = self._puzzle.moves_along(branch.path)
                return
            if not branch.ended:
                self._next_nodes = max(self._next_nodes, self.nodes - before)
                return
        self.bound += 2  # every solution has the parity of the estimate
        self._next_nodes = _GROWTH * (self.nodes - before)


class _Branch:
    """The boards within the bound that follow a path of the hole."""

    def __init__(self, puzzle: Puzzle, lookup: Lookup, path: list[int], bound: int) -> None:
        self._lookup, self._path, self._moves_left = lookup, path, bound - (len(path) - 1)
        self._board = np.array(puzzle.homes, np.int16)
        for hole, cell in pairwise(path):
            self._board[hole] = self._board[cell]
        self._board[path[-1]] = puzzle.hole_home
        self._indices, self._entries = np.empty((2, *lookup.offsets.shape), np.int64)
        _look_up(lookup, self._board, self._indices, self._entries)
        self._stack = np.zeros((self._moves_left + 2, _COLUMNS), np.int32)
        self._stack[:2, _HOLE] = [-1, *path][-2:]
        self._stack[1, _ESTIMATE : _ESTIMATE + 2] = estimates = self._entries.sum(axis=1)
        self.estimate = int(estimates.max())
        self._level, self.nodes, self.found = int(self.estimate <= self._moves_left), 0, False

    @property
    def ended(self) -> bool:
        return self.found or not self._level

    @property
    def path(self) -> list[int]:
        onward: list[int] = self._stack[2 : self._level + 1, _HOLE].tolist()
        return self._path + onward

    def take_turn(self) -> None:
        state = self._lookup, self._board, self._indices, self._entries, self._stack
        self._level, nodes, self.found = _descend(
            *state, self._level, self._moves_left, _NODES_A_TURN
        )
        self.nodes += nodes


@kernel
def _look_up(lookup: Lookup, board: Homes, indices: Longs, entries: Longs) -> None:
    for view in range(2):
        find_indices(lookup, view, board, indices[view])
        for group, index in enumerate(indices[view]):
            entries[view, group] = lookup.tables[view][address(lookup, view, group, index)]


@kernel
def _descend(
    lookup: Lookup,
    board: Homes,
    indices: Longs,
    entries: Longs,
    stack: Ints,
    level: int,
    bound: int,
    most_nodes: int,
) -> tuple[int, int, bool]:
    """Go on with a depth-first search for one turn. Returns its level, nodes and success.

    Row `level` of the stack is the board after `level` - 1 moves, and level 0 means that nothing
    is left within the bound. `indices` and `entries` are that board's, for each view and group.
    """
    (table, mirror), groups, sides = lookup.tables, lookup.groups, lookup.sides
    nodes = 0
    while nodes < most_nodes:
        hole, parent = stack[level, _HOLE], stack[level - 1, _HOLE]
        side = stack[level, _SIDES_TRIED]
        if not side:  # Memory is slow, so ask it for the entries of all the moves at once.
            for way in range(4):
                cell = sides[hole, way]
                if cell >= 0 and cell != parent:
                    tile = board[cell]
                    for view in range(2):
                        group = groups[view, tile]
                        index = indices[view, group] + shift(lookup, view, tile, cell, hole)
                        where = address(lookup, view, group, index)
                        stack[level, _ADDRESSES + 2 * way + view] = where
                        prefetch(mirror if view else table, where)
        cell = sides[hole, side]
        if cell < 0:
            if level == 1:
                return 0, nodes, False
            tile = board[hole] = board[parent]
            for view in range(2):
                indices[view, groups[view, tile]] += shift(lookup, view, tile, parent, hole)
                entries[view, groups[view, tile]] = stack[level, _ENTRY_BEFORE + view]
            level -= 1
            continue
        stack[level, _SIDES_TRIED] += 1
        if cell == parent:
            continue
        nodes += 1
        tile = board[cell]
        entry = table[stack[level, _ADDRESSES + 2 * side]]
        mirror_entry = mirror[stack[level, _ADDRESSES + 2 * side + 1]]
        estimate = stack[level, _ESTIMATE] - entries[0, groups[0, tile]] + entry
        mirror_estimate = stack[level, _ESTIMATE + 1] - entries[1, groups[1, tile]] + mirror_entry
        if level + max(estimate, mirror_estimate) > bound:
            continue
        level += 1
        board[hole] = tile
        stack[level, _HOLE], stack[level, _SIDES_TRIED] = cell, 0
        stack[level, _ESTIMATE], stack[level, _ESTIMATE + 1] = estimate, mirror_estimate
        for view in range(2):
            group = groups[view, tile]
            indices[view, group] += shift(lookup, view, tile, cell, hole)
            stack[level, _ENTRY_BEFORE + view] = entries[view, group]
            entries[view, group] = mirror_entry if view else entry
        if not estimate:
            return level, nodes, True
    return level, nodes, False
