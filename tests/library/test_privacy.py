"""Nobody but its owner learns more of a shared item than its page shows.

Each story is told twice, with two different secrets that leave the same thing on show. Whatever
other people can get must then be the same both times, in whatever form the secret is stored.
"""

import io
import json
import math
import re
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.utils import timezone
from PIL import Image

from apps.connectors import router
from apps.connectors.engine.canvas import key_of
from apps.jobs import queue
from apps.jobs.models import Job, State
from apps.library.models import Item, kinds_with_a_page
from apps.mazes.engine.stencils import read_image
from apps.mazes.models import Book
from tests.connectors.scenes import canvas, edge, node
from tests.hosting.routes import (
    AGENT,
    BOOK,
    CAVE,
    DIAGRAM,
    EXPERIMENT,
    HANOI,
    KEYED,
    MAZE,
    READS,
    SLIDING,
    WORKSHEETS,
    WORLD,
)
from tests.jobs.helpers import run_jobs

from .items import kinds, made, one_of_each

SECRETS = ("Salaries", "Redundancies")

_HELD_MAZE = "maze_format grid cells start goals recipe"
_GAME = "game_format cursor started ended assisted"
# Every column, as (what others may see, what `forget_private` blanks in whole or in part).
COLUMNS = {
    MAZE: (_HELD_MAZE, "history"),
    BOOK: ("format options pdf images cover mazes proof", "mask"),
    WORKSHEETS: ("format plan mazes asked remarks narrowest", ""),
    CAVE: ("cave_format rows cols cells script step path_ends pace", ""),
    AGENT: (f"{_HELD_MAZE} table_format options table record snapshots", ""),
    WORLD: (f"{_HELD_MAZE} world_format rules options", ""),
    EXPERIMENT: (f"{_HELD_MAZE} world_format rules options results", ""),
    SLIDING: (f"{_GAME} height width board goal goal_from seed clock", "moves plans version"),
    HANOI: (f"{_GAME} pegs places seed limited outcome practice", "moves plans version player"),
    DIAGRAM: ("format canvas looks", "history routes"),
}
NEVER_SHARED = {"mazes.maskimage", "mazes.photo", "mazes.walk"}
ITEM_COLUMNS = """
    id key kind owner title facts given_summary search_text saved shared size created updated
"""
# Other tables that refer to an item. A copy has no row in them.
ATTACHED = {
    "jobs.job": "others see how it is going, but not its arguments or why it failed",
    "library.thumbnail": "drawn from what others may see, and shown only to those who may",
    "puzzles.score": "public by design, and the page says so",
}


def upload_mask(client, secret):
    """A square, with the secret written in greys too dark to change its shape."""
    image = Image.new("L", (40, 40), "white")
    image.paste(0, (8, 8, 32, 32))
    for column, letter in enumerate(secret.encode()):
        image.putpixel((12 + column, 20), letter % 16)
    file = io.BytesIO()
    image.save(file, "png")
    file.name = f"{secret}.png"
    file.seek(0)
    mask = made(client.post("/mazes/mask/", {"image": file}))
    return {"shape": "image", "mask": mask.key, "rows": 6, "cols": 6, "seed": 1}, file.getvalue()


def fail_its_job(item, secret):
    failure = {"state": State.FAILED, "message": secret, "arguments": {"about": secret}}
    assert Job.objects.filter(item=item).update(**failure)


def act(client, game, **action):
    return made(client.post(game.get_absolute_url(), {"version": game.whole().version, **action}))


def maze_from_a_mask_that_was_played(client, secret):
    """And in which an edit was undone."""
    edit = {"do": "clear" if secret == SECRETS[0] else "fill"}
    maze = made(client.post("/mazes/edit/", edit, query_params=upload_mask(client, secret)[0]))
    maze = made(client.post(f"/mazes/{maze.key}/edit/", {"do": "undo"}))
    if secret == SECRETS[0]:
        assert client.post(f"/mazes/{maze.key}/play/", {"do": "give-up"}).status_code == 302
    return maze


def book_from_a_mask(client, secret):
    book = made(client.post("/mazes/books/build/", upload_mask(client, secret)[0] | {"count": 1}))
    run_jobs()
    return book


def book_that_holds_its_mask_as_version_0_1_did(client, secret):
    book = book_from_a_mask(client, secret)
    options = book.options
    del options["outline"]["silhouettes"]
    options["outline"]["shape"] = "image"
    image = read_image(upload_mask(client, secret)[1])
    Book.objects.filter(pk=book.pk).update(options=options, mask=image)
    fail_its_job(book, secret)
    return book


def worksheets_asked_for_beside_a_mask(client, secret):
    asked = upload_mask(client, secret)[0] | {"shape": "", "level": 1, "count": 1}
    return made(client.post("/mazes/worksheets/make/", asked))


def cave_with_an_edit_undone(client, secret):
    page = "/caves/?rows=14&cols=14&seed=1"
    for action in ("do=flip&cell=1,1", f"do=flip&cell=2,{len(secret)}", "do=undo"):
        page = client.get(f"{page}&{action}")["Location"]
    return made(client.post(page.replace("/caves/", "/caves/save/")))


def agent_on_a_maze_from_a_mask(client, secret):
    maze = maze_from_a_mask_that_was_played(client, secret)
    agent = made(client.post("/agent/train/", {"maze": maze.key, "seed": 1, "train": 1}))
    run_jobs()
    return agent


def agent_whose_training_failed(client, secret):
    agent = made(client.post("/agent/train/", {"maze": "small", "seed": 1, "train": 1}))
    fail_its_job(agent, secret)
    return agent


def world_with_a_cell_painted_and_erased(client, secret):
    query = {"tab": "world", "paint": f"hole,1,{len(secret)}_erase,1,{len(secret)}"}
    return made(client.post("/agent/experiments/save/", query_params=query))


def experiment_in_a_maze_from_a_mask(client, secret):
    maze = maze_from_a_mask_that_was_played(client, secret)
    query = {"world": maze.key, "tab": "curves", "runs": 2, "episodes": 20}
    return made(client.post("/agent/experiments/save/", query_params=query))


def sliding_game_with_moves_undone(client, secret):
    game = made(client.post("/puzzles/sliding/", {"start": "1 2 3\n4 0 5\n7 8 6"}))
    for tile in {SECRETS[0]: "2 1", SECRETS[1]: "2 3 5"}[secret].split():
        game = act(client, game, move=f"tile {tile}")
    made(client.post(game.url("solve"), {"method": "fast"}))
    run_jobs()
    return act(client, game, to=1)


def hanoi_game_with_a_name_and_moves_undone(client, secret):
    game = made(client.post(f"/puzzles/hanoi/save/?discs=3&seed=1&player={secret}"))
    for move in {SECRETS[0]: "13 12", SECRETS[1]: "13 32 21"}[secret].split():
        game = act(client, game, move=move)
    made(client.post(game.url("solve"), {"ask": "hint"}))
    return act(client, game, to=1)


def diagram_with_a_box_deleted(client, secret):
    boxes = [node("a", 0, 0), node("b", 400, 0), node("c", 0, 100 * len(secret), text=secret)]
    document = canvas(boxes, [edge("a", "", "b", ""), edge("b", "", "c", "", label=secret)])
    diagram = made(client.post("/connectors/", {"pasted": json.dumps(document)}))
    made(client.post(f"{diagram.get_absolute_url()}route/"))
    run_jobs()
    deletion = {"action": "delete", "selected": key_of("nodes", "c")}
    made(client.post(f"{diagram.get_absolute_url()}edit/", deletion))
    fail_its_job(diagram, secret)
    return diagram


STORIES = [
    (MAZE, maze_from_a_mask_that_was_played),
    (BOOK, book_from_a_mask),
    (BOOK, book_that_holds_its_mask_as_version_0_1_did),
    (WORKSHEETS, worksheets_asked_for_beside_a_mask),
    (CAVE, cave_with_an_edit_undone),
    (AGENT, agent_on_a_maze_from_a_mask),
    (AGENT, agent_whose_training_failed),
    (WORLD, world_with_a_cell_painted_and_erased),
    (EXPERIMENT, experiment_in_a_maze_from_a_mask),
    (SLIDING, sliding_game_with_moves_undone),
    (HANOI, hanoi_game_with_a_name_and_moves_undone),
    (DIAGRAM, diagram_with_a_box_deleted),
]
# What a page shows only when it is asked to.
QUERIES = ({}, {"hint": 1}, {"solution": "optimal"}, {"solution": "fast"})


def own_columns(model):
    return [field.name for field in model._meta.local_concrete_fields if not field.primary_key]


def row(item):
    columns = ["title", "facts", "given_summary", "search_text", *own_columns(item.kind_class)]
    return item.kind_class.objects.values(*columns).get(pk=item.pk)


def unzipped(answer):
    if not answer.startswith(b"PK"):
        return answer
    archive = zipfile.ZipFile(io.BytesIO(answer))
    return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def readings(visitor, item):
    """The answer of every route that reads the item, but for what is random in it."""
    uses = [
        use
        for use in KEYED
        if use.effect == READS and (use.kind == item.kind or re.match("library|jobs", use.route))
    ]
    answers = {str(use): use.send(visitor, item.key).getvalue() for use in uses}
    for query in QUERIES:
        answers[str(query)] = visitor.get(item.get_absolute_url(), query).content
    random = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+|' + item.key.encode())
    return {use: random.sub(b"", unzipped(answer)) for use, answer in answers.items()}


def learned_by(visitor, item):
    learned = readings(visitor, item)
    assert visitor.post(f"/library/{item.key}/duplicate/").status_code == 302
    copy = Item.objects.latest("pk")
    assert copy.owner != item.owner
    assert not Job.objects.filter(item=copy).exists()
    return learned | row(copy)


def tell(story, secret):
    """The owner's row, and all that each other person learns. Nothing stays in the database."""
    with transaction.atomic():
        owner, member = Client(), Client()
        member.force_login(User.objects.create_user("other"))
        item = story(owner, secret)
        made(owner.post(f"/library/{item.key}/keep/"))
        made(owner.post(f"/library/{item.key}/share/", {"shared": 1}))
        stored = row(item)
        learned = [learned_by(visitor, item) for visitor in (member, Client())]
        assert row(item) == stored
        transaction.set_rollback(True)
    return stored, learned


@pytest.mark.parametrize(("kind", "story"), STORIES, ids=[story.__name__ for _, story in STORIES])
def test_other_people_cannot_tell_one_secret_from_another(
    shared, settings, monkeypatch, kind, story
):
    settings.RATE_PERCENT = 0
    monkeypatch.setattr(router, "PATIENCE", 1_000)
    monkeypatch.setattr(queue, "REPORT_SECONDS", math.inf)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    (one, learned_of_one), (other, learned_of_other) = (tell(story, secret) for secret in SECRETS)

    if story is not book_from_a_mask:  # which has nothing left to hide
        assert {name for name in one if one[name] != other[name]} == set(COLUMNS[kind][1].split())
    for first, second in zip(learned_of_one, learned_of_other, strict=True):
        assert [name for name in first if first[name] != second[name]] == []
        assert SECRETS[0].casefold() not in str(first).casefold()


def test_every_kind_and_column_is_declared_public_or_private():
    """To add one, name it above. A private column needs `forget_private`, and a story."""
    assert kinds() == COLUMNS.keys() | NEVER_SHARED
    assert {kind for kind, _ in STORIES} == COLUMNS.keys() == kinds_with_a_page().keys()
    assert {field.name for field in Item._meta.concrete_fields} == set(ITEM_COLUMNS.split())
    for kind, (public, private) in COLUMNS.items():
        assert sorted(own_columns(apps.get_model(kind))) == sorted(f"{public} {private}".split())
    links = (link for kind in kinds() for link in apps.get_model(kind)._meta.related_objects)
    assert {link.related_model._meta.label_lower for link in links} - kinds() == ATTACHED.keys()


def test_a_kind_without_a_page_cannot_be_shared(client, shared):
    items = one_of_each(client)
    for key in (items[kind].key for kind in NEVER_SHARED):
        assert client.post(f"/library/{key}/keep/").status_code == 404
        assert client.post(f"/library/{key}/share/", {"shared": 1}).status_code == 404
        assert Client().post(f"/library/{key}/duplicate/").status_code == 404
