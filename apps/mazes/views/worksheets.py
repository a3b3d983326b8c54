"""A teacher's pages: the form with its preview, and a saved set with its two files."""

from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from apps.common.downloads import download_result
from apps.common.http import render_page, with_query
from apps.common.seeds import redirect_with_seed, take_last_seed
from apps.library.access import editable, is_own, store, viewable_whole
from apps.toolkit import effort
from apps.toolkit.errors import InputError
from apps.toolkit.messages import NOTHING, Message
from apps.toolkit.values import fresh_seed

from .. import api
from ..galleries import gallery
from ..models import WorksheetSet
from ..state.worksheets import ShownSheet, WorksheetForm, WorksheetState

_FOLDED = {"title", "instruction", "characters", "shape", "grid", "cells", "look"}
_SECONDS_A_SHEET = 0.05


@require_safe
def form_page(request: HttpRequest) -> HttpResponse:
    if response := redirect_with_seed(request, WorksheetForm):
        return response
    if "seed" not in request.GET:  # or next week's set would be this week's
        return redirect(with_query(request.path, request.GET, seed=fresh_seed()))
    state = WorksheetState.shown(request, None)
    form = WorksheetForm(state.query, state.refusal)
    context = {
        **_sheet_context(state.result, state.sheet),
        "form": form,
        "galleries": {name: gallery(form[name]) for name in ("grid", "shape")},
        "last_seed": take_last_seed(request, form),
        "unfolded": bool(_FOLDED & state.query.keys() or (_FOLDED | {"seed"}) & form.errors.keys()),
        "warnings": state.warnings,
    }
    return render_page(request, "mazes/worksheet_form.html", context, valid=not state.refusal)


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    """htmx posts the form as it stands, so that what was typed last counts; else the URL's."""
    sent = (request.POST if "level" in request.POST else request.GET).dict()
    sent.pop("csrfmiddlewaretoken", None)
    sent["seed"] = sent.get("seed") or sent.get("last_seed", "")
    try:
        result = api.worksheets(WorksheetState(request, None, sent).options)
    except InputError:
        return redirect(reverse("mazes:worksheets", query=sent))
    effort.expect(seconds=result.plan.count * _SECONDS_A_SHEET)
    return redirect(store(request, WorksheetSet.from_result(result)))


@require_safe
def set_page(request: HttpRequest, key: str) -> HttpResponse:
    item = _set(request, key)
    result = _with_codes(request, item)
    number = min(ShownSheet.of(request.GET).sheet, result.plan.count)
    context = {
        **_sheet_context(result, number),
        "item": item,
        "warnings": result.warnings(dict.fromkeys([number, result.plan.finest, item.narrowest])),
        "pupil_url": result.address(number),
        "why_no_codes": _why_no_codes(request, item),
        "can_share": is_own(request, item) and settings.SHARED and not item.shared,
        "another_url": with_query(
            reverse("mazes:worksheets"), item.asked, lang=result.plan.lang, another=True
        ),
    }
    return render_page(request, "mazes/worksheet_set.html", context)


@require_POST
def share(request: HttpRequest, key: str) -> HttpResponse:
    item = editable(request, WorksheetSet, key)
    if not settings.SHARED:
        raise Http404
    item.shared = True
    item.save(update_fields=["shared", "updated"])
    return redirect(item)


@require_safe
def download(request: HttpRequest, key: str, ending: str) -> HttpResponseBase:
    return download_result(request, _with_codes(request, _set(request, key)), ending)


def _set(request: HttpRequest, key: str) -> WorksheetSet:
    item = viewable_whole(request, key)
    if not isinstance(item, WorksheetSet):
        raise Http404
    return item


def _sheet_context(result: api.WorksheetsResult, number: int) -> dict[str, Any]:
    return {"result": result, "number": number, "sheet": result.sheet(number)}


def _with_codes(request: HttpRequest, item: WorksheetSet) -> api.WorksheetsResult:
    def address(number: int) -> str:
        return request.build_absolute_uri(reverse("mazes:pupil", args=[item.code(number)]))

    return item.result if _why_no_codes(request, item) else replace(item.result, address=address)


def _why_no_codes(request: HttpRequest, item: WorksheetSet) -> Message:
    if not settings.SHARED:
        return Message(
            "The sheets have no QR codes, because only this computer can reach this Mazesite. "
            "They appear when it is hosted for others, in shared mode."
        )
    if not is_own(request, item):
        return Message("The sheets have no QR codes, because they are someone else’s. Copy them.")
    if not item.shared:
        return Message("The sheets have no QR codes, because the set is not shared.")
    if _is_this_computer(split_domain_port(request.get_host())[0]):
        return Message(
            "The sheets have no QR codes, because {host} leads only to this computer. "
            "Open the site by the address that pupils use.",
            host=request.get_host(),
        )
    return NOTHING


def _is_this_computer(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"
