"""The command, the library and the Gymnasium environment."""

import csv
import doctest
import sys
import warnings
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from gymnasium.utils.env_checker import check_env

import mazesite as library
from apps.agent.api.lab import PlanOptions
from apps.agent.models import Experiment
from apps.toolkit.errors import InputError

BRIEF = ("--runs", 2, "--episodes", 5, "--seed", 1)


def test_the_guide_s_examples_hold():
    page = (Path(__file__).parents[3] / "docs" / "experiments.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "experiments.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 5) == (0, True)


def test_the_command_and_the_library_agree(mazesite):
    answer = mazesite(
        "agent", "experiment", "four-by-three", "--method", "sarsa", *BRIEF, "--json"
    ).json
    called = library.experiment("four-by-three", method="sarsa", runs=2, episodes=5, seed=1)
    assert answer == called.info()
    assert len(answer["returns"]) == len(answer["steps"]) == 5
    assert answer["optimal_values"][1] == pytest.approx([0.762, None, 0.660, 0], abs=5e-4)


def test_words_files_and_the_library(mazesite, tmp_path, db):
    said = mazesite("agent", "experiment", "cliff", "--seed", 1, "--save", "-o", tmp_path / "a.pdf")
    assert "SARSA: reward −26.5" in said.out
    assert "The true value of the start is −13." in said.out
    assert (
        "Sum of rewards"
        in pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range()
    )
    assert Experiment.objects.get().summary == "Q-learning, SARSA: 100 runs of 500 episodes"


def test_tables_are_laid_out_as_the_agent_s_and_a_world_loads_again(tmp_path):
    found = library.experiment("dyna", runs=1, episodes=3, slip="1/3", start=(6, 1), seed=1)
    found.save(tmp_path / "q.npy", curve=3)
    found.save(tmp_path / "q.csv", curve=3, table=True)
    header, *rows = csv.reader((tmp_path / "q.csv").read_text().splitlines())
    assert header == ["row", "column", "up", "right", "down", "left"]
    assert (np.array(rows, float)[:, 2:].reshape(6, 9, 4) == found.to_array(3)).all()
    assert (np.load(tmp_path / "q.npy") == found.to_array(3)).all()
    found.save(tmp_path / "world.json")
    for world in (tmp_path / "world.json", library.load(tmp_path / "world.json")):
        assert library.experiment(world, seed=1).info() == found.info()


def test_what_was_assumed_cut_off_or_not_used_is_said(mazesite):
    asked = ("--slip", 0, "--step-reward", -1, "--discount", 1, "--paint", "block,1,2")
    more = ("--max-steps", 9, "--method", "sarsa", "--planning", 5, "--json")
    answer = mazesite("agent", "experiment", "-", *BRIEF, *asked, *more, stdin=b"SFG").json
    assert answer["optimal_values"] == [[None, None, 0]]
    beginnings = (
        "This was read as",
        "Only Dyna-Q",
        "10 of the 10 episodes had not ended after 9",
        "1 cell has no",
    )
    assert all(map(str.startswith, answer["notices"], beginnings))
    assert len(answer["notices"]) == 4


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0,1", (0.1,)),
        ("0,1; 0,25", (0.1, 0.25)),
        ("0,1, 0,25", (0.1, 0.25)),
        ("0, 1", (0, 1)),
        ("0,0.5,1", (0, 0.5, 1)),
    ],
)
def test_a_decimal_comma_is_told_from_a_list(typed, meant):
    options = PlanOptions(exploration=typed, planning="0,5")
    assert (options.exploration, options.planning) == (meant, (0, 5))
    assert PlanOptions.of(options.texts()).exploration == meant


def test_decimals_that_only_commas_part_are_refused_with_the_way_to_write_them():
    with pytest.raises(InputError, match=r"from 0 to 1\. With decimal commas, put a semicolon"):
        PlanOptions(exploration="0,1,0,5")
    with pytest.raises(InputError, match=r"from 0 to 1\.$"):
        PlanOptions(exploration="0.1,5")


def test_a_reward_may_have_a_true_minus_sign():
    found = library.experiment("cliff", step_reward="−0,5", runs=1, episodes=1)
    assert found.info()["world"]["step_reward"] == -0.5


@pytest.mark.parametrize(
    ("tab", "words"),
    [
        ("curves", [">The mean of 2 runs, 1 episode to a point."]),
        ("errors", [">Learned less true value: −"]),
        ("watch", [">From (4, 1) it ", ">Q(s, a)<", ">0.5<"]),
    ],
)
def test_a_figure_explains_itself(mazesite, tmp_path, tab, words):
    mazesite("agent", "experiment", "cliff", *BRIEF, "--tab", tab, "-o", tmp_path / "a.svg")
    assert [each for each in words if each not in (tmp_path / "a.svg").read_text()] == []


def test_planning_alone_asks_for_dyna_q():
    assert library.experiment("cliff", planning=3, runs=1).info()["label"] == "Dyna-Q, n = 3"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("clif",), "the ready worlds are cliff, dyna"),
        (("cliff", "--method", "td"), "--method: “td” is not one of"),
        (("dyna", "--exploration", "0.1,0.2"), "make 6 curves"),
        (("cliff", "--paint", "hole,9,9"), "--paint: (9, 9) is outside"),
        (("cliff", "--paint", "hole,1,1,2,3"), "--paint: A stroke is"),
        (("cliff", "--slip", "1/0"), "--slip: Enter a number"),
        (("cliff", "--curve", 3, "-o", "q.npy"), "--curve: There are only 2"),
    ],
)
def test_a_refusal_names_its_cause(mazesite, arguments, words):
    outcome = mazesite("agent", "experiment", *arguments, *BRIEF)
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("name", ["cliff", "frozen-lake", "hex"])
def test_gymnasium_accepts_the_environment(name):
    env = library.gym_env(
        library.maze(rows=3, cols=3, grid=name, seed=1) if name == "hex" else name
    )
    with warnings.catch_warnings(action="error"):
        check_env(env)


def test_an_environment_is_walked_drawn_and_truncated():
    env = library.gym_env("cliff", max_steps=13)
    env.reset(seed=1)
    before = env.render()
    steps = [env.step(action) for action in (0, *[1] * 11, 2)]
    assert (sum(step[1] for step in steps), steps[-1][2:4]) == (-13, (True, False))
    assert (env.render() != before).any()
    env.reset()
    assert [env.step(0)[3] for _ in range(13)] == [False] * 12 + [True]
    assert env.P[36][1] == [(1, 36, -100, False)]
    with pytest.raises(library.InputError, match="from 0 to 3"):
        env.step(4)


def test_without_gymnasium_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "apps.agent.api.lab.gym", raising=False)
    with pytest.raises(ModuleNotFoundError, match=r"mazesite\[gym\]"):
        library.gym_env("cliff")
