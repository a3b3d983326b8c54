"""A result's exports, as a menu and as a download."""

import json
import mimetypes
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header

from apps.toolkit.effort import MB
from apps.toolkit.files import Content
from apps.toolkit.languages import ENGLISH, speaking, spoken
from apps.toolkit.options import check_known
from apps.toolkit.results import Result
from apps.toolkit.words import file_stem

from .player import PlayerOptions
from .seeds import SEED_CONTROLS

READ_BY_PEOPLE = ("svg", "png", "pdf", "gif")

_MOST_HELD = 5 * MB


@dataclass(frozen=True)
class Download:
    label: str
    url: str
    ending: str
    leaves_out: str = ""
    size_notice: str = ""
    phases: str = ""  # of an animation, in which alone it is offered; see player.js
    shown: bool = True  # in the phase that the page opens in


def download_menu(
    result: Result, url: Callable[..., str], route: str = "download", **chosen: Any
) -> list[Download]:
    """For common/downloads.html. `url` is a State's."""
    return [
        Download(
            export.label,
            url(route, export.ending, **{**chosen, **export.preset}),
            export.ending,
            result.leaves_out(export.ending),
            result.size_notice(export.ending),
        )
        for export in result.exports
        if result.offers(export.ending)
    ]


def download_result(
    request: HttpRequest,
    result: Result,
    ending: str,
    known: Iterable[str] = (),
    usual: Mapping[str, Any] = {},
) -> HttpResponseBase:
    """One export as an attachment, with the options in the query, or else the `usual` ones.

    `known` names what else the query may hold. Any other option is refused.
    """
    if not (export := result.export_for(ending)):
        raise Http404
    check_query(request, {*known, *result.saving.names()})
    options = result.saving.of({**usual, **request.GET.dict()})
    title = result.file_title(options)
    with speaking_for(ending):
        return attachment(export.write(result, options), title, ending)


def speaking_for(ending: str) -> AbstractContextManager[None]:
    """A picture is in its reader's language, and a file for programs is the same for everyone."""
    return speaking(spoken().code if ending in READ_BY_PEOPLE else ENGLISH.code)


def to_download(request: HttpRequest, address: str) -> HttpResponse:
    """For a page's form, one of whose buttons asks for a file."""
    if "HX-Request" in request.headers:  # htmx would follow a redirect, and take a file for a page
        return HttpResponse(headers={"HX-Redirect": address})
    return redirect(address)


def with_download(
    request: HttpRequest, page: HttpResponse, page_address: str, address: str
) -> HttpResponse:
    """The same, with a page that shows what is in the file, and so any warning about it."""
    if "HX-Request" not in request.headers:
        return redirect(address)
    page["HX-Push-Url"] = page_address  # a reload must not ask for the file again
    page["HX-Trigger-After-Settle"] = json.dumps({"download": address})
    return page


def check_query(request: HttpRequest, known: Collection[str]) -> None:
    passing = (*PlayerOptions.names(), *SEED_CONTROLS)  # a link may carry them from its page
    check_known((name for name in request.GET if name not in passing), known)


def attachment(content: Content, title: str, ending: str) -> HttpResponseBase:
    name = f"{file_stem(title)}.{ending}"
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    response = _response(content, kind)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _response(content: Content, kind: str) -> HttpResponseBase:
    """The first pieces are made here, while a writer can still refuse or ask for a turn."""
    if isinstance(content, bytes):
        return HttpResponse(content, content_type=kind)
    pieces, first, held = iter(content), [], 0
    for piece in pieces:
        first.append(piece)
        if (held := held + len(piece)) > _MOST_HELD:
            return StreamingHttpResponse(chain(first, pieces), content_type=kind)
    return HttpResponse(first, content_type=kind)
