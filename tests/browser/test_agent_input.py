"""The agent's pages lose no input, and keep the result in view."""

import pytest
from playwright.sync_api import expect

from apps.agent.engine.samples import corridor
from apps.agent.models import Agent
from apps.mazes.engine.formats import write_school
from tests.agent.engine.mazes import random_walls
from tests.agent.test_pages import stored
from tests.jobs.helpers import run_jobs

from .hands import visit
from .test_agent import click_cell


def train(page, button="Train the agent"):
    page.get_by_role("button", name=button).click()
    expect(page.locator("#job")).to_be_visible()
    run_jobs()
    expect(page.locator("#verdict")).to_be_visible()


def test_quick_clicks_count_in_order_and_a_double_click_trains_one_agent(page, delay):
    page.goto("/agent/?maze=small")
    delay(400)
    click_cell(page, 1, 3)
    click_cell(page, 4, 2)
    page.get_by_role("button", name="Train the agent").dblclick()
    expect(page.locator("#job")).to_be_visible()
    assert Agent.objects.get().goal == (4, 2)
    run_jobs()
    expect(page.locator("#verdict")).to_be_visible()
    click_cell(page, 2, 2)
    click_cell(page, 5, 6)
    page.get_by_label("Policy").check()
    page.wait_for_url("**show=arrows**")
    expect(page.get_by_role("heading", name="Q-values at (5, 6)")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_enter_sets_the_goal_and_a_sample_keeps_the_settings(browser, live_server, scripts):
    with browser.new_context(base_url=live_server.url, java_script_enabled=scripts) as context:
        page = context.new_page()
        page.goto("/agent/?maze=small")
        page.get_by_label("Goal").fill("2,3")
        page.keyboard.press("Enter")
        page.wait_for_url("**/agent/?maze=small&goal=2,3")
        assert not Agent.objects.exists()
        page.get_by_text("Learning settings").click()
        page.get_by_label("Discount").fill("0.9")
        page.get_by_role("button", name="Hexagons").click()
        page.wait_for_url("**/agent/?maze=hexagons&goal=18,16&discount=0.9")


def test_enter_in_a_setting_trains_one_agent_with_it(page, delay):
    visit(page, "/agent/?maze=small")
    page.get_by_text("Learning settings").click()
    page.get_by_label("Discount").fill("0.9")
    delay(200)
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Train another on this maze")).to_be_visible()
    assert Agent.objects.get().settings.discount == 0.9


def test_settings_survive_a_saved_maze_and_a_file(page):
    stored(corridor(4), "Snake")
    page.goto("/agent/")
    page.get_by_text("Learning settings").click()
    page.get_by_label("Discount").fill("0.9")
    page.get_by_label("From your library").select_option(label="Snake")
    expect(page.get_by_role("heading", name="Snake")).to_be_visible()
    page.get_by_label("Seed").fill("77")
    page.locator(".stage-head").get_by_text("Load a file").click()
    file = {"name": "den.txt", "mimeType": "text/plain", "buffer": write_school(corridor(3))}
    page.get_by_label("Choose or drop a file").set_input_files(file)
    expect(page.get_by_role("heading", name="den")).to_be_visible()
    train(page)
    agent = Agent.objects.get()
    assert (agent.title, agent.settings.discount, agent.settings.seed) == ("Agent: den", 0.9, 77)


def test_another_view_keeps_the_step(page):
    page.goto("/agent/?maze=small")
    train(page)
    page.get_by_role("slider", name="Step").fill("2")
    page.wait_for_url("**step=2**")
    page.get_by_label("Neither").check()
    page.wait_for_url("**show=none**")
    expect(page.locator("#frame")).to_have_attribute("data-step", "2")


def test_the_verdict_is_in_view_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/agent/?maze=small&seed=1")
    page.get_by_role("button", name="Train with these settings").click()
    expect(page.locator("#job")).to_be_in_viewport()
    page.get_by_role("heading", name="How it works").scroll_into_view_if_needed()
    run_jobs()
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("side", [8, 70])
def test_every_page_fits_a_laptop(page, in_view, side):
    maze = stored(random_walls(side, side, 3).between(None, 27))
    page.goto(f"/agent/?maze={maze.key}&episodes=40&seed=1")
    assert in_view(page.locator(".stage"))
    page.get_by_role("button", name="Train the agent").click()
    expect(page.locator("#job")).to_be_visible()
    assert in_view(page.locator(".stage"))
    run_jobs()
    expect(page.locator(".news .notice")).to_have_count(2)
    assert in_view(page.locator(".stage"))
    assert in_view(page.get_by_role("list", name="Key"))
    assert page.evaluate("scrollY") == 0


def test_a_slider_that_is_moved_before_the_player_has_loaded_is_followed(page):
    held = []
    page.route("**/player.js", lambda route: held.append(route))
    with page.expect_request("**/player.js"):
        page.goto("/mazes/watch/?rows=5&cols=5&seed=1", wait_until="commit")
    page.get_by_role("slider", name="Step").fill("2")
    expect(page.locator("#frame")).not_to_have_attribute("data-step", "2")
    held[0].continue_()
    expect(page.locator("#frame")).to_have_attribute("data-step", "2")


def test_a_refused_field_comes_into_view_with_its_error(page):
    page.goto("/agent/?maze=small&seed=1")
    page.locator("details:has(#id_discount)").evaluate("panel => panel.open = true")
    page.locator("#id_discount").evaluate("field => field.form.noValidate = true")
    page.locator("#id_discount").fill("1.5")
    page.set_viewport_size({"width": 1280, "height": 300})
    page.get_by_role("button", name="Train with these settings").click()
    expect(page.locator("#id_discount_error")).to_be_in_viewport()
    expect(page.locator("#id_discount")).to_be_in_viewport(ratio=1)
