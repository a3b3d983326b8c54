"""What the templates of a book need, whether it is planned or stored."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from apps.common.fields import OptionForm
from apps.common.state import Refusal
from apps.jobs.queue import job_of
from apps.library.access import is_own, owned
from apps.toolkit.messages import Message, written_in

from .api import BookResult
from .api.book_options import PresentationOptions
from .engine.pictures.paper import POINTS_PER_INCH, POINTS_PER_MM
from .examples import BOOK_SAMPLES, Samples
from .forms import PresentationForm, SheetOptions
from .models import Book, StoredMaze
from .state.books import PlanState, offered_title, presentation_of, query_for

Context = dict[str, Any]

COVER = 0  # as a page's number

_MOST_SAVED_OFFERED = 200
_ALWAYS_SHOWN = {"title", "lang", "count", "theme", "rows", "cols", "outer", "inner", "cells"}
_FOLDED = {
    "matter": {"subtitle", "author", "year", "rights", "back_text", "cover_colour", "stock"},
    "printing": {"trim", "key_per_page", "look", "paper", "per_page"},
}


def unfolded_parts(form: OptionForm) -> dict[str, bool]:
    """A part of the form unfolds if it has an error."""
    faulty = form.errors.keys() - _ALWAYS_SHOWN
    parts = {part: bool(faulty & names) for part, names in _FOLDED.items()}
    return parts | {"mazes": bool(faulty.difference(*_FOLDED.values()))}


def samples_for(state: PlanState) -> Samples:
    """They leave the title, the paper and the language alone, once someone has chosen them."""
    asked = {**state.query, **(state.refusal.sent if state.refusal else {})}
    papers = {"a4", *(query.get("paper") for _, query in BOOK_SAMPLES.values())}
    own = {"lang": state.request.GET.get("lang")}
    if not offered_title(asked["title"]):
        own["title"] = asked["title"]
    if asked["paper"] not in papers:
        own["paper"] = asked["paper"]
    return {
        key: (label, {**query, "title": written_in("en", query["title"]), **own})
        for key, (label, query) in BOOK_SAMPLES.items()
    }


def book_context(result: BookResult, page: int | None) -> Context:
    """With no page asked for, it shows the first maze."""
    book = result.typesetter
    shown = book.first_maze_page if page is None else min(page, book.page_count)
    proof = result.measured or book.spot_check()
    if shown == COVER:
        sheet = result.cover.picture()
    else:
        sheet, found = book.proved(shown)
        proof = result.measured or proof | found
    return {
        "result": result,
        "plan": result.plan,
        "typesetter": book,
        "asked_page": "" if page is None else shown,
        "page": shown,
        "sheet": sheet,
        "cover_size": _cover_size(result),
        "landmarks": [
            ("cover", Message("Cover"), COVER),
            ("title", Message("Title page"), 1),
            ("first-maze", Message("First maze"), book.first_maze_page),
            ("last-maze", Message("Last maze"), book.page_of(result.plan.count)),
            ("answer-key", Message("Answer key"), book.first_answer_page),
        ],
        "warnings": result.warnings(proof),
        "problems": result.problems(proof),
    }


def stored_book_context(request: HttpRequest, book: Book, refusal: Refusal | None) -> Context:
    view, result = SheetOptions.of(request.GET), book.result
    context, typesetter = book_context(result, view.page), result.typesetter
    can_correct = bool(result.entries) and is_own(request, book)
    saved = owned(request, StoredMaze).saved().order_by("-updated").values_list("key", "title")
    form = PresentationForm(PresentationOptions.of(presentation_of(book.plan)).texts(), refusal)
    on_page = () if view.sheet else typesetter.mazes_on(context["page"])
    return context | {
        "book": book,
        "job": job_of(book),
        "can_correct": can_correct,
        "form": form,
        "unfolded": unfolded_parts(form),
        "all_pages": view.sheet and _all_pages(result),
        "on_page": [(number, can_correct and result.entries[number - 1]) for number in on_page],
        "saved_mazes": saved[:_MOST_SAVED_OFFERED],
        "another": reverse("mazes:books", query=query_for(book.plan, book.key)),
    }


def _all_pages(result: BookResult) -> list[tuple[int, range]]:
    book = result.typesetter
    return [(page, book.mazes_on(page)) for page in range(1, book.page_count + 1)]


def _cover_size(result: BookResult) -> Message:
    """In the units of its paper."""
    (width, height), spine = result.cover.size, result.cover.spine
    points = {"width": width, "height": height, "spine": spine}
    if result.plan.paper.endswith(("a4", "mm", "cm")):
        mm = {name: length / POINTS_PER_MM for name, length in points.items()}
        return Message("{width:.1f} × {height:.1f} mm, spine {spine:.1f} mm", **mm)
    inches = {name: length / POINTS_PER_INCH for name, length in points.items()}
    return Message("{width:.3f} × {height:.3f} in, spine {spine:.3f} in", **inches)
