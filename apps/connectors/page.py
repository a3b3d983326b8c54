"""What the editor's page and its script are told about a routed diagram."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string

from apps.common.downloads import READ_BY_PEOPLE, download_menu
from apps.jobs.queue import job_of
from apps.toolkit.drawing import Paint, Picture, to_svg
from apps.toolkit.messages import Message, joined

from .api import DIRECTION, describe
from .editing import ChangeBox, ChangeLine, Recolour, Reshape, Selection
from .engine.diagram import SIDES, Box, Diagram, End, Json, Point
from .engine.draw import TAG, Grid, Part, draw_parts, parts_of
from .engine.history import History
from .engine.line import measure
from .engine.markup import plain
from .engine.parts import PRESETS
from .engine.routing import Routing
from .engine.samples import SAMPLES, sample
from .engine.shapes import SHAPES
from .engine.structure import direction_of
from .forms import BoxForm, LineForm, SettingsForm, StrokeForm
from .state import DiagramState

_MOST_MOVING_NODES = 10_000  # a larger grid is drawn without them until the edit is made


def editor_context(state: DiagramState) -> dict[str, Any]:
    shown, form = scene(state), SettingsForm(state.settings.texts(), state.refusal)
    return {
        "state": state,
        "scene": shown,
        "drawing": shown.pop("drawing"),
        "inspector": shown.pop("inspector"),
        "title": state.item.title,
        "item": state.key and state.item,
        "form": form,
        "switches": [
            form[name] for name in ("grid", "nudge", "push", "arrowheads", "rounded", "jumps")
        ],
        "directions": DIRECTION.labels,
        "samples": {name: title for name, (title, _) in SAMPLES.items()},
        "names": _names(state.item.diagram),
        "job": shown["slow"] and job_of(state.item),
    }


def scene(state: DiagramState) -> Json:
    """All that the script shows, when the page opens and after each edit."""
    diagram, history = state.item.diagram, History.from_json(state.item.history)
    routing = state.router.or_straight(diagram)
    parts = parts_of(routing, state.settings.look)
    return {
        "drawing": to_svg(draw_parts(parts, state.item.title), {"class": "drawing themed"}),
        "items": _items(routing, parts, [*diagram.boxes, *diagram.lines]),
        "summary": str(describe(routing)),
        "undo": bool(history.undos),
        "redo": bool(history.redos),
        "slow": routing.rules != state.settings.rules,
        "url": state.url(),
        "query": f"?{urlencode(state.full_query)}",
        "settings": urlencode(state.settings.texts()),
        "restyled": bool(state.key and state.may_edit and state.query),
        "downloads": _downloads(state),
        "direction": direction_of(diagram),
        "editable": state.may_edit,
        "selected": state.selection.keys,
        "inspector": inspector(state),
    }


def _downloads(state: DiagramState) -> list[Json]:
    is_translated = state.sample and state.item.diagram.labels != sample(state.sample).labels
    in_english = Message("Labels in English. Save the sample first to keep these.")
    entries = []
    for file in download_menu(state.result, state.url, **state.full_query):
        caution = in_english if is_translated and file.ending not in READ_BY_PEOPLE else ""
        entries.append({**vars(file), "leaves_out": str(joined([file.leaves_out, caution]))})
    return entries


def changes(state: DiagramState) -> Json:
    """Only the parts that differ, so that a step of a drag costs little however large the rest."""
    edited, look = state.versions()[-1].diagram, state.settings.look
    before, after = state.router.with_preview(state.item.diagram, edited)
    old, new = parts_of(before, look), parts_of(after, look)
    changed = {name: part for name, part in new.items() if part != old.get(name)}
    if look.grid:
        changed["grid"] = Grid(after.diagram, after.rules.margin, _MOST_MOVING_NODES)
    return {
        "drawing": to_svg(draw_parts(changed, "")),
        "items": _items(after, new, dict.fromkeys(name.removesuffix(TAG) for name in changed)),
        "hidden": list(old.keys() - new.keys()),
        "summary": str(describe(after)),
    }


def inspector(state: DiagramState) -> str:
    """The forms for whatever is selected."""
    keys, colour = state.selection.keys, Recolour.present(state.selection).get("colour")
    swatches = {"": Message("No colour")} | {value: name for value, (name, _) in PRESETS.items()}
    if colour:
        swatches.setdefault(colour, colour)
    context = {"state": state, "query": f"?{urlencode(state.full_query)}", "keys": keys}
    forms = _forms(state.selection) if len(keys) == 1 else {}
    if state.selection.solid_boxes():
        context |= {"shapes": _shape_icons(), **Reshape.present(state.selection)}
    context |= {"colour": colour, "swatches": swatches, **forms}
    return render_to_string("connectors/inspector.html", context, state.request)


def _forms(selection: Selection) -> dict[str, Any]:
    line, boxes = LineForm(ChangeLine.present(selection)), selection.diagram.boxes
    for name in ("start", "end"):
        line.own_field(name).widget.choices = [(key, _name_of(box)) for key, box in boxes.items()]
    if box := boxes.get(selection.keys[0]):
        return {"line": line, "box": BoxForm(ChangeBox.present(selection)), "target": box.target}
    return {
        "line": line,
        "stroke": StrokeForm({"stroke": selection.diagram.lines[selection.keys[0]].stroke}),
    }


@cache
def _shape_icons() -> list[tuple[str, str, str]]:
    """Each shape's name, title and picture."""
    icons = []
    for name, shape in SHAPES.items():
        size = (21 if name == "circle" else 32), 21
        paths = [draw(*size) for draw in (shape.outline, shape.detail) if draw]
        layers = [Paint(path, stroke="currentColor", width=4.5) for path in paths]
        picture = Picture(72, 56, layers, background=None, left=-36, top=-28)
        icons.append((name, shape.title, to_svg(picture, {"aria-hidden": "true"})))
    return icons


def _names(diagram: Diagram) -> dict[str, str]:
    """Every box and line, by key, in words."""
    boxes = {key: _name_of(box) for key, box in diagram.boxes.items()}
    return boxes | {
        key: f"{_name_of(line.start.box)} → {_name_of(line.end.box)}"
        for key, line in diagram.lines.items()
    }


def _name_of(box: Box) -> str:
    text = box.label[:200] if box.target else plain(box.label[:200])
    return " ".join(text.split())[:40] or str(Message("Unlabelled"))


def _items(routing: Routing, parts: Mapping[str, Part], keys: Collection[str]) -> list[Json]:
    boxes, lines, named = routing.diagram.boxes, routing.diagram.lines, _names(routing.diagram)
    return [
        {
            "key": key,
            "name": named[key],
            **(_box(boxes[key]) if key in boxes else _line(routing, key)),
            **({"tag": parts[key + TAG].bounds()} if key + TAG in parts else {}),
        }
        for key in keys
        if key in boxes or key in lines
    ]


def _box(box: Box) -> Json:
    return {"kind": "group" if box.is_group else "box", "rect": box.rect, "label": box.label}


def _line(routing: Routing, key: str) -> Json:
    line, (corners, margin) = routing.diagram.lines[key], routing.routes[key]
    points = corners.round(2).tolist()
    length, turns = measure(points)
    ends = {"start": _end(line.start, points[0]), "end": _end(line.end, points[-1])}
    facts = {"length": length, "turns": turns, "margin": margin}
    return {"kind": "line", "points": points, "label": line.label, **ends, **facts}


def _end(end: End, point: Point) -> Json:
    """Its box, and the side that the line does leave by, whoever chose it."""
    nearest = min(range(4), key=lambda side: abs(end.box.rect[side] - point[side % 2]))
    return {"box": end.box.key, "side": end.side or SIDES[nearest], "auto": not end.side}
