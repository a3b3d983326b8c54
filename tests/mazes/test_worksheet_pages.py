"""The teacher's form and set, and the page that a pupil's QR code opens."""

import re
from urllib.parse import urlsplit

import pypdfium2
import pytest
from django.test import Client

from apps.library.models import Item
from apps.mazes.models import Walk
from tests.hosting.routes import BY_CODE
from tests.library.items import made

from .engine.read_pdf import texts_of
from .engine.test_worksheets import codes_on

pytestmark = pytest.mark.django_db

CLASS = {"level": 1, "pupils": "Ada\r\nBob", "name_as": "line", "seed": 424242}


def make_set(client, **changes):
    return made(client.post("/mazes/worksheets/make/", CLASS | changes))


def pdf_of(client, item, query="", **request):
    return client.get(f"{item.get_absolute_url()}download.pdf{query}", **request).getvalue()


def codes_in(pdf):
    return [code for page in pypdfium2.PdfDocument(pdf) for code in codes_on(page, 150)]


@pytest.fixture
def shared_set(client, shared):
    item = make_set(client)
    assert client.post(f"{item.get_absolute_url()}share/").url == item.get_absolute_url()
    return item


def test_the_set_is_what_was_previewed_and_can_be_made_again(client):
    previewed = client.get("/mazes/worksheets/", CLASS).context["result"]
    item = make_set(client)
    assert (item.saved, item.result.maze(2)) == (True, previewed.maze(2))
    assert [page.split()[1] for page in texts_of(pdf_of(client, item))] == ["Ada", "Bob"]
    assert "Sheet 2 · Bob Level 1" in texts_of(pdf_of(client, item, "?answers=1"))[0]
    again = client.get(client.get(item.get_absolute_url()).context["another_url"], follow=True)
    assert again.context["result"].plan == previewed.plan
    assert again.context["result"].maze(1) != previewed.maze(1)


def test_each_visit_starts_with_other_mazes(client):
    addresses = {client.get("/mazes/worksheets/?paper=letter").url for _ in range(3)}
    assert len(addresses) > 1
    assert all("paper=letter&seed=" in address for address in addresses)


def test_a_wrong_value_stands_beside_its_field_and_the_names_are_kept(client):
    page = client.post("/mazes/worksheets/make/", CLASS | {"cells": 0}, follow=True)
    form = page.context["form"]
    assert (page.status_code, list(form.errors), page.context["unfolded"]) == (400, ["cells"], True)
    assert form["pupils"].value() == CLASS["pupils"]
    assert not Item.objects.exists()


def test_the_form_reads_no_file_of_the_server(client):
    page = client.get("/mazes/worksheets/?mask=README.md&hide_mask=README.md&rows=2000&seed=1")
    assert page.context["result"].maze(1).grid.cell_count < 400


def test_where_there_are_no_codes_the_page_says_why(client, settings):
    def reason(visitor, item, **request):
        assert codes_in(pdf_of(visitor, item, **request)) == []
        return visitor.get(item.get_absolute_url(), **request).context["why_no_codes"]

    personal = make_set(client)
    assert "only this computer" in reason(client, personal)
    assert client.post(f"{personal.get_absolute_url()}share/").status_code == 404
    settings.SHARED, settings.ALLOWED_HOSTS = True, ["*"]
    item = make_set(client, seed=2)
    assert "not shared" in reason(client, item)
    client.post(f"{item.get_absolute_url()}share/")
    assert "someone else’s" in reason(Client(), item)
    for host in ("localhost:8000", "127.0.0.1", "[::1]:8000"):
        assert f"{host} leads only to" in reason(client, item, headers={"Host": host})


def test_a_printed_code_plays_its_own_maze_and_gives_nothing_else_away(client, shared_set):
    codes, pupil = codes_in(pdf_of(client, shared_set)), Client()
    assert [urlsplit(code).netloc for code in codes] == ["testserver"] * 2
    assert codes_in(pdf_of(client, shared_set, "?answers=1")) == []
    address, maze = urlsplit(codes[1]).path, shared_set.result.maze(2)
    page = pupil.get(address, {"give_up": 1, "solution": 1})
    links = set(re.findall(r'(?:href|action|data-url|-url)="(/(?!assets)[^"]*)"', page.text))
    assert links - {"/turns/"} == {"/", address, f"{address}play.json", f"{address}progress.json"}
    for secret in (shared_set.key, "424242", str(maze.recipe.seed), "Bob", 'class="route"', "Hint"):
        assert secret not in page.text
    for patch in (
        pupil.get(f"{address}play.json").json(),
        pupil.get(f"{address}progress.json").json()["patch"],
    ):
        ways = {(int(cell), way) for cell, facts in patch.items() for way in facts[3]}
        assert {pair for pair in ways if pair[0] < pair[1]} == set(map(tuple, maze.links()))
        assert all(facts[2] == (int(cell) != maze.exit) for cell, facts in patch.items())
    pupil.post(address, {"do": "give-up"})
    assert list(Walk.objects.values_list("gave_up", "recipe")) == [(False, None)]


def test_only_a_printed_code_of_a_shared_set_opens(client, shared_set):
    def statuses(code):
        return {Client().get(use.url().replace("/1/", f"/{code}/")).status_code for use in BY_CODE}

    code = shared_set.code(1)
    assert statuses(code) == {200}
    for wrong in (code.replace("-1-", "-2-"), code[:-1], f"9{code}", "9" * 40, shared_set.key):
        assert statuses(wrong) == {404}
    client.post(f"/library/{shared_set.key}/share/", {"shared": 0})
    assert statuses(code) == {404}


def test_a_set_says_how_its_names_were_taken_at_every_visit_and_in_any_language(client):
    address = make_set(client, pupils="李明", name_as="shape").get_absolute_url()
    for _ in range(2):
        assert client.get(address).text.count("it is plain for: 李明") == 1
    in_french = client.get(address, headers={"accept-language": "fr"}).text
    assert re.search(r'class="notice">[^<]*labyrinthe[^<]*李明', in_french)


def test_a_set_warns_of_its_narrowest_sheet_whichever_is_shown(client):
    item = make_set(client, pupils="Léa\nAïssatou\nMaximilien\n李明", name_as="solution")
    page = client.get(item.get_absolute_url()).text
    assert "Sheet 2: Corridors are 2.8 mm wide" in page
    assert page.count('class="notice"') == 2  # each remark by itself


def test_a_set_from_before_its_narrowest_sheet_was_stored_still_warns(client):
    item = make_set(client, pupils="Léa\nAïssatou", name_as="solution")
    item.narrowest = 1  # as the migration leaves it
    item.save()
    assert "Sheet 2: Corridors are 2.8 mm wide" in client.get(item.get_absolute_url()).text


def test_a_set_with_nothing_to_remark_has_no_notice(client):
    assert 'class="notice"' not in client.get(make_set(client).get_absolute_url()).text
