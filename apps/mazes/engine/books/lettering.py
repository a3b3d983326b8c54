"""Text that must fit a width or a box. Units are points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.drawing import Text
from apps.toolkit.drawing.colours import BLACK
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.words import characters

GREY = "#555555"


@dataclass(frozen=True)
class Block:
    """Lines of text, as large as they may be."""

    lines: list[str]
    size: float
    bold: bool

    @classmethod
    def of(cls, text: str, size: float, width: float, height: float, bold: bool = False) -> "Block":
        """Smaller than `size` until it fits. A heading, which is bold, keeps its words whole."""
        text = str(text)
        while True:
            block = cls(_wrapped(text, size, width, bold), size, bold)
            splits_a_word = bold and size > 16 and " ".join(block.lines).split() != text.split()
            if size < 2 or (block.height <= height and not splits_a_word):
                return block.balanced(width) if bold else block
            size *= 0.95

    @property
    def leading(self) -> float:
        return self.size * (1.15 if self.bold else 1.4)

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    def balanced(self, width: float) -> "Block":
        """As many lines, of widths more alike."""
        lines, text = self.lines, " ".join(self.lines)
        while len(lines) > 1:
            width *= 0.95
            narrower = _wrapped(text, self.size, width, self.bold)
            if len(narrower) > len(lines) or " ".join(narrower) != text:
                break
            lines = narrower
        return Block(lines, self.size, self.bold)

    def at(
        self,
        x: float,
        top: float,
        colour: str = BLACK,
        anchor: Literal["start", "middle"] = "middle",
    ) -> list[Text]:
        return [
            Text(x, top + (row + 0.5) * self.leading, line, self.size, colour, anchor, self.bold)
            for row, line in enumerate(self.lines)
            if line
        ]


def _wrapped(text: str, size: float, width: float, bold: bool) -> list[str]:
    """A word that is wider than a line, as a sentence of Chinese is, breaks anywhere."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in _unbroken(paragraph, size, width, bold):
            first, *rest = [word] if text_width(word, size, bold) <= width else characters(word)
            for piece in (f" {first}", *rest):
                if lines[-1] and text_width(lines[-1] + piece, size, bold) > width:
                    lines.append("")
                lines[-1] = (lines[-1] + piece).lstrip()
    return [line.removesuffix(" ·") for line in lines]


def _unbroken(paragraph: str, size: float, width: float, bold: bool) -> Iterator[str]:
    """Its words; but of phrases with " · " between them, each that fits a line is one."""
    phrases = re.split("(?<= ·) ", paragraph)
    for phrase in phrases:
        is_whole = len(phrases) > 1 and text_width(phrase, size, bold) <= width
        yield from filter(None, [phrase] if is_whole else phrase.split(" "))  # not a no-break space


def shortened(text: str, size: float, width: float) -> str:
    text = str(text)
    if text_width(text, size) <= width:
        return text
    return _wrapped(text, size, width - size, bold=False)[0] + "…"


def text_corners(text: Text) -> Floats:
    """The top left and the bottom right of its capitals and descenders."""
    width = text_width(text.text, text.size, text.bold)
    left = text.left_edge(width)
    return np.array([(left, text.y - 0.4 * text.size), (left + width, text.y + 0.6 * text.size)])
