"""The parts of a diagram's picture. Each is a value, so a change shows which to draw again."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from apps.toolkit.drawing import Layer, Paint, Text, circles, rounded_rect
from apps.toolkit.drawing.colours import BLACK, INK, MUTED, PAPER, ROUTE, RULE, WARNING, WASH
from apps.toolkit.messages import Message

from .diagram import Box, Point, Rect
from .labels import in_box, on_line, over_group
from .markup import Span, literal
from .shapes import SHAPES
from .strokes import Stroke as Stroke  # a released name of this module
from .typesetting import MOST_CHARACTERS, Block, span_width

PRESETS = {
    "1": (Message("Red"), "#e5484d"),
    "2": (Message("Orange"), "#ee8a2f"),
    "3": (Message("Yellow"), "#d9ad14"),
    "4": (Message("Green"), "#25a972"),
    "5": (Message("Cyan"), "#1fa5c9"),
    "6": (Message("Purple"), "#8a6cec"),
}
FALLBACK_COLOUR = ROUTE

_HEADING_INSET, _HEADING_GAP = 4, 2.25  # from a group's top left corner


def colour_of(colour: str, default: str) -> str:
    """A colour from the file as "#rrggbb"."""
    if colour in PRESETS:
        return PRESETS[colour][1]
    digits = colour[1:].lower()
    return "#" + "".join(digit * (6 // len(digits)) for digit in digits) if digits else default


def wording_of(box: Box) -> str:
    """Its label, as Markdown. A path or an address has none."""
    return literal(box.label[:MOST_CHARACTERS]) if box.label == box.target else box.label


def heading_rect(group: Box) -> Rect:
    """Where a group's label stands."""
    left, top, right, _ = group.rect
    heading = over_group(group.label, right - left)
    left, bottom = left + _HEADING_INSET, top - _HEADING_GAP
    return left, bottom - heading.height, left + heading.width, bottom


class Frame(NamedTuple):
    """A box or a group, with its label."""

    box: Box

    def bounds(self) -> Rect:
        left, top, right, bottom = self.box.rect
        if not self.box.is_group:
            return self.box.rect
        heading = over_group(self.box.label, right - left)
        above = max(heading.height, 20) + 10
        return left, top - above, max(right, left + _HEADING_INSET + heading.width), bottom

    def layers(self) -> list[Layer]:
        left, top, right, bottom = self.box.rect
        width, height = right - left, bottom - top
        tint, shape = colour_of(self.box.colour, ""), SHAPES[self.box.shape]
        x, y = left + width / 2, top + height / 2
        outline = shape.outline(width / 2, height / 2).placed(1, (x, y))
        if self.box.is_group:
            left, top, _, bottom = heading_rect(self.box)
            heading = over_group(self.box.label, width)
            return [
                Paint(outline, tint or MUTED, opacity=0.07),
                Paint(outline, stroke=tint or RULE, width=1.25),
                *_texts(heading, (left, (top + bottom) / 2), MUTED, "start"),
            ]
        layers: list[Layer] = [Paint(outline, PAPER if tint else WASH, tint or MUTED, 1.5)]
        if tint:
            layers.append(Paint(outline, tint, opacity=0.16))
        if shape.detail:
            detail = shape.detail(width / 2, height / 2).placed(1, (x, y))
            layers.append(Paint(detail, stroke=tint or MUTED, width=1.5))
        block = in_box(wording_of(self.box), width, height, self.box.shape)
        return layers + _texts(block, (x, y + shape.drop))


class Tag(NamedTuple):
    """A line's label, or the mark on a fallback."""

    label: str
    warns: bool
    at: Point = (0, 0)

    def bounds(self) -> Rect:
        block, (x, y) = on_line(self.label), self.at
        across, down = block.width / 2 + 5, block.height / 2 + 1
        return x - across, y - down, x + across, y + down

    def layers(self) -> list[Layer]:
        left, top, right, bottom = self.bounds()
        layers: list[Layer] = []
        block = on_line(self.label)
        if block.rows:
            layers.append(Paint(rounded_rect(left, top, right - left, bottom - top, 5), PAPER))
            layers += _texts(block, self.at)
        if self.warns:
            x, y = left - 9 if block.rows else self.at[0], self.at[1]
            layers += Paint(circles((x, y), 8), WARNING), Text(x, y, "!", 12, BLACK, bold=True)
        return layers


def _texts(
    block: Block, at: Point, colour: str = INK, anchor: Literal["start", "middle"] = "middle"
) -> list[Layer]:
    """The rows, with as much above `at` as below it."""
    layers: list[Layer] = []
    top = at[1] - block.height / 2
    for row in block.rows:
        size, y = block.size * row.scale, top + block.leading * row.scale / 2
        top += block.leading * row.scale
        if len(row.spans) == 1 and not row.spans[0].style.code:
            style = row.spans[0].style
            layers.append(
                Text(at[0], y, row.text, size, colour, anchor, style.bold, cut=style.cut(""))
            )
            continue
        left = at[0] - row.ems * block.size / 2 * (anchor == "middle")
        for span in row.spans:
            layers += _span(span, left, y, size, colour)
            left += span_width(span) * size
    return layers


def _span(span: Span, left: float, y: float, size: float, colour: str) -> Iterator[Layer]:
    """It is centred on its own place, without the spaces at its ends, which SVG would drop."""
    text, style = span.text.strip(" "), span.style
    left += size * span_width(Span(span.text[: span.text.find(text)], style))
    width, cut = size * span_width(Span(text, style)), style.cut(text)
    if style.code:
        patch = rounded_rect(left - 1.5, y - size * 0.6, width + 3, size * 1.2, 3)
        yield Paint(patch, MUTED, opacity=0.16)
    yield Text(left + width / 2, y, text, size, colour, bold=style.bold and cut != "mono", cut=cut)
