"""Open regions, and what a game maker does with them. Open cells join by their sides only."""

import numpy as np

from apps.toolkit.arrays import Bools, Ints, Longs
from apps.toolkit.kernels import kernel
from apps.toolkit.union_find import find_root, unite
from apps.toolkit.values import Place

from .checks import check_place as check_place
from .checks import checked_rock

# The kernels take a flat matrix with a margin of one cell, so that no neighbour is out of bounds.
_ROCK, _OUTSIDE = -1, -2


def count_regions(rock: Bools) -> int:
    return _labelled(checked_rock(rock))[1]


def connect(rock: Bools) -> Bools:
    """One open region, or none if no cell was open.

    The tunnels are a minimum spanning tree of the regions, by the rock that lies between them.
    """
    rock = checked_rock(rock)
    labels, count = _labelled(rock)
    dug = _tunnels(labels.ravel(), labels.shape[1], count).reshape(labels.shape)
    return rock & ~dug[1:-1, 1:-1]


def fill_pockets(rock: Bools, size: int) -> Bools:
    """Rock in place of every region of fewer than `size` cells."""
    rock = checked_rock(rock)
    labels = _labelled(rock)[0][1:-1, 1:-1] - _ROCK
    small: Bools = np.bincount(labels.ravel()) < size
    return rock | small[labels]


def seal(rock: Bools) -> Bools:
    """Rock all along the border."""
    sealed = np.ones_like(checked_rock(rock))
    sealed[1:-1, 1:-1] = rock[1:-1, 1:-1]
    return sealed


def shortest_path(rock: Bools, start: Place, end: Place) -> Longs | None:
    """The places on a shortest open path, with both ends. None if there is no such path."""
    rock = checked_rock(rock)
    for place in (start, end):
        check_place(place, *rock.shape)
    floor = np.pad(~rock, 1)
    if not (floor[*start] and floor[*end]):
        return None
    width = floor.shape[1]
    first, last = (int(row) * width + int(column) for row, column in (start, end))
    cells = _walk(floor.ravel(), width, first, last)
    return np.column_stack(np.divmod(cells, width)) if len(cells) else None


def largest_region(rock: Bools) -> Place:
    """Its first cell. There must be an open one."""
    labels = _labelled(checked_rock(rock))[0]
    largest = np.bincount(labels[labels >= 0]).argmax()
    return divmod(int((labels == largest).argmax()), int(labels.shape[1]))


def region_of(rock: Bools, place: Place) -> Bools:
    """The cells that can be reached from an open one."""
    labels = _labelled(checked_rock(rock))[0]
    region: Bools = labels[1:-1, 1:-1] == labels[*place]
    return region


def farthest(rock: Bools, place: Place) -> Place:
    """The open cell that is the longest walk from `place`."""
    rock = checked_rock(rock)
    check_place(place, *rock.shape)
    unseen = np.pad(~rock, 1)
    width: int = unseen.shape[1]
    return divmod(int(_last_reached(unseen.ravel(), width, place[0] * width + place[1])), width)


def _labelled(rock: Bools) -> tuple[Ints, int]:
    """Each open cell's region, from 0, inside a margin; and how many regions there are."""
    rows, cols = rock.shape
    labels = np.full((rows + 2, cols + 2), _OUTSIDE, np.int32)
    np.negative(rock, dtype=np.int32, out=labels[1:-1, 1:-1])
    return labels, _label(labels.ravel(), cols + 2)


@kernel
def _label(labels: Ints, width: int) -> int:
    """Number the horizontal runs of open cells, merge those that touch, and number again."""
    parents = np.empty(len(labels) // 2, np.int32)
    runs = 0
    for cell in range(width, len(labels)):
        if labels[cell] < 0:
            continue
        starts_run = labels[cell - 1] < 0
        if starts_run:
            parents[runs] = runs
            runs += 1
        labels[cell] = runs - 1
        if labels[cell - width] >= 0 and (starts_run or labels[cell - width - 1] < 0):
            unite(parents, labels[cell - width], runs - 1)
    regions = np.empty(runs, np.int32)
    count = 0
    for run in range(runs):
        root = find_root(parents, run)
        regions[run] = count if root == run else regions[root]
        count += int(root == run)
    for cell in range(len(labels)):
        if labels[cell] >= 0:
            labels[cell] = regions[labels[cell]]
    return count


@kernel
def _tunnels(owners: Ints, width: int, count: int) -> Bools:
    """Grow all regions into the rock together, and dig where two that are still apart meet.

    Fronts meet in the order of their tunnels' lengths, so this is Kruskal's algorithm unsorted.
    """
    dug = np.zeros(len(owners), np.bool_)
    sources = np.zeros(len(owners), np.int32)  # the neighbour that a rock cell was reached from
    queue = np.empty(len(owners), np.int32)
    joined = np.arange(count, dtype=np.int32)
    head = tail = 0
    for cell in range(len(owners)):
        if owners[cell] >= 0:
            queue[tail] = cell
            tail += 1
    while count > 1:
        front, head = queue[head:tail], tail
        # Two fronts that already touch have one cell less to dig than two that meet by growing.
        for growing in (False, True):
            for cell in front:
                for near in (cell - width, cell - 1, cell + 1, cell + width):
                    owner = owners[near]
                    if owner == _ROCK and growing:
                        owners[near], sources[near], queue[tail] = owners[cell], cell, near
                        tail += 1
                    elif (
                        owner >= 0 and owner != owners[cell] and unite(joined, owner, owners[cell])
                    ):
                        count -= 1
                        _dig_back(dug, sources, cell)
                        _dig_back(dug, sources, near)
    return dug


@kernel
def _dig_back(dug: Bools, sources: Ints, cell: int) -> None:
    while sources[cell] and not dug[cell]:
        dug[cell] = True
        cell = sources[cell]


@kernel
def _last_reached(unseen: Bools, width: int, start: int) -> int:
    queue = np.empty(len(unseen), np.int32)
    queue[0], unseen[start] = start, False
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if unseen[near]:
                unseen[near], queue[tail] = False, near
                tail += 1
    return int(queue[tail - 1])


@kernel
def _walk(floor: Bools, width: int, start: int, end: int) -> Longs:
    """Search breadth first from the end, so that the way back runs from the start."""
    onward = np.zeros(len(floor), np.int32)
    queue = np.empty(len(floor), np.int32)
    onward[end] = queue[0] = end
    head, tail = 0, 1
    while head < tail and not onward[start]:
        cell = queue[head]
        head += 1
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if floor[near] and not onward[near]:
                onward[near], queue[tail] = cell, near
                tail += 1
    length, cell = 0, start
    while onward[cell]:
        queue[length] = cell
        length += 1
        cell = 0 if cell == end else onward[cell]
    return queue[:length].astype(np.int64)
