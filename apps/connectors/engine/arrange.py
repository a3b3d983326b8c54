"""Lays a diagram out in layers, with each box sized to its text."""

import json
import math
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.effort import MB, expect
from apps.toolkit.errors import InputError
from apps.toolkit.memory import kept
from apps.toolkit.messages import Message

from . import layers
from .canvas import TARGET_KINDS, diagram_of
from .diagram import Box, Diagram, Json, rect_array
from .labels import on_line, over_group, snug_size
from .layers import Link, Node
from .structure import DEEPEST as DEEPEST
from .structure import DIRECTION, check_depth, direction_of, own_directions, parents_of, spans_of
from .structure import DIRECTIONS as DIRECTIONS
from .structure import SPAN as SPAN

PATIENCE = 20  # seconds

_PORT_ROOM = 16  # along a side, for each line
_BY_FEWER_LINKS = Message(
    "This diagram was too tangled to lay out in time, so only some of its lines decided where the "
    "boxes go. Every line is still there."
)


class Arrangement(NamedTuple):
    diagram: Diagram
    notices: list[str]


def arranged(
    diagram: Diagram, direction: str = "", parents: Mapping[str, str] | None = None
) -> Arrangement:
    """Its lines' sides become auto. `parents` has each box's group, by id, if not where it lies."""
    if not diagram.boxes:
        return Arrangement(diagram, [])
    direction = direction or direction_of(diagram)
    nodes = list(_nodes(diagram, direction, parents_of(diagram) if parents is None else parents))
    rects, by_every_link = _placed(direction, tuple(nodes), tuple(_links(diagram)))
    corner = rect_array(box.rect for box in diagram.boxes.values())[:, :2].min(axis=0)
    places = (rects[:, :2] - rects[:, :2].min(axis=0) + corner).round().astype(int).tolist()
    sizes = np.ceil(rects[:, 2:] - rects[:, :2]).astype(int).tolist()
    placed = [
        {**node, "x": x, "y": y, "width": width, "height": height}
        for node, (x, y), (width, height) in zip(
            diagram.document["nodes"], places, sizes, strict=True
        )
    ]
    edges = [_without_sides(edge) for edge in diagram.listed("edges")]
    document = {**diagram.document, "nodes": placed, "edges": edges, DIRECTION: direction}
    return Arrangement(diagram_of(document), [] if by_every_link else [_BY_FEWER_LINKS])


def _nodes(diagram: Diagram, direction: str, parents: Mapping[str, str]) -> Iterator[Node]:
    check_depth(parents)
    numbers = {box.id: number for number, box in enumerate(diagram.boxes.values())}
    directions, lines = own_directions(diagram), diagram.lines.values()
    busiest = Counter(line.start.box.id for line in lines)
    busiest |= Counter(line.end.box.id for line in lines)
    for box in diagram.boxes.values():
        size, heading = [*_size(box)], 0
        if box.is_group:
            heading = math.ceil(over_group(box.label, 0).height / 4) * 4 + 4
        elif box.shape not in ("circle", "diamond"):
            across = direction in ("LR", "RL")
            size[across] = max(size[across], _PORT_ROOM * min(busiest[box.id], 16))
        parent = numbers[parents[box.id]] if box.id in parents else -1
        yield Node(size[0], size[1], parent, heading, directions.get(box.id, ""))


def _size(box: Box) -> tuple[float, float]:
    """A file or a link keeps its size, since Obsidian shows its content there."""
    if box.is_group:
        return max(math.ceil(over_group(box.label, 0).width / 4) * 4 + 24, 100), 60
    if box.kind in TARGET_KINDS:
        return math.ceil(box.rect[2] - box.rect[0]), math.ceil(box.rect[3] - box.rect[1])
    return snug_size(box.label, box.shape)


def _links(diagram: Diagram) -> Iterator[Link]:
    numbers, spans = {key: number for number, key in enumerate(diagram.boxes)}, spans_of(diagram)
    for line in diagram.lines.values():
        label, ends = on_line(line.label), (numbers[line.start.box.key], numbers[line.end.box.key])
        size = (min(label.width + 12, 999), min(label.height + 4, 999)) if label.rows else (0, 0)
        yield Link(*ends, spans[line.id], *size)


def _without_sides(edge: Json) -> Json:
    return {name: value for name, value in edge.items() if name not in ("fromSide", "toSide")}


@kept()
def _placed(
    direction: str, nodes: tuple[Node, ...], links: tuple[Link, ...]
) -> tuple[Floats, bool]:
    """A tangle that takes too long is placed by just enough of its links to hold it together."""
    expect(seconds=0.1 + (len(links) / 300) ** 3, memory=50 * MB + len(links) * 0.1 * MB)
    command = [sys.executable, "-P", layers.__file__]
    for chosen in (links, _spanning(len(nodes), links)):
        plan = json.dumps([direction, nodes, chosen]).encode()
        with suppress(subprocess.SubprocessError):
            run = subprocess.run(
                command, input=plan, capture_output=True, timeout=PATIENCE, check=True
            )
            return rect_array(json.loads(run.stdout)), chosen == links
    raise InputError("Graphviz could not lay this diagram out. Try it with fewer groups or lines.")


def _spanning(count: int, links: tuple[Link, ...]) -> tuple[Link, ...]:
    trees, chosen = np.arange(count), []
    for link in links:
        if trees[link.start] != trees[link.end]:
            trees[trees == trees[link.start]] = trees[link.end]
            chosen.append(link)
    return tuple(chosen)
