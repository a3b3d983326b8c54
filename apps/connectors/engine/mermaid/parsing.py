"""A flowchart's statements, read into the chart that they describe."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count, product
from typing import NamedTuple

from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message
from apps.toolkit.words import quoted

from ..structure import DEEPEST
from .scanner import ID, Link, Scanner
from .vocabulary import DIRECTIONS, NAMED_SHAPES

_KEYWORD = re.compile(
    r"(subgraph|end)(?![^\s;%\"\[])"
    r"|(direction|style|classDef|class|linkStyle|click)[ \t]+(?=[\w\"])"
    r"|(acc)(?:(?:Title|Descr)\s*:[^\n]*|Descr\s*\{[^}]*\})"
)
_REST = re.compile(r'(?:"[^"\n]*+"|%(?!%)|[^;\n%])*+')
_PROPERTY = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+((?:\([^()]*+\)|[^,])*+)")
_LONGEST_STYLE = 500
_MOST_MENTIONS = 10  # for each box and line that a diagram may have
_END = re.compile(r";|\n|\Z|(?=%%)")
_CLASS = re.compile(r":::((?:\w|-(?![->.]))++)")

Style = dict[str, str]  # CSS


@dataclass
class Node:
    text: str  # as Mermaid has it
    shape: str = ""
    is_group: bool = False
    direction: str = ""
    classes: list[str] = field(default_factory=list)
    style: Style = field(default_factory=dict)


@dataclass
class Chart:
    direction: str
    nodes: dict[str, Node] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)
    links: list[tuple[str, str, Link]] = field(default_factory=list)
    class_styles: dict[str, Style] = field(default_factory=lambda: defaultdict(dict))
    link_styles: dict[str, Style] = field(default_factory=lambda: defaultdict(dict))  # by number
    skipped: dict[str, None] = field(default_factory=dict)  # Mermaid's words, in order


class _OpenSubgraph(NamedTuple):
    id: str
    named: list[str]  # the ids that were mentioned in it
    at: int  # in the text, for an error


class Parser:
    def __init__(self, scanner: Scanner, direction: str) -> None:
        self.scanner, self.chart = scanner, Chart(direction)
        self._open: list[_OpenSubgraph] = []
        self._mentions = count()
        self._link_ids: set[str] = set()
        self._classes: list[tuple[str, str]] = []

    def parse(self) -> Chart:
        scanner = self.scanner
        while True:
            scanner.skip_gap()
            if scanner.at == len(scanner.text):
                break
            if keyword := scanner.take(_KEYWORD):
                self._command(keyword[keyword.lastindex or 0])
            elif not scanner.take(";"):
                self._chain()
        if self._open:
            scanner.at = self._open[-1].at
            raise scanner.error(Message("this subgraph has no “end”."))
        for id, name in self._classes:
            self.chart.nodes.get(id, Node("")).classes.append(name)
        return self.chart

    def _command(self, keyword: str) -> None:
        if keyword == "subgraph":
            return self._begin_subgraph()
        if keyword == "end":
            return self._end_subgraph()
        rest = found[0].strip() if (found := self.scanner.take(_REST)) else ""
        names, value = [*re.sub(r",\s+", ",", rest).split(maxsplit=1), "", ""][:2]
        if len(value) > _LONGEST_STYLE and keyword not in ("click", "acc"):
            raise self.scanner.error(
                Message("a style has more than {most:,} characters.", most=_LONGEST_STYLE)
            )
        style = dict(_PROPERTY.findall(value))
        for name in names.split(","):
            if keyword == "direction" and self._open:
                self.chart.nodes[self._open[-1].id].direction = DIRECTIONS.get(name, "")
            elif keyword == "style":
                self._node(name).style |= style
            elif keyword == "class":
                self._classes.append((name, value))
            elif keyword == "classDef":
                self.chart.class_styles[name] |= style
            elif keyword == "linkStyle":
                self.chart.link_styles[name] |= style
            elif keyword == "click":
                self.chart.skipped[keyword] = None
        return None

    def _begin_subgraph(self) -> None:
        scanner = self.scanner
        if len(self._open) == DEEPEST:
            raise scanner.error(
                Message("subgraphs are nested more than {most} deep.", most=DEEPEST)
            )
        found = scanner.take(r'"([^"]*+)"|(?:%(?!%)|[^\[;\n%])*+')
        name = (found[found.lastindex or 0] if found else "").strip()
        title = scanner.bracketed()
        is_named = name and (title or not re.search(r"\s", name))
        unnamed = f"subGraph{sum(node.is_group for node in self.chart.nodes.values())}"
        name, _, class_name = name.partition(":::")
        node = self._node(id := name if is_named else unnamed)
        node.text, node.is_group = title[0] if title else name, True
        node.classes.append(found[1] if (found := scanner.take(_CLASS)) else class_name)
        self._mention(id)
        self._open.append(_OpenSubgraph(id, [], scanner.at))

    def _end_subgraph(self) -> None:
        """A node belongs to the first subgraph to end that names it."""
        if not self._open:
            raise self.scanner.error(
                Message("this “end” closes no subgraph. A node cannot be called “end”.")
            )
        (id, named, _), parents = self._open.pop(), self.chart.parents
        around = [id]
        while around[-1] in parents:
            around.append(parents[around[-1]])
        for member in set(named).difference(around, parents):
            parents[member] = id

    def _chain(self) -> None:
        starts = self._nodes()
        while link := self.scanner.link():
            self.scanner.skip_gap()
            ends = self._nodes()
            if len(self.chart.links) + len(starts) * len(ends) > LIMITS.connectors:
                raise self.scanner.error(
                    Message(
                        "the chart has more than the limit of {most:,} lines.",
                        most=LIMITS.connectors,
                    )
                )
            self.chart.links += ((start, end, link) for start, end in product(starts, ends))
            self._link_ids.add(link.id)
            starts = ends
        if not self.scanner.take(_END):
            raise self.scanner.expected(Message("a link such as “-->”, or a new line"))

    def _nodes(self) -> list[str]:
        ids = [self._vertex()]
        while self.scanner.take("&"):
            self.scanner.skip_gap()
            ids.append(self._vertex())
        return ids

    def _vertex(self) -> str:
        scanner = self.scanner
        if not (found := scanner.take(ID)):
            raise scanner.expected(Message("a node's id, such as A in A[Text]"))
        id = found[0]
        if next(self._mentions) > _MOST_MENTIONS * (LIMITS.boxes + LIMITS.connectors):
            raise scanner.error(Message("nodes are named more often than any chart could need."))
        node = Node("") if id in self._link_ids else self._node(id)
        if drawn := scanner.bracketed():
            node.text, node.shape = drawn
        while class_name := scanner.take(_CLASS):
            self._classes.append((id, class_name[1]))
        for key, value in scanner.data().items():
            if key == "label":
                node.text = value
            elif key == "shape" and value in NAMED_SHAPES:
                node.shape = NAMED_SHAPES[value]
            else:
                self.chart.skipped[f"shape: {value}" if key == "shape" else key] = None
        if class_name := scanner.take(_CLASS):
            self._classes.append((id, class_name[1]))
        self._mention(id)
        return id

    def _node(self, id: str) -> Node:
        if id not in self.chart.nodes and len(self.chart.nodes) >= LIMITS.boxes:
            raise self.scanner.error(
                Message(
                    "with {id}, the chart has more than the limit of {most:,} boxes.",
                    id=quoted(id),
                    most=LIMITS.boxes,
                )
            )
        return self.chart.nodes.setdefault(id, Node(id))

    def _mention(self, id: str) -> None:
        if self._open and id in self.chart.nodes:
            self._open[-1].named.append(id)
