"""Kinds of value that only experiments take."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message, joined
from apps.toolkit.values import Cell, Choice, Kind, Number, cell_text

from ...engine.lab.plan import MOST_LEARNERS
from ...engine.lab.world import BRUSHES, MOST_REWARD, Stroke

MOST_STROKES = 150  # which keeps an address short enough for any proxy

_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_ONLY_COMMAS = re.compile(r"\d,-?\d{1,9},-?\d")


@dataclass(frozen=True)
class Several(Kind):
    """One value, or a few to compare. Of numbers, 0,1 is a tenth, and 0, 1 are two."""

    each: Kind

    def read(self, given: Any) -> tuple[Any, ...]:
        if not isinstance(given, str):
            return self._values(list(given) if _is_sequence(given) else [given])
        parts = [part for word in re.findall(r"[^\s;]+", given) for part in self._split(word)]
        try:
            return self._values(parts)
        except InputError as error:
            if not (isinstance(self.each, Number) and _ONLY_COMMAS.search(given)):
                raise
            advice = Message("With decimal commas, put a semicolon between values: 0,1; 0,5.")
            raise InputError(joined([error.message, advice])) from None

    def _values(self, parts: list[Any]) -> tuple[Any, ...]:
        if not 1 <= len(parts) <= MOST_LEARNERS:
            raise InputError("Give from 1 to {most} values.", most=MOST_LEARNERS)
        return tuple(dict.fromkeys(map(self.each.read, parts)))

    def write(self, value: Any) -> str:
        text = ",".join(map(self.each.write, value))
        return text.replace(",", ".0,") if self._is_one_number(text) else text

    @property
    def placeholder(self) -> str:  # type: ignore[override]
        return f"{self.each.placeholder}[,…]"

    @property
    def allowed(self) -> Message:
        return self.each.allowed

    def _split(self, word: str) -> list[str]:
        word = word.strip(",")
        return [word] if self._is_one_number(word) else re.findall("[^,]+", word)

    def _is_one_number(self, word: str) -> bool:
        return isinstance(self.each, Number) and bool(_DECIMAL_COMMA.fullmatch(word))


@dataclass(frozen=True)
class Chance(Number):
    """It may be typed as a fraction, since no decimal is a third."""

    least: float = 0
    most: float = 1

    def read(self, given: Any) -> float:
        if isinstance(given, str) and re.fullmatch(r"\s*\d{1,9}/\d{1,9}\s*", given):
            with suppress(ZeroDivisionError):
                given = Fraction(given)
        return super().read(given)

    def write(self, value: Any) -> str:
        decimal, fraction = super().write(value), Fraction(value).limit_denominator(100)
        return str(fraction) if len(decimal) > 10 and float(fraction) == value else decimal


class Reward(Number):
    """It may be copied from a page or a slide, which has a true minus sign."""

    def read(self, given: Any) -> float:
        return super().read(given.replace("−", "-") if isinstance(given, str) else given)


REWARD = Reward(-MOST_REWARD, MOST_REWARD)
BRUSH = Choice(BRUSHES)


class Strokes(Kind):
    """Typed as "hole,3,5,-100_block,1,2". In Python, [("hole", (3, 5), -100), …]."""

    placeholder = "BRUSH,ROW,COLUMN[,REWARD]_…"

    def read(self, given: Any) -> tuple[Stroke, ...]:
        if isinstance(given, str):
            typed = (stroke.split(",") for stroke in given.split("_") if stroke.strip())
            given = [(brush, ",".join(rest[:2]), *rest[2:]) for brush, *rest in typed]
        if not _is_sequence(given):
            raise InputError("Give a list of strokes.")
        if len(given) > MOST_STROKES:
            raise InputError(
                "At most {most} cells can be painted at a time. Save the world, and go on.",
                most=MOST_STROKES,
            )
        return tuple(map(self._stroke, given))

    def write(self, value: Any) -> str:
        return "_".join(
            ",".join([brush, cell_text(place), *([] if reward is None else [REWARD.write(reward)])])
            for brush, place, reward in value
        )

    @property
    def allowed(self) -> Message:
        return BRUSH.allowed

    @staticmethod
    def _stroke(parts: Any) -> Stroke:
        if not (_is_sequence(parts) and len(parts) in (2, 3)):
            raise InputError("A stroke is a brush, a cell and perhaps a reward: hole,3,5,-100.")
        brush, place, reward = (*parts, None)[:3]
        pays = None if reward is None else REWARD.read(reward)
        return Stroke(BRUSH.read(brush), Cell().read(place), pays)


def _is_sequence(given: Any) -> bool:
    return isinstance(given, list | tuple | range) or getattr(given, "ndim", 0) == 1
