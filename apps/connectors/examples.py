"""The picture on the home page. It has bars for words, since every language shows it."""

from collections.abc import Callable
from dataclasses import replace

from apps.toolkit.drawing import Paint, Picture, Text, rounded_rect
from apps.toolkit.drawing.fonts import text_width

from .engine.draw import Look, draw
from .engine.routing import Rules, route
from .engine.samples import sample


def flowchart() -> Picture:
    picture = draw(route(sample("flowchart"), Rules()), Look(), "A flowchart")
    layers = [_bar(layer) if isinstance(layer, Text) else layer for layer in picture.layers]
    return replace(picture, layers=layers)


def _bar(text: Text) -> Paint:
    width, height = text_width(text.text, text.size, text.bold), text.size * 0.6
    bar = rounded_rect(text.left_edge(width), text.y - height / 2, width, height, height / 2)
    return Paint(bar, text.colour, opacity=0.4)


EXAMPLES: dict[str, Callable[[], Picture]] = {"connectors": flowchart}
