"""What can be asked of the connector tool."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from apps.toolkit.drawing import Picture, to_pdf, to_png, to_svg
from apps.toolkit.drawing.fonts import undrawable_notice
from apps.toolkit.files import Source, load_source
from apps.toolkit.kinds import expecting
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import NOTHING, Message, joined
from apps.toolkit.options import Options, altered, option
from apps.toolkit.progress import Report, silently
from apps.toolkit.results import Result, export
from apps.toolkit.text import read_text
from apps.toolkit.values import Choice, Switch, Whole
from apps.toolkit.words import counted

from .engine import routing as engine
from .engine.arrange import arranged
from .engine.canvas import colour_notice, read_canvas, write_canvas
from .engine.crossings import count_crossings
from .engine.diagram import Diagram, Point
from .engine.draw import Look, draw
from .engine.drawio import write_drawio
from .engine.formats import check_is_json
from .engine.line import measure
from .engine.mermaid.reading import is_mermaid, read_mermaid
from .engine.mermaid.writing import write_mermaid
from .engine.routing import Routing, Rules

_LONGEST_PNG_SIDE = 6_000
_LONGEST_PDF_SIDE = 14_400  # points, the most that PDF allows

_METHODS = {
    "orthogonal": Message("Orthogonal"),
    "shortest": Message("Shortest"),
    "straight": Message("Straight"),
    "tidy": Message("Tidy"),
}
_STYLES = {"solid": Message("Solid"), "dashed": Message("Dashed"), "dotted": Message("Dotted")}
DIRECTION = Choice(
    {"TB": Message("Down"), "LR": Message("Right"), "BT": Message("Up"), "RL": Message("Left")}
)


class RouteOptions(Options):
    """A diagram's looks."""

    method: str = option(
        Choice(_METHODS),
        Rules().method,
        "Method",
        "Shortest lines with their steps centred, shortest lines as found, straight ones, or "
        "those with few turns and crossings.",
    )
    margin: int = option(Whole(1, 200), Rules().margin, "Margin", "How far lines keep from boxes.")
    nudge: bool = option(
        Switch(), True, "Nudge lines apart", "Whether lines that share a corridor or a port part."
    )
    style: str = option(Choice(_STYLES), Look().style, "Line style", "How pictures draw a line.")
    arrowheads: bool = option(Switch(), True, "Arrowheads", "Whether pictures show arrowheads.")
    rounded: bool = option(Switch(), True, "Rounded corners", "Whether pictures round each turn.")
    jumps: bool = option(Switch(), False, "Line jumps", "Draw a jump where two lines cross.")

    @property
    def rules(self) -> Rules:
        return Rules(self.method, self.margin, self.nudge)

    @property
    def look(self) -> Look:
        return Look(self.style, self.arrowheads, self.rounded, jumps=self.jumps)

    @property
    def looks(self) -> dict[str, Any]:
        """These values, less any that a subclass adds."""
        return {keyword: getattr(self, keyword) for keyword in RouteOptions.declared}


class LayoutOptions(RouteOptions):
    """The looks, and whether to arrange the boxes first."""

    method: str = altered(
        RouteOptions.method,
        implies=True,
        help=joined(
            [
                RouteOptions.declared["method"].help,
                Message("By default, tidy for Mermaid or a new layout, and otherwise orthogonal."),
            ]
        ),
    )
    layout: bool = option(
        Switch(), False, "Layout", "Arrange the boxes in layers, each sized to its text."
    )
    direction: str | None = option(
        DIRECTION, None, "Direction", "Arrange them from top to bottom, left to right, and so on."
    )


@dataclass(frozen=True, eq=False, repr=False)
class DiagramResult(Result):
    """A diagram with its looks. One that was only loaded is routed when its lines are needed."""

    diagram: Diagram
    name: str = ""
    options: RouteOptions = field(default_factory=RouteOptions)
    router: Callable[[Diagram], Routing] | None = None  # in place of the engine's plain `route`
    notices: Sequence[str] = ()

    @property
    def title(self) -> str:
        return self.name or Message("Diagram")

    @property
    def summary(self) -> str:
        return self.diagram.summary

    @cached_property
    def routing(self) -> Routing:
        router = self.router or partial(engine.route, rules=self.options.rules)
        return router(self.diagram)

    def facts(self) -> dict[str, Any]:
        routes = {self.diagram.lines[key].id: found for key, found in self.routing.routes.items()}
        length, turns = _totals(self.routing)
        asked = self.options.margin
        return {
            "routes": {id: found.points.tolist() for id, found in routes.items()},
            "length": length,
            "turns": turns,
            "crossings": count_crossings(_shown(self.routing)),
            "reduced_margins": {
                id: found.margin for id, found in routes.items() if 0 < found.margin < asked
            },
            "fallbacks": [id for id, found in routes.items() if not found.margin],
        }

    def picture(self) -> Picture:
        return draw(self.routing, self.options.look, self.title)

    def offers(self, ending: str) -> bool:
        return ending != "json"  # it is for scripts

    def leaves_out(self, ending: str) -> str:
        if ending in ("png", "pdf"):
            return self._undrawable
        if ending == "mmd":
            return Message("Mermaid has no positions or sizes, and lays the boxes out afresh.")
        if ending == "drawio":
            return Message("Mazesite cannot load this format. Keep the CANVAS file too.")
        if ending == "canvas" and self.options.looks != RouteOptions().looks:
            return Message("A canvas holds boxes and lines, but not how they are routed and drawn.")
        return NOTHING

    @cached_property
    def _undrawable(self) -> str:
        return undrawable_notice(self.diagram.labels)

    @export("png", "Picture")
    def _png(self, options: Options) -> bytes:
        """At twice the size, for dense screens, unless that is too large."""
        picture, longest = self.picture(), min(_LONGEST_PNG_SIDE, math.isqrt(LIMITS.pixels))
        return to_png(picture, min(2, longest / max(picture.width, picture.height)))

    @export("svg", "Vector")
    def _svg(self, options: Options) -> bytes:
        return to_svg(self.picture()).encode()

    @export("pdf", "For print")
    def _pdf(self, options: Options) -> bytes:
        picture = self.picture()
        scale = min(1, _LONGEST_PDF_SIDE / max(picture.width, picture.height))
        size = picture.width * scale, picture.height * scale
        return to_pdf([Picture(*size, [picture.fitted(0, 0, *size)])], picture.title)

    @export("canvas", "JSON Canvas, for Obsidian")
    def _canvas(self, options: Options) -> bytes:
        return write_canvas(self.diagram)

    @export("mmd", "Mermaid flowchart")
    def _mermaid(self, options: Options) -> bytes:
        return write_mermaid(self.diagram, self.name).encode()

    @export("drawio", "For draw.io, with its routes")
    def _drawio(self, options: Options) -> bytes:
        return write_drawio(self.routing, self.options.look._replace(grid=False), self.title)

    @export("json", "Routes")
    def _json(self, options: Options) -> bytes:
        return json.dumps(self.info()).encode()


def load(data: bytes, title: str = "") -> DiagramResult:
    """A JSON Canvas, or a Mermaid flowchart, which is laid out."""
    with expecting("diagram", data):
        text, notices = read_text(data)
        if is_mermaid(text):
            diagram, own_title, skipped = read_mermaid(text)
            tidy = RouteOptions(method="tidy")
            return DiagramResult(diagram, own_title or title, tidy, notices=[*notices, *skipped])
        check_is_json(text)
        diagram = read_canvas(data)
    return DiagramResult(
        diagram, title, notices=[*filter(None, [*notices, colour_notice(diagram)])]
    )


def route(
    diagram: Result | Source,
    options: RouteOptions,
    report: Report = silently,
) -> DiagramResult:
    """Join the boxes of a JSON Canvas or a Mermaid flowchart with right-angled lines."""
    if not isinstance(diagram, DiagramResult):
        refusal = Message(
            "Give a diagram: one that was loaded, or a canvas or Mermaid file's path or bytes."
        )
        diagram = load_source(diagram, load, refusal)
    if isinstance(options, LayoutOptions) and (options.layout or options.direction):
        laid_out, notices = arranged(diagram.diagram, options.direction or "")
        tidy, notices = RouteOptions(method="tidy"), [*dict.fromkeys([*diagram.notices, *notices])]
        diagram = replace(diagram, diagram=laid_out, options=tidy, notices=notices)
    if diagram.options.method == "tidy" and not options.was_given("method"):
        options = options.but(method="tidy")
    router = partial(engine.route, rules=options.rules, report=report)
    result = replace(diagram, options=options, router=router)
    _ = result.routing  # now, while `report` is being watched
    return result


def describe(routing: Routing) -> Message:
    """Such as "2 boxes, 1 line · length 290 · 2 turns"."""
    length, turns = _totals(routing)
    margins = [found.margin for found in routing.routes.values()]
    parts = [routing.diagram.summary, Message("length {length:,.0f}", length=length)]
    parts.append(counted(turns, "turn"))
    if tight := sum(0 < margin < routing.rules.margin for margin in margins):
        parts.append(Message("{count:,} with less margin", count=tight))
    if blocked := margins.count(0):
        parts.append(Message("{count:,} with no legal route", count=blocked))
    return joined(parts, " · ")


def _shown(routing: Routing) -> dict[str, list[Point]]:
    lines = routing.diagram.lines
    return {
        key: found.points.tolist() for key, found in routing.routes.items() if lines[key].is_drawn
    }


def _totals(routing: Routing) -> tuple[float, int]:
    measures = [measure(points) for points in _shown(routing).values()]
    return sum(length for length, _ in measures), sum(turns for _, turns in measures)
