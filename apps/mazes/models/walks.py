"""A visitor's attempt at a maze. It is a draft, which is found again by the maze itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.db import models

from apps.library.models import Item, check_format
from apps.toolkit.drawing import Picture
from apps.toolkit.errors import InputError
from apps.toolkit.messages import Message

from ..engine.formats.packing import fingerprint_of
from ..engine.maze import Maze
from ..engine.pictures import Scene, draw, usual_look
from ..engine.walking import cells_visited, sides_taken
from .mazes import MazeHolder

FORMAT_VERSION = 1
MOST_MOVES = 250_000


class OutOfStepError(InputError):
    """The page that sent these moves has not seen the walk as it is now."""

    def __init__(self) -> None:
        super().__init__(
            Message("This maze was played on in another tab, so the game goes on from there.")
        )


class Walk(Item, MazeHolder):
    walk_format = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    fingerprint = models.CharField(max_length=64, db_index=True)
    attempt = models.PositiveIntegerField(default=0)  # counts the restarts
    moves = models.TextField(blank=True)  # see engine/walking.py
    hints = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)  # for which the page was on show
    gave_up = models.BooleanField(default=False)

    noun = Message("Maze attempt")

    @classmethod
    def of(cls, maze: Maze) -> "Walk":
        walk = cls(fingerprint=fingerprint_of(maze))
        walk.hold(maze)
        return walk

    @property
    def visited(self) -> list[int]:
        check_format(self.walk_format, FORMAT_VERSION)
        return cells_visited(self.maze, self.moves)

    def record(
        self, attempt: int, first: int, cells: Sequence[int], hints: int, seconds: float
    ) -> None:
        """Add the moves to `cells`, which follow the `first` ones. Any may have come before."""
        visited = self.visited
        known = visited[first + 1 : first + 1 + len(cells)]
        resent, new = list(cells[: len(known)]), list(cells[len(known) :])
        agrees = attempt == self.attempt and first < len(visited) and known == resent
        if not agrees or (new and self.gave_up):
            raise OutOfStepError
        if new and len(self.moves) + len(new) > MOST_MOVES:
            raise InputError("An attempt holds at most {most:,} moves.", most=MOST_MOVES)
        if not self.gave_up and visited[-1] not in self.maze.goals:
            self.hints, self.seconds = max(self.hints, hints), max(self.seconds, seconds)
        self.moves += sides_taken(self.maze, visited[-1], new)

    def give_up(self) -> None:
        self.gave_up = self.visited[-1] not in self.maze.goals

    def restart(self) -> None:
        self.attempt += 1
        self.moves, self.hints, self.seconds, self.gave_up = "", 0, 0, False

    def thumbnail(self) -> Picture:
        scene = Scene(self.maze, np.array(self.visited, np.int32))
        return draw(scene, replace(usual_look(self.maze), largest=1_000))
