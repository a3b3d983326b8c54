"""A routed diagram as a draw.io file: https://www.drawio.com/docs/reference/diagram-generation/"""

import html
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from apps.toolkit.drawing.colours import INK, MUTED, PAPER, RULE, WASH, mix
from apps.toolkit.words import printable

from .diagram import Box, Line, Point
from .draw import TAG, Look, parts_of
from .markup import as_html
from .parts import Tag, colour_of, wording_of
from .routing import Routing
from .strokes import Stroke
from .structure import parents_of
from .typesetting import SCALES

Style = dict[str, object]

_LAYER = "1"
_SLANTED = {"size": 14, "fixedSize": 1}
_SHAPES: dict[str, Style] = {
    "": {"rounded": 1, "absoluteArcSize": 1, "arcSize": 16},
    "pill": {"rounded": 1, "arcSize": 50},
    "diamond": {"shape": "rhombus", "perimeter": "rhombusPerimeter"},
    "circle": {"shape": "ellipse", "perimeter": "ellipsePerimeter"},
    "database": {"shape": "cylinder3", "boundedLbl": 1, "size": 9},
    "hexagon": {"shape": "hexagon", "perimeter": "hexagonPerimeter2", **_SLANTED},
    "parallelogram": {"shape": "parallelogram", "perimeter": "parallelogramPerimeter", **_SLANTED},
    "trapezoid": {"shape": "trapezoid", "perimeter": "trapezoidPerimeter", **_SLANTED},
    "predefined-process": {"shape": "process", "size": 8, "fixedSize": 1},
    "document": {"shape": "document", "boundedLbl": 1, "size": 0.2},
}
_GROUP: Style = {
    "container": 1,
    "collapsible": 0,
    "verticalLabelPosition": "top",
    "verticalAlign": "bottom",
    "align": "left",
    "fontStyle": 1,
    "fontColor": MUTED,
}
_HEADS = {"": "block", "circle": "oval", "cross": "cross"}


def write_drawio(routing: Routing, look: Look, title: str) -> bytes:
    """Boxes are children of their groups, and a line is tied to its boxes where it meets them."""
    diagram, file = routing.diagram, Element("mxfile", host="Mazesite")
    page = SubElement(file, "diagram", id="page-1", name=printable(title))
    root = SubElement(SubElement(page, "mxGraphModel", grid="1", gridSize="10", page="0"), "root")
    SubElement(root, "mxCell", id="0")
    SubElement(root, "mxCell", {"id": _LAYER, "parent": "0"})
    by_id, parents = {box.id: box for box in diagram.boxes.values()}, parents_of(diagram)
    holders = set(parents.values())
    for box in sorted(by_id.values(), key=lambda box: -_area(box) * (box.id in holders)):
        _vertex(root, box, by_id[parents[box.id]] if box.id in parents else None)
    parts = parts_of(routing, look)
    for key, line in diagram.lines.items():
        if isinstance(stroke := parts.get(key), Stroke):
            tag, is_square = parts.get(key + TAG), routing.rules.method != "straight"
            geometry = _edge(root, line, stroke, is_square, look.jumps)
            if isinstance(tag, Tag):
                _place_label(geometry, stroke.points, tag.at)
    indent(file)
    written: bytes = tostring(file, "utf-8")
    return written + b"\n"


def _area(box: Box) -> float:
    return (box.rect[2] - box.rect[0]) * (box.rect[3] - box.rect[1])


def _vertex(root: Element, box: Box, parent: Box | None) -> None:
    tint = colour_of(box.colour, "")
    style = {**_SHAPES[box.shape], "whiteSpace": "wrap", "fontSize": 15, "fontColor": INK}
    if box.is_group:
        style |= {
            "fillColor": mix(PAPER, tint or MUTED, 0.07),
            "strokeColor": tint or RULE,
            **_GROUP,
        }
    else:
        style |= {
            "fillColor": mix(PAPER, tint, 0.16) if tint else WASH,
            "strokeColor": tint or MUTED,
        }
    cell = _cell(
        root, box.key, wording_of(box), style, vertex="1", parent=parent.key if parent else _LAYER
    )
    (left, top, right, bottom), (x, y) = box.rect, parent.rect[:2] if parent else (0, 0)
    _child(
        cell,
        "mxGeometry",
        "geometry",
        x=left - x,
        y=top - y,
        width=right - left,
        height=bottom - top,
    )


def _edge(root: Element, line: Line, stroke: Stroke, is_square: bool, jumps: bool) -> Element:
    style: Style = {
        "edgeStyle": "orthogonalEdgeStyle" if is_square else "none",
        "rounded": int(stroke.rounded),
        "strokeColor": stroke.colour,
        "strokeWidth": 3 if stroke.thick else 1.5,
        "fontColor": INK,
        "fontSize": 12,
        "labelBackgroundColor": PAPER,
    }
    if stroke.dash:
        style |= {
            "dashed": 1,
            "fixDash": 1,
            "dashPattern": f"{max(stroke.dash[0], 1):.0f} {stroke.dash[1]:.0f}",
        }
    if jumps:
        style |= {"jumpStyle": "arc", "jumpSize": 10}
    ends = ("start", "exit", line.start.box, 0), ("end", "entry", line.end.box, -1)
    for arrow, port, box, index in ends:
        (x, y), (left, top, right, bottom) = stroke.points[index], box.rect
        style[f"{arrow}Arrow"] = _HEADS[stroke.head] if stroke.arrows[index] else "none"
        style[f"{port}X"] = round((x - left) / (right - left), 6)
        style[f"{port}Y"] = round((y - top) / (bottom - top), 6)
        style[f"{port}Perimeter"] = 0
    tied = {"source": line.start.box.key, "target": line.end.box.key}
    cell = _cell(root, line.key, line.label, style, edge="1", parent=_LAYER, **tied)
    geometry = _child(cell, "mxGeometry", "geometry", relative=1)
    if corners := stroke.points[1:-1]:
        waypoints = _child(geometry, "Array", "points")
        for x, y in corners:
            SubElement(waypoints, "mxPoint", _numbers({"x": x, "y": y}))
    return geometry


def _place_label(geometry: Element, points: Sequence[Point], at: Point) -> None:
    """A label is placed by its share of the way, from -1 to 1, and an offset from there."""
    import shapely  # slow to import

    path = shapely.LineString(points)
    share = path.project(shapely.Point(at), normalized=True)
    x, y = path.interpolate(share, normalized=True).coords[0]
    geometry.set("x", f"{2 * share - 1:.4f}")
    _child(geometry, "mxPoint", "offset", x=at[0] - x, y=at[1] - y)


def _cell(root: Element, id: str, label: str, style: Style, **more: str) -> Element:
    value = as_html(label, html.escape)
    for level in range(1, 7):
        sized = f'<h{level} style="margin:0;font-size:{SCALES.get(level, 1)}em">'
        value = value.replace(f"<h{level}>", sized)
    written = "".join(f"{name}={value};" for name, value in {**style, "html": 1}.items())
    return SubElement(root, "mxCell", {"id": id, "value": value, "style": written, **more})


def _child(parent: Element, tag: str, role: str, **numbers: float) -> Element:
    return SubElement(parent, tag, {**_numbers(numbers), "as": role})


def _numbers(numbers: Mapping[str, float]) -> dict[str, str]:
    return {name: f"{round(value, 2):.12g}" for name, value in numbers.items()}
