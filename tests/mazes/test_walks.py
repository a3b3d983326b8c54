"""How the server keeps a person's attempt at a maze."""

from datetime import timedelta

import pytest
from django.test import Client

from apps.library.models import Item
from apps.mazes.engine.search import shortest_route
from apps.mazes.models import Walk, walks
from tests.library.items import made

pytestmark = pytest.mark.django_db

CORRIDOR = "?rows=1&cols=5&seed=1"
PLAY, PROGRESS = f"/mazes/play/{CORRIDOR}", f"/mazes/play/progress.json{CORRIDOR}"


def report(client, cells, url=PROGRESS, **more):
    return client.post(url, {"cells": cells, **more}).status_code


def kept(client, url=PROGRESS):
    return client.get(url).json()


def test_looking_stores_nothing(client):
    assert (client.get(PLAY).status_code, kept(client)["visited"]) == (200, [0])
    assert not Item.objects.exists()


def test_reports_may_repeat_overlap_and_overtake(client):
    assert report(client, "1,2,1", seconds=9, hints=1) == 204
    assert report(client, "1,2", seconds=4) == 204
    assert report(client, "1,0", first=2, seconds=8) == 204
    walk = kept(client)
    assert (walk["visited"], walk["seconds"], walk["hints"]) == ([0, 1, 2, 1, 0], 9, 1)


@pytest.mark.parametrize(
    ("cells", "more", "status"),
    [
        ("1,0", {}, 409),
        ("3", {"first": 3}, 409),
        ("1", {"attempt": 1}, 409),
        ("1,2,4", {}, 400),
        ("1,2,3,4,3", {}, 400),
        ("1,,2", {}, 400),
        ("1", {"seconds": "nan"}, 400),
    ],
)
def test_a_report_that_is_illegal_or_out_of_step_changes_nothing(client, cells, more, status):
    report(client, "1,2")
    assert report(client, cells, **more) == status
    assert kept(client)["visited"] == [0, 1, 2]


def test_an_attempt_has_a_limit(client, monkeypatch):
    monkeypatch.setattr(walks, "MOST_MOVES", 2)
    assert [report(client, cells) for cells in ("1,2", "1,2,3")] == [204, 400]


def test_the_clock_stops_at_the_exit(client):
    report(client, "1,2,3,4", seconds=5)
    report(client, "", first=4, seconds=50)
    assert kept(client)["seconds"] == 5


@pytest.mark.parametrize("query", [CORRIDOR, f"{CORRIDOR}&to=1,3", "?shape=ring&outer=4&inner=1"])
def test_a_walk_is_found_again_once_its_maze_is_saved(client, query):
    report(client, "", f"/mazes/play/progress.json{query}", hints=7)
    saved = made(client.post(f"/mazes/save/{query}"))
    assert kept(client, f"/mazes/{saved.key}/play/progress.json")["hints"] == 7
    assert kept(client, f"{PROGRESS}&to=1,2")["hints"] == 0


def test_giving_up_keeps_the_attempt_and_restarting_begins_another(client):
    report(client, "1")
    page = client.post(PLAY, {"do": "give-up", "first": 1, "cells": "2"}, follow=True)
    assert "You gave up. Here is the shortest route: 4 moves." in page.text
    assert (report(client, "1,2,3"), kept(client)["visited"]) == (409, [0, 1, 2])
    assert "You gave up" not in client.post(PLAY, {"do": "restart"}, follow=True).text
    assert (report(client, "1,2"), kept(client)["visited"]) == (409, [0])
    assert (report(client, "1", attempt=1), Walk.objects.count()) == (204, 1)


def test_yesterdays_challenge_is_offered_to_whoever_began_it(client):
    yesterday = client.get("/mazes/challenge/").context["day_before"]
    url = client.get(f"/mazes/challenge/?day={yesterday}").context["progress_url"]
    walk = kept(client, url)
    ways_out = walk["patch"][str(walk["visited"][0])][3]
    report(client, ways_out[0], url)
    report(client, "1", f"{PROGRESS}&seed={yesterday - timedelta(1):%Y%m%d}")  # no challenge
    page = client.get("/mazes/challenge/")
    assert (page.context["played_days"], "Your game of" in page.text) == ([yesterday], True)


def test_each_visitor_to_a_shared_maze_has_a_walk_of_their_own(settings, client):
    settings.SHARED = True
    url = f"/mazes/{made(client.post(f'/mazes/save/{CORRIDOR}')).key}/play/progress.json"
    report(client, "1,2", url)
    visitor = Client()
    assert report(visitor, "1", url) == 404
    Item.objects.saved().update(shared=True)
    assert kept(visitor, url)["visited"] == [0]
    assert report(visitor, "1,0", url) == 204
    assert [kept(each, url)["visited"] for each in (client, visitor)] == [[0, 1, 2], [0, 1, 0]]


def test_a_whole_challenge_is_kept_batch_by_batch(client):
    page = client.get("/mazes/challenge/?day=2024-05-01").context
    route = shortest_route(page["state"].maze).tolist()
    for first in range(0, len(route) - 1, 2_000):
        cells = ",".join(map(str, route[first + 1 : first + 2_001]))
        assert report(client, cells, page["progress_url"], first=first) == 204
    assert kept(client, page["progress_url"])["visited"] == route
    assert len(route) > 2_000
