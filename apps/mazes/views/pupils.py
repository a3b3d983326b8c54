"""Where a sheet's QR code leads: its maze, with no hint, no answer and no way to the set."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from apps.common.http import render_page

from ..api.costs import expect_picture
from ..engine.formats.packing import fingerprint_of
from ..engine.pictures import Scene, draw, usual_look
from ..models import Walk, WorksheetSet
from ..playing import board_of, changing, patch_of, progress_in, walk_in

_PHONE_CELLS = 20  # more across need zooming, for a child and a phone


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, code: str) -> HttpResponse:
    number, maze = WorksheetSet.maze_for(code)
    if request.method == "POST":
        with changing(request, maze) as walk:
            walk.restart()
        return redirect(request.path)
    expect_picture(maze.grid)
    walk = walk_in(request, maze) or Walk(fingerprint=fingerprint_of(maze))
    context = {
        **board_of(maze, _PHONE_CELLS),
        "number": number,
        "walk": walk,
        "picture": draw(Scene(maze), usual_look(maze)),
        "picture_name": f"{walk.fingerprint} {walk.attempt}",
        "patch_url": reverse("mazes:pupil_patch", args=[code]),
        "progress_url": reverse("mazes:pupil_progress", args=[code]),
    }
    return render_page(request, "mazes/pupil.html", context)


@require_safe
def patch(request: HttpRequest, code: str) -> HttpResponse:
    return patch_of(request, WorksheetSet.maze_for(code)[1], guided=False)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def progress(request: HttpRequest, code: str) -> HttpResponse:
    return progress_in(request, WorksheetSet.maze_for(code)[1], guided=False)
