"""What makes a cave playable for a character of N × N cells: room to move, a spawn and an exit.

The character stands wherever its square is all floor, and a stand is named by its top left cell.
The stands are themselves a cave, N - 1 smaller each way, so the work on regions applies to them.
"""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apps.toolkit.arrays import Bools
from apps.toolkit.errors import InputError
from apps.toolkit.tilemaps import TILE, Position
from apps.toolkit.values import Place

from .checks import are_whole, check_place, checked_rock
from .regions import connect, farthest, largest_region, region_of, seal

MAX_WIDTH = 8


def widen(rock: Bools, width: int) -> Bools:
    """Dig until the character can cover every open cell, from anywhere that it fits.

    No floor is lost, and a sealed border stays sealed.
    """
    rock = checked_rock(rock)
    check_room(rock, width)
    if rock.all():
        return rock
    if _is_sealed(rock):
        return np.pad(_widened(rock[1:-1, 1:-1], width), 1, constant_values=True)
    return _widened(rock, width)


def _is_sealed(rock: Bools) -> bool:
    return np.array_equal(rock, seal(rock))


def check_room(rock: Bools, width: int) -> None:
    check_width(width, *rock.shape)
    if min(rock.shape) - 2 < width and _is_sealed(rock):
        raise InputError(
            "A character of {width} × {width} does not fit inside this cave’s sealed border.",
            width=width,
        )


def check_width(width: int, rows: int, cols: int) -> None:
    if not (are_whole(width) and 1 <= width <= MAX_WIDTH):
        raise InputError("A character is from 1 to {most} cells wide.", most=MAX_WIDTH)
    if width > min(rows, cols):
        raise InputError(
            "A character of {width} × {width} does not fit in a cave of {rows} × {cols}.",
            width=width,
            rows=rows,
            cols=cols,
        )


def _widened(rock: Bools, width: int) -> Bools:
    """Each cell that is out of reach gets the stand over it that has the least rock to dig.

    Then tunnels join the stands.
    """
    cost = _over_squares(np.add, rock.astype(np.int64), width)
    stands = cost == 0
    ranked = cost * cost.size + np.arange(cost.size).reshape(cost.shape)
    cheapest = _over_squares(np.minimum, np.pad(ranked, width - 1, "edge"), width)
    stands.flat[cheapest[~rock & ~_covered(stands, width)] % cost.size] = True
    return ~_covered(~connect(~stands), width)


def _over_squares(combine: np.ufunc, matrix: NDArray[Any], side: int) -> NDArray[Any]:
    """`combine` over each square of the matrix, by its top left cell."""
    for _ in range(2):
        count = max(len(matrix) - side + 1, 0)
        matrix = reduce(combine, (matrix[first : first + count] for first in range(side))).T
    return matrix


def _stands(rock: Bools, width: int) -> Bools:
    return np.ascontiguousarray(~_over_squares(np.logical_or, rock, width))


def _covered(stands: Bools, width: int) -> Bools:
    return _over_squares(np.logical_or, np.pad(stands, width - 1), width)


@dataclass(frozen=True, eq=False)
class Level:
    """A cave for a character. An end that is not chosen lies far from the other."""

    rock: Bools
    width: int = 1
    chosen_spawn: Place | None = None
    chosen_exit: Place | None = None

    def __post_init__(self) -> None:
        check_width(self.width, *checked_rock(self.rock).shape)
        for place in filter(None, (self.chosen_spawn, self.chosen_exit)):
            check_place(place, *self.rock.shape)

    @cached_property
    def ends(self) -> tuple[Place | None, Place | None]:
        """The spawn and the exit. None, where the character has nowhere to stand."""
        spawn, exit = self.chosen_spawn, self.chosen_exit
        if not (spawn or exit) and self._free.any():
            spawn = self._far_from(self._middle(largest_region(~self._free)))
        return spawn or self._far_from(exit), exit or self._far_from(spawn)

    @cached_property
    def unreached(self) -> int:
        """How many open cells the character cannot get to from the spawn."""
        return int(np.count_nonzero(~self.rock & ~self._reached))

    @property
    def can_be_won(self) -> bool:
        exit = self.ends[1]
        return bool(exit and self._reached[exit[0] - 1, exit[1] - 1])

    def position(self, place: Place) -> Position:
        """The point of this cell that is nearest to the middle of the character standing on it."""
        if not (stand := self._stand_over(place)):
            raise InputError(
                "A character of {width} × {width} cannot stand at {row},{column}, for rock.",
                width=self.width,
                row=place[0],
                column=place[1],
            )
        middle, corner = np.add(stand, self.width / 2 - 1), np.subtract(place, 1)
        y, x = np.clip(middle, corner, corner + 1 - 1 / TILE).tolist()
        return x, y

    @cached_property
    def _free(self) -> Bools:
        return _stands(self.rock, self.width)

    @cached_property
    def _reached(self) -> Bools:
        if not (stand := self._stand_over(self.ends[0])):
            return np.zeros_like(self.rock)
        return _covered(region_of(~self._free, stand), self.width)

    def _middle(self, stand: Place) -> Place:
        return stand[0] + self.width // 2, stand[1] + self.width // 2

    def _far_from(self, place: Place | None) -> Place | None:
        stand = self._stand_over(place)
        return stand and self._middle(farthest(~self._free, stand))

    def _stand_over(self, place: Place | None) -> Place | None:
        """The one that has the cell nearest to its middle."""
        if not place:
            return None
        first = np.maximum(np.subtract(place, self.width), 0)
        stands = np.argwhere(self._free[first[0] : place[0], first[1] : place[1]]) + first + 1
        if not len(stands):
            return None
        row, column = stands[np.abs(stands + self.width // 2 - place).sum(axis=1).argmin()].tolist()
        return row, column
