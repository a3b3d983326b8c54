import html
import io
import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from apps.agent.api import LearningOptions
from apps.agent.engine.learning import Settings
from apps.agent.engine.samples import SAMPLES, corridor
from apps.agent.models import Agent
from apps.agent.tasks import is_long
from apps.mazes.engine.formats import write_school
from apps.mazes.models import StoredMaze
from apps.toolkit.limits import LIMITS
from tests.jobs.helpers import run_jobs
from tests.library.items import save_maze

from .engine.mazes import random_walls, row_of

pytestmark = pytest.mark.django_db


def stored(maze, title="Mine"):
    item = StoredMaze.of(maze, title)
    item.saved = True
    item.save()
    return item


def queued(client, maze="small", **fields):
    return client.post("/agent/train/", {"maze": maze, "train": 1, "seed": 1, **fields}).url


def trained(client, maze="small", **fields):
    url = queued(client, maze, **fields)
    assert run_jobs() == 1
    return url


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_trains_and_shows(client, name):
    assert client.get("/agent/", {"maze": name}).status_code == 200
    url = trained(client, name)
    assert "Optimal from every start" in client.get(url).text
    assert Agent.objects.get().settings.replay == (name == "corridor")


def test_an_uploaded_maze_is_learned_with_the_chosen_goal(client):
    upload = SimpleUploadedFile("snake.txt", write_school(corridor(3)))
    setup = client.post("/agent/", {"file": upload}, follow=True)
    url = trained(client, setup.context["state"].name, goal="2,3")
    page = client.get(url, {"from": "3,3"}).context
    agent = page["agent"]
    assert agent.maze.grid.places(agent.walk) == [[3, 3], [3, 2], [3, 1], [2, 1], [2, 2], [2, 3]]
    assert (agent.route_cells, agent.shortest_cells) == (6, 6)
    assert [move.name for move in page["moves"] if move.chosen] == ["left"]
    assert "Agent: snake" in client.get("/library/").text


def test_a_broken_or_oversized_maze_is_refused_and_nothing_is_stored(client, monkeypatch):
    monkeypatch.setattr(LIMITS, "agent_cells", 300)
    large = corridor(20)
    for text, cause in [("2 2\n0 1", "ends"), (write_school(large).decode(), "at most 300")]:
        response = client.post("/agent/", {"pasted": text})
        assert response.status_code == 400
        assert cause in response.context["loader"].errors["pasted"][0]
    assert not StoredMaze.objects.exists()
    assert client.post("/agent/train/", {"maze": stored(large).key, "train": 1}).status_code == 400
    assert not Agent.objects.exists()


def test_a_click_moves_the_goal_and_keeps_what_was_typed(client):
    fields = {"maze": "small", "goal": "nonsense", "at": "130,40", "discount": "0.9"}
    query = dict(parse_qsl(urlsplit(client.post("/agent/train/", fields).url).query))
    assert query == {"maze": "small", "goal": "1,2", "discount": "0.9"}
    assert not Agent.objects.exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [("goal", "7,1"), ("discount", "nan"), ("learning_rate", "0"), ("episodes", "1" + "0" * 18)],
)
def test_a_bad_setting_is_shown_beside_its_field(client, name, value):
    response = client.post("/agent/train/", {"maze": "small", "train": 1, name: value})
    assert response.status_code == 400
    assert f'id="id_{name}_error"' in response.text
    assert f'value="{value}"' in response.text


def test_no_table_is_shown_until_training_has_finished(client):
    url = queued(client)
    assert "Cancel" in client.get(url).text
    assert client.get(f"{url}download.csv").status_code == 404
    agent = Agent.objects.get()
    assert client.get(f"/library/{agent.key}/thumbnail.png").status_code == 200
    copy = agent.copy()
    copy.save()
    assert "It has no Q-table" in client.get(copy.get_absolute_url()).text


def test_an_agent_outlives_its_maze_and_reopens_without_training(client):
    maze = stored(corridor(4))
    assert "Mine" in client.get("/agent/").text
    url = trained(client, maze.key)
    table = client.get(f"{url}download.npy").content
    maze.delete()
    page = client.get(url)
    assert page.context["agent"].route_cells == 16
    assert client.get(f"{url}download.npy").content == table
    assert np.load(io.BytesIO(table))[0, 1, 3] == 1
    assert run_jobs() == 0
    again = client.get(page.context["state"].again_url).context["state"]
    assert again.options.settings(again.maze.grid) == Agent.objects.get().settings


def test_poor_settings_and_cut_off_cells_are_reported(client):
    maze = random_walls(8, 8, 3).between(None, 27)
    page = client.get(trained(client, stored(maze).key, episodes=40))
    grade = page.context["agent"].grade
    assert f"Optimal from {100 * grade.optimal // grade.starts}% of starts" in page.text
    assert "shown in orange. It used up its episodes." in page.text
    assert "cannot reach the goal." in page.text


def test_a_maze_of_one_cell(client):
    url = trained(client, stored(row_of(1)).key)
    assert "No other cell can reach the goal" in client.get(url).text
    assert client.get(url, {"tab": "training"}).status_code == 200


def test_frames_and_downloads_follow_the_step(client):
    url = trained(client)
    frame = client.get(url, {"tab": "training", "step": 0}, headers={"HX-Target": "frame"}).text
    opening = frame.strip().partition(">")[0]
    assert 'id="frame"' in opening
    assert 'data-step="0"' in opening
    assert 'class="arrows"' not in frame
    assert 'class="arrows"' not in client.get(f"{url}download.svg?tab=training&step=0").text
    assert 'class="arrows"' in client.get(f"{url}download.svg?tab=training").text
    assert Image.open(io.BytesIO(client.get(f"{url}download.png").content)).size == (500, 500)
    assert client.get(url, {"step": 10**18}).status_code == 400


@pytest.mark.parametrize(("query", "goal"), [({}, "3,3"), ({"to": "1,2"}, "1,2")])
def test_the_link_from_a_maze_brings_the_exit_that_is_shown(client, query, goal):
    page = client.get(save_maze(client).get_absolute_url(), query).text
    link = html.unescape(re.search(r'href="([^"]+)"[^>]*>Train an agent', page)[1])
    assert client.get(link).context["state"].query["goal"] == goal


def test_a_stranger_reaches_an_agent_only_once_it_is_shared(client, settings):
    settings.SHARED = True
    url = trained(client)
    pages = [url, f"{url}download.csv", f"/agent/?maze={Agent.objects.get().key}"]
    client.cookies.clear()
    assert [client.get(page).status_code for page in pages] == [404] * 3
    Agent.objects.update(shared=True)
    assert [client.get(page).status_code for page in pages] == [200] * 3


def test_no_input_gives_a_fault(client):
    url = trained(client, "rings")
    names = [*LearningOptions.names(), "maze", "goal", "from", "at", "tab", "step", "show"]
    odd = ["-1", "0", "2.5", "1e308", "nan", "\0", "1,1", "1,48", "-9e8,5", "training", "rings"]

    @given(st.dictionaries(st.sampled_from(names), st.sampled_from(odd) | st.text(), max_size=3))
    def check(data):
        responses = [client.get(page, data) for page in ("/agent/", url, f"{url}download.svg")]
        responses.append(client.post("/agent/train/", {**data, "train": 1}))
        assert all(response.status_code in (200, 302, 400, 404) for response in responses)

    check()


def test_only_work_that_is_sure_to_be_short_takes_the_quick_lane():
    assert not is_long(400, Settings())
    assert not is_long(40_000, Settings(replay=True))
    assert is_long(250_000, Settings(replay=True))
    assert is_long(40_000, Settings())
    assert is_long(400, Settings(episodes=10**9))
