"""What each release stored must open unchanged in every later one, and its names must import."""

import hashlib
from importlib import import_module
from pathlib import Path

import pytest
from django.db.models import Q
from django.urls import reverse

from apps.agent.engine.lab.files import rules_of
from apps.library.models import Item
from apps.mazes.engine.formats.packing import fingerprint_of
from apps.toolkit.progress import silently
from tests.library.items import kinds

from .routes import (
    AGENT,
    BOOK,
    CAVE,
    DIAGRAM,
    EXPERIMENT,
    HANOI,
    KEYED,
    MAZE,
    PHOTO,
    READS,
    SLIDING,
    WALK,
    WORKSHEETS,
    WORLD,
)

RELEASES = Path(__file__).with_name("releases")

# Kinds that no release has stored yet. Writing the next release's file must empty this.
UNRELEASED = set()

# The download that holds an item's substance, and nothing of how it is drawn.
DOWNLOADS = {
    MAZE: ("mazes:download", "txt"),
    BOOK: ("mazes:download_book", "pdf"),
    CAVE: ("caves:download", "txt"),
    AGENT: ("agent:download", "csv"),
    EXPERIMENT: ("agent:lab:download", "csv"),
    SLIDING: ("puzzles:sliding:download", "init"),
    HANOI: ("puzzles:hanoi:download", "txt"),
    DIAGRAM: ("connectors:download", "canvas"),
}

# The same, for the kinds that have no such download.
READINGS = {
    PHOTO: lambda photo: bytes(photo.image),
    WALK: lambda walk: (fingerprint_of(walk.maze), walk.visited, walk.gave_up),
    WORKSHEETS: lambda sheets: list(map(fingerprint_of, sheets.result.all_mazes(silently))),
    WORLD: lambda held: (fingerprint_of(held.maze), sorted(rules_of(held.world).items())),
}


def substance(client, item):
    if item.kind in READINGS:
        return repr(READINGS[item.kind](item)).encode()
    route, ending = DOWNLOADS[item.kind]
    if item.kind == MAZE and item.maze.grid.format_version > 1:
        ending = "json"
    response = client.get(reverse(route, args=[item.key, ending]))
    assert response.status_code == 200, item.kind
    return response.content


def contents(client):
    """A line for each item that is kept: its kind, a hash of its substance and its title."""
    kept = Item.objects.filter(Q(saved=True) | Q(kind__in=(PHOTO, WALK))).order_by("pk")
    return "".join(
        f"{item.kind} {hashlib.sha256(substance(client, item.whole())).hexdigest()[:16]} {item}\n"
        for item in kept
    )


def uses_of(item):
    uses = [use for use in KEYED if (use.kind, use.effect) == (item.kind, READS)]
    if item.kind == MAZE and item.maze.grid.format_version > 1:  # many are for square cells only
        return [use for use in uses if use.route in ("mazes:maze", "mazes:play", "mazes:print")]
    return [use for use in uses if "jobs" not in use.route]


@pytest.mark.django_db(transaction=True)
def test_every_release_opens_and_each_released_kind_is_in_one(client, mazesite):
    seen = set()
    for path in RELEASES.glob("*.sqlite3"):
        assert mazesite("restore", path, "--overwrite").status == 0
        assert contents(client) == path.with_suffix(".txt").read_text()
        for item in Item.objects.all():
            seen.add(item.kind)
            assert client.get(reverse("library:thumbnail", args=[item.key])).status_code == 200
            for use in uses_of(item.whole()):
                assert use.send(client, item.key).status_code == 200, f"{item}: {use}"
    assert seen == kinds() - UNRELEASED


@pytest.mark.parametrize("path", sorted(RELEASES.glob("*.names")), ids=lambda path: path.stem)
def test_every_released_name_still_imports(path):
    modules = map(str.split, path.read_text().splitlines())
    gone = [
        f"{module}.{name}"
        for module, *names in modules
        for name in names
        if not hasattr(import_module(module), name)
    ]
    assert gone == []
