"""Presses every button on every page, and fails on any that does nothing.

A state is an address, or a function that stores something and gives its address. A button is
pressed in the first state of its page that offers it, and some state must offer each one.
"""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import resolve, reverse
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from apps.connectors.engine.canvas import key_of
from apps.jobs.queue import cancel
from apps.library.models import Item
from apps.mazes.api import MazeResult
from tests.hosting.routes import ROUTES, USES
from tests.jobs.helpers import run_jobs
from tests.library.items import load_draft, load_picture, made, save_maze

from .buttons import Presser

MAZE = "rows=5&cols=5&seed=1"
CAVE = "rows=24&cols=24&seed=1"  # with pockets to connect or fill
SLIDING = "/puzzles/sliding/?height=3&width=3&seed=1"
HANOI = "/puzzles/hanoi/?discs=3&seed=1"
BOOK = {"count": 2, "rows": 4, "cols": 4, "seed": 1}
SHEETS = {"level": 1, "count": 3, "seed": 1}
TRAINING = {"maze": "small", "seed": 1, "train": 1}


def posted(path, fields=None, *, then=lambda item: None, query=""):
    def state(client):
        item = made(client.post(path, fields))
        then(item)
        return item.get_absolute_url() + query

    return state


def finish_jobs(_):
    run_jobs()


def corrected_book(client):
    save_maze(client)
    address = posted("/mazes/books/build/", BOOK, then=finish_jobs)(client)
    client.post(f"{address}correct/", {"do": "reroll", "maze": 1})
    return address


def played(path, *actions, query=""):
    def state(client):
        address = path
        for version, action in enumerate(actions):
            address = made(client.post(address, {"version": version, **action})).get_absolute_url()
        return address + query

    return state


def library(client):
    save_maze(client, "First")
    save_maze(client, "Second")
    load_draft(client)
    return "/library/"


def library_page(name, **changes):
    def state(client):
        item = save_maze(client)
        Item.objects.update(**changes)
        return reverse(f"library:{name}", args=[item.key])

    return state


def someone_elses_maze(client):
    item = save_maze(client)
    Item.objects.update(owner=None, shared=True)
    return item.get_absolute_url()


def maze_won(client):
    client.post("/mazes/play/progress.json?rows=1&cols=2&seed=1", {"cells": "1"})
    return "/mazes/play/?rows=1&cols=2&seed=1"


def edited_maze(client):
    address = f"/mazes/edit/?{MAZE}"
    for edit in ({"stroke": "70,140"}, {"do": "clear"}, {"do": "undo"}):
        address = client.post(address, edit).url
    return address


def sheet_begun(client):
    item = made(client.post("/mazes/worksheets/make/", SHEETS))
    Item.objects.update(shared=True)
    address, maze = reverse("mazes:pupil", args=[item.code(1)]), item.result.maze(1)
    client.post(f"{address}progress.json", {"cells": MazeResult(maze).route[1]})
    return address


def edited_cave(client):
    return client.get(f"/caves/?{CAVE}&step=1&do=flip&cell=5,5")["Location"]


def solved_sliding_puzzle(client):
    response = client.post(SLIDING.replace("?", "solve/?"), {"method": "fast"})
    run_jobs()
    return f"{made(response).get_absolute_url()}?solution=fast&step=2"


def searching_sliding_puzzle(client):
    return client.post("/puzzles/sliding/solve/?height=4&width=4&seed=1", {"method": "optimal"}).url


def shown_hanoi_solution(client):
    game = made(client.post(HANOI.replace("?", "solve/?"), {"ask": "solution"}))
    return f"{game.get_absolute_url()}?solution=optimal&step=2"


def edited_diagram(client):
    address = made(client.post("/connectors/save/")).get_absolute_url()
    for edit in ({"at": "600,0"}, {"at": "600,300"}, {"action": "undo"}):
        client.post(f"{address}edit/", {"action": "add", **edit})
    return f"{address}?selected={key_of('nodes', 'box-1')}"


def signed_out(address):
    def state(client):
        client.logout()
        return address

    return state


def reset_link(client):
    user = User.objects.get()
    secrets = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
    return reverse("accounts:reset", args=secrets)


STATES = {
    "site": [
        "/",
        "/library/",
        "/library/?q=nothing",
        library,
        lambda client: library(client) + "?page=2",
        *map(library_page, ("rename", "delete", "share")),
        library_page("share", shared=True),
        *(f"/account/{page}" for page in ("", "password/", "email/")),
        *(signed_out(f"/account/{page}/") for page in ("sign-in", "sign-up", "reset")),
        reset_link,
    ],
    "mazes": [
        f"/mazes/?{MAZE}",
        "/mazes/?rows=120&cols=120&seed=1",
        posted(f"/mazes/save/?{MAZE}"),
        someone_elses_maze,
        f"/mazes/watch/?{MAZE}&step=3",
        f"/mazes/compare/?{MAZE}&step=3",
        f"/mazes/print/?{MAZE}",
        *(f"/mazes/make/?{MAZE}&thing={thing}" for thing in ("solid", "laser", "game")),
        "/mazes/round/?outer=4&inner=1&seed=1&step=3",
    ],
    "sketches": [
        edited_maze,
        f"/mazes/edit/?{MAZE}&density=30&preview=1",
        lambda client: f"/mazes/photo/{load_picture(client).key}/",
        lambda client: f"/mazes/photo/{load_picture(client, Image.new('L', (9, 9))).key}/",
    ],
    "play": [f"/mazes/play/?{MAZE}", maze_won, "/mazes/challenge/"],
    "books": [
        f"/mazes/books/?{MAZE}&count=2&lang=ru",
        posted("/mazes/books/build/", BOOK),
        posted("/mazes/books/build/", BOOK, then=cancel),
        posted("/mazes/books/build/", BOOK, then=finish_jobs),
        corrected_book,
    ],
    "worksheets": [
        "/mazes/worksheets/?level=1&count=4&seed=1&sheet=2&lang=ru",
        posted("/mazes/worksheets/make/", SHEETS, query="?sheet=2"),
        sheet_begun,
    ],
    "caves": [
        edited_cave,
        posted(f"/caves/save/?{CAVE}"),
        posted(f"/caves/save/?{CAVE}", query="?step=1"),
    ],
    "agent": [
        "/agent/?maze=small",
        posted("/agent/train/", TRAINING, then=finish_jobs, query="?step=1"),
    ],
    "experiments": [
        "/agent/experiments/?runs=2&episodes=20&tab=world&paint=hole,2,2",
        "/agent/experiments/?runs=2&episodes=20&tab=watch&step=3",
    ],
    "sliding": [
        played(SLIDING, {"move": "tile 1"}, {"move": "tile 4"}, {"do": "undo"}),
        solved_sliding_puzzle,
        searching_sliding_puzzle,
    ],
    "hanoi": [
        played(HANOI, {"move": "13"}, {"move": "12"}, {"do": "undo"}),
        shown_hanoi_solution,
        played("/puzzles/hanoi/?discs=1", {"move": "13"}),
        "/puzzles/hanoi/scores/",
        "/puzzles/hanoi/explorer/",
    ],
    "connectors": [edited_diagram, "/connectors/"],
}


def pressing(name):
    return lambda page: page.get_by_role("button", name=name).click()


def typing(**texts):
    def fill(page):
        for name, text in texts.items():
            page.locator(f"input[name={name}]:not([type=hidden])").first.evaluate(
                "(field, text) => field.value = text", text
            )

    return fill


# What a person does first, without which these rightly change nothing.
FIRST = {
    "Zoom out": pressing("Zoom in"),
    "Fit the whole picture": pressing("Zoom in"),
    "Restart (2)": pressing("Hint"),
    "Preview": typing(count="3"),
    "Update the preview": typing(marble_mm="8"),
    "Set": typing(goal="2,2"),
    "Read again": typing(rows="7"),
    "Walk": typing(**{"from": "3,3"}),
    "Run": typing(runs="3"),
    "Paint the cell": typing(cell="1,1"),
    "Show": typing(episode="3"),
    "Jump": typing(move="5"),
    "Sign the score": typing(player="Grace"),
    "Search": typing(q="no such thing"),
    "Find the path": typing(**{"from": "2,2", "to": "3,3"}),
}


@pytest.fixture
def reach(client, shared, settings, monkeypatch):
    """Makes a state afresh, for a member of a shared site, and gives its address."""
    settings.RATE_PERCENT, settings.EMAIL_HOST = 0, "localhost"  # tests keep their mail in memory
    monkeypatch.setattr("apps.library.views.PAGE_SIZE", 1)
    user = User.objects.create_user("ada")

    def afresh(state):
        Item.objects.all().delete()
        client.force_login(user)
        return state(client) if callable(state) else state

    return afresh


@pytest.fixture
def presser(page, live_server):
    page.emulate_media(reduced_motion="reduce")
    return Presser(page, live_server.url)


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def dead_buttons(presser, client, reach, states):
    """The buttons that did nothing, and those that no state let anyone press."""
    page, seen, pressed, dead = presser.page, set(), set(), []

    def enter(state):
        presser.leave()
        address = reach(state)
        page.context.clear_cookies(name="messages")
        session = {"name": "sessionid", "domain": "localhost", "path": "/"}
        value = client.cookies["sessionid"].value if "sessionid" in client.cookies else ""
        page.context.add_cookies([{**session, "value": value}])
        return address

    for state in states:
        address = enter(state)
        route, buttons = route_of(address), presser.open(address)
        seen |= buttons.keys()
        for name in (name for name, usable in buttons.items() if usable):
            if (route, name) in pressed:
                continue
            if not presser.untouched:
                address = enter(state) if presser.posted else address
                presser.open(address)
            if first := FIRST.get(name):
                first(page)
                presser.buttons()
            if not presser.does_something(name):
                dead.append(f"{name} on {address}")
            pressed.add((route, name))
    return dead, sorted(seen - {name for _, name in pressed})


@pytest.mark.sweep
@pytest.mark.parametrize("part", STATES)
def test_every_button_does_something(presser, client, reach, part):
    dead, never_offered = dead_buttons(presser, client, reach, STATES[part])
    assert dead + never_offered == [], f"Dead: {dead}. In need of a state: {never_offered}"


def test_every_page_has_a_state(client, reach):
    visited = {route_of(reach(state)) for states in STATES.values() for state in states}
    pages = {use.route for use in USES if use.post is None and is_page(use)}
    pages |= {name for name, _ in ROUTES if name.startswith("accounts:")} - {"accounts:sign_out"}
    assert visited == pages - {"connectors:state", "jobs:progress", "turns"}  # which are JSON


def is_page(use):
    return urlsplit(use.url("k" * 22 if (use.route, True) in ROUTES else None)).path.endswith("/")


@pytest.mark.parametrize(
    "button",
    [
        '<button name="do" value="undo">Dead</button>',
        '<details><summary>More</summary><form><button name="x">Dead</button></form></details>',
    ],
    ids=["in no form", "brings back the same page"],
)
def test_a_dead_button_is_noticed(presser, button):
    def with_the_button(route):
        html = route.fetch().text()
        route.fulfill(body=html.replace("</h1>", f"</h1>{button}"), content_type="text/html")

    presser.page.route(lambda url: urlsplit(url).path == "/puzzles/hanoi/scores/", with_the_button)
    assert presser.open("/puzzles/hanoi/scores/")["Dead"]
    assert not presser.does_something("Dead")
