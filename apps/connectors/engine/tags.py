"""Puts each line's label where it hides least: of its own line, of others, of boxes and labels."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.kernels import kernel

from .diagram import Point, Rect, inflated, rect_array
from .parts import Tag

_SHOWN, _SHOWN_AT_PORT = 4, 12  # of a segment, on each side of its label; a port may have an arrow
_ASIDE = 6  # from a line to a label that stands beside it
_LINE_WEIGHT = 3  # half the width that a line counts as having
_STRIDE, _MOST_STRIDES = 4, 24
_NO_LINE = -2


def placed(
    tags: Mapping[str, Tag], lines: Mapping[str, Sequence[Point]], boxes: Sequence[Rect]
) -> dict[str, Tag]:
    """Each tag, moved from the origin to the line that has its key."""
    if not tags:
        return {}
    strips, owners = _strips(list(lines.values()))
    taken = np.r_[np.zeros((len(tags), 4)), rect_array(boxes), strips]
    owners = np.r_[np.full(len(tags) + len(boxes), -1), owners]
    found: dict[str, Tag] = {}
    for index, (key, points) in enumerate(lines.items()):
        if key in tags:
            _, _, across, down = tags[key].bounds()
            least = math.inf
            tries = (_usual_spots, index), (_spots_along, index), (_spots_beside, _NO_LINE)
            for places, own in tries:
                spots = list(places(points, across, down))
                rects = rect_array((x - across, y - down, x + across, y + down) for x, y in spots)
                best, covered = _least_covering(rects, taken, owners, own) if spots else (0, least)
                if covered < least:
                    least, rect, at = covered, rects[best], spots[best]
                if not least:
                    break
            taken[len(found)] = rect
            found[key] = tags[key]._replace(at=at)
    return found


def _strips(lines: Sequence[Sequence[Point]]) -> tuple[Floats, Floats]:
    """Every level or upright segment as a thin rectangle, and the index of its line."""
    rows = np.array([(*a, *b, n) for n, points in enumerate(lines) for a, b in pairwise(points)])
    rows = rows[(rows[:, :2] == rows[:, 2:4]).any(axis=1)]
    rects = np.sort(rows[:, :4].reshape(-1, 2, 2), axis=1).reshape(-1, 4)
    return inflated(rects, _LINE_WEIGHT), rows[:, 4]


def _usual_spots(points: Sequence[Point], across: float, down: float) -> Iterator[Point]:
    """Places for the centre of a label that reaches `across` and `down` from it, the best first."""
    segments = list(pairwise(points))
    middle = len(segments) // 2
    segments = sorted(segments[middle:] + segments[:middle], key=lambda ends: -math.dist(*ends))
    fits = False
    for start, end in segments:
        (x1, y1), (x2, y2) = start, end
        shown = _SHOWN_AT_PORT if start == points[0] or end == points[-1] else _SHOWN
        if (room := _room(x2 - x1, y2 - y1, across, down, shown)) >= 1:
            fits = True
            for offset in (0, -1, 1, -2, 2, -3, 3):
                share = 0.5 + (1 - 1 / room) * offset / 6
                yield x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
    if not fits:  # the label would hide the line, so it stands beside it
        (left, top), (right, bottom) = np.sort(points, axis=0)[[0, -1]].tolist()
        x, y = (left + right) / 2, (top + bottom) / 2
        above_or_below = (x, top - down - _ASIDE), (x, bottom + down + _ASIDE)
        either_side = (right + across + _ASIDE, y), (left - across - _ASIDE, y)
        yield from above_or_below if right - left >= bottom - top else either_side


def _spots_along(points: Sequence[Point], across: float, down: float) -> Iterator[Point]:
    """Closely spaced places on the line, for when none of the usual ones is free."""
    for (x1, y1), (x2, y2) in pairwise(points):
        if (room := _room(x2 - x1, y2 - y1, across, down, _SHOWN_AT_PORT)) >= 1:
            for share in _shares(math.hypot(x2 - x1, y2 - y1), 1 - 1 / room):
                yield x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _spots_beside(points: Sequence[Point], across: float, down: float) -> Iterator[Point]:
    for (x1, y1), (x2, y2) in sorted(pairwise(points), key=lambda ends: -math.dist(*ends)):
        is_level = abs(x2 - x1) >= abs(y2 - y1)
        dx, dy = (0, down + _LINE_WEIGHT) if is_level else (across + _LINE_WEIGHT, 0)
        for share in _shares(math.hypot(x2 - x1, y2 - y1), 1):
            x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
            yield from ((x + dx, y - dy), (x - dx, y + dy))


def _room(dx: float, dy: float, across: float, down: float, shown: float) -> float:
    """How many times a segment holds the label, with so much line showing on each side of it."""
    return max(abs(dx) / (across + shown), abs(dy) / (down + shown)) / 2


def _shares(length: float, extent: float) -> list[float]:
    """Of a segment, from its middle outwards, over `extent` of it."""
    steps = min(math.ceil(length * extent / 2 / _STRIDE) + 1, _MOST_STRIDES)
    return [0.5 + extent / 2 * step / steps for step in sorted(range(-steps, steps + 1), key=abs)]


@kernel
def _least_covering(rects: Floats, taken: Floats, owners: Floats, line: int) -> tuple[int, int]:
    """The first of `rects` that lies over the least of `taken`, and over how much.

    The line's own part does not count.
    """
    left, top, right, bottom = np.inf, np.inf, -np.inf, -np.inf
    for rect in range(len(rects)):
        left, top = min(left, rects[rect, 0]), min(top, rects[rect, 1])
        right, bottom = max(right, rects[rect, 2]), max(bottom, rects[rect, 3])
    areas = np.zeros(len(rects), np.int64)  # whole, so that rounding errors break no ties
    for other in range(len(taken)):
        x1, y1, x2, y2 = taken[other, 0], taken[other, 1], taken[other, 2], taken[other, 3]
        if x1 < right and x2 > left and y1 < bottom and y2 > top and owners[other] != line:
            for rect in range(len(rects)):
                width = min(x2, rects[rect, 2]) - max(x1, rects[rect, 0])
                height = min(y2, rects[rect, 3]) - max(y1, rects[rect, 1])
                areas[rect] += round(max(width, 0) * max(height, 0))
    return int(areas.argmin()), int(areas.min())
