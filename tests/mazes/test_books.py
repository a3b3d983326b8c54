"""Publishing a book, by command and by page, and correcting it."""

import io
import re

import pytest
from django.test import Client
from PIL import Image
from pypdfium2 import PdfDocument

import mazesite as library
from apps.jobs.queue import job_of
from apps.mazes.models import Book
from tests.jobs.helpers import run_jobs
from tests.library.items import made, save_maze

from .engine.read_pdf import texts_of
from .test_honesty import as_released, wedge

SMALL = {"count": 3, "rows": 5, "cols": 4, "seed": 1, "level": "", "last_level": "", "growth": 100}

pytestmark = pytest.mark.django_db(transaction=True)


def built(client, **more):
    book = made(client.post("/mazes/books/build/", SMALL | more))
    run_jobs()
    return book.whole()


def mazes_in(book):
    return [entry.maze for entry in book.whole().entries]


def correct(client, book, **asked):
    return client.post(f"{book.get_absolute_url()}correct/", asked, follow=True)


def test_the_command_writes_a_cover_and_lists_problems(mazesite, tmp_path):
    files = "-o", tmp_path / "b.pdf", "--cover", tmp_path / "c.pdf"
    asked = "maze", "book", "--rows", 5, "--cols", 5, "--trim", "5.5x8.5", "--kdp", "--count"
    assert "has 6 pages, and KDP needs 24" in mazesite(*asked, 2, *files).out
    facts = mazesite(*asked, 10, "--blank-backs", "--stock", "cream", "--json", *files).json
    assert (facts["problems"], facts["pages"]) == ([], len(PdfDocument(tmp_path / "b.pdf")))
    [cover] = PdfDocument(tmp_path / "c.pdf")
    assert cover.get_size() == pytest.approx(((11.25 + facts["pages"] * 0.0025) * 72, 630))
    assert "nothing wrong" in mazesite(*asked, 20, *files[2:]).out


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"theme": "sea", "shape": "heart"}, "own shapes"),
        ({"last_level": 2, "difficulty": 1}, "not both"),
        ({"hide_text": "猫"}, "hide_text"),
    ],
)
def test_options_that_cannot_go_together_are_refused(asked, said):
    with pytest.raises(library.InputError, match=said):
        library.book(**asked)


def test_a_cover_never_overwrites_its_book(tmp_path):
    with pytest.raises(library.InputError, match="a file of its own"):
        library.book(count=1).save(tmp_path / "b.pdf", cover=tmp_path / "b.pdf")


def test_a_word_that_is_too_small_is_warned_of_wherever_it_is_printed(client, tmp_path):
    word = {"text": "WONDERFULLY", "smooth": True, "cells": 330}
    assert "too small to read" in str(library.book(count=1, paper="6x9", **word).notices)
    word["text"] = "WONDERFULLY HARD MAZES"
    assert "The word is" in str(library.maze(**word).save(tmp_path / "m.pdf", paper="6x9"))
    assert "The word is" in client.get("/mazes/print/", word | {"shape": "word"}).text
    assert "too narrow for a pencil" in client.get("/mazes/print/?rows=80&cols=80").text
    assert "too narrow for a pencil" not in client.get("/mazes/print/").text


def test_the_page_uses_levels_and_an_older_address_keeps_its_mazes(client):
    def recipe(query):
        return client.get(f"/mazes/books/?count=1&{query}", follow=True).context["plan"].recipe

    assert (recipe("").level, recipe("theme=sea&seed=3").level) == (1, 1)
    assert (recipe("seed=3").level, recipe("seed=3").difficulty) == (None, 1)
    assert (recipe("seed=&level=&last_level=").level, recipe("seed=&level=1").level) == (None, 1)


def test_a_maze_is_rerolled_replaced_and_moved_and_the_book_built_again(client):
    book, saved = built(client), save_maze(client)
    first, second, third = mazes_in(book)
    correct(client, book, do="reroll", maze=2)
    assert mazes_in(book)[::2] == [first, third]
    assert mazes_in(book)[1] != second
    assert client.get(f"{book.get_absolute_url()}download.pdf").status_code == 404
    correct(client, book, do="undo", maze=2)
    correct(client, book, do="replace", maze=1, saved=saved.key)
    assert correct(client, book, do="move", maze=3, to=1).context["page"] == 4
    client.post(book.get_absolute_url(), {"title": "Corrected", "trim": "5x8"})
    client.post(f"{book.get_absolute_url()}build/")
    run_jobs()
    book = book.whole()
    assert mazes_in(book) == [third, saved.maze, second]
    assert (book.title, book.summary) == ("Corrected", "3 mazes, 5 × 8 in")
    for query in ("", "?cover=1"):
        pdf = client.get(f"{book.get_absolute_url()}download.pdf{query}").content
        assert "Corrected" in texts_of(pdf)[0]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"do": "move", "maze": 1, "to": 9}, "from 1 to 3"),
        ({"do": "reroll", "maze": 4}, "from 1 to 3"),
        ({"do": "replace", "maze": 1, "saved": "gone"}, "no longer here"),
        ({"do": "undo", "maze": 1}, "No other maze"),
    ],
)
def test_a_wrong_correction_is_explained_and_changes_nothing(client, asked, said):
    book = built(client)
    assert said in correct(client, book, **asked).text
    refused = client.post(book.get_absolute_url(), {"title": "Typed", "trim": "huge"})
    assert (refused.status_code, 'value="Typed"' in refused.text) == (400, True)
    assert (book.whole().pdf, book.whole().mazes) == (book.pdf, book.mazes)


def test_a_correction_is_not_lost_to_a_build_that_is_under_way(client):
    book = built(client)
    correct(client, book, do="reroll", maze=1)
    client.post(f"{book.get_absolute_url()}build/")
    correct(client, book, do="move", maze=1, to=2)
    corrected = mazes_in(book)
    run_jobs()
    assert (job_of(book).active, book.whole().pdf, mazes_in(book)) == (False, b"", corrected)


def test_a_visitor_plays_a_shared_books_mazes_and_cannot_correct_it(client, shared):
    book, visitor = built(client), Client()
    Book.objects.filter(pk=book.pk).update(shared=True)
    opened = visitor.post(f"{book.get_absolute_url()}open/", {"maze": 2, "play": ""}, follow=True)
    assert opened.context["state"].maze == mazes_in(book)[1]
    assert opened.request["PATH_INFO"].endswith("/play/")
    assert correct(visitor, book, do="reroll", maze=1).status_code == 403
    assert visitor.get(book.get_absolute_url(), {"sheet": 1}).text.count("page.png") == 7
    picture = visitor.get(f"{book.get_absolute_url()}page.png?page=4").content
    assert Image.open(io.BytesIO(picture)).height == 360


@pytest.mark.parametrize(
    "more",
    [
        {"theme": "sea", "cells": 30, "level": 2, "weave_every": 2, "author": "Mazesite"},
        {"mixed": 1, "smooth": 1, "trim": "5x8", "how_to": "false", "back_text": "One\r\nTwo"},
        {"difficulty": 2, "last_difficulty": 3, "shape": "word", "text": "HI", "cols": 20},
        {"shape": "ring", "outer": 4, "inner": 1, "ends": "corners", "level": 1},
    ],
)
def test_another_like_this_is_the_same_book_even_if_it_was_never_built(client, more):
    asked = {name: value for name, value in SMALL.items() if "level" not in name} | more
    book = made(client.post("/mazes/books/build/", asked)).whole()
    planned = client.get(client.get(book.get_absolute_url()).context["another"]).context["plan"]
    assert planned.for_keeping() == book.plan


def test_a_released_book_keeps_its_files_and_can_be_planned_again(client):
    book = built(client)
    plan = as_released(book, wedge())
    Book.objects.update(format=1, mazes=[], proof={}, cover=b"", pdf=b"old PDF", images=b"old ZIP")
    address = book.get_absolute_url()
    assert "does not hold its mazes" in correct(client, book, do="reroll", maze=1).text
    client.post(f"{address}build/")
    run_jobs()
    files = [client.get(f"{address}download.{ending}").content for ending in ("pdf", "zip")]
    assert files == [b"old PDF", b"old ZIP"]
    assert made(client.post(f"{address}open/", {"maze": 3})).maze == plan.maze(3)
    planned = client.get(client.get(address).context["another"]).context["plan"]
    assert list(planned.mazes()) == list(plan.mazes())


@pytest.mark.parametrize(
    ("paper", "height", "unit"),
    [("paper=a4", 303.35, "mm"), ("trim=148x210mm", 216.35, "mm"), ("paper=6x9", 9.25, "in")],
)
def test_a_cover_is_measured_in_its_papers_units(client, paper, height, unit):
    """Its height is the page's, and 0.125 in of bleed at each end."""
    page = client.get(f"/mazes/books/?count=2&seed=1&page=0&{paper}").text
    assert float(re.search(rf"× (\S+) {unit}, spine", page)[1]) == pytest.approx(height, rel=0.001)
