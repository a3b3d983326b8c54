"""From a set's options to the maze of each sheet."""

from dataclasses import replace
from functools import cached_property

from apps.toolkit import effort
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message, joined
from apps.toolkit.rng import MAX_SEED, random_bits, seeded

from ..engine.maze import Maze
from ..engine.outline import Outline
from ..engine.worksheets import letters, sizes
from ..engine.worksheets.names import first_name, fitting_part, lettering, read_names
from ..engine.worksheets.pages import SheetPlan
from .making import Design, design, design_from_files, make_between, with_implied_shape
from .options import GenerateOptions
from .sheet_options import USUAL_LEVEL, WorksheetOptions

_MOST_CELLS = 500_000  # in all of a set
_MOST_REPEATS = 200
_WIDEST_OUTLINE, _WIDEST_SOLUTION = 8, 6  # letters; with more, corridors are too narrow
_SECONDS_TO_LETTER = 0.05
_SHARE_OF_A_SHAPE = 0.6  # of the room that it is given
_OWN_SHAPE = ("shape", "text", "mask", "outer", "inner", "hide_text", "hide_shape", "hide_mask")
_SIZES = ("rows", "cols", "outer", "inner")


class SheetMazes:
    def __init__(self, options: WorksheetOptions) -> None:
        self.options, self.level = options, options.level or options.difficulty or USUAL_LEVEL
        with options.blaming("pupils"):
            self.names = read_names(options.pupils)
        if len(self.names) > (most := LIMITS.book_mazes):
            raise options.refusal("pupils", Message("A set has up to {most:,} sheets.", most=most))
        self.use = options.name_as if self.names else "line"
        if self.use != "line" and (given := self._given(*_OWN_SHAPE, "start", "exit")):
            problem = Message("This cannot go with mazes that are made of names.")
            raise options.refusal(given[0], problem)
        self._widest = _WIDEST_SOLUTION if self.use == "solution" else _WIDEST_OUTLINE
        self._made: list[Maze] = []
        self._check_size()

    @cached_property
    def plan(self) -> SheetPlan:
        options = self.options
        if self.use != "line":
            return self._planned(is_wide=True, is_lettered=True)
        _, _, across, down = self._common.grid.bounds
        is_lettered = bool(options.hide_text) or self._common.outline.shape == "word"
        return self._planned(is_wide=across > 1.45 * down, is_lettered=is_lettered)

    @property
    def remarks(self) -> list[str]:
        """What was assumed."""
        if self.use == "line":
            return [*self._counted(), *self._common.notices]
        remarks = self._counted()
        firsts = {name: first_name(name, self.options.surname_first) for name in self.names}
        if cut := [first for name, first in firsts.items() if first != name]:
            remarks.append(
                Message(
                    "The mazes are made of first names only: {names}. "
                    "To correct one, put a comma before it, and a hyphen in a double one, "
                    "as in “Smith, Mary-Louise”.",
                    names=", ".join(cut),
                )
            )
        plain = [name for name in self.names if not self._lettering(name)]
        lettered = [first for name, first in firsts.items() if name not in plain]
        if halved := [first for first in lettered if fitting_part(first, self._widest) != first]:
            remarks.append(
                Message(
                    "A maze has room for only the first part of: {names}.", names=", ".join(halved)
                )
            )
        if plain:
            remarks.append(
                Message(
                    "A maze cannot show these letters, or so many, so it is plain for: {names}.",
                    names=joined(plain, " · "),
                )
            )
        if self.use == "solution":
            remarks.append(
                Message(
                    "A solution that spells a name is long at any level, which only sets its size."
                )
            )
        return remarks

    def first_try(self, number: int) -> Maze:
        return self._maze(number, 0)

    def in_turn(self, number: int) -> Maze:
        """With other walls than any sheet's before it."""
        while len(self._made) < number:
            seen = {maze.passages.tobytes() for maze in self._made}
            tries = (self._maze(len(self._made) + 1, each) for each in range(_MOST_REPEATS))
            maze = next((maze for maze in tries if maze.passages.tobytes() not in seen), None)
            if maze is None:
                problem = Message("There are too few different mazes of this size. Make it larger.")
                raise self.options.refusal("count", problem)
            self._made.append(maze)
        return self._made[number - 1]

    def _maze(self, number: int, attempt: int) -> Maze:
        seed = int(random_bits(seeded(self.options.seed, number << 16 | attempt))) & MAX_SEED
        lines = [] if self.use == "line" else self._lettering(self.names[number - 1])
        chosen = self._of_name(lines) if lines else self._common
        return make_between(
            replace(chosen, options=chosen.options.but(seed=seed)), self.options
        ).maze

    def _lettering(self, name: str) -> list[str]:
        return lettering(name, self.options.surname_first, self._widest)

    def _of_name(self, lines: list[str]) -> Design:
        room = self.plan.room()[2:]
        effort.expect(seconds=_SECONDS_TO_LETTER)
        if self.use == "solution":
            grid, hidden = letters.as_solution(lines, room, self.level)
            return replace(design(GenerateOptions(rows=grid.rows, cols=grid.cols)), hidden=hidden)
        room = sizes.less_characters(room) if self.options.characters else room
        image, cells = letters.as_outline(lines, room, self.level)
        ends = self.options.ends or ("sides" if len(lines) == 1 else "corners")  # through both
        asked = self._asked.but(shape="image", smooth=True, ends=ends)
        return design(asked.but(cells=self.options.cells or cells), image)

    @cached_property
    def _asked(self) -> GenerateOptions:
        """The options that are a maze's own."""
        options = self.options
        given = {name: getattr(options, name) for name in self._given(*GenerateOptions.declared)}
        has_no_level = options.difficulty or options.hidden or options.ends == "farthest"
        return GenerateOptions(**{"level": None if has_no_level else self.level, **given})

    @cached_property
    def _common(self) -> Design:
        """Of every maze that is not a name."""
        asked = self._asked
        if self._given(*_SIZES, "text") or asked.shape == "word" or asked.hidden:
            return design_from_files(asked)
        room = self._planned(is_wide=self.use != "line").room()[2:]
        cells = asked.cells or sizes.cells_for(room, self.level)
        outline = Outline(asked.grid, shape=with_implied_shape(asked.but(cells=None)).shape)
        if outline.shape not in ("", "ring") and (asked.smooth or asked.cells):
            return design_from_files(
                asked.but(cells=asked.cells or round(cells * _SHARE_OF_A_SHAPE))
            )
        if outline.by_radius:
            outer = min(sizes.rows_and_cols(room, cells)) // 2 + 1
            return design_from_files(asked.but(cells=None, outer=outer))
        if self.options.characters and not outline.shape:  # they stand where the paper has room
            room = sizes.less_characters(room)
            asked = asked.but(ends=asked.ends or ("top" if self.use == "line" else "sides"))
        rows, cols = sizes.rows_and_cols(room, asked.cells or sizes.cells_for(room, self.level))
        return design_from_files(asked.but(cells=None, rows=rows, cols=cols))

    def _planned(self, is_wide: bool, is_lettered: bool = False) -> SheetPlan:
        options = self.options
        return SheetPlan(
            self.names or [""] * options.count,
            options.paper,
            options.title,
            options.instruction,
            options.look,
            options.characters,
            options.shape,
            is_wide,
            is_lettered,
            options.lang,
        )

    def _given(self, *names: str) -> list[str]:
        """A form sends an empty shape for none."""
        options = self.options
        return [
            name
            for name in names
            if options.was_given(name) and getattr(options, name) not in ("", None)
        ]

    def _counted(self) -> list[str]:
        if self.names and self._given("count") and self.options.count != len(self.names):
            return [Message("There is a sheet for each name, so {count:,}.", count=len(self.names))]
        return []

    def _check_size(self) -> None:
        cells = self._common.grid.cell_count if self.use == "line" else self.options.cells or 0
        if cells * self.plan.count > _MOST_CELLS:
            problem = Message(
                "At this size a set may have up to {most:,} sheets.", most=_MOST_CELLS // cells
            )
            raise self.options.refusal("pupils" if self.names else "count", problem)
