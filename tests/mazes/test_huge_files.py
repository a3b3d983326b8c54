"""A huge file's size is given first, and it is sent as it is made."""

from types import SimpleNamespace

import pytest

import mazesite
from apps.common import downloads
from apps.mazes.api import results as maze_results
from apps.mazes.engine.grids import GRIDS
from apps.toolkit import effort, results
from apps.toolkit.drawing import pdf

SHAPES = [
    *({"grid": name} for name in GRIDS if name not in ("polar", "weave")),
    {"grid": "polar", "outer": 40},
    {"algorithm": "prim"},
    {"shape": "heart"},
    {"grid": "hex", "density": 50},
]


@pytest.fixture
def everything_counts(monkeypatch):
    monkeypatch.setattr(maze_results, "FEWEST_FOR_HUGE", 0)
    monkeypatch.setattr("apps.agent.api.results.FEWEST_FOR_HUGE", 0)
    monkeypatch.setattr(pdf, "_MOST_HELD", 0)  # packed as a huge one is


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_an_estimate_is_near_the_file_s_size(everything_counts, tmp_path, shape):
    side = 60 if shape.get("grid") in ("octagon", "organic") else 200
    maze = mazesite.maze(
        seed=1, **({} if "outer" in shape else {"rows": side, "cols": side}), **shape
    )
    for ending in ("svg", "pdf"):
        maze.save(file := tmp_path / f"maze.{ending}")
        assert maze.size_of(ending) == pytest.approx(file.stat().st_size, rel=0.3)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_an_agent_s_estimate_is_near_too(everything_counts, tmp_path, grid):
    agent = mazesite.train(mazesite.maze(grid=grid, rows=110, cols=110, seed=1), seed=1)
    agent.save(file := tmp_path / "agent.svg")
    assert agent.size_of("svg") == pytest.approx(file.stat().st_size, rel=0.3)


@pytest.mark.django_db
@pytest.mark.parametrize(("path", "notices"), [("/mazes/", 2), ("/mazes/print/", 3)])
def test_a_page_gives_the_size_of_a_huge_file_only(client, monkeypatch, path, notices):
    address = f"{path}?rows=300&cols=300&seed=1"
    assert " MB." not in client.get(address).text
    monkeypatch.setattr(results, "HUGE_FILE", 1_000_000)  # which its SVG passes, and not its PDF
    assert client.get(address).text.count("About 1 MB. Zooming in on the page") == notices


@pytest.mark.django_db
def test_a_long_download_streams_the_same_bytes(client, monkeypatch):
    address = "/mazes/download.svg?rows=120&cols=120&seed=1&solution=1&highlight=distance"
    whole = client.get(address)
    monkeypatch.setattr(downloads, "_MOST_HELD", 1_000)
    streamed = client.get(address)
    assert (whole.streaming, streamed.streaming) == (False, True)
    assert streamed.getvalue() == whole.content
    assert streamed["Content-Disposition"] == whole["Content-Disposition"]


@pytest.mark.parametrize("ending", ["svg", "pdf"])
def test_writing_a_large_maze_reports_its_progress(tmp_path, ending):
    maze, heard = mazesite.maze(rows=120, cols=120, seed=1), []
    listener = SimpleNamespace(expect=id, report=lambda fraction, doing: heard.append(fraction))
    with effort.listening(listener):
        maze.save(tmp_path / f"maze.{ending}", highlight="distance")
    assert heard == sorted(heard)
    assert heard[0] == 0 < 0.9 < heard[-1] < 1


@pytest.mark.parametrize(
    ("side", "warning"), [(40, ""), (200, "too narrow for a pencil"), (2_000, "one dark block")]
)
def test_the_menu_says_when_a_pdf_would_be_too_fine(client, side, warning):
    menu = client.get(f"/mazes/?rows={side}&cols={side}&seed=1").context["downloads"]
    warned = {file.ending for file in menu if "Corridors" in file.leaves_out}
    assert warned == ({"pdf"} if warning else set())
    assert all(warning in file.leaves_out for file in menu if file.ending == "pdf")
