"""A visitor's walk, for the pages that play a maze: its own, the challenge and a pupil's."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import numpy as np
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse

from apps.library.access import owned, store

from .engine.formats.packing import fingerprint_of
from .engine.maze import Maze
from .engine.patch import patch_around
from .engine.pictures import Layout, usual_look
from .engine.walking import cells_visited
from .forms import PlayOptions, ProgressOptions
from .models import Walk
from .models.walks import OutOfStepError

_FINGER_CELLS = 30  # more across a phone are too small to steer through without zooming


def walk_in(request: HttpRequest, maze: Maze, *, lock: bool = False) -> Walk | None:
    walks = owned(request, Walk).filter(fingerprint=fingerprint_of(maze))
    # There are two if a guest played this maze, and signed in to an account that had too.
    walk = (walks.select_for_update() if lock else walks).order_by("-updated").first()
    if walk:
        walk.maze = maze  # the same walls, with their tables already worked out
    return walk


@contextmanager
def changing(request: HttpRequest, maze: Maze) -> Iterator[Walk]:
    """The walk, with the moves that the request brings. It is stored unless the block raises."""
    sent = ProgressOptions.of(request.POST).keywords()
    with transaction.atomic():
        walk = walk_in(request, maze, lock=True) or Walk.of(maze)
        walk.record(**sent)
        yield walk
        store(request, walk)


def patch_of(request: HttpRequest, maze: Maze, guided: bool = True) -> HttpResponse:
    near = PlayOptions.of(request.GET).near
    cell = maze.start if near is None else maze.grid.cell(*maze.grid.place(near))
    return JsonResponse(patch_around(maze, cell, Layout.of(maze.grid, usual_look(maze)), guided))


def progress_in(request: HttpRequest, maze: Maze, guided: bool = True) -> HttpResponse:
    """The visitor's walk through this maze, for maze-walk.js to read and to add to."""
    if request.method != "POST":
        return JsonResponse(_described(walk_in(request, maze) or Walk(), maze, guided))
    try:
        with changing(request, maze):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
    except OutOfStepError as error:
        return JsonResponse({"problem": str(error)}, status=HTTPStatus.CONFLICT)


def board_of(maze: Maze, most_unzoomed: int = _FINGER_CELLS) -> dict[str, Any]:
    layout = Layout.of(maze.grid, usual_look(maze))
    return {
        "large": max(maze.grid.bounds[2:]) > most_unzoomed,
        "corridor": f"{layout.pitch * maze.grid.clearance - layout.wall:.1f}",
    }


def _described(walk: Walk, maze: Maze, guided: bool) -> dict[str, Any]:
    layout, visited = Layout.of(maze.grid, usual_look(maze)), cells_visited(maze, walk.moves)
    cells = np.unique(visited)
    centres = layout.to_pixels(maze.grid.centres(cells)).round(1).tolist()
    return {
        "attempt": walk.attempt,
        "hints": walk.hints,
        "seconds": walk.seconds,
        "visited": visited,
        "centres": dict(zip(cells.tolist(), centres, strict=True)),
        "patch": patch_around(maze, visited[-1], layout, guided),
    }
