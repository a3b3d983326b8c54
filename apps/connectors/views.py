"""Each view works on a stored diagram, under its key, or on a sample. An edit stores a draft."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.common.downloads import download_result, speaking_for
from apps.common.http import render_page
from apps.jobs.queue import start
from apps.library.loading import FileForm
from apps.library.views import save_as_titled
from apps.toolkit.messages import Message

from . import api, page
from .editing import Arrange
from .forms import Settings
from .models import StoredDiagram
from .preferences import NO_NUDGE, remember, remembered
from .state import DiagramState, LockedState
from .tasks import route_diagram


@never_cache  # or Back would show the diagram as it was before its edits
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, key: str | None = None) -> HttpResponse:
    state, loader = DiagramState.shown(request, key), FileForm(request, api.load)
    if loader.is_valid():
        looks = remembered(request).looks
        # The page asks for it. A script that posts a canvas gets the routes that it always has.
        asked = "tidy" in request.POST and looks["method"] == Settings().method
        if asked or loader.result.options.method == "tidy":
            looks["method"] = "tidy"
        return redirect(loader.store_as(StoredDiagram, looks=looks))
    context = {**page.editor_context(state), "loader": loader, "for_loading": {"tidy": 1}}
    valid = not (state.refusal or loader.errors)
    return remember(request, render_page(request, "connectors/editor.html", context, valid=valid))


@never_cache
@require_safe
def current_state(request: HttpRequest, key: str | None = None) -> HttpResponse:
    return remember(request, JsonResponse(page.scene(DiagramState.asked_for(request, key))))


@require_POST
def inspect(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """Writes nothing. It is a POST because a selection can be too long for a URL."""
    return JsonResponse({"inspector": page.inspector(DiagramState.posted(request, key))})


@require_POST
def preview(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """What an edit would change in the picture. Writes nothing."""
    return JsonResponse(page.changes(DiagramState.posted(request, key)))


@require_POST
def edit(request: HttpRequest, key: str | None = None) -> HttpResponse:
    notices: list[str] = []
    if request.POST.get("action") == "arrange":  # slow, and kept: so no lock is held meanwhile
        diagram = DiagramState.posted(request, key).item.diagram
        notices = Arrange.of(request.POST.dict()).arrangement(diagram).notices
    with transaction.atomic():
        state = LockedState.posted(request, key)
        state.edit()
        state.store()
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return remember(
            request, JsonResponse(page.scene(state) | {"notices": [*map(str, notices)]})
        )
    for notice in notices:
        messages.warning(request, str(notice))
    return remember(request, redirect(state.url(selected=" ".join(state.selection.keys[:100]))))


@require_POST
def save(request: HttpRequest, key: str | None = None) -> HttpResponse:
    with transaction.atomic():
        return redirect(save_as_titled(request, LockedState.posted(request, key).item))


@require_POST
def start_routing(request: HttpRequest, key: str) -> HttpResponse:
    with transaction.atomic():
        state = LockedState.posted(request, key)
        state.store()
    rules = {"method": state.settings.method, "margin": state.settings.margin}
    start(state.item, route_diagram, rules, title=Message("Routing"), long=True)
    return redirect(state.item)


@require_safe
def download_diagram(request: HttpRequest, ending: str, key: str | None = None) -> HttpResponseBase:
    with speaking_for(ending):  # which gives a sample its labels
        result = DiagramState.asked_for(request, key).result
    return download_result(request, result, ending, ["sample", *Settings.names(), *NO_NUDGE])
