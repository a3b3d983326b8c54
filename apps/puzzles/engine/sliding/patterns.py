"""Additive pattern databases.

The tiles are split into groups. For every placing of a group's tiles, a table holds the fewest
moves *of those tiles* that bring them home. No move counts in two tables, so their sum never
overestimates. A placing's index is its cells, read as digits in base `cells`. That leaves gaps
in a table, but lets a search follow a move with one addition.
"""

import hashlib
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apps.toolkit.arrays import Bytes, Ints, Longs, pack, unpack
from apps.toolkit.folders import data_folder, replacing
from apps.toolkit.kernels import kernel
from apps.toolkit.messages import Message
from apps.toolkit.progress import Report

from .puzzle import check_board, distance_table, neighbour_table, neighbours

Group = tuple[int, ...]  # tiles, by their homes
Masks = NDArray[np.unsignedinteger[Any]]  # sets of cells, a bit for each

_MOST_CELLS = 32  # the widest mask
_MOST_ENTRIES = 3_000_000  # in one table, but for the fifteen puzzle's
_FIFTEEN_GROUPS = ((0, 1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15))
_KEPT_IN_MEMORY = 6
_MOST_KEPT_BYTES = 70_000_000  # the two views of a fifteen puzzle
_UNREACHED = 255
_BUILDING = Message("Building the pattern tables, which is needed only once")


def tables_folder() -> Path:
    return data_folder() / "patterns"


def make_tables_folder() -> Path:
    """The data folder is private, since it will hold the database too."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    tables_folder().mkdir(exist_ok=True)
    return tables_folder()


@dataclass(frozen=True)
class Pattern:
    """All that one table depends on. Layouts with a pattern in common share its file."""

    height: int
    width: int
    group: Group
    holes: int  # a mask of the cells that the hole can reach while the group is home

    @property
    def cells(self) -> int:
        return self.height * self.width

    @property
    def placings(self) -> int:
        return math.perm(self.cells, len(self.group))

    @property
    def path(self) -> Path:
        name = f"{self.height}x{self.width}-{'.'.join(map(str, self.group))}-{self.holes:x}.bin"
        return tables_folder() / name


@dataclass(frozen=True)
class Layout:
    """A board that is no wider than it is high, with the hole's home in its top left quarter."""

    height: int
    width: int
    hole: int

    def __post_init__(self) -> None:
        check_board(self.height, self.width, self.hole)

    @property
    def cells(self) -> int:
        return self.height * self.width

    @property
    def has_patterns(self) -> bool:
        """If not, each tile is a group of its own, and its table is its distance from home."""
        return self.width > 1 and self.cells <= _MOST_CELLS

    @property
    def groups(self) -> list[Group]:
        if (self.height, self.width) == (4, 4):
            return [tuple(t for t in group if t != self.hole) for group in _FIFTEEN_GROUPS]
        tiles = tuple(tile for tile in range(self.cells) if tile != self.hole)
        size = 1
        if self.has_patterns:
            size = min(self.cells // 2, int(math.log(_MOST_ENTRIES, self.cells)))
        return [tiles[first : first + size] for first in range(0, len(tiles), size)]

    @property
    def patterns(self) -> list[Pattern]:
        return [Pattern(self.height, self.width, g, self._holes_beside(g)) for g in self.groups]

    def _holes_beside(self, group: Group) -> int:
        beside, reached = neighbours(self.height, self.width), [self.hole]
        for cell in reached:
            reached += set(beside[cell]) - {*group, *reached}
        return sum(1 << cell for cell in reached)


_in_memory: dict[Layout, Bytes] = {}  # the one that was used longest ago first


def tables(layout: Layout, report: Report) -> Bytes:
    """The groups' tables, end to end: from memory, else from the data folder, else built."""
    if not layout.has_patterns:
        distances = distance_table(layout.height, layout.width)
        return np.delete(distances, layout.hole, axis=0).astype(np.uint8).ravel()
    found = _in_memory.pop(layout, None)
    if found is None:
        found = np.concatenate(list(_read_or_build(layout.patterns, report)))
    _in_memory[layout] = found
    held = 0
    for count, (older, table) in enumerate(reversed(_in_memory.copy().items()), 1):
        held += table.nbytes
        if count > _KEPT_IN_MEMORY or held > _MOST_KEPT_BYTES:
            _in_memory.pop(older, None)
    return found


def _read_or_build(patterns: list[Pattern], report: Report) -> Iterator[Bytes]:
    stored = {pattern: _read(pattern) for pattern in patterns}
    missing = sum(pattern.placings for pattern, table in stored.items() if table is None)
    filled = 0
    for pattern, table in stored.items():
        if table is None:
            table = np.full(pattern.cells ** len(pattern.group), _UNREACHED, np.uint8)
            for entries in _fill(table, pattern):
                filled += entries
                report(filled / missing, _BUILDING)
            _write(pattern, table)
        yield table


def _seal(pattern: Pattern, packed: bytes) -> bytes:
    """Covers the pattern too, so that a sound file made for another one is also rebuilt."""
    return hashlib.sha256(repr(pattern).encode() + packed).digest()


def _read(pattern: Pattern) -> Bytes | None:
    try:
        content = pattern.path.read_bytes()
    except OSError:
        return None
    seal, packed = content[:32], content[32:]
    return unpack(packed, np.uint8) if seal == _seal(pattern, packed) else None


def _write(pattern: Pattern, table: Bytes) -> None:
    packed = pack(table)
    with suppress(OSError):  # without the cache, the next process only has to build again
        make_tables_folder()
        with replacing(pattern.path) as file:
            file.write(_seal(pattern, packed) + packed)


def _fill(table: Bytes, pattern: Pattern) -> Iterator[int]:
    """Breadth-first search from the goal. Yields how many entries each depth fills."""
    sides = neighbour_table(pattern.height, pattern.width)
    mask_type: type[np.unsignedinteger[Any]] = np.uint16 if pattern.cells <= 16 else np.uint32
    weights = pattern.cells ** np.arange(len(pattern.group))
    seen, layer, following = (np.zeros(len(table), mask_type) for _ in range(3))
    layer[weights @ pattern.group] = pattern.holes
    depth = 0
    while len(indices := np.flatnonzero(layer != 0)):
        yield _spread(indices, layer, following, seen, table, depth, weights, sides)
        layer, following, depth = following, layer, depth + 1


@kernel
def _spread(
    indices: Longs,
    layer: Masks,
    following: Masks,
    seen: Masks,
    table: Bytes,
    depth: int,
    weights: Longs,
    sides: Ints,
) -> int:
    """Empty `layer` into the table and fill `following`. Returns how many entries are new."""
    cells = len(sides)
    places, stack = np.empty(len(weights), np.int64), np.empty(cells, np.int64)
    weight_at = np.zeros(cells, np.int64)  # of the group's tile in each cell, or 0
    filled = 0
    for index in indices:
        holes = int(np.int64(layer[index] & ~seen[index]))
        layer[index] = 0
        if not holes:
            continue
        if table[index] == _UNREACHED:
            table[index] = depth
            filled += 1
        rest = np.uint32(index)
        for slot in range(len(weights)):
            places[slot] = rest % np.uint32(cells)
            rest = np.uint32(rest // np.uint32(cells))
            weight_at[places[slot]] = weights[slot]
        waiting = 0
        for cell in range(cells):
            stack[waiting] = cell
            waiting += holes >> cell & 1
        while waiting:
            waiting -= 1
            hole = stack[waiting]
            for side in range(4):
                cell = sides[hole, side]
                if cell < 0:
                    break
                if weight_at[cell]:
                    following[index + (hole - cell) * weight_at[cell]] |= 1 << int(cell)
                elif not holes >> int(cell) & 1:  # other tiles move for free
                    holes |= 1 << int(cell)
                    stack[waiting] = cell
                    waiting += 1
        seen[index] |= holes
        for place in places:
            weight_at[place] = 0
    return filled
