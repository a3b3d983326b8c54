"""What a diagram is apart from its positions: its direction, its nesting and its lines' spans."""

from collections.abc import Mapping

import numpy as np

from apps.toolkit.errors import InputError

from .diagram import Diagram, rect_array

DIRECTIONS = ("TB", "LR", "BT", "RL")
DIRECTION = "direction"  # our own key in a canvas, and in a group
SPAN = "span"  # and in an edge: the least number of layers that it goes on by
DEEPEST = 30  # of groups within groups

_LONGEST_SPAN = 10


def direction_of(diagram: Diagram) -> str:
    """That in which it was last arranged, or else the one that most of its lines go in."""
    if (stated := diagram.document.get(DIRECTION)) in DIRECTIONS:
        return str(stated)
    starts = rect_array(line.start.box.rect for line in diagram.lines.values())
    ends = rect_array(line.end.box.rect for line in diagram.lines.values())
    onwards, backwards = ends[:, :2] >= starts[:, 2:], ends[:, 2:] <= starts[:, :2]
    # Down and right count double, so that a few lines back do not stand a diagram on its head.
    return DIRECTIONS[np.c_[2 * onwards[:, ::-1], backwards[:, ::-1]].sum(axis=0).argmax()]


def own_directions(diagram: Diagram) -> dict[str, str]:
    nodes = diagram.listed("nodes")
    return {node["id"]: node[DIRECTION] for node in nodes if node.get(DIRECTION) in DIRECTIONS}


def spans_of(diagram: Diagram) -> dict[str, int]:
    given = {edge["id"]: edge.get(SPAN) for edge in diagram.listed("edges")}
    return {
        id: min(max(span, 1), _LONGEST_SPAN) if type(span) is int else 1
        for id, span in given.items()
    }


def parents_of(diagram: Diagram) -> dict[str, str]:
    """By id, the smallest box or group that each box lies in."""
    boxes = list(diagram.boxes.values())
    rects = rect_array(box.rect for box in boxes)
    areas, parents = (rects[:, 2:] - rects[:, :2]).prod(axis=1), {}
    for box, rect, area in zip(boxes, rects, areas, strict=True):
        is_around = ((rects[:, :2] <= rect[:2]) & (rects[:, 2:] >= rect[2:])).all(axis=1)
        if len(around := np.flatnonzero(is_around & (areas > area))):
            parents[box.id] = boxes[around[areas[around].argmin()]].id
    check_depth(parents)
    return parents


def check_depth(parents: Mapping[str, str]) -> None:
    level = set(parents)
    for _ in range(DEEPEST + 1):
        level = {parents[id] for id in level if id in parents}
    if level:
        raise InputError("Groups are nested more than {most} deep.", most=DEEPEST)
