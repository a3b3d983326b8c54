"""Micromouse mazes that list each cell's walls: the binary `.maz` and the mms simulator's `.num`.

Both count x to the east and y to the north, from the bottom left.
"""

import math
import re
from collections.abc import Iterator
from itertools import dropwhile, islice

import numpy as np

from apps.toolkit.arrays import Bools, Longs
from apps.toolkit.errors import InputError
from apps.toolkit.text import Line, read_lines, whole_number
from apps.toolkit.words import quoted

from .loaded import Loaded
from .walls import read_walls

_MAZ_SIZES = (16 * 16, 32 * 32)
_MOST_LISTED = 256  # cells a side
_LISTED_CELL = re.compile(r"\s*[0-9]{1,3} +[0-9]{1,3}( +[01]){4}")
_NORTH, _EAST, _SOUTH, _WEST = range(4)


def is_maz(data: bytes) -> bool:
    """A byte for each cell. Some programs keep flags above its four walls."""
    if len(data) not in _MAZ_SIZES:
        return False
    walls = _maz_walls(data)
    is_closed = walls[0, :, _WEST].all() and walls[-1, :, _EAST].all()
    return bool(is_closed and (max(data) < 16 or not len(_disagreements(walls))))


def read_maz(data: bytes) -> Loaded:
    walls = _maz_walls(data)
    if disagreeing := _disagreements(walls).tolist():
        x, y = disagreeing[0]
        raise InputError(
            "Byte {number:,} of this .maz file disagrees with the next cell about a wall.",
            number=x * len(walls) + y + 1,
        )
    return _loaded(walls)


def is_num(text: str) -> bool:
    """Its lines are "x y north east south west", for one cell after another."""
    lines = list(islice(_cell_lines(text), 4))
    if len(lines) < 4 or not all(_LISTED_CELL.fullmatch(line.text) for line in lines):
        return False
    places = [tuple(map(int, line.tokens()[:2])) for line in lines]
    return places[:2] in ([(0, 0), (0, 1)], [(0, 0), (1, 0)]) and (
        max(map(max, places)) > 1 or (len(set(places)) == 4 and _is_whole(text))
    )


def read_num(text: str) -> Loaded:
    cells: dict[tuple[int, int], tuple[Line, list[int]]] = {}
    for line in _cell_lines(text):
        if not _LISTED_CELL.fullmatch(line.text):
            raise line.error(
                "found {found}, but expected “x y north east south west”, with 0 or 1 for a wall.",
                found=quoted(line.text),
            )
        x, y, *sides = map(int, line.tokens())
        if max(x, y) >= _MOST_LISTED:
            raise line.error("the maze is past the limit of {most:,} a side.", most=_MOST_LISTED)
        if (x, y) in cells:
            raise line.error("the cell {x} {y} is listed twice.", x=x, y=y)
        cells[x, y] = line, sides
    walls = np.zeros((*np.max(list(cells), axis=0) + 1, 4), np.bool_)
    for x, y in np.ndindex(walls.shape[:2]):
        if (x, y) not in cells:
            raise line.error("the file ends here, but the cell {x} {y} is missing.", x=x, y=y)
        walls[x, y] = cells[x, y][1]
    if disagreeing := _disagreements(walls).tolist():
        x, y = disagreeing[0]
        raise cells[x, y][0].error("the cell to the north or east disagrees about their wall.")
    return _loaded(walls)


def _cell_lines(text: str) -> Iterator[Line]:
    lines = islice(read_lines(text), _MOST_LISTED**2 + 6)
    return dropwhile(lambda line: line.number < 6 and _is_title(line), lines)


def _is_title(line: Line) -> bool:
    return whole_number(line.tokens(1)[0]) is None


def _is_whole(text: str) -> bool:
    """Two by two cells are all 0 and 1, and so could as well be a matrix."""
    try:
        read_num(text)
    except InputError:
        return any(line.tokens(1)[0] == "2" for line in islice(_cell_lines(text), 5))
    return True


def _maz_walls(data: bytes) -> Bools:
    side = math.isqrt(len(data))
    cells = np.frombuffer(data, np.uint8).reshape(side, side, 1)
    return np.unpackbits(cells, 2, 4, bitorder="little").view(np.bool_)


def _disagreements(walls: Bools) -> Longs:
    """The (x, y) of each cell whose north or east wall its neighbour denies."""
    differs = np.zeros(walls.shape[:2], np.bool_)
    differs[:, :-1] = walls[:, :-1, _NORTH] != walls[:, 1:, _SOUTH]
    differs[:-1] |= walls[:-1, :, _EAST] != walls[1:, :, _WEST]
    return np.argwhere(differs)


def _loaded(walls: Bools) -> Loaded:
    north, east, south, west = walls[:, ::-1].T
    return read_walls(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]))
