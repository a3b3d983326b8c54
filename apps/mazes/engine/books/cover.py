"""One wraparound cover: the back on the left, then the spine, then the front. Units are points."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from apps.toolkit.arrays import Floats
from apps.toolkit.drawing import Layer, Paint, Path, Picture, rects, rounded_rect
from apps.toolkit.drawing.colours import BLACK, PAPER, WHITE, mix
from apps.toolkit.drawing.fonts import font_file, runs
from apps.toolkit.languages import speaking
from apps.toolkit.messages import NOTHING, Message, joined

from ..pictures.paper import POINTS_PER_INCH
from . import kdp
from .characters import drawing_of
from .lettering import Block
from .mixes import THEMES
from .pages import Typesetter
from .plates import Box, colour_plate
from .stories import STORIES

COLOURS = {
    "navy": (Message("Navy"), "#1d2f5e"),
    "blue": (Message("Blue"), "#0a66a8"),
    "green": (Message("Green"), "#0b7a5c"),
    "red": (Message("Red"), "#b92b2b"),
    "orange": (Message("Orange"), "#b8440e"),
    "purple": (Message("Purple"), "#6a3bb5"),
    "black": (Message("Black"), "#1c1c20"),
}

_BY_THEME = {"": "navy", "animals": "green", "sea": "blue", "vehicles": "red", "food": "orange"}
_GOLD = "#ffd24d"
_BLEED = kdp.BLEED * POINTS_PER_INCH
_SMALLEST_CELL = 24  # of the maze behind it all


@dataclass(frozen=True)
class Cover:
    book: Typesetter

    @property
    def spine(self) -> float:
        return kdp.spine(self.book.page_count, self.book.plan.stock) * POINTS_PER_INCH

    @property
    def size(self) -> tuple[float, float]:
        paper = self.book.paper
        return 2 * (paper.width + _BLEED) + self.spine, paper.height + 2 * _BLEED

    @property
    def barcode(self) -> Box:
        """Left blank, at the foot of the back and beside the spine."""
        width, height, margin = (
            inches * POINTS_PER_INCH for inches in (*kdp.BARCODE, kdp.BARCODE_MARGIN)
        )
        right, bottom = _BLEED + self.book.paper.width, _BLEED + self.book.paper.height
        return right - margin - width, bottom - margin - height, width, height

    @property
    def notice(self) -> Message:
        if self.book.page_count < kdp.FEWEST_FOR_SPINE_TEXT or self._spine_text():
            return NOTHING
        return Message("The spine is left blank: the title would be too small to read on it.")

    def picture(self) -> Picture:
        with speaking(self.book.plan.lang):
            layers = [self._backdrop(), *self._back(), *self._spine_text(), *self._front()]
            title = str(Message("The cover of {title}", title=self.book.plan.title))
        return Picture(*self.size, layers, title, self._colour)

    @property
    def _colour(self) -> str:
        plan = self.book.plan
        return COLOURS[plan.cover_colour or _BY_THEME.get(plan.theme, "purple")][1]

    def _panel(self, left: float) -> Box:
        """What is safe from the knife and the fold."""
        paper = self.book.paper
        margin = max(min(paper.width, paper.height) * 0.075, 27)
        return left + margin, _BLEED + margin, paper.width - 2 * margin, paper.height - 2 * margin

    def _front(self) -> Iterator[Layer]:
        plan = self.book.plan
        left, top, width, height = self._panel(_BLEED + self.book.paper.width + self.spine)
        middle, unit = left + width / 2, min(width, height * 0.75)
        title = Block.of(plan.title, unit / 5.6, width, height * 0.22, bold=True)
        subtitle = Block.of(self.book.subtitle, max(unit / 24, 9), width, height * 0.09)
        author = Block.of(plan.author, max(unit / 17, 10), width, height * 0.08, bold=True)
        yield from title.at(middle, top, WHITE)
        y = top + title.height + unit * 0.015
        yield from subtitle.at(middle, y, _GOLD)
        y += subtitle.height + unit * 0.05
        foot = top + height - (author.height + unit * 0.045 if plan.author else 0)
        yield from self._card(1, (left, y, width, foot - y), begun=True)
        yield from author.at(middle, top + height - author.height, WHITE)

    def _back(self) -> Iterator[Layer]:
        plan, (left, top, width, height) = self.book.plan, self._panel(_BLEED)
        middle, unit, gap = left + width / 2, min(width, height * 0.75), width * 0.03
        room = self.barcode[1] - top - 2 * gap
        title = Block.of(plan.title, unit / 12, width, room * 0.18, bold=True)
        text = Block.of(
            plan.back_text or self._blurb(), max(unit / 26, 9), width * 0.9, room * 0.45
        )
        side = min((width - 2 * gap) / 3, room * 0.25)
        tall = min(side * 1.3, room * 0.28)
        spare = (room - title.height - text.height - tall) / 5
        yield from title.at(middle, top + spare, WHITE)
        yield from text.at(middle, top + 1.6 * spare + title.height, WHITE)
        numbers = self._samples()
        for place, number in enumerate(numbers):
            x = middle + (place - len(numbers) / 2) * (side + gap) + gap / 2
            yield from self._card(number, (x, top + room - tall - 2 * spare + gap, side, tall))
        yield Paint(rects(self.barcode), PAPER, attributes={"class": "barcode"})

    def _samples(self) -> list[int]:
        """An early, a middle and the last maze. A repeated shape gives way to one before it."""
        count, story = self.book.plan.count, self.book.story
        chosen: list[int] = []
        for wanted in sorted({min(2, count), count // 2 + 1, count}):
            taken = set(filter(None, map(story, chosen)))
            earlier = (each for each in range(wanted, 0, -1) if each not in chosen)
            chosen.append(next((each for each in earlier if story(each) not in taken), wanted))
        return chosen

    def _blurb(self) -> Message:
        plan = self.book.plan
        for_children = Message(
            "Someone needs your help on every page! Pick up a pencil and show them the way."
        )
        for_adults = Message("One way in, one way out, and plenty of wrong turns.")
        contents = Message(
            "Inside is {count:,} maze, with its solution at the back.",
            "Inside are {count:,} mazes, no two alike, with every solution at the back.",
            count=plan.count,
        )
        return joined([for_children if plan.theme else for_adults, contents], "\n\n")

    def _card(self, number: int, box: Box, begun: bool = False) -> Iterator[Layer]:
        left, top, width, height = box
        edge, book = min(width, height) * 0.05, self.book
        inside = left + edge, top + edge, width - 2 * edge, height - 2 * edge
        maze, story = book.maze(number), book.story(number) if begun else None
        wall, floor = mix(self._colour, BLACK, 0.35), _GOLD if book.plan.theme else None
        plate = colour_plate(maze, inside, book.plan.style_of(maze), story, wall, floor, begun)
        if begun and not story:  # the card fits the maze
            left, top, width, height = np.add(plate.box, edge * np.array([-1, -1, 2, 2])).tolist()
        yield Paint(rounded_rect(left, top, width, height, edge), PAPER)
        yield plate.layer

    def _backdrop(self) -> Paint:
        """Tone on tone: a theme's characters, or else the walls of the first maze."""
        size, tone, plan = np.array(self.size), mix(self._colour, WHITE, 0.09), self.book.plan
        if plan.theme:
            return Paint(_wallpaper(plan.theme, size), tone)
        maze = self.book.maze(1)
        corner, span = np.reshape(maze.grid.bounds, (2, 2))
        pitch = max(1.05 * (size / span).max(), _SMALLEST_CELL)
        walls = maze.grid.wall_path(maze.walls())
        placed = walls.placed(pitch, size / 2 - (corner + span / 2) * pitch)
        return Paint(_within(placed, size), None, tone, min(pitch / 6, _BLEED))

    def _spine_text(self) -> list[Paint]:
        """In capitals, which fit the thinnest spine, and read from the top down."""
        plan, room = self.book.plan, self.spine - 2 * kdp.SPINE_MARGIN * POINTS_PER_INCH
        if self.book.page_count < kdp.FEWEST_FOR_SPINE_TEXT:
            return []
        letters = _outlined(joined([plan.title, plan.author], "   ·   ").upper())
        first, extent = letters.points.min(axis=0), np.ptp(letters.points, axis=0)
        size = min(room / extent[1], self._panel(0)[3] / extent[0], 18)
        if size < kdp.SMALLEST_TYPE:
            return []
        turned = (letters.points - first - extent / 2)[:, ::-1] * (-size, size)
        path = Path(letters.verbs, turned + np.array(self.size) / 2)
        return [Paint(path, WHITE, attributes={"class": "spine"})]


def _wallpaper(theme: str, size: Floats) -> Path:
    stories = [STORIES[shape] for shape in THEMES[theme].shapes]
    emoji = list(dict.fromkeys(each for story in stories for each in (story.hero, story.goal)))
    step, path = size[1] / 8, rects([])
    for place, (row, col) in enumerate(np.ndindex(9, int(size[0] / step) + 2)):
        centre = (col - row % 2 / 2) * step, row * step
        path += _within(drawing_of(emoji[place % len(emoji)]).placed(step * 0.68, centre), size)
    return path


def _within(path: Path, size: Floats) -> Path:
    """What lies off the sheet is pressed onto its edge, which the knife takes."""
    if (is_on := (path.points >= 0) & (path.points <= size)).all():
        return path
    flat = path.flattened() if is_on.all(axis=1).any() else rects([])
    return Path(flat.verbs, flat.points.clip(0, size))


def _outlined(text: str) -> Path:
    """In ems, since only a path can be turned."""
    from apps.toolkit.drawing.faces import Face

    roboto, path, x = Face(font_file(bold=False)), rects([]), 0.0
    for run in runs(text, bold=True):
        outline, width = run[1:] if run.outline else roboto.shaped(run.text, True, False)
        assert outline
        path, x = path + outline.placed(1, (x, 0)), x + width
    return path
