"""Roboto, packaged so that Latin, Greek and Cyrillic look the same in every format.

Whatever it lacks is set in other fonts, run by run. Those are slow to load, and seldom needed.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path as File
from typing import TYPE_CHECKING, Literal, NamedTuple

import font_roboto
import fontpkg_roboto_mono
from PIL import ImageFont

from ..errors import InputError
from ..memory import kept
from ..messages import NOTHING, Message
from ..words import characters, printable, quoted
from .bidi import from_the_left, levels
from .paths import Path

if TYPE_CHECKING:
    from .faces import Face

FOLDER = File(font_roboto.font_directory)
MONO_FOLDER = File(fontpkg_roboto_mono.ROOT) / "files"

Cut = Literal["upright", "italic", "mono"]  # "mono" has one weight, and is for what `is_in_mono`

_EVERYDAY = re.compile(r"[ -~\xa0-\u024f\u038e-\u03a1\u03a3-\u03ce\u0400-\u04ff\u2010-\u2027−€№]*")
_IN_MONO = re.compile(r"[ -~\xa0-\xff\u0400-\u045f…]*")
_STAND_IN = "\ufffd"
_MOST_NAMED = 10


class Run(NamedTuple):
    """A stretch of a line: in Roboto, or else as an outline with its width, in ems."""

    text: str
    outline: Path | None = None
    width: float = 0


def font_file(bold: bool, cut: Cut = "upright") -> File:
    if cut == "mono":
        return MONO_FOLDER / "RobotoMono[wght].ttf"
    if cut == "italic":
        return FOLDER / ("Roboto-BoldItalic.ttf" if bold else "Roboto-Italic.ttf")
    return FOLDER / ("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf")


@lru_cache(maxsize=64)
def raster_font(size: float, bold: bool = False, cut: Cut = "upright") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold, cut), size)


def text_width(text: str, size: float, bold: bool = False, cut: Cut = "upright") -> float:
    return _width_at_100(str(text), bold, cut) * size / 100


@kept()  # fitting a text to a box measures the same words at many sizes
def _width_at_100(text: str, bold: bool, cut: Cut) -> float:
    roboto = raster_font(100, bold, cut)
    return sum(
        100 * run.width if run.outline else roboto.getlength(run.text) for run in runs(text, bold)
    )


def is_everyday(text: str) -> bool:
    """Whether it is so surely in Roboto that no font needs to be asked."""
    return bool(_EVERYDAY.fullmatch(text))


def is_in_mono(text: str) -> bool:
    return bool(_IN_MONO.fullmatch(text))


def runs(text: str, bold: bool = False) -> list[Run]:
    """A line's runs, from the left. What no font has becomes “�”."""
    return [Run(printable(text))] if is_everyday(text) else _mixed_runs(text, bold)


@kept()
def _mixed_runs(text: str, bold: bool) -> list[Run]:
    from .faces import visible

    chars = [char if _face_for(char) else _STAND_IN for char in _characters(text)]
    styles = zip(levels(chars), map(_face_for, chars), chars, strict=True)
    found = []
    for (level, face), group in groupby(styles, lambda style: style[:2]):
        stretch, backwards = "".join(char for *_, char in group), level == 1
        if face is None or (face is _roboto() and not backwards):
            found.append((level, Run(visible(stretch))))
        else:
            found.append((level, Run(stretch, *face.shaped(stretch, bold, backwards))))
    return from_the_left(found)


def undrawable_notice(texts: Iterable[str]) -> Message:
    """A sentence that names the characters that PNG and PDF cannot draw, or "" if there is none."""
    if not (missing := _undrawable(texts)):
        return NOTHING
    return Message(
        "No font on the computer that runs Mazesite has {missing}, so PNG and PDF show "
        "“{stand_in}” instead. Install a font that does and restart Mazesite, or use SVG.",
        missing=_named(missing),
        stand_in=_STAND_IN,
    )


def check_printable(text: str) -> None:
    """Refuse text that PNG and PDF cannot draw."""
    if missing := _undrawable([text]):
        raise InputError(
            "The font has no {missing}, and neither has any other on the computer that "
            "runs Mazesite.",
            missing=_named(missing),
        )


def check_in_roboto(text: str) -> None:
    """Refuse text that would need another font."""
    if is_everyday(text):
        return
    if missing := [char for char in text if char < " " or not _roboto().has_glyph(char)]:
        raise InputError(
            "The font has no {missing}. It covers Latin, Greek and Cyrillic.",
            missing=quoted(missing[0]),
        )


def _undrawable(texts: Iterable[str]) -> list[str]:
    unusual = (text for text in map(printable, texts) if not is_everyday(text))
    chars = dict.fromkeys(char for text in unusual for char in _characters(text))
    return [char for char in chars if not _face_for(char)]


def _named(chars: list[str]) -> str:
    named, more = ", ".join(map(quoted, chars[:_MOST_NAMED])), len(chars) - _MOST_NAMED
    return Message("{named} and {more:,} more", named=named, more=more) if more > 0 else named


def _characters(text: str) -> list[str]:
    return characters(unicodedata.normalize("NFC", printable(text)))


def _face_for(character: str) -> "Face | None":
    from .faces import face_for

    return face_for(character, _roboto())


@cache
def _roboto() -> "Face":
    from .faces import Face

    return Face(font_file(bold=False))
