"""From a flowchart's text to a diagram that is laid out."""

import html
import re
from itertools import count
from typing import NamedTuple

from apps.toolkit.effort import MICROSECOND, expect
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message
from apps.toolkit.words import one_line, quoted

from ..arrange import arranged
from ..canvas import diagram_of
from ..diagram import Diagram, Json
from ..structure import DIRECTION, SPAN
from ..typesetting import MOST_CHARACTERS
from .colours import colour_in
from .parsing import Chart, Node, Parser, Style
from .scanner import Link, Scanner
from .vocabulary import DIRECTIONS, OTHER_KINDS
from .wording import from_mermaid, has_picture

LONGEST = 500_000  # characters

_FENCE = re.compile(r"^[ \t]*+(```+|~~~+|:::) *mermaid\b[^\n]*+\n", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*+\n(.*?)^[ \t]*+---[ \t]*+$", re.MULTILINE | re.DOTALL)
_TITLE = re.compile(r"""\A\s*+title:(.*)|^title:(.*)""", re.MULTILINE)
_HEADER = re.compile(
    r"(?:flowchart(?:-elk|-v2)?|graph)(?![^\s;])(?:[ \t]++(T[BD]|BT|LR|RL|[v^<>])(?![^\s;%]))?"
)
_OTHER = re.compile(f"(?:{OTHER_KINDS.replace(' ', '|')})(?:-beta|-v2)?(?![^\\s:;])")
_MOST_NAMED = 8


class Flowchart(NamedTuple):
    diagram: Diagram
    title: str
    notices: list[str]


def is_mermaid(text: str) -> bool:
    """Of any kind. It may stand in a Markdown file's fence."""
    if text.lstrip().startswith(("{", "[")):
        return False
    scanner, _ = _opened(text[:LONGEST])
    return bool(scanner.take(_HEADER) or scanner.take(_OTHER) or _FENCE.search(text, 0, LONGEST))


def read_mermaid(text: str) -> Flowchart:
    if len(text) > LONGEST:
        raise InputError("A Mermaid file may have up to {most:,} characters.", most=LONGEST)
    expect(seconds=len(text) * 10 * MICROSECOND)
    scanner, title = _opened(text)
    if other := scanner.take(_OTHER):
        raise InputError(
            "This is a Mermaid {kind}, but only a “flowchart” or “graph” can be read.",
            kind=quoted(other[0]),
        )
    if not (header := scanner.take(_HEADER)):
        raise scanner.expected(Message("“flowchart” or “graph”"))
    chart = Parser(scanner, DIRECTIONS[header[1] or "TB"]).parse()
    if sum(len(link.text) for *_, link in chart.links) > LONGEST:  # “&” multiplies them
        raise InputError(
            "The lines' labels may have up to {most:,} characters in all.", most=LONGEST
        )
    diagram, notices = arranged(diagram_of(_document(chart)), chart.direction, chart.parents)
    notices += _notices(chart)
    if len(_FENCE.findall(text)) > 1:
        notices.append(Message("The file has several Mermaid diagrams. This is the first."))
    return Flowchart(diagram, title, notices)


def _opened(text: str) -> tuple[Scanner, str]:
    """A scanner at the diagram's first word, and the title in its front matter."""
    scanner, title = Scanner(text, 0), ""
    if fence := _FENCE.search(text):
        closing = re.compile(f"^[ \\t]*+{fence[1]}", re.MULTILINE).search(text, fence.end())
        scanner = Scanner(text[: closing.start() if closing else None], fence.end())
    scanner.skip_gap()
    if (matter := scanner.take(_FRONT_MATTER)) and (named := _TITLE.search(matter[1])):
        title = (named[1] or named[2] or "").strip()
        if quotes := re.fullmatch(r"""(["'])(.*)\1""", title):
            title = quotes[2].replace("''", "'")
    scanner.skip_gap()
    return scanner, one_line(html.unescape(title))[:200]


def _document(chart: Chart) -> Json:
    """Groups come first, as they lie behind. Everything is yet to be placed."""
    ids = sorted(chart.nodes, key=lambda id: not chart.nodes[id].is_group)
    nodes = [{"id": id, **_node(chart, chart.nodes[id])} for id in ids]
    taken, edges = set(ids), []
    for number, (start, end, link) in enumerate(chart.links):
        name = link.id or f"{start}-{end}"
        id = next(x for n in count(1) if (x := f"{name}-{n}" if n > 1 else name) not in taken)
        taken.add(id)
        style = chart.link_styles["default"] | chart.link_styles[str(number)]
        edges.append({"id": id, "fromNode": start, "toNode": end, **_edge(chart, link, style)})
    return {"nodes": nodes, "edges": edges}


def _node(chart: Chart, node: Node) -> Json:
    style: Style = {}
    for name in dict.fromkeys(["" if node.is_group else "default", *node.classes]):
        style |= chart.class_styles[name]
    values = {"x": 0, "y": 0, "width": 1, "height": 1}
    given = {"color": colour_in(style | node.style, chart.skipped), DIRECTION: node.direction}
    if node.is_group:
        return {"type": "group", **values, **_given(label=_label(node.text), **given)}
    shape = _given(styleAttributes=_given(shape=node.shape), **given)
    return {"type": "text", "text": _label(node.text), **values, **shape}


def _edge(chart: Chart, link: Link, style: Style) -> Json:
    return _given(
        label=_label(link.text),
        color=colour_in(style, chart.skipped),
        fromEnd="arrow" if link.arrows[0] else "",
        toEnd="" if link.arrows[1] else "none",
        styleAttributes=_given(path=link.stroke, arrow=link.head),
        **{SPAN: link.span > 1 and link.span},
    )


def _given(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}


def _label(text: str) -> str:
    if len(label := from_mermaid(text)) > MOST_CHARACTERS:
        raise InputError(
            "The label {start} has more than the limit of {most:,} characters.",
            start=quoted(label),
            most=MOST_CHARACTERS,
        )
    return label


def _notices(chart: Chart) -> list[str]:
    notices: list[str] = []
    if chart.skipped:
        names = [*map(quoted, list(chart.skipped)[:_MOST_NAMED])]
        names += ["…"] * (len(chart.skipped) > _MOST_NAMED)
        notices.append(Message("Some styles were skipped: {names}.", names=", ".join(names)))
    texts = [node.text for node in chart.nodes.values()] + [x.text for *_, x in chart.links]
    if any(map(has_picture, set(texts))):
        notices.append(Message("Icons and images in labels were left out."))
    return notices
