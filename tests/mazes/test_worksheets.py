"""`maze sheets`, and the same from Python."""

import numpy as np
import pypdfium2
import pytest

from apps.mazes.models import WorksheetSet
from mazesite import InputError, sheets

from .engine.read_pdf import texts_of


def test_the_command_writes_the_sheets_and_a_key_of_its_own(mazesite, tmp_path):
    files = "-o", tmp_path / "sheets.pdf", "--key", tmp_path / "key.pdf"
    facts = mazesite("maze", "sheets", "--count", 7, "--level", 3, *files, "--json").json
    pages, key = texts_of(tmp_path / "sheets.pdf"), texts_of(tmp_path / "key.pdf")
    assert (facts["pages"], facts["key_pages"]) == (len(pages), len(key)) == (7, 2)
    assert facts["levels"] == [3] * 7
    assert ["no QR codes" in notice for notice in facts["notices"]] == [True]
    metadata = pypdfium2.PdfDocument(tmp_path / "sheets.pdf").get_metadata_dict()
    assert not any(word in f"{pages}{metadata}".lower() for word in ("level", "medium", "seed"))
    assert "Sheet 7 Level 3" in key[1]


@pytest.mark.django_db
def test_a_saved_set_holds_the_mazes_that_its_seed_gives(mazesite):
    assert mazesite("maze", "sheets", "--count", 2, "--seed", 5, "--save").status == 0
    assert WorksheetSet.objects.get().result.maze(2) == sheets(count=2, seed=5).maze(2)


def test_the_sheets_need_somewhere_to_go_and_the_key_another_place(mazesite, tmp_path):
    assert "-o FILE.pdf" in mazesite("maze", "sheets").err
    both = tmp_path / "both.pdf"
    outcome = mazesite("maze", "sheets", "--count", 1, "-o", both, "--key", both)
    assert (outcome.status, both.exists()) == (2, False)
    assert "--key: Give the key a file of its own." in outcome.err


def test_no_two_sheets_are_alike_even_where_there_are_few_mazes():
    tiny = {"rows": 2, "cols": 2, "ends": "farthest", "algorithm": "wilson", "seed": 1}
    result = sheets(count=4, **tiny)
    assert len({result.maze(number).passages.tobytes() for number in range(1, 5)}) == 4
    with pytest.raises(InputError, match="too few different mazes"):
        sheets(count=5, **tiny).info()


@pytest.mark.parametrize(
    "options",
    [
        {"grid": "polar"},
        {"grid": "hex", "cells": 150},
        {"shape": "fish", "smooth": True},
        {"shape": "heart", "characters": False},
        {"rows": 8, "cols": 16, "start": (1, 2), "exit": (8, 15)},
        {"difficulty": 2},
    ],
)
def test_the_options_of_generate_apply(options, tmp_path):
    result = sheets(count=1, seed=1, **options)
    result.save(tmp_path / "sheets.pdf", key=tmp_path / "key.pdf")
    assert (result.info()["levels"], result.info()["notices"]) == ([2], [])
    assert result.maze(1).grid.name == options.get("grid", result.maze(1).grid.name)


@pytest.mark.parametrize("use", ["shape", "solution", "line"])
def test_each_pupil_gets_a_sheet_and_is_told_of_what_was_assumed(use, tmp_path):
    result = sheets(pupils="Jo Williams\nJo\n李明", name_as=use, count=9, seed=1)
    result.save(tmp_path / "sheets.pdf")
    assert [page.split()[1] for page in texts_of(tmp_path / "sheets.pdf")] == ["Jo", "Jo", "李明"]
    one, other, plain = map(result.maze, (1, 2, 3))
    assert one.grid.identity == other.grid.identity
    assert one != other
    assert (one.grid.identity == plain.grid.identity) == (use == "line")
    notices = " ".join(result.notices)
    assert "a sheet for each name, so 3" in notices
    assert ("first names only" in notices) == ("plain for: 李明" in notices) == (use != "line")


def test_a_double_name_that_loses_a_part_is_named():
    result = sheets(pupils="Lou-Anne\nMarie-Charlotte\nMarie", level=1, seed=1)
    assert result.maze(2).grid.identity == result.maze(3).grid.identity
    assert result.remarks == ["A maze has room for only the first part of: Marie-Charlotte."]


def test_a_list_may_have_its_surnames_first():
    result = sheets(pupils="Ли Ян\nИванова Ян", surname_first=True, level=1, seed=1)
    assert result.maze(1).grid.identity == result.maze(2).grid.identity
    assert "first names only: Ян, Ян." in " ".join(result.notices)


def test_a_missed_level_and_narrow_corridors_are_each_told_once():
    narrow, missed = sheets(count=2, rows=70, cols=70, level=5, density=50).notices
    assert narrow.startswith("Sheet 1: Corridors")
    assert missed == "Sheet 1: Level 5 was asked for, but it measures as level 1."


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"pupils": "Jo", "shape": "cat"}, "shape: This cannot go with"),
        ({"pupils": "J\n" * 501}, "pupils: A set has up to 500"),
        ({"rows": 200, "cols": 200}, "count: At this size a set may have up to 12"),
    ],
)
def test_what_cannot_work_is_refused_at_once(options, problem):
    with pytest.raises(InputError, match=problem):
        sheets(**options)


@pytest.mark.parametrize("name", ["Alexandria", "Anne-Sophie", "Mohammed", "Jean-Baptiste"])
def test_a_name_of_two_lines_has_an_end_in_each(name):
    maze = sheets(pupils=name, level=1, seed=1).maze(1)
    _, top, _, height = maze.grid.bounds
    start, exit = maze.grid.centres(np.array([maze.start, maze.exit]))[:, 1]
    assert start < top + height / 2 < exit
