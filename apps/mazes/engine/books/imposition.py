"""Which page holds what, and where on it. Page 1 is the title, and a right-hand page."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..pictures.paper import MARGIN, POINTS_PER_INCH, Paper, paper_named
from . import kdp
from .plan import KEY_SLOTS, BookPlan
from .plates import Box, slots_in

GUTTER = 22  # more margin on the side that is bound
FOOT = 24
KEY_HEADING = 34
COPYRIGHT_PAGE, HOW_TO_PAGE = 2, 3

_GAP = 18
_SPARE = 4  # beyond the least gutter that is allowed
_KEY_CELL, _KEY_WIDTH = 4.8, 110  # the least that can be followed by eye, and labelled


@dataclass(frozen=True)
class Imposition:
    plan: BookPlan

    @cached_property
    def paper(self) -> Paper:
        return paper_named(self.plan.paper)

    @property
    def first_maze_page(self) -> int:
        return HOW_TO_PAGE + self.plan.how_to * self._stride

    @property
    def first_answer_page(self) -> int:
        return self.page_of(self.plan.count) + self._stride

    @property
    def page_count(self) -> int:
        last = self.answer_page_of(self.plan.count)
        return last + last % 2 if self.plan.kdp else last

    @cached_property
    def key_per_page(self) -> int:
        across, down = np.max([self.plan.span(each) for each in self.plan.final_numbers], axis=0)
        width, height = self.paper.width - 2 * self._margin, self.paper.height - 4 * self._margin
        readable = (
            count
            for count, (columns, rows) in KEY_SLOTS.items()
            if width / columns - _GAP >= max(across * _KEY_CELL, _KEY_WIDTH)
            and height / rows - _GAP >= max(down * _KEY_CELL, _KEY_WIDTH)
        )
        return self.plan.key_per_page or max(readable, default=1)

    def page_of(self, number: int) -> int:
        return self.first_maze_page + (number - 1) // self.plan.per_page * self._stride

    def answer_page_of(self, number: int) -> int:
        return self.first_answer_page + (number - 1) // self.key_per_page

    def mazes_on(self, page: int) -> range:
        sheet, is_back = divmod(page - self.first_maze_page, self._stride)
        return range(0) if is_back else self._numbers(sheet, self.plan.per_page)

    def answers_on(self, page: int) -> range:
        return self._numbers(page - self.first_answer_page, self.key_per_page)

    def text_block(self, page: int) -> Box:
        """Above the foot."""
        outer = self._margin
        inner = outer * (1 + GUTTER / MARGIN)
        if self.plan.kdp:
            inner = max(inner, kdp.gutter(self.page_count) * POINTS_PER_INCH + _SPARE)
        width, height = self.paper.width - outer - inner, self.paper.height - 2 * outer
        return inner if page % 2 else outer, outer, width, height - FOOT

    def slots(self, page: int, count: int, heading: float = 0) -> list[Box]:
        left, top, width, height = self.text_block(page)
        across, down = KEY_SLOTS[count][:: -1 if width > 1.2 * height else 1]
        return slots_in((left, top + heading, width, height - heading), across, down, _GAP)

    @property
    def _stride(self) -> int:
        return 2 if self.plan.blank_backs else 1

    @property
    def _margin(self) -> float:
        """Less on a page that is under 6 in."""
        return MARGIN * min(self.paper.width / 432, self.paper.height / 432, 1)

    def _numbers(self, sheet: int, per_page: int) -> range:
        if not 0 <= sheet < math.ceil(self.plan.count / per_page):
            return range(0)
        return range(sheet * per_page + 1, min((sheet + 1) * per_page, self.plan.count) + 1)
