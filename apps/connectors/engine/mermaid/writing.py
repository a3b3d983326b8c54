"""A diagram as a flowchart. Mermaid has no positions, so it lays the boxes out in its own way."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from apps.toolkit.drawing.colours import PAPER, mix
from apps.toolkit.words import one_line

from ..diagram import Box, Diagram, Line
from ..parts import colour_of, wording_of
from ..structure import direction_of, own_directions, parents_of, spans_of
from .vocabulary import BRACKETS, TIPS
from .wording import to_mermaid

_PLAIN_ID = re.compile(
    r"(?!(?:end|graph|flowchart|subgraph|direction|style|class|classDef|linkStyle|click|call|href|"
    r"default|interpolate|_self|_blank|_parent|_top)$)[A-Za-z_][A-Za-z0-9_]{0,60}"
)
_BRACKETS = {shape: (opening, closing) for opening, closing, shape in reversed(BRACKETS)}
_TIPS = {head: tip for tip, head in TIPS.items()}


def write_mermaid(diagram: Diagram, title: str = "") -> str:
    ids, children = _ids(diagram), defaultdict(list)
    parents, directions, spans = parents_of(diagram), own_directions(diagram), spans_of(diagram)
    for box in diagram.boxes.values():
        children[parents.get(box.id)].append(box)

    def declared(box: Box) -> Iterator[str]:
        id, text = ids[box.id], to_mermaid(wording_of(box))
        if box.is_group or children[box.id]:
            inner = [f"direction {directions[box.id]}"] if box.id in directions else []
            inner += (row for child in children[box.id] for row in declared(child))
            yield from (f"subgraph {id} [{text}]", *(f"  {row}" for row in inner), "end")
        elif box.shape == "document":
            yield f"{id}@{{ shape: doc, label: {text} }}"
        else:
            yield id + text.join(_BRACKETS[box.shape])

    rows = [row for box in children[None] for row in declared(box)]
    for line in diagram.lines.values():
        rows.append(_link(line, ids, spans[line.id]))
    for box in diagram.boxes.values():
        if colour := colour_of(box.colour, ""):
            rows.append(f"style {ids[box.id]} fill:{mix(PAPER, colour, 0.16)},stroke:{colour}")
    for number, line in enumerate(diagram.lines.values()):
        if colour := colour_of(line.colour, ""):
            rows.append(f"linkStyle {number} stroke:{colour}")
    matter = "---\ntitle: '{}'\n---\n".format(one_line(title).replace("'", "''")) if title else ""
    return matter + f"flowchart {direction_of(diagram)}\n" + "".join(f"  {row}\n" for row in rows)


def _ids(diagram: Diagram) -> dict[str, str]:
    own = {box.id for box in diagram.boxes.values()}
    fresh = (id for number in count(1) if (id := f"n{number}") not in own)
    return {
        box.id: box.id if _PLAIN_ID.fullmatch(box.id) else next(fresh)
        for box in diagram.boxes.values()
    }


def _link(line: Line, ids: Mapping[str, str], span: int) -> str:
    """Mermaid has no arrow at the start alone, so such a line is turned round."""
    start, end = line.start, line.end
    if start.arrow and not end.arrow:
        start, end = end, start
    tip = _TIPS[line.head] if end.arrow else ""
    if not line.is_drawn:
        link = "~" * (span + 2)
    elif line.stroke in ("", "thick"):
        dash = "=" if line.stroke else "-"
        link = dash * (span + 1) + (tip or dash)
    else:
        link = "-" + "." * span + "-" + tip
    back = tip.replace(">", "<") if start.arrow and line.is_drawn else ""
    text = f"|{to_mermaid(line.label)}|" if line.label.strip() else ""
    return f"{ids[start.box.id]} {back}{link}{text} {ids[end.box.id]}"
