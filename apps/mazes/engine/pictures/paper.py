"""Paper sizes, in points, and a maze on a sheet of its own."""

import re
from dataclasses import dataclass

from apps.toolkit.drawing import Layer, Picture, Text
from apps.toolkit.drawing.colours import MUTED
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message

from ..checks import one_of

POINTS_PER_INCH = 72
POINTS_PER_MM = POINTS_PER_INCH / 25.4
MARGIN = 40

_SIDE = r"(\d{1,4}(?:[.,]\d{1,4})?)"
_TRIM = re.compile(rf'{_SIDE}(in|"|mm|cm)?[x×*]{_SIDE}(in|"|mm|cm)?')
_UNITS = {"in": POINTS_PER_INCH, "mm": POINTS_PER_MM, "cm": 10 * POINTS_PER_MM}
_SHORTEST, _LONGEST = 3, 20  # inches


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float


PAPERS = {
    "a4": Paper(Message("A4"), 595.28, 841.89),
    "letter": Paper(Message("Letter"), 612, 792),
    "6x9": Paper(Message("6 × 9 in"), 432, 648),
    "8x10": Paper(Message("8 × 10 in"), 576, 720),
}


def paper_named(name: str) -> Paper:
    """One of PAPERS, or any trim size."""
    if name in PAPERS or not _TRIM.fullmatch(str(name)):
        return PAPERS[one_of("paper", name, PAPERS)]
    width, height, unit = _trim(name)
    title = Message("{width:g} × {height:g} {unit}", width=width, height=height, unit=unit)
    return Paper(title, width * _UNITS[unit], height * _UNITS[unit])


def trim_name(typed: str) -> str:
    """A size as `paper_named` takes it: "8.5x11" is in inches, and "148x210mm" is not."""
    width, height, unit = _trim(typed)
    return f"{width:g}x{height:g}{unit}".removesuffix("in")


def _trim(typed: str) -> tuple[float, float, str]:
    match = _TRIM.fullmatch("".join(typed.lower().replace('"', "in").split()))
    if not match or len(units := {match[2], match[4]} - {None}) > 1:
        raise InputError("Enter a width and a height, such as 8.5x11 in inches, or 148x210mm.")
    width, height = (float(side.replace(",", ".")) for side in (match[1], match[3]))
    unit = units.pop() if units else "in"
    inches = (side * _UNITS[unit] / POINTS_PER_INCH for side in (width, height))
    if not all(_SHORTEST <= side <= _LONGEST for side in inches):
        raise InputError(
            "Each side must be from {least} to {most} inches. For millimetres, end it with mm.",
            least=_SHORTEST,
            most=_LONGEST,
        )
    return width, height, unit


def on_sheet(picture: Picture, paper: Paper, caption: str) -> Picture:
    """The picture as large as the paper allows, turned sideways if it is clearly wide."""
    width, height = paper.width, paper.height
    if picture.width > 1.25 * picture.height:
        width, height = height, width
    inside = width - 2 * MARGIN
    layers: list[Layer] = [
        picture.fitted(MARGIN, MARGIN, inside, height - 2 * MARGIN - 16),
        Text(width / 2, height - MARGIN, caption, fitting_size(caption, 9, inside), MUTED),
    ]
    return Picture(width, height, layers, picture.title, picture.background)


def fitting_size(text: str, size: float, width: float, bold: bool = False) -> float:
    """`size`, or less if the text would be wider than `width`."""
    return min(size, size * width / (text_width(text, size, bold) or 1))
