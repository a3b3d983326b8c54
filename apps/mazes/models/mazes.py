"""A stored maze, and the columns for one in any other item."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from django.db import models

from apps.library.models import Item, check_format
from apps.toolkit.drawing import Picture
from apps.toolkit.messages import Message

from ..api import MazeResult
from ..api.costs import expect_maze, expect_picture
from ..engine.editing import History
from ..engine.formats import Packed, pack_maze, unpack_maze
from ..engine.formats.document import VERSION as NEWEST_MAZE_FORMAT
from ..engine.maze import Maze
from ..engine.pictures import Scene, draw, usual_look
from ..naming import describe_maze, maze_origin, size_words

FORMAT_VERSION = 1


class MazeHolder(models.Model):
    """The columns that store one maze whole, for any item that needs its own copy of one."""

    maze_format = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    grid = models.JSONField()  # its kind and dimensions
    cells = models.BinaryField()  # as in the JSON form, compressed
    start = models.IntegerField()
    goals = models.JSONField()
    recipe = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    @cached_property
    def maze(self) -> Maze:
        check_format(self.maze_format, NEWEST_MAZE_FORMAT)
        columns = self.grid, bytes(self.cells), self.start, self.goals, self.recipe
        maze = unpack_maze(Packed(self.maze_format, *columns))
        expect_maze(maze.grid.cell_count)  # its tables are not made yet
        return maze

    def hold(self, maze: Maze) -> None:
        packed = pack_maze(maze)
        self.maze_format, self.grid, self.cells, self.start, self.goals, self.recipe = packed
        self.maze = maze


class StoredMaze(Item, MazeHolder):
    history = models.BinaryField(default=b"")  # for undo, once it has been edited

    noun = Message("Maze")
    route = "mazes:maze"
    not_pictured = ("history",)

    @classmethod
    def from_result(cls, result: MazeResult) -> Self:
        item = cls(title=result.title, facts=maze_origin(result.maze, result.is_edited))
        item.hold(result.maze)
        return item

    @classmethod
    def of(cls, maze: Maze, title: str = "") -> Self:
        return cls.from_result(MazeResult(maze, title))

    @staticmethod
    def describe(facts: Mapping[str, Any]) -> str:
        return describe_maze(facts)

    @property
    def result(self) -> MazeResult:
        return MazeResult(self.maze, self.title, is_edited="edited" in self.facts)

    def hold_edit(self, maze: Maze, history: History) -> None:
        self.hold(maze)
        self.history, self.facts = history.packed(), maze_origin(maze, is_edited=True)

    def forget_private(self) -> None:
        self.history = b""

    def search_words(self) -> str:
        return words_to_search(self.grid, self.recipe)

    def thumbnail(self) -> Picture:
        expect_picture(self.maze.grid)
        return draw(Scene(self.maze), replace(usual_look(self.maze), largest=1_000))


def words_to_search(sizes: dict[str, Any], recipe: dict[str, Any] | None) -> str:
    size = size_words(sizes)
    return f"{size} {recipe['seed']}" if recipe else size
