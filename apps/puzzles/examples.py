"""The pictures on the home page's cards."""

from collections.abc import Callable
from dataclasses import replace

from apps.toolkit.drawing import Picture, Text

from .engine.hanoi import pictures as hanoi_pictures
from .engine.hanoi.explorer import position_at
from .engine.sliding import pictures as sliding_pictures
from .engine.sliding.solvability import shuffled


def sliding() -> Picture:
    return sliding_pictures.draw(shuffled(4, 6, seed=15))


def hanoi() -> Picture:
    """Less the pegs' names, which would be in one language."""
    picture = hanoi_pictures.draw(position_at(9, 297), seed=3)
    return replace(picture, layers=[each for each in picture.layers if not isinstance(each, Text)])


EXAMPLES: dict[str, Callable[[], Picture]] = {"sliding": sliding, "hanoi": hanoi}
