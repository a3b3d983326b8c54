"""A line as it is drawn: its corners, its jumps and its heads. Points are complex here."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from apps.toolkit.arrays import as_points
from apps.toolkit.drawing import Paint, Path, circles, polygons, segments
from apps.toolkit.drawing.paths import Pen

from .diagram import Point, Rect
from .shapes import RADIUS

ARROW_LENGTH = 9
_WIDTH, _THICK = 1.75, 3.25
_JUMP = 5  # its radius


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    arrows: tuple[bool, bool]
    dash: tuple[float, float] | None
    rounded: bool
    thick: bool = False
    head: str = ""
    jumps: tuple[tuple[int, float], ...] = ()  # each a segment, and how far along it

    def bounds(self) -> Rect:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def layers(self) -> list[Paint]:
        points, heads = [complex(*point) for point in self.points], []
        longest = abs(points[1] - points[0]) / 2 if len(points) == 2 else math.inf
        jumps = [(n, _towards(points[n], points[n + 1], along)) for n, along in self.jumps]
        for arrow, tip, before in zip(self.arrows, (0, -1), (1, -2), strict=True):
            if arrow:
                back = points[before] - points[tip]
                size = back / abs(back) * min(ARROW_LENGTH, longest * 0.95)
                heads.append((points[tip], size))
                # The line stops inside its head, which stays sharp.
                points[tip] += min(size, back, key=abs) * 0.8
        path = _through(points, RADIUS if self.rounded else 0, jumps)
        line = Paint(
            path, stroke=self.colour, width=_THICK if self.thick else _WIDTH, dash=self.dash
        )
        return [line, self._heads(heads)] if heads else [line]

    def _heads(self, heads: Sequence[tuple[complex, complex]]) -> Paint:
        """Each is a tip, and the way from there to its back."""
        tips, sizes = np.array(heads).T[..., None]
        if self.head == "circle":
            return Paint(circles(as_points(tips + sizes / 2), abs(heads[0][1]) / 2), self.colour)
        if self.head == "cross":
            arms = tips + sizes * (0.8 + np.array([1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j]) * 0.42)
            return Paint(segments(as_points(arms)), stroke=self.colour, width=_WIDTH)
        wing = 0.65j if self.thick else 0.5j
        return Paint(polygons(as_points(tips + sizes * (0, 1 + wing, 1 - wing))), self.colour)


def _towards(start: complex, end: complex, distance: float) -> complex:
    return start + (end - start) / (abs(end - start) or 1) * distance


def _through(points: list[complex], radius: float, jumps: Sequence[tuple[int, complex]]) -> Path:
    """A path through the points, with each corner rounded as far as its segments allow."""
    spots: list[list[complex]] = [[] for _ in points[1:]]
    for segment, spot in jumps:
        spots[segment].append(spot)
    cuts = [0.0] * len(points)
    for index, corner in enumerate(points[1:-1], 1):
        halves = abs(points[index - 1] - corner) / 2, abs(points[index + 1] - corner) / 2
        near = spots[index - 1][-1:] + spots[index][:1]
        cuts[index] = max(min(radius, *halves, *(abs(jump - corner) - _JUMP for jump in near)), 0)

    pen = Pen()
    pen.move(points[0])
    for index, (start, end) in enumerate(pairwise(points)):
        for first, last in _humps(start, end, spots[index]):
            _hump(pen, first, last)
        pen.line(_towards(end, start, cuts[index + 1]))
        if cut := cuts[index + 1]:
            after = points[index + 2]
            handles = _towards(end, start, cut * 0.45), _towards(end, after, cut * 0.45)
            pen.curve(*handles, _towards(end, after, cut))
    return pen.path()


def _humps(
    start: complex, end: complex, spots: Sequence[complex]
) -> Iterator[tuple[complex, complex]]:
    """Where the line leaves the ground, and lands. It takes close neighbours in one jump."""
    stretches: list[list[float]] = []
    for along in (abs(spot - start) for spot in spots):
        if not stretches or along - _JUMP > stretches[-1][1] + 1:
            stretches.append([max(along - _JUMP, 0), 0])
        stretches[-1][1] = min(along + _JUMP, abs(end - start))
    return ((_towards(start, end, a), _towards(start, end, b)) for a, b in stretches if a < b)


def _hump(pen: Pen, first: complex, last: complex) -> None:
    on = _towards(0, last - first, min(_JUMP, abs(last - first) / 2))
    up = min(on * 1j, on * -1j, key=lambda side: (side.imag, side.real))
    pen.line(first)
    pen.curve(first + up * 0.55, first + up + on * 0.45, first + up + on)
    pen.line(last + up - on)
    pen.curve(last + up - on * 0.45, last + up * 0.55, last)
