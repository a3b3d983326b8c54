"""The vocabulary: boxes, the lines between them, and their ports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message, joined
from apps.toolkit.words import counted

Json = dict[str, Any]
Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # left, top, right, bottom

# A side's number is its place in a Rect, so `side % 2` is the axis that a line leaves it along.
SIDES = ("left", "top", "right", "bottom")
STROKES = ("", "short-dashed", "long-dashed", "dotted", "thick", "invisible")
HEADS = ("", "circle", "cross")


class Box(NamedTuple):
    key: str  # stands for the id, which may be any text, in pages and forms
    id: str
    kind: str
    rect: Rect
    label: str
    colour: str  # as in the file: "", a preset from "1" to "6", or hex
    target: str = ""  # a file's path or a link's address, which is its label until it is given one
    shape: str = ""  # a key of SHAPES

    @property
    def is_group(self) -> bool:
        return self.kind == "group"


class End(NamedTuple):
    box: Box
    side: str  # "" leaves the choice to the router
    arrow: bool


class Line(NamedTuple):
    key: str
    id: str
    start: End
    end: End
    label: str
    colour: str
    stroke: str = ""  # one of STROKES
    head: str = ""  # one of HEADS

    @property
    def is_drawn(self) -> bool:
        """An invisible line only holds its boxes together when they are arranged."""
        return self.stroke != "invisible"


@dataclass(frozen=True, eq=False)
class Diagram:
    """A checked JSON Canvas. `document` is the whole of it, unknown keys included."""

    document: Json
    boxes: Mapping[str, Box]  # by key, in the document's order
    lines: Mapping[str, Line]

    @cached_property
    def obstacles(self) -> list[Rect]:
        """What every line avoids. A group is in the way only of lines attached to it."""
        return [box.rect for box in self.boxes.values() if not box.is_group]

    @property
    def labels(self) -> list[str]:
        return [box.label for box in self.boxes.values()] + [
            line.label for line in self.lines.values()
        ]

    @property
    def summary(self) -> str:
        return describe_size(len(self.boxes), len(self.lines))

    @property
    def entries(self) -> list[Json]:
        """The document's nodes, and then its edges."""
        return [*self.listed("nodes"), *self.listed("edges")]

    def listed(self, name: str) -> list[Json]:
        """The document's "nodes" or "edges", which it may leave out."""
        return self.document.get(name) or []

    def box(self, key: str) -> Box:
        if key not in self.boxes:
            raise InputError("The diagram has no such box. It may have been deleted.")
        return self.boxes[key]

    def line(self, key: str) -> Line:
        if key not in self.lines:
            raise InputError("The diagram has no such line. It may have been deleted.")
        return self.lines[key]


def describe_size(boxes: int, lines: int) -> Message:
    return joined([counted(boxes, "box", "boxes"), counted(lines, "line")], ", ")


class Port(NamedTuple):
    """The middle of a side, and the end of the stub that leaves it."""

    x: float
    y: float
    stub_x: float
    stub_y: float
    axis: int

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def stub(self) -> Point:
        return self.stub_x, self.stub_y


def ports(rect: Rect, side: str, margin: float) -> list[Port]:
    """The port on `side`, or all four if no side is named."""
    left, top, right, bottom = rect
    x, y = (left + right) / 2, (top + bottom) / 2
    every = (
        (left, y, left - margin, y, 0),
        (x, top, x, top - margin, 1),
        (right, y, right + margin, y, 0),
        (x, bottom, x, bottom + margin, 1),
    )
    return [Port(*every[SIDES.index(side)])] if side else [Port(*port) for port in every]


def holds(outer: Rect, inner: Rect) -> bool:
    """Whether one lies within the other, and is not the same."""
    around = outer[0] <= inner[0] and outer[1] <= inner[1]
    return around and outer[2] >= inner[2] and outer[3] >= inner[3] and outer != inner


def rect_array(rects: Iterable[Rect]) -> Floats:
    return np.array(list(rects), np.float64).reshape(-1, 4)


def inflated(rects: Floats, margin: float) -> Floats:
    return np.add(rects, (-margin, -margin, margin, margin))
