"""True outlines and the galleries, through the library and the pages."""

import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

import mazesite
from apps.mazes.engine.grids import GRIDS, SmoothGrid
from apps.mazes.models import StoredMaze
from apps.toolkit.errors import InputError

pytestmark = pytest.mark.django_db

CAT = "shape=cat&smooth=1&cells=80&seed=3"


def sent_on(client, query):
    return parse_qs(urlsplit(client.get(f"/mazes/?seed=&{query}").url).query)


def test_a_number_of_cells_asks_for_a_true_outline_which_needs_a_shape():
    assert mazesite.maze(shape="dog", cells=90, seed=1).info()["cells"] == pytest.approx(90, abs=15)
    assert mazesite.maze(shape="dog", seed=1).maze.grid.name == "square"
    with pytest.raises(InputError, match="cells: A true outline needs a shape"):
        mazesite.maze(cells=90)


def test_a_shape_that_was_just_picked_is_smooth_and_an_old_address_is_not(client):
    assert sent_on(client, "last_shape=&shape=heart")["smooth"] == ["1"]
    assert sent_on(client, "last_shape=heart&shape=heart").keys() == {"seed", "shape"}
    assert sent_on(client, "last_shape=cat&shape=&smooth=1&cells=50").keys() == {"seed"}
    old = client.get("/mazes/?shape=heart&seed=1")
    assert old.context["state"].maze.grid.name == "square"


@pytest.mark.parametrize("query", ["rows=9&cols=8&shape=cat", "grid=polar&shape=word&text=I"])
def test_a_page_asks_for_cells_and_its_download_is_the_same_maze(client, query):
    page = client.get(f"/mazes/?{query}&smooth=1&seed=1")
    assert re.findall('id="id_(cells|rows|outer)"', page.text) == ["cells"]
    state = page.context["state"]
    assert mazesite.load(client.get(state.link("download", "json")).getvalue()).maze == state.maze


def test_a_weave_with_a_true_outline_is_on_every_tab_and_is_saved(client):
    query = f"{CAT}&grid=weave&crossings=100"
    maze = client.get(f"/mazes/?{query}").context["state"].maze
    assert maze.grid.bridges
    for tab in ("watch", "compare", "play", "print"):
        assert client.get(f"/mazes/{tab}/?{query}").status_code == 200
    saved = client.post(f"/mazes/save/?{query}", follow=True)
    assert saved.context["state"].maze == maze
    assert saved.context["form"]["grid"].value() == "weave"


def test_every_tab_and_download_uses_the_grid_that_was_cut_once(client, monkeypatch):
    client.get(f"/mazes/?{CAT}")
    monkeypatch.delattr(SmoothGrid, "within")
    for path in ("watch/", "compare/", "play/", "print/", "download.pdf", "download.png"):
        assert client.get(f"/mazes/{path}?{CAT}").status_code == 200, path


def test_a_saved_smooth_maze_offers_more_of_its_shape_and_cells(client):
    saved = client.post(f"/mazes/save/?{CAT}&grid=hex", {"title": "Tom"}, follow=True)
    form, key = saved.context["form"].data, StoredMaze.objects.get().key
    assert [form[name] for name in ("grid", "smooth", "cells", "like")] == ["hex", True, 80, key]
    larger = client.get(f"/mazes/?shape=saved&like={key}&smooth=1&cells=160&seed=1")
    grid, first = larger.context["state"].maze.grid, saved.context["state"].maze.grid
    assert grid.cell_count == pytest.approx(160, rel=0.2)
    assert grid.size[0] / grid.size[1] == pytest.approx(first.size[0] / first.size[1], rel=0.02)


def test_a_book_of_smooth_mazes_is_built(client):
    plan = f"{CAT}&count=2&growth=100&difficulty=&last_difficulty="
    assert client.get(f"/mazes/books/?{plan}").status_code == 200
    book = client.post(f"/mazes/books/build/?{plan}", follow=True).context["book"]
    assert book.plan.grid(2).name == "smooth"


def test_every_choice_has_a_lazy_picture_of_its_own(client):
    pictures = set(re.findall(r'<img loading="lazy" src="([^"]+)"', client.get("/mazes/").text))
    assert {f"/mazes/pictures/grid/{name}.png" for name in GRIDS} < pictures
    some = [each for each in pictures if re.search("grid/|whole|ring|word|image|cat", each)]
    answers = [client.get(address) for address in some]
    assert len({answer.content for answer in answers}) == len(some)
    for answer in answers:
        assert Image.open(io.BytesIO(answer.content)).getchannel("A").getextrema()[1] > 200
        assert "max-age" in answer["Cache-Control"]
    assert client.get("/mazes/pictures/shape/nothing.png").status_code == 404
