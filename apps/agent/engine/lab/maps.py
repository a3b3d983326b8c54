"""What was learned, drawn on the world: routes, policies, errors and one episode."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.drawing import Group, Layer, Paint, Picture, Text, colours, rects, segments
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.messages import Message
from apps.toolkit.words import counted

from ..pictures import HEAT, STRENGTH
from .board import Board
from .charts import COLOURS, number
from .dynamics import Dynamics
from .episode import Episode
from .methods import PLANNED
from .plan import Plan
from .trials import Findings
from .truth import true_q
from .world import World

Size = tuple[float, float]  # px

# From too low to too high. static/agent.css has the same key.
ERRORS = colours.ramp(("#2f7de1", "#dfe3ec", "#e4572e"), 21)

_CAPTION, _GAP = 26, 14  # px, above and between panels
_KEY_WIDTH = 168
_KEY_TINTS = 21


class Panel(NamedTuple):
    label: str
    note: str
    picture: Picture


class Panels(NamedTuple):
    """Pictures side by side, on one scale of colour."""

    each: Sequence[Panel]
    columns: int
    low: float
    high: float
    measure: Message  # what the colours show
    tints: Sequence[str]  # from low to high

    def on_one_sheet(self, title: str) -> Picture:
        first = self.each[0].picture
        across, down = first.width + _GAP, first.height + _CAPTION + _GAP
        layers: list[Layer] = []
        for place, (label, note, picture) in enumerate(self.each):
            x, y = _GAP + place % self.columns * across, _GAP + place // self.columns * down
            layers.append(Text(x + 2, y + 10, label, 15, anchor="start", bold=True))
            layers.append(Text(x + first.width - 2, y + 10, note, 13, colours.MUTED, "end"))
            layers.append(Group(picture.layers, x, y + _CAPTION))
        rows = math.ceil(len(self.each) / self.columns)
        key, key_width = self._key(_GAP + 2, rows * down + _GAP + 6)
        width, height = max(self.columns * across, key_width) + _GAP, rows * down + _GAP + _CAPTION
        return Picture(width, height, [*layers, *key], title)

    def _key(self, x: float, y: float) -> tuple[list[Layer], float]:
        """Also gives where it ends."""
        low, high = f"{self.measure} {number(self.low)}", number(self.high)
        left, band = x + text_width(low, 15) + 8, _KEY_WIDTH / len(self.tints)
        right = left + _KEY_WIDTH + 8
        layers: list[Layer] = [
            Text(x, y, low, 15, colours.MUTED, "start"),
            Text(right, y, high, 15, colours.MUTED, "start"),
        ]
        for place, tint in enumerate(self.tints):
            box = rects([(left + place * band, y - 7, band, 14)])
            layers.append(Paint(box, fill=tint, opacity=STRENGTH))
        return layers, right + text_width(high, 15)


def routes(world: World, findings: Findings, box: Size) -> Picture:
    """Each learner's best route, in the colour of its curve."""
    board, dynamics = Board(world, box), Dynamics.of(world)
    middle = (len(findings.outcomes) - 1) / 2
    lines = [
        board.route(route, COLOURS[place], shift=place - middle)
        for place, outcome in enumerate(findings.outcomes)
        if (route := _telling_route(world, dynamics, outcome.q))
    ]
    return board.shrunk(board.picture(lines, Message("The route that each method has learned")))


def policies(world: World, plan: Plan, findings: Findings, box: Size) -> Panels:
    """Each learner's mean table, and then the truth."""
    dynamics, learners = Dynamics.of(world), len(findings.outcomes)
    board, columns = _board_for(world, learners + 1, box)
    tables = [outcome.q for outcome in findings.outcomes]
    tables.append(true_q(dynamics, plan.discount, findings.truth))
    labels, inks = [*plan.labels, Message("Optimal")], [*COLOURS[:learners], colours.MUTED]
    low, high = _span(np.array([q.max(axis=1)[world.floor] for q in tables]))
    panels = []
    for label, ink, q in zip(labels, inks, tables, strict=True):
        values = q.max(axis=1) if q is tables[-1] else _known_values(q)
        route = [] if world.slip else _telling_route(world, dynamics, q)
        over: list[Layer] = [*board.lane(route, ink)] if route else []
        over += _arrows_and_values(board, q, values)
        title = Message("The policy and the values: {learner}", learner=label)
        picture = board.picture(over, title, _coldness(values, low, high), HEAT)
        panels.append(Panel(label, _route_note(dynamics, route), board.shrunk(picture)))
    tints = [HEAT[round(place)] for place in np.linspace(len(HEAT) - 1, 0, _KEY_TINTS)]
    return Panels(panels, columns, low, high, Message("Value:"), tints)


def errors(world: World, plan: Plan, findings: Findings, box: Size) -> Panels:
    """How far each cell's learned value is from its true one, on average over the runs."""
    board, columns = _board_for(world, len(findings.outcomes), box)
    gaps = np.array([outcome.values - findings.truth for outcome in findings.outcomes])
    _, most = _span(np.abs(gaps[:, world.floor]))
    panels = []
    for label, gap in zip(plan.labels, gaps, strict=True):
        title = Message("Learned less true values: {learner}", learner=label)
        picture = board.picture([*board.numbers(gap)], title, 0.5 + gap / (2 * most or 1), ERRORS)
        error = rms_error(world, gap)
        note = "" if error is None else Message("RMS {error}", error=number(error))
        panels.append(Panel(label, note, board.shrunk(picture)))
    return Panels(panels, columns, -most, most, Message("Learned less true value:"), ERRORS)


def rms_error(world: World, gaps: Floats) -> float | None:
    known = gaps[world.floor & ~np.isnan(gaps)]
    return float(np.sqrt(np.mean(known**2))) if len(known) else None


def moment(world: World, episode: Episode, row: int, colour: str, box: Size) -> Picture:
    """The agent and its trail, with what it knows once this row of the log is done."""
    board, update, q = Board(world, box), episode.update(row), episode.q_after(row)
    cells, arrivals = episode.walked(row)
    values = _known_values(q)
    low, high = _span(values[world.floor])
    trodden = np.unique(np.column_stack([cells, arrivals]), axis=0)
    trail = segments(board.centres(trodden.ravel()))
    frame = board.fill(np.array([update.cell]), colour).path
    ink = colours.ACCENT if update.reason == PLANNED else colours.INK
    here = int(arrivals[-1])
    shows_value = board.has_room_for_both and world.floor[here]  # since the rule uses it
    over: list[Layer] = [
        Paint(trail, stroke=colour, width=max(board.room / 3, 2), opacity=0.3),
        *([board.agent_round_a_value(here, colour)] if shows_value else ()),
        *_arrows_and_values(board, q, values),
        Paint(frame, stroke=ink, width=min(board.room / 6, 4), attributes={"class": "updated"}),
        *(() if shows_value else [board.agent(here, colour)]),
    ]
    title = Message("The agent at {place}", place=world.grid.place(here))
    return board.picture(over, title, _coldness(values, low, high), HEAT)


def _arrows_and_values(board: Board, q: Floats, values: Floats) -> Iterator[Layer]:
    """Only the arrows, where a cell is too small for both."""
    yield from board.arrows(q, raised=board.has_room_for_both)
    if board.has_room_for_both:
        yield from board.numbers(values, lowered=True)


def _coldness(values: Floats, low: float, high: float) -> Floats:
    """From 0 to 1 through HEAT, which begins with the highest value."""
    return (high - values) / (high - low or 1)


def _known_values(q: Floats) -> Floats:
    """NaN where nothing has been learned."""
    return np.where(q.any(axis=1), q.max(axis=1), np.nan)


def _telling_route(world: World, dynamics: Dynamics, q: Floats) -> list[int]:
    """On ice a good policy may aim at a wall, and only slip onwards: it has no route to show."""
    route = dynamics.route(q)
    is_telling = dynamics.ends[route[-1]] or not world.slip
    return route if is_telling and not np.isnan(q[world.start]).any() else []


def _route_note(dynamics: Dynamics, route: list[int]) -> str:
    if not route:
        return ""
    if not dynamics.ends[route[-1]]:
        return Message("never ends")
    return counted(len(route) - 1, "move")


def _board_for(world: World, count: int, box: Size) -> tuple[Board, int]:
    """In however many columns give the largest cells, and side by side if that costs nothing."""

    def board(columns: int) -> Board:
        rows = math.ceil(count / columns)
        width, height = (box[0] + _GAP) / columns, (box[1] + _GAP) / rows
        return Board(world, (width - _GAP, height - _GAP - _CAPTION))

    columns = max(range(count, 0, -1), key=lambda columns: board(columns).fitting_pitch)
    return board(columns), columns


def _span(values: Floats) -> tuple[float, float]:
    known = values[~np.isnan(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0, 0)
