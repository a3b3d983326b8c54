"""Items made as a person makes them, through the pages."""

import io
import re

from django.apps import apps
from django.db import connection
from PIL import Image

from apps.library.models import Item
from apps.mazes.models import Walk
from tests.jobs.helpers import run_jobs
from tests.mazes.engine.camera import a_maze, drawn, saved

MAZE_FILE = "2 2\n0 1\n0 1\n\n1 0\n1 1\n"


def kinds():
    models = (model for model in apps.get_models() if issubclass(model, Item))
    return {model._meta.label_lower for model in models if model is not Item}


def made(response):
    """The item that a response leads to."""
    assert response.status_code == 302, response.headers.get("X-Problem")
    return Item.objects.get(key=re.search(r"[\w-]{22}", response["Location"])[0]).whole()


def save_maze(client, title="A maze", size=3):
    return made(client.post(f"/mazes/save/?rows={size}&cols={size}&seed=1", {"title": title}))


def load_draft(client):
    return made(client.post("/mazes/", {"pasted": MAZE_FILE}))


def mask_file():
    image = Image.new("L", (12, 12), "white")
    image.paste(0, (2, 2, 10, 10))
    file = io.BytesIO()
    file.name = "mask.png"
    image.save(file)
    file.seek(0)
    return file


def load_picture(client, image=None):
    file = io.BytesIO(saved(image or drawn(a_maze(5, 6))))
    file.name = "Holiday maze.png"
    return made(client.post("/mazes/", {"file": file}))


def one_of_each(client):
    """An item of every kind, by kind, with its jobs done."""
    book = {"count": 1, "rows": 4, "cols": 4, "seed": 1, "difficulty": "", "last_difficulty": ""}
    maze = save_maze(client, "Лабиринт <b>&", size=5)
    items = [
        maze,
        made(client.post("/mazes/mask/", {"image": mask_file()})),
        made(client.post("/mazes/books/build/", book)),
        made(client.post("/caves/save/?rows=8&cols=9&seed=1&step=2")),
        made(client.post("/agent/train/", {"maze": maze.key, "seed": 1, "train": 1})),
        made(client.post("/puzzles/sliding/save/?height=2&width=3&seed=1")),
        made(client.post("/puzzles/hanoi/save/?discs=3&seed=1&player=Ada")),
        made(client.post("/connectors/save/")),
        made(client.post("/agent/experiments/save/?world=four-by-three&tab=world")),
        made(client.post("/agent/experiments/save/?runs=2&episodes=20")),
        load_picture(client),
        made(client.post("/mazes/worksheets/make/", {"level": 1, "count": 1, "seed": 1})),
    ]
    made(client.post(items[6].get_absolute_url(), {"version": 0, "move": "13"}))
    client.post("/mazes/play/?rows=1&cols=3", {"do": "give-up", "cells": "1"})
    items.append(Walk.objects.latest("pk"))
    run_jobs()
    by_kind = {item.kind: item.whole() for item in items}
    assert by_kind.keys() == kinds()
    return by_kind


def all_rows(leaving_out=()):
    """Everything in the database. Some tests ask after every request, so it is in plain SQL."""
    tables = {}
    with connection.cursor() as cursor:
        for table in (model._meta for model in apps.get_models(include_auto_created=True)):
            if table.app_label not in leaving_out:
                cursor.execute(f'SELECT * FROM "{table.db_table}" ORDER BY "{table.pk.column}"')
                tables[table.label_lower] = cursor.fetchall()
    return tables
