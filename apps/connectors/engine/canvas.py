"""JSON Canvas 1.0, the format of Obsidian's `.canvas` files: https://jsoncanvas.org/spec/1.0/"""

import hashlib
import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import NOTHING, Message
from apps.toolkit.text import decode, read_json
from apps.toolkit.words import counted, quoted

from .diagram import HEADS, SIDES, STROKES, Box, Diagram, End, Json, Line
from .shapes import SHAPES

FARTHEST = 10_000_000  # of a coordinate or a size; within it, lengths add up exactly
LABEL_KEYS = {"text": "text", "file": "file", "link": "url", "group": "label"}
TARGET_KINDS = ("file", "link")  # their key names what they stand for, and "label" may hide it
DEFAULT_ENDS = {"from": "none", "to": "arrow"}
COLOUR = re.compile(r"[1-6]|#(?:[0-9a-fA-F]{3}){1,2}")

_DEEPEST = 50
_KINDS = {dict: Message("an object"), list: Message("a list"), type(None): Message("missing")}


def read_canvas(data: bytes) -> Diagram:
    document = read_json(decode(data))
    if not isinstance(document, dict) or (document and not {"nodes", "edges"} & set(document)):
        raise InputError("This is not a JSON Canvas: expected an object with “nodes” and “edges”.")
    check_size(document, "nodes")
    check_size(document, "edges")
    diagram = diagram_of(document)
    _check_writable(document)
    return diagram


def check_size(document: Json, name: str, added: int = 0) -> None:
    """Refuse too many "nodes" or "edges". It is for what comes in, never for what is stored."""
    most = LIMITS.boxes if name == "nodes" else LIMITS.connectors
    listed = document.get(name)
    if (count := added + (len(listed) if isinstance(listed, list) else 0)) > most:
        size = counted(count, "box", "boxes") if name == "nodes" else counted(count, "line")
        if added:
            raise InputError(
                "The diagram would have {size}, but the limit is {most:,}.", size=size, most=most
            )
        raise InputError("The diagram has {size}, but the limit is {most:,}.", size=size, most=most)


def colour_notice(diagram: Diagram) -> str:
    """A sentence about the colours that were not understood, or ""."""
    colours = [entry.get("color") for entry in diagram.entries]
    if not (odd := [each for each in colours if each not in (None, "") and not _is_colour(each)]):
        return NOTHING
    return Message(
        "{count:,} colour could not be shown, such as {example}: a colour is a preset from “1” to "
        "“6”, or hex such as “#ff8800”. The canvas file keeps what it had.",
        "{count:,} colours could not be shown, such as {example}: a colour is a preset from “1” to "
        "“6”, or hex such as “#ff8800”. The canvas file keeps what it had.",
        count=len(odd),
        example=_shown(odd[0]),
    )


def write_canvas(diagram: Diagram) -> bytes:
    text = json.dumps(diagram.document, indent="\t", ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # half a surrogate pair stays a JSON escape


def diagram_of(document: Json) -> Diagram:
    """The diagram in a parsed file. A fault is named with its place, such as `edges[3]`."""
    nodes = _entries(document, "nodes")
    edges = _entries(document, "edges")
    boxes = {node.id: _box(node) for node in nodes}
    lines = [_line(edge, boxes) for edge in edges]
    return Diagram(
        document, {box.key: box for box in boxes.values()}, {line.key: line for line in lines}
    )


def key_of(collection: str, id: str) -> str:
    """A short name for one of the "nodes" or "edges" that is safe in any markup."""
    digest = hashlib.blake2s(id.encode(errors="surrogatepass"), digest_size=6)
    return collection[0] + digest.hexdigest()


@dataclass
class _Entry:
    """A node or an edge, which knows its place in the file."""

    values: Json
    place: str
    id: str = ""

    def about(self, name: str) -> dict[str, str]:
        """For a refusal: a key's name, and the value that was found."""
        return {"name": name, "found": _shown(self.values.get(name))}

    def refuse(self, problem: Message) -> InputError:
        place = Message("{place} (id {id})", place=self.place, id=quoted(self.id))
        return InputError(
            "{place}: {problem}", place=place if self.id else self.place, problem=problem
        )

    def text(self, name: str, required: bool = False) -> str:
        value = self.values.get(name)
        if value is None and not required:
            return ""
        if not isinstance(value, str):
            raise self.refuse(
                Message("“{name}” is {found}, but must be text in quotes.", **self.about(name))
            )
        return value

    def label(self, name: str) -> str:
        """Text that any page or database can hold."""
        return self.text(name).encode(errors="replace").decode().replace("\0", " ")

    def extra(self, name: str) -> str:
        """A label that a diagram can do without, so any other value counts as none."""
        return self.label(name) if isinstance(self.values.get(name), str) else ""

    def number(self, name: str, least: int) -> float:
        value: Any = self.values.get(name)
        if type(value) not in (int, float) or not least <= value <= FARTHEST:
            raise self.refuse(
                Message(
                    "“{name}” is {found}, but must be a number from {least:,} to {most:,}, "
                    "without quotes.",
                    **self.about(name),
                    least=least,
                    most=FARTHEST,
                )
            )
        return float(value)

    def choice(self, name: str, choices: tuple[str, ...]) -> str:
        if (value := self.text(name)) and value not in choices:
            raise self.refuse(
                Message(
                    "“{name}” is {found}, but must be {others} or {last}.",
                    **self.about(name),
                    others=", ".join(choices[:-1]),
                    last=choices[-1],
                )
            )
        return value

    def style(self, name: str, known: Collection[str]) -> str:
        """One of Advanced Canvas's `styleAttributes`. Any other value is kept, and not shown."""
        styles = self.values.get("styleAttributes")
        value = styles.get(name) if isinstance(styles, dict) else None
        return value if isinstance(value, str) and value in known else ""

    def colour(self) -> str:
        return self.text("color") if _is_colour(self.values.get("color")) else ""


def _is_colour(value: Any) -> bool:
    return isinstance(value, str) and bool(COLOUR.fullmatch(value))


def _shown(value: Any) -> str:
    return _KINDS.get(type(value)) or quoted(value if isinstance(value, str) else json.dumps(value))


def _entries(document: Json, name: str) -> Iterator[_Entry]:
    listed = [] if document.get(name) is None else document[name]
    if not isinstance(listed, list):
        top = _Entry(document, Message("The top level"))
        raise top.refuse(Message("“{name}” is {found}, but must be a list.", **top.about(name)))
    places: dict[str, str] = {}
    for index, values in enumerate(listed):
        entry = _Entry(values, f"{name}[{index}]")
        if not isinstance(values, dict):
            raise InputError("{place}: expected an object in braces.", place=entry.place)
        entry.id = entry.text("id", required=True)
        if places.setdefault(entry.id, entry.place) != entry.place:
            raise entry.refuse(
                Message(
                    "“{name}” is {found}, but must be different from that of {other}.",
                    **entry.about("id"),
                    other=places[entry.id],
                )
            )
        yield entry


def _box(node: _Entry) -> Box:
    x, y = node.number("x", -FARTHEST), node.number("y", -FARTHEST)
    rect = x, y, x + node.number("width", 1), y + node.number("height", 1)
    kind = node.label("type") or "text"
    label, target = node.label(LABEL_KEYS.get(kind, "text")), ""
    if kind in TARGET_KINDS:
        target = label + node.extra("subpath")
        label = node.extra("label") or target
    shape = "" if kind == "group" else node.style("shape", SHAPES)
    return Box(key_of("nodes", node.id), node.id, kind, rect, label, node.colour(), target, shape)


def _line(edge: _Entry, boxes: Mapping[str, Box]) -> Line:
    start, end = _end(edge, "from", boxes), _end(edge, "to", boxes)
    looks = edge.colour(), edge.style("path", STROKES), edge.style("arrow", HEADS)
    return Line(key_of("edges", edge.id), edge.id, start, end, edge.label("label"), *looks)


def _end(edge: _Entry, name: str, boxes: Mapping[str, Box]) -> End:
    box = boxes.get(edge.text(f"{name}Node", required=True))
    if box is None:
        raise edge.refuse(
            Message(
                "“{name}” is {found}, but must be the id of a node. The edge is dangling.",
                **edge.about(f"{name}Node"),
            )
        )
    marker = edge.choice(f"{name}End", ("none", "arrow")) or DEFAULT_ENDS[name]
    return End(box, edge.choice(f"{name}Side", SIDES), marker == "arrow")


def _check_writable(document: Json) -> None:
    """Unknown keys may hold anything, so long as it can be written out again."""
    level: list[Any] = [document]
    for _ in range(_DEEPEST):
        if any(isinstance(value, float) and math.isinf(value) for value in level):
            raise InputError("The JSON holds a number that is too large.")
        holders = (value for value in level if isinstance(value, dict | list))
        level = [
            inner
            for held in holders
            for inner in (held.values() if isinstance(held, dict) else held)
        ]
    if level:
        raise InputError("The JSON is nested too deeply.")
