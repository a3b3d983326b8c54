"""What can be done to a diagram. An edit gives a new one, and touches only the keys it must.

`room` is the distance that boxes keep by pushing each other, or None to let them overlap.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from math import ceil, isfinite

import numpy as np

from apps.toolkit.arrays import Bools, Floats
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message

from .canvas import LABEL_KEYS, TARGET_KINDS, check_size, diagram_of, key_of
from .diagram import Box, Diagram, End, Json, Point, Rect, inflated, rect_array
from .labels import size_for
from .parts import wording_of
from .push import drag, make_room, overlapping

NEW_SIZE = 140, 60
_GROUP_PADDING = 30


def move(
    diagram: Diagram, keys: Collection[str], trail: Sequence[Point], room: float | None
) -> Diagram:
    """Drag boxes through a trail of offsets. A group takes along what is inside it."""
    _check_trail(trail)
    boxes, rects = _boxes(diagram)
    held, solid = np.array([box.key in keys for box in boxes], bool), _solid(diagram)
    for group in rects[held & ~solid]:
        held |= ((rects[:, :2] >= group[:2]) & (rects[:, 2:] <= group[2:])).all(axis=1)
    moved = rects + held[:, None] * np.tile(trail[-1], 2)
    if room is not None:
        pushed = rects[solid]
        drag(pushed, held[solid], np.array(trail, np.float64), room)
        moved[solid] = pushed
    return _placed(diagram, moved)


def drop(diagram: Diagram, keys: Collection[str], offset: Point, room: float | None) -> Diagram:
    """Lift boxes over the others, and put them down `offset` away."""
    return _settled(diagram, _boxes(move(diagram, keys, [offset], None))[1], room)


def reshape(diagram: Diagram, key: str, rect: Rect, room: float | None) -> Diagram:
    _, rects = _boxes(diagram)
    rects[list(diagram.boxes).index(diagram.box(key).key)] = rect
    return _settled(diagram, rects, room)


def add_box(diagram: Diagram, near: Point, room: float) -> tuple[Diagram, str]:
    """The diagram with a box in the free place that is nearest to a point, and that box's key."""
    check_size(diagram.document, "nodes", added=1)
    size, taken = np.array(NEW_SIZE), inflated(rect_array(diagram.obstacles), 2 * room)
    steps = np.mgrid[-20:21, -20:21].reshape(2, -1).T * 20
    corners = (near - size / 2).round() + steps[np.hypot(*steps.T).argsort(kind="stable")]
    free = (at for at in corners if not overlapping(taken, np.r_[at, at + size]).any())
    corner = next(free, corners[0])
    id = _fresh_id(diagram, "box")
    node: Json = {"id": id, "type": "text", "text": str(Message("New box"))}
    node |= _geometry(np.r_[corner, corner + size])
    return _with(diagram, nodes=[*diagram.listed("nodes"), node]), key_of("nodes", id)


def add_group(diagram: Diagram, keys: Collection[str]) -> tuple[Diagram, str]:
    """The diagram with a group around some boxes, and that group's key."""
    check_size(diagram.document, "nodes", added=1)
    rects = inflated(rect_array(diagram.box(key).rect for key in keys), _GROUP_PADDING)
    frame = _geometry(np.r_[rects[:, :2].min(axis=0), rects[:, 2:].max(axis=0)])
    id = _fresh_id(diagram, "group")
    node = {"id": id, "type": "group", "label": str(Message("Group")), **frame}
    return _with(diagram, nodes=[node, *diagram.listed("nodes")]), key_of("nodes", id)


def add_line(diagram: Diagram, start: Box, end: Box) -> tuple[Diagram, str]:
    check_size(diagram.document, "edges", added=1)
    id = _fresh_id(diagram, "line")
    edge = {"id": id, "fromNode": start.id, "toNode": end.id}
    return _with(diagram, edges=[*diagram.listed("edges"), edge]), key_of("edges", id)


def attach(diagram: Diagram, key: str, start: End, end: End) -> Diagram:
    line = diagram.line(key)
    values: Json = {}
    for name, old, new in (("from", line.start, start), ("to", line.end, end)):
        values |= {f"{name}Node": new.box.id, f"{name}Side": new.side or None}
        if new.arrow != old.arrow:
            values[f"{name}End"] = "arrow" if new.arrow else "none"
    return _updated(diagram, {key: values})


def loosen(diagram: Diagram, key: str, which: str, at: Point) -> Diagram:
    """To look at, not to keep: a line's "start" or "end" is held at a point."""
    line = diagram.line(key)
    hand = Box("", "", "group", (*at, *at), "…", "")  # as a group, it is in no other line's way
    loose = End(hand, "", getattr(line, which).arrow)
    line = line._replace(start=loose) if which == "start" else line._replace(end=loose)
    return Diagram(diagram.document, diagram.boxes, {**diagram.lines, key: line})


def relabel(diagram: Diagram, key: str, label: str) -> Diagram:
    """A file or a link keeps what it stands for, and shows that again when its label is empty."""
    box = diagram.boxes.get(key)
    if box and box.kind in TARGET_KINDS:
        return _updated(diagram, {key: {"label": None if label in ("", box.target) else label}})
    name = LABEL_KEYS.get(box.kind, "text") if box else "label"
    return _updated(diagram, {key: {name: None if name == "label" and not label else label}})


def fit_label(diagram: Diagram, key: str, room: float | None) -> Diagram:
    """Grow a box about its centre, so that its lines stay straight, until its whole label shows."""
    box = diagram.box(key)
    left, top, right, bottom = box.rect
    size = right - left, bottom - top
    if box.is_group or (needed := size_for(wording_of(box), *size, box.shape)) == size:
        return diagram
    (width, height), x, y = needed, (left + right) / 2, (top + bottom) / 2
    left, top = round(x - width / 2), round(y - height / 2)
    return reshape(diagram, key, (left, top, left + ceil(width), top + ceil(height)), room)


def recolour(diagram: Diagram, keys: Collection[str], colour: str) -> Diagram:
    return _updated(diagram, {key: {"color": colour or None} for key in keys})


def restyle(diagram: Diagram, keys: Collection[str], name: str, value: str) -> Diagram:
    """Set one of the `styleAttributes`, or with "" take it away, and keep the others."""
    changes = {}
    for key, entry in zip([*diagram.boxes, *diagram.lines], diagram.entries, strict=True):
        if key in keys:
            old = entry.get("styleAttributes")
            styles = dict(old) if isinstance(old, dict) else {}
            styles.pop(name, None)
            if value:
                styles[name] = value
            changes[key] = {"styleAttributes": styles or None}
    return _updated(diagram, changes)


def delete(diagram: Diagram, keys: Collection[str]) -> Diagram:
    """A box takes its lines with it."""
    nodes = zip(diagram.boxes, diagram.listed("nodes"), strict=True)
    edges = zip(diagram.lines.values(), diagram.listed("edges"), strict=True)
    gone = set(keys)
    return _with(
        diagram,
        nodes=[node for key, node in nodes if key not in gone],
        edges=[
            edge
            for line, edge in edges
            if gone.isdisjoint((line.key, line.start.box.key, line.end.box.key))
        ],
    )


def _check_trail(trail: Sequence[Point]) -> None:
    if not len(trail) or any(len(offset) != 2 or not isfinite(sum(offset)) for offset in trail):
        raise InputError("A trail is one or more offsets, each a pair of numbers.")


def _boxes(diagram: Diagram) -> tuple[list[Box], Floats]:
    boxes = list(diagram.boxes.values())
    return boxes, rect_array(box.rect for box in boxes)


def _solid(diagram: Diagram) -> Bools:
    return np.array([not box.is_group for box in diagram.boxes.values()], bool)


def _settled(diagram: Diagram, rects: Floats, room: float | None) -> Diagram:
    """Boxes in their new places, with room made around those that changed."""
    if room is not None:
        solid = _solid(diagram)
        before, after = _boxes(diagram)[1][solid], rects[solid]
        changed = (before != after).any(axis=1)
        for box in np.flatnonzero(changed).tolist():
            make_room(after, box, changed | overlapping(before, before[box]), room)
        rects[solid] = after
    return _placed(diagram, rects)


def _placed(diagram: Diagram, rects: Floats) -> Diagram:
    boxes, before = _boxes(diagram)
    changed = np.flatnonzero((before != rects).any(axis=1))
    return _updated(diagram, {boxes[index].key: _geometry(rects[index]) for index in changed})


def _geometry(rect: Floats) -> Json:
    """In whole numbers, as the format asks."""
    left, top, right, bottom = rect.tolist()
    size = {"width": round(right - left), "height": round(bottom - top)}
    return {"x": round(left), "y": round(top), **size}


def _updated(diagram: Diagram, changes: Mapping[str, Json]) -> Diagram:
    """New values for some boxes and lines, by key. None removes a value."""

    def updated(key: str, entry: Json) -> Json:
        if not (new := changes.get(key)):
            return entry
        return {
            name: value for name, value in (entry | new).items() if new.get(name, "") is not None
        }

    nodes = list(map(updated, diagram.boxes, diagram.listed("nodes")))
    return _with(
        diagram, nodes=nodes, edges=list(map(updated, diagram.lines, diagram.listed("edges")))
    )


def _with(diagram: Diagram, **lists: list[Json]) -> Diagram:
    return diagram_of(diagram.document | lists)


def _fresh_id(diagram: Diagram, noun: str) -> str:
    taken = {entry["id"] for entry in diagram.entries}
    return next(id for number in count(1) if (id := f"{noun}-{number}") not in taken)
