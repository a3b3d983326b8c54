"""A page, a file or a command gives what was asked for, or says what it does not."""

import io
import os
import re
import subprocess
import sys
from dataclasses import asdict
from urllib.parse import urlencode

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from apps.library.models import Item
from apps.mazes.engine.books import BookPlan
from apps.mazes.engine.formats import read_maze
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.outline import Outline
from apps.mazes.forms import DesignOptions
from apps.mazes.models import Book, MaskImage, StoredMaze
from apps.toolkit.limits import LIMITS
from tests.jobs.helpers import run_jobs
from tests.library.items import made, mask_file

from .engine.test_keeping import wedge
from .test_pages import links_in, maze_at

pytestmark = pytest.mark.django_db

UNDRAWABLE = "\u0378"  # unassigned, so in no font
TWO_GOALS = b"o---o---o---o\n| G   G   S |\no---o---o---o\n"


def sent_from(address):
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{address}"}


def form_values(response, **changes):
    """What the Generate form would send."""
    values = {name: response.context["form"][name].value() for name in DesignOptions.names()}
    return {name: value for name, value in values.items() if value not in (None, False)} | changes


def as_released(book, image):
    """Gives a book an image, in the columns that version 0.1 wrote."""
    outline = Outline(rows=7, cols=7, shape="image", image=image)
    plan = BookPlan("Wedges", 3, "a4", 1, outline, Recipe("", 5), growth=200)
    options = asdict(plan)
    for later in ("image", "silhouettes", "stored"):
        del options["outline"][later]
    Book.objects.filter(pk=book.pk).update(options=options, mask=image, shared=True)
    return plan


@pytest.mark.django_db(transaction=True)
def test_a_copy_of_a_book_has_its_mazes_but_not_its_image(client, shared):
    book = made(client.post("/mazes/books/build/", {"count": 1, "rows": 4, "cols": 4}))
    plan, visitor = as_released(book, wedge()), Client()
    assert visitor.get(book.get_absolute_url()).status_code == 200
    visitor.post(f"/library/{book.key}/duplicate/")
    copy = Book.objects.exclude(pk=book.pk).get()
    assert (bytes(copy.mask), copy.plan.outline.image) == (b"", b"")
    assert list(copy.plan.mazes()) == list(plan.mazes())
    visitor.post(f"{copy.get_absolute_url()}build/")
    run_jobs()
    assert visitor.get(f"{copy.get_absolute_url()}download.pdf").content.startswith(b"%PDF")
    assert bytes(Book.objects.get(pk=book.pk).mask) == wedge()


def test_nothing_that_is_saved_holds_an_image_or_its_key(client):
    mask = made(client.post("/mazes/mask/", {"image": mask_file()}))
    query = f"shape=image&mask={mask.key}&rows=5&cols=5"
    book = made(client.post(f"/mazes/books/build/?count=2&{query}"))
    maze = made(client.post(f"/mazes/save/?{query}"))
    assert bytes(book.mask) == b""
    for item in (book, maze):
        assert mask.key not in str(vars(item)) + client.get(item.get_absolute_url()).text


def test_a_renamed_maze_and_a_book_are_found_by_size_and_seed(client):
    client.post("/mazes/save/?rows=7&cols=9&seed=4321", {"title": "Mine"})
    client.post("/mazes/books/build/", {"count": 1, "rows": 7, "cols": 9, "seed": 4321})
    assert Item.objects.matching("7 × 9 4321").count() == 2


@pytest.mark.parametrize(
    "shape", ["shape=heart&rows=20&cols=22", "shape=word&text=HI&rows=24&cols=30"]
)
def test_a_saved_maze_keeps_its_shape_when_it_is_changed(client, shape):
    address = client.post(f"/mazes/save/?{shape}").url
    page, cells = client.get(address), maze_at(client, address).grid.present

    def changed(**changes):
        return client.get("/mazes/", form_values(page, **changes), follow=True).context["state"]

    assert np.array_equal(changed(difficulty=2).maze.grid.present, cells)
    for change in ({"grid": "hex"}, {"rows": 48, "cols": 50}):
        state = changed(**change)
        wanted = client.get(f"/mazes/?{shape}&{urlencode(change)}")
        kept, true = state.maze.grid.present, wanted.context["state"].maze.grid.present
        assert (kept & true).sum() / (kept | true).sum() > 0.8
        assert read_maze(client.get(state.link("download", "json")).content).maze == state.maze


def test_a_private_maze_lends_its_shape_to_nobody_else(client, shared):
    maze = made(client.post("/mazes/save/?shape=word"))
    address = f"/mazes/download.json?like={maze.key}"
    assert (client.get(address).status_code, Client().get(address).status_code) == (200, 400)


def test_a_circle_stays_round_on_hexagons(client):
    response = client.get("/mazes/?shape=ring&outer=8&inner=3&grid=hex")
    assert response.context["state"].query["shape"] == "circle"
    assert "can have a hole" in response.text


@pytest.mark.parametrize(
    ("before", "refused", "title"),
    [
        (
            "/mazes/round/?outer=9&inner=4&seed=7&step=30",
            "outer=9&inner=30",
            "Donut, radius 4 to 9",
        ),
        ("/mazes/round/?outer=9&step=30", "outer=9&speed=99", "Circle, radius 9"),
        ("/mazes/watch/?rows=4&step=30", "rows=4&solve_speed=0", "Maze 4 × 20"),
        ("/mazes/compare/?rows=4&step=30", "rows=4&density=101", "Maze 4 × 20"),
        ("/mazes/print/?rows=4&paper=6x9", "rows=4&thickness=99", "Maze 4 × 20"),
        ("/mazes/print/?rows=4&paper=6x9", "rows=4&paper=6x9&size=30000&download=png", "Maze 4"),
        ("/mazes/?rows=4&from=2,2&solution=1", "rows=0", "Maze 4 × 20"),
        ("/mazes/?rows=4&from=2,2&solution=1", "rows=4&from=9,9", "Maze 4 × 20"),
        ("/mazes/?rows=4&highlight=distance", "rows=4&highlight=all", "Maze 4 × 20"),
        ("/mazes/books/?count=2&title=Ours&seed=3", "count=600", "Ours"),
    ],
)
def test_a_refused_value_stands_by_its_field_and_keeps_the_picture(client, before, refused, title):
    response = client.get(f"{before.partition('?')[0]}?{refused}", headers=sent_from(before))
    assert response.status_code == 400
    assert re.search(r'class="error" id="id_\w+_error"', response.text)
    assert f"<h2>{title}" in response.text

    def pictures(page):
        return re.findall(r'<svg [^>]*class="drawing.*?</svg>', page.text, re.DOTALL)

    assert pictures(response) == pictures(client.get(before)) != []


def test_a_refused_value_keeps_a_saved_maze_on_screen(client):
    address = client.post("/mazes/save/?rows=3&cols=4", {"title": "Mine"}).url
    assert "<h2>Mine</h2>" in client.get("/mazes/?rows=0", headers=sent_from(address)).text


def test_the_step_of_another_tab_is_not_taken_over(client):
    race = sent_from("/mazes/compare/?shape=ring&outer=5&seed=1&step=30")
    assert client.get("/mazes/round/?outer=5&seed=1", headers=race).context["frame"].step == 0


def test_a_page_says_when_it_drops_a_choice(client):
    assert "Eller needs whole rows" in client.get("/mazes/?grid=hex&algorithm=eller").text


@pytest.mark.parametrize("route", ["download.json", "watch.png"])
@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("grid=hex&algorithm=eller", "whole rows of square cells"),
        ("grid=hex&shape=ring", "has square cells"),
        ("difficulty=2&ends=farthest", "fixed ends"),
        ("shape=heart&outer=5", "only one of"),
        ("columns=5", "no option “columns”"),
    ],
)
def test_a_download_refuses_what_it_would_not_obey(client, route, query, reason):
    response = client.get(f"/mazes/{route}?{query}")
    assert (response.status_code, reason in response.text) == (400, True)


@pytest.mark.parametrize("query", ["text=Hi", "outer=6&inner=2", "shape=star&drop-islands=1"])
def test_a_download_takes_the_commands_options(client, mazesite, tmp_path, query):
    flags = [f"--{pair}".removesuffix("=1") for pair in query.split("&")]
    mazesite("maze", "generate", *flags, "--seed", 7, "-o", tmp_path / "m.json")
    made_by_command = read_maze((tmp_path / "m.json").read_bytes()).maze
    assert maze_at(client, "/mazes/", f"{query}&seed=7") == made_by_command


@pytest.mark.parametrize(
    "address",
    [
        "download.svg?rows=9&cols=9&shape=heart&text=Hi&drop_islands=1&seed=2&solution=1",
        "download.txt?cols=49&shape=word&text=Hi&seed=2",
        "download.png?rows=4&seed=2&look=print&thickness=11&wall_colour=%23000000&paper=a4"
        "&background=%23ffffff&route_colour=%23e5484d&solution=True&highlight=&size=&dpi=50",
        "watch.png?outer=4&shape=ring&seed=2&step=9&solve_speed=6&preview=animated&speed=7"
        "&solution=1&search=1&solver=breadth-first&printable=1",
    ],
)
def test_links_from_the_first_release_still_work(client, address):
    assert client.get(f"/mazes/{address}").status_code == 200


def test_no_link_carries_a_word_that_the_maze_does_not_have(client):
    assert not any("text=" in link for link in links_in(client.get("/mazes/?text=Hi&seed=1")))


def test_a_text_file_says_what_it_leaves_out(client, mazesite, tmp_path):
    assert "leaves out" not in client.get("/mazes/").text
    page = client.get("/mazes/?shape=heart&ends=sides").text
    assert "A .txt file leaves out the shape and the ends." in page
    assert "A .mouse file leaves out the shape." in page
    assert "leaves out the ends" in mazesite("maze", "generate", "--to", "3,3").err
    written = mazesite("maze", "generate", "--shape", "heart", "-o", tmp_path / "heart.txt")
    assert "leaves out the shape" in written.err
    solved = mazesite("maze", "solve", tmp_path / "heart.txt")
    assert (solved.status, "so the start is" in solved.err) == (0, True)


def test_the_first_of_several_goals_can_be_chosen(client, mazesite):
    address = client.post("/mazes/", {"file": SimpleUploadedFile("m.txt", TWO_GOALS)}).url
    page = client.get(address)
    assert (page.context["form"]["to"].value(), page.context["route_cells"]) == ("", 2)
    assert client.get(f"{address}?to=1,1").context["route_cells"] == 3
    chosen = mazesite("maze", "solve", "-", "--to", "1,1", "--json", stdin=TWO_GOALS).json
    assert (chosen["goals"], len(chosen["path"])) == ([[1, 1]], 3)


def test_a_title_that_cannot_be_drawn_is_warned_of(client, mazesite, tmp_path):
    title = f"Maze {UNDRAWABLE}"
    address = client.post("/mazes/save/?rows=2&cols=2", {"title": title}).url
    (file := tmp_path / "m.json").write_bytes(client.get(f"{address}download.json").content)
    told = [
        client.get(f"{address}print/").text,
        client.get("/mazes/books/", {"title": title, "count": 1}).text,
        mazesite("maze", "solve", file, "-o", tmp_path / "m.pdf").err,
        mazesite("maze", "book", "--count", 1, "--title", title, "-o", tmp_path / "b.pdf").err,
    ]
    assert [f"has “{UNDRAWABLE}”" in text for text in told] == [True] * 4


def test_choosing_an_image_keeps_a_books_plan(client):
    upload = {"image": mask_file(), "for_book": ""}
    address = client.post("/mazes/mask/?count=2&difficulty=&last_difficulty=", upload).url
    plan = client.get(address).context["plan"]
    assert (plan.outline.shape, plan.outline.rows, plan.level(1)) == ("image", 22, None)
    assert MaskImage.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_lowered_limits_leave_what_is_stored_working(client, monkeypatch):
    shapes = ("rows=9&cols=9&shape=heart", "grid=polar&outer=5", "shape=ring&outer=5", "shape=word")
    mazes = [made(client.post(f"/mazes/save/?{query}")) for query in shapes]
    book = made(client.post("/mazes/books/build/", {"count": 2, "rows": 9, "cols": 9, "mixed": 1}))
    for limit, value in {"side": 6, "book_mazes": 1, "megapixels": 1}.items():
        monkeypatch.setattr(LIMITS, limit, value)
    run_jobs()
    client.post(f"{book.get_absolute_url()}build/")
    run_jobs()
    for item in (*mazes, book):
        address = item.get_absolute_url()
        own = {link for link in links_in(client.get(address)) if link.startswith(address)}
        own |= {address, f"/library/{item.key}/thumbnail.png"}
        if isinstance(item, StoredMaze):
            own.add(f"{address}download.png?look=print")
        assert len(own) >= 4
        assert [link for link in own if client.get(link).status_code != 200] == []
        assert client.post(f"/library/{item.key}/duplicate/").status_code == 302


def test_the_examples_shrink_to_fit_a_low_limit(tmp_path):
    script = (
        "import django; django.setup()\n"
        "from apps.mazes.state import PlanState\n"
        "PlanState(None, None, {})\n"
    )
    limits = {"MAZESITE_MAX_SIDE": "10", "MAZESITE_MAX_BOOK_MAZES": "2"}
    place = {"DJANGO_SETTINGS_MODULE": "mazesite.settings", "MAZESITE_DATA_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | limits | place, check=True)


def test_the_print_form_gives_its_file_without_a_script(client):
    response = client.get("/mazes/print/?rows=4&cols=4&size=120&download=png", follow=True)
    assert Image.open(io.BytesIO(response.content)).size == (120, 120)


def test_pictures_are_downloaded_with_the_highlight_on_screen(client):
    plain, tinted = (
        client.get(f"/mazes/?rows=5&cols=5&seed=1{more}").context["downloads"]
        for more in ("", "&highlight=distance")
    )
    changed = {
        one.ending
        for one, other in zip(plain, tinted, strict=True)
        if client.get(one.url).getvalue() != client.get(other.url).getvalue()
    }
    assert changed == {"png", "svg", "pdf"}


def test_the_key_to_distances_ends_at_the_farthest_cell(client):
    corridor = "/mazes/?rows=1&cols=9&seed=1&from=1,3"
    assert "<span>0<i></i>6</span>" in client.get(f"{corridor}&highlight=distance").text
    assert "heat-key" not in client.get(corridor).text
