"""Diagrams to start from."""

from collections.abc import Callable
from functools import cache

from apps.toolkit.languages import ENGLISH, speaking
from apps.toolkit.messages import Message
from apps.toolkit.rng import below, seeded
from apps.toolkit.values import Choice

from .canvas import diagram_of
from .diagram import SIDES, Diagram, Json

DEFAULT_SAMPLE = "two"


@cache
def sample(name: str, lang: str = ENGLISH.code) -> Diagram:
    """Its labels are in that language. Its ids are the same in all."""
    with speaking(lang):
        nodes, edges = SAMPLES[Choice.of(*SAMPLES).read(name)][1]()
    numbered = [{"id": f"line-{number}", **edge} for number, edge in enumerate(edges, 1)]
    return diagram_of({"nodes": nodes, "edges": numbered})


def _box(text: str, x: int, y: int, width: int = 140, height: int = 60, colour: str = "") -> Json:
    node = {"id": text.lower(), "type": "text", "text": str(text), "color": colour}
    return _given({**node, "x": x, "y": y, "width": width, "height": height})


def _group(label: str, x: int, y: int, width: int, height: int) -> Json:
    node = {"id": label.lower(), "type": "group", "label": str(label)}
    return {**node, "x": x, "y": y, "width": width, "height": height}


def _line(start: str, end: str, label: str = "", colour: str = "") -> Json:
    """An end is written "box:side", or "box" for any side."""
    (from_node, _, from_side), (to_node, _, to_side) = start.partition(":"), end.partition(":")
    ends = {"fromNode": from_node, "fromSide": from_side, "toNode": to_node, "toSide": to_side}
    return _given({**ends, "label": str(label), "color": colour})


def _given(values: Json) -> Json:
    return {name: value for name, value in values.items() if value != ""}


Contents = tuple[list[Json], list[Json]]


def _two() -> Contents:
    boxes = [
        _box(Message("Drag me"), 0, 0, 160, 70, "6"),
        _box(Message("Or me"), 280, 170, 160, 70, "4"),
    ]
    return boxes, [_line("drag me:right", "or me:left")]


def _flowchart() -> Contents:
    boxes = [
        _group(Message("Workshop"), 190, -30, 420, 270),
        _box(Message("Idea"), -10, 0, 120, colour="3"),
        _box(Message("Generate"), 220, 0, colour="6"),
        _box(Message("Solve"), 440, 0, colour="6"),
        _box(Message("Hard enough?"), 330, 150, colour="5"),
        _box(Message("Print"), 490, 350, 120, colour="4"),
        _box(Message("Library"), 240, 330, 120),
        _box(Message("Class"), -10, 240, 120, colour="2"),
    ]
    return boxes, [
        _line("idea:right", "generate:left"),
        _line("generate:right", "solve:left"),
        _line("solve:bottom", "hard enough?:top"),
        _line("hard enough?:left", "generate:bottom", Message("no"), "1"),
        _line("hard enough?:right", "print:top", Message("yes"), "4"),
        _line("hard enough?:bottom", "library:top"),
        _line("library:left", "class:right", Message("share")),
        _line("print:bottom", "class:bottom", Message("hand out")),
        _line("class:top", "idea:bottom", Message("asks for more")),
    ]


def _obstacles() -> Contents:
    walls = (170, -130, 230), (290, 30, 260), (410, -90, 220), (530, 70, 200)
    boxes = [
        _box(name, x, y, 44, height) for name, (x, y, height) in zip("ABCD", walls, strict=True)
    ]
    boxes += (
        _box(Message("Start"), 0, 50, 110, colour="5"),
        _box(Message("Goal"), 640, 110, 110, colour="4"),
    )
    return boxes, [_line("start:right", "goal:left", colour="1")]


def _bundle() -> Contents:
    boxes = [
        _box(Message("Hub"), 0, 110, 130, 150, "6"),
        _box(Message("In the way"), 230, 60, 110, 220),
    ]
    for n in range(1, 6):
        boxes.append(_box(Message("Leaf {number}", number=n), 520, 84 * n - 90, 120, 48, str(n)))
    lines = [_line("hub:right", f"leaf {n}:left", colour=str(n)) for n in range(1, 6)]
    return boxes, [*lines, _line("hub:top", "hub:left", colour="6")]


def _crowd() -> Contents:
    rng, boxes, lines = seeded(8), [], []
    for n in range(60):
        x, y = n % 10 * 190 + below(rng, 40), n // 10 * 170 + below(rng, 70)
        boxes.append(_box(str(n + 1), x, y, 70 + below(rng, 40), 50, str(n % 7 or "")))
    for n in range(50):
        other = min(n // 10 + 1 + below(rng, 2), 5) * 10 + min(n % 10 + below(rng, 3), 9)
        ends = (f"{box + 1}:{SIDES[below(rng, 4)]}" for box in (n, other))
        lines.append(_line(next(ends), next(ends), colour=str(n % 7 or "")))
    return boxes, lines


SAMPLES: dict[str, tuple[str, Callable[[], Contents]]] = {
    "two": (Message("Two boxes"), _two),
    "flowchart": (Message("Flowchart"), _flowchart),
    "obstacles": (Message("Obstacles"), _obstacles),
    "bundle": (Message("Shared port"), _bundle),
    "crowd": (Message("Sixty boxes"), _crowd),
    "blank": (Message("Blank"), lambda: ([], [])),
}
