"""Looks and weaves, through the pages and the library."""

import pytest

import mazesite
from apps.mazes.engine.pictures import LOOKS
from apps.toolkit.errors import InputError

from .test_pages import links_in

pytestmark = pytest.mark.django_db


def test_a_new_look_brings_its_own_style_but_keeps_what_was_chosen(client):
    sent = {"seed": 1, "rows": 4, "last_look": "print", "look": "paths", "thickness": 11}
    page = client.get("/mazes/print/", sent | {"wall_colour": "#000000", "background": "#ffeedd"})
    state = page.context["state"]
    assert (state.options.thickness, state.options.wall_colour) == (40, LOOKS["paths"].wall)
    assert state.style == {"look": "paths", "background": "#ffeedd"}
    for entry in ("print", "rounded", "pipes", "paths"):
        assert f'name="look" value="{entry}"' in page.text
    picture = page.text.split('id="id_look_pipes"><img loading="lazy" src="')[1].split('"')[0]
    assert client.get(picture)["Content-Type"] == "image/png"


def test_every_link_on_a_weaves_page_works_and_keeps_its_crossings(client):
    page = client.get("/mazes/?grid=weave&rows=6&cols=7&crossings=100&seed=1")
    assert 'name="crossings"' in page.text
    assert "crossings=100" in page.context["save_url"]
    statuses = {link: client.get(link, follow=True).status_code for link in links_in(page)}
    assert set(statuses.values()) == {200}, statuses
    assert 'name="crossings"' not in client.get("/mazes/?seed=1").text


def test_a_weave_tells_the_size_that_was_asked_for_and_has_no_end_under_a_bridge():
    weave = mazesite.maze(grid="weave", rows=3, cols=3, seed=1)
    assert [weave.info()[key] for key in ("rows", "cols", "cells")] == [3, 3, 10]
    with pytest.raises(InputError, match="under a bridge"):
        weave.solve(exit=(5, 2))
