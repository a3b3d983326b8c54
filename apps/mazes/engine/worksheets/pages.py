"""Setting a pupil's sheet and the pages of the key, in black ink. Units are points."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.toolkit.drawing import Layer, Paint, Picture, Text, rects, segments
from apps.toolkit.drawing.colours import BLACK
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.languages import speaking
from apps.toolkit.messages import Message, joined

from ..books.legibility import pencil_warning, word_height, word_warning
from ..books.lettering import GREY, Block, shortened
from ..books.plates import THINNEST_LINE, Box, Plate, key_plate, puzzle_plate, slots_in
from ..books.stories import Story, story_for
from ..difficulty import Difficulty, assess
from ..hiding import HiddenRecipe
from ..maze import Maze
from ..pictures.paper import MARGIN, PAPERS, fitting_size
from ..search import shortest_route
from .names import first_name
from .sizes import Size

_NAME_LINE, _TITLE, _INSTRUCTION, _FOOT, _CODE = 38, 34, 42, 18, 64  # their heights
_GAP, _KEY_HEADING, _KEY_LABEL = 16, 34, 18
_KEY_SLOTS = (2, 3), (1, 4), (2, 2), (1, 3), (1, 2), (1, 1)  # across and down, the fullest first
_LEAST_KEY_PITCH = 6


@dataclass(frozen=True)
class SheetPlan:
    """All that is printed but the mazes. Its fields are plain values, as JSON holds them."""

    names: list[str]  # one for each sheet, which may be empty
    paper: str = "a4"
    title: str = ""
    instruction: str = ""  # in place of the one that suits each maze
    look: str = "print"
    characters: bool = False
    shape: str = ""  # which chooses the characters
    is_wide: bool = False
    is_lettered: bool = False  # the mazes are words, or hide them
    lang: str = "en"  # of every word that is printed, whoever prints it

    @property
    def count(self) -> int:
        return len(self.names)

    @property
    def finest(self) -> int:
        """The sheet that is likely to have the finest maze: that of the longest first name."""
        return 1 + int(np.argmax([len(first_name(name)) for name in self.names]))

    @property
    def page_size(self) -> Size:
        paper = PAPERS[self.paper]
        return (paper.height, paper.width) if self.is_wide else (paper.width, paper.height)

    def room(self, foot: float = _FOOT) -> Box:
        width, height = self.page_size
        top = MARGIN + _NAME_LINE + (_TITLE if self.title else 0) + _INSTRUCTION
        return MARGIN, top, width - 2 * MARGIN, height - MARGIN - foot - top


@dataclass(frozen=True)
class Worksheets:
    plan: SheetPlan
    maze: Callable[[int], Maze]  # by its sheet's number, from 1

    def sheet(self, number: int, address: str = "") -> Picture:
        """With an address, it has a QR code for that. It never shows its level."""
        plate = self._plate(number, address)
        with speaking(self.plan.lang):
            layers = [*self._head(number), plate.layer, *self._foot(number, address)]
        return Picture(*self.plan.page_size, layers, Message("Sheet {number}", number=number))

    def warnings(self, number: int, address: str = "") -> list[Message]:
        plate, maze = self._plate(number, address), self.maze(number)
        word = word_height(maze) * plate.pitch if self.plan.is_lettered else math.inf
        return [each for each in (pencil_warning(plate.corridor), word_warning(word)) if each]

    def narrowest(self) -> int:
        """The sheet with the narrowest corridors, which `plan.finest` only guesses."""

        def corridor(number: int) -> float:
            grid = self.maze(number).grid
            return float(grid.clearance * np.divide(self.plan.room()[2:], grid.bounds[2:]).min())

        return min(range(1, self.plan.count + 1), key=corridor)

    def measured(self, number: int) -> Difficulty:
        maze = self.maze(number)
        route = shortest_route(maze)
        assert route is not None, "a generated maze is connected"
        return assess(maze, route)

    @property
    def key_page_count(self) -> int:
        return math.ceil(self.plan.count / len(self._key_slots))

    def key_page(self, page: int) -> Picture:
        paper, title = PAPERS[self.plan.paper], Message("Page {page} of the answer key", page=page)
        with speaking(self.plan.lang):
            return Picture(paper.width, paper.height, list(self._answers(page)), title)

    def _answers(self, page: int) -> Iterator[Layer]:
        heading = joined([Message("Answer key"), self.plan.title], "  ·  ")
        size = fitting_size(heading, 17, PAPERS[self.plan.paper].width - 2 * MARGIN, bold=True)
        yield Text(MARGIN, MARGIN + 9, heading, size, BLACK, "start", bold=True)
        first = (page - 1) * len(self._key_slots) + 1
        for number, slot in zip(range(first, self.plan.count + 1), self._key_slots, strict=False):
            yield from self._answer(number, slot)

    def _story(self, number: int) -> Story | None:
        """A hidden picture's ends are side by side, which leaves no way for anyone to go."""
        if self.plan.characters and not isinstance(self.maze(number).recipe, HiddenRecipe):
            return story_for(self.plan.shape, number - 1)
        return None

    def _instruction(self, number: int) -> str:
        if story := self._story(number):
            return story.instruction
        if isinstance(self.maze(number).recipe, HiddenRecipe):
            return Message("Find the way from arrow to arrow, and colour it in. What do you see?")
        return Message("Find the way through the maze without crossing a wall.")

    def _plate(self, number: int, address: str) -> Plate:
        room = self.plan.room(_CODE + _GAP if address else _FOOT)
        return puzzle_plate(self.maze(number), room, self.plan.look, self._story(number))

    def _head(self, number: int) -> Iterator[Layer]:
        plan, width = self.plan, self.plan.page_size[0] - 2 * MARGIN
        name_width, top = 0.6 * width, MARGIN + _NAME_LINE
        yield from _blank(Message("Name:"), MARGIN, name_width, plan.names[number - 1])
        yield from _blank(Message("Date:"), MARGIN + name_width + _GAP, width - name_width - _GAP)
        if plan.title:
            yield from Block.of(plan.title, 24, width, _TITLE, True).at(MARGIN + width / 2, top)
            top += _TITLE
        lines = Block.of(plan.instruction or self._instruction(number), 16, width, _INSTRUCTION - 8)
        yield from lines.at(MARGIN + width / 2, top + (_INSTRUCTION - 8 - lines.height) / 2)

    def _foot(self, number: int, address: str) -> Iterator[Layer]:
        right, bottom = (side - MARGIN for side in self.plan.page_size)
        yield Text(MARGIN, bottom - 5, Message("Sheet {number}", number=number), 9, GREY, "start")
        if address:
            yield qr_code(address, right - _CODE, bottom - _CODE, _CODE)
            right -= _CODE + 12  # a reader needs a clear margin
            yield Text(right, bottom - 20, Message("Scan to play this maze"), 11, BLACK, "end")
            size = fitting_size(address, 8, right - MARGIN - 50)
            yield Text(right, bottom - 5, address, size, GREY, "end")

    @cached_property
    def _key_slots(self) -> list[Box]:
        """As many as can be read."""
        _, _, across, down = self.maze(self.plan.finest).grid.bounds
        paper, top = PAPERS[self.plan.paper], MARGIN + _KEY_HEADING
        box = MARGIN, top, paper.width - 2 * MARGIN, paper.height - MARGIN - top
        layouts = [
            slots_in(box, columns, rows, _GAP)
            for columns, rows in _KEY_SLOTS
            if columns == 1 or not self.plan.is_wide
        ]
        for slots in layouts:
            _, _, width, height = slots[0]
            if min(width / across, (height - _KEY_LABEL) / down) >= _LEAST_KEY_PITCH:
                return slots
        return layouts[-1]

    def _answer(self, number: int, slot: Box) -> Iterator[Layer]:
        left, top, width, height = slot
        maze, y = self.maze(number), top + 8
        label = joined(
            [Message("Sheet {number}", number=number), self.plan.names[number - 1]], " · "
        )
        yield Paint(segments((left, top, left + width, top)), stroke=GREY, width=THINNEST_LINE)
        yield Text(left, y + 2, shortened(label, 10, width - 50), 10, BLACK, "start")
        if not isinstance(maze.recipe, HiddenRecipe):
            level = Message("Level {level}", level=self.measured(number).level)
            yield Text(left + width, y + 2, level, 9, GREY, "end")
        room = left, top + _KEY_LABEL, width, height - _KEY_LABEL
        yield key_plate(maze, room, self.plan.look).layer


def qr_code(address: str, left: float, top: float, side: float) -> Paint:
    import segno

    dark = np.array(segno.make_qr(address, error="m").matrix)
    rows, cols = np.nonzero(dark)
    squares = np.column_stack([cols, rows, np.ones((len(rows), 2))])
    path = rects(squares).placed(side / len(dark), (left, top))
    return Paint(path, BLACK, attributes={"class": "qr-code"})


def _blank(label: str, left: float, width: float, filled: str = "") -> Iterator[Layer]:
    """A line to write on."""
    y, start = MARGIN + 14, left + text_width(label, 12) + 6
    yield Text(left, y, label, 12, BLACK, "start")
    yield Paint(
        segments((start, y + 8, left + width - 1, y + 8)), stroke=BLACK, width=THINNEST_LINE
    )
    if filled:
        room = left + width - start - 8
        size = max(fitting_size(filled, 17, room - 2), 10)
        yield Text(start + 4, y - 2, shortened(filled, size, room), size, BLACK, "start")
