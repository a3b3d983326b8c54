import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.templatetags.static import static
from playwright.sync_api import expect

from apps.puzzles import tasks
from apps.puzzles.models import SlidingGame
from tests.jobs.helpers import run_jobs

from .hands import reload, visit


def open_puzzle(page, text):
    page.goto("/puzzles/sliding/")
    page.get_by_text("Load a file").click()
    page.get_by_label("Or paste its text").fill(text)
    page.get_by_role("button", name="Load", exact=True).click()
    page.wait_for_url(lambda url: not url.endswith("/sliding/"))
    reload(page)


@pytest.fixture
def board(page):
    return page.locator(".picture svg")


@pytest.mark.main_flow
def test_play_undo_ask_for_a_hint_and_watch_a_solution(page, board, monkeypatch, serious_findings):
    monkeypatch.setattr(tasks, "PATIENCE", 3_600)
    open_puzzle(page, "2 3\n4 1 2\n5 0 3")
    board.locator("[data-piece='3']").click()
    expect(page.locator("#moves")).to_have_text("1")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):  # faster than the server answers
        page.keyboard.press(key)
    expect(board).to_have_accessible_name("Sliding puzzle, 2 × 3: hole, 4, 1; 5, 3, 2")

    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#moves")).to_have_text("3")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#moves")).to_have_text("0")
    page.keyboard.press("h")
    expect(page.locator("#status")).to_contain_text("tile 5 right. The goal is 5 moves away.")
    assert serious_findings(page) == []

    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#step")).to_have_text("5 of 5")
    expect(board).to_have_accessible_name("Sliding puzzle, 2 × 3: 1, 2, 3; 4, 5, hole")
    page.get_by_role("link", name="Step back").click()
    expect(page.locator("#step")).to_have_text("4 of 5")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Play on from here").click()
    expect(page.locator("#moves")).to_have_text("4")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#status")).to_contain_text("Solved in 5 moves")


def test_a_long_search_can_be_cancelled_and_tried_again(page, monkeypatch):
    monkeypatch.setattr(tasks, "PATIENCE", -1)
    page.goto("/puzzles/sliding/?sample=eight")
    page.get_by_role("button", name="Compare all").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    run_jobs()
    expect(page.locator("#results tbody")).to_contain_text(["Proven shortest", "Greedy", "Fast"])


@pytest.mark.parametrize("screen", [{"width": 1280, "height": 720}, {"width": 390, "height": 844}])
def test_the_board_and_the_comparison_are_in_view(page, board, in_view, monkeypatch, screen):
    monkeypatch.setattr(tasks, "PATIENCE", 3_600)
    page.set_viewport_size(screen)
    page.goto("/puzzles/sliding/?sample=eight")
    assert all(map(in_view, (board, page.locator("#undo"), page.get_by_text("Load a file"))))
    page.get_by_role("button", name="Compare all").click()
    expect(page.locator("#results")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Greedy").click()
    expect(page.locator(".player")).to_be_in_viewport(ratio=0.99)


def test_a_refused_shuffle_keeps_the_game_on_show(page, board):
    open_puzzle(page, "1 3\nA 0 B")
    page.get_by_label("Seed").fill("my puzzle")
    page.get_by_role("button", name="Shuffle").click()
    expect(page.locator("#id_seed_error")).to_be_visible()
    expect(board).to_have_accessible_name("Sliding puzzle, 1 × 3: A, hole, B")
    board.locator("[data-piece='B']").click()
    expect(page.locator("#status")).to_contain_text("Solved in 1 move")


def test_the_clock_runs_only_while_the_game_is_open(page):
    page.clock.install()
    visit(page, "/puzzles/sliding/?sample=eight")
    page.locator("#slide-left").click()
    expect(page.locator("#moves")).to_have_text("1")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#clock")).to_have_text("0:01")
    page.clock.fast_forward("05:00")
    address = page.url
    page.goto("/library/")
    SlidingGame.objects.update(started=F("started") - timedelta(days=1))
    visit(page, address)
    expect(page.locator("#clock")).to_have_text(re.compile(r"^5:[0-5]\d$"))
    page.locator("#slide-right").click()
    expect(page.locator("#moves")).to_have_text("2")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^5:[0-5]\d$"))
    assert 300 < SlidingGame.objects.get().seconds < 360


def test_a_solution_plays_on_when_a_job_has_the_page_fetched_again(page):
    page.goto("/puzzles/sliding/?sample=eight")
    page.click("#solve")
    expect(page.locator("#step")).to_contain_text(re.compile(r"^([2-9]|\d\d) "))
    with page.expect_request(lambda request: "play=1" in request.url) as fetched:
        page.evaluate(
            "(path) => import(path).then((turns) => turns.refresh())", static("js/turns.js")
        )
    assert re.search(r"step=([2-9]|\d\d)", fetched.value.url)
