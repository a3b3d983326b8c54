"""Solving a maze by hand, and the daily challenge."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from apps.common.http import render_page, with_query
from apps.library.access import owned
from apps.toolkit.errors import InputError
from apps.toolkit.values import Choice

from ..api import SceneOptions
from ..engine.formats.packing import fingerprint_of
from ..engine.maze import Maze
from ..engine.pictures import usual_look
from ..examples import SLIDER_RADIUS
from ..forms import PlayOptions
from ..models import Walk
from ..page import maze_context
from ..playing import board_of, changing, patch_of, progress_in, walk_in
from ..state import MazeState
from ..state.mazes import SurveyedState

_DAYS_OFFERED = 14


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, key: str | None = None) -> HttpResponse:
    state = (MazeState if request.method == "POST" else SurveyedState).asked_for(request, key)
    address = state.url("play")
    if request.method == "POST":
        return _end_attempt(request, state.maze, address)
    return render_page(request, "mazes/play.html", _game(request, state, address))


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest) -> HttpResponse:
    today = datetime.now(UTC).date()  # so that it is the same for everyone
    day = PlayOptions.of(request.GET).day or today
    if not date(2000, 1, 1) < day <= today:
        raise InputError("There is no challenge for that day.")
    state = MazeState(
        request, None, {"shape": "ring", "outer": SLIDER_RADIUS, "seed": _seed_of(day)}
    )
    address = with_query(request.path, {"day": day})
    if request.method == "POST":
        return _end_attempt(request, state.maze, address)
    context = _game(request, state, address)
    unsolved = {file.ending: file for file in reversed(context["downloads"])}
    context |= {
        "day": day,
        "day_before": day - timedelta(1),
        "is_today": day == today,
        "played_days": sorted(_played_days(request, state.maze, today) - {day}),
        "downloads": [unsolved["png"], unsolved["pdf"]],
    }
    return render_page(request, "mazes/challenge.html", context)


@require_safe
def patch(request: HttpRequest, key: str | None = None) -> HttpResponse:
    return patch_of(request, MazeState.asked_for(request, key).maze)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def progress(request: HttpRequest, key: str | None = None) -> HttpResponse:
    return progress_in(request, MazeState.asked_for(request, key).maze)


def _seed_of(day: date) -> int:
    return int(day.strftime("%Y%m%d"))


def _played_days(request: HttpRequest, maze: Maze, today: date) -> set[date]:
    """The recent days whose challenge, on the grid of `maze`, the visitor has begun."""
    days = {_seed_of(day): day for day in (today - timedelta(n) for n in range(_DAYS_OFFERED))}
    grid = {"kind": maze.grid.name, **maze.grid.dimensions}
    walks = owned(request, Walk).filter(recipe__seed__in=list(days)).exclude(moves="")
    begun = walks.values_list("grid", "recipe")
    return {days[recipe["seed"]] for walked, recipe in begun if recipe and walked == grid}


def _end_attempt(request: HttpRequest, maze: Maze, address: str) -> HttpResponse:
    ending = Choice.of("restart", "give-up").read(request.POST.get("do", ""))
    with changing(request, maze) as walk:
        if ending == "restart":
            walk.restart()
        else:
            walk.give_up()
    return redirect(address)


def _game(request: HttpRequest, state: MazeState, address: str) -> dict[str, Any]:
    maze, look = state.maze, usual_look(state.maze)
    walk = walk_in(request, maze) or Walk(fingerprint=fingerprint_of(maze))
    reviewing = PlayOptions.of(request.GET).give_up or walk.gave_up
    route = state.solved.route
    shown = SceneOptions(solution=reviewing and route is not None)
    return {
        **maze_context(state),
        **board_of(maze),
        "address": address,
        "walk": walk,
        "reviewing": reviewing,
        "picture": state.pictured(shown, look),
        "picture_name": f"{walk.fingerprint} {walk.attempt} {reviewing}",
        "unsolvable": route is None,
        "least_moves": None if route is None else len(route) - 1,
        "review_url": f"{address}{'&' if '?' in address else '?'}give_up=1",
        "patch_url": state.link("patch"),
        "progress_url": state.link("progress"),
    }
