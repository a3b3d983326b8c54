"""A million cells, by window."""

import io
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from .network import Held

pytestmark = pytest.mark.usefixtures("empty_shelf")

PITCH, INSET = 4, 0.5  # the picture's units to a cell, and before the first
ON_SCREEN = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"


def seen(page):
    window = page.locator("#large-picture .window")
    return np.asarray(Image.open(io.BytesIO(window.screenshot())).convert("L"))


def test_a_million_cells_zoom_to_sharp_walls_and_take_a_click(page):
    asked = []
    page.on("request", lambda request: "tile.png" in request.url and asked.append(request.url))
    page.goto("/mazes/?rows=1000&cols=1000&seed=1&algorithm=sidewinder")
    picture = page.locator("#large-picture")
    expect(picture).to_have_attribute("aria-busy", "false")
    assert len(asked) <= 5

    Held(page, "**/tile.png*")
    picture.focus()
    for _ in range(6):
        page.keyboard.press("+")
    expect(picture).to_have_attribute("aria-busy", "true")
    assert seen(page).std() > 1  # coarser tiles stand in
    page.unroute("**/tile.png*")
    expect(picture).to_have_attribute("aria-busy", "false")
    levels = seen(page)
    assert (levels < 60).mean() > 0.1
    assert ((levels < 60) | (levels > 235)).mean() > 0.85
    assert len(asked) < 30  # of the 16,000 at this level

    middle = [(500.5 * PITCH + INSET), (497.5 * PITCH + INSET)]
    point = page.locator(".drawing").evaluate(ON_SCREEN, middle)
    page.mouse.click(point["x"], point["y"])
    page.wait_for_url("**from=*")
    assert parse_qs(urlsplit(page.url).query)["from"] == ["498,501"]
    expect(picture).to_have_attribute("aria-busy", "false")
    assert page.locator(".drawing").evaluate(ON_SCREEN, middle) == pytest.approx(point, abs=1)


def test_without_scripts_the_overview_shows(browser, live_server):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{live_server.url}/mazes/?rows=110&cols=110&seed=1")
        assert (seen(page) < 128).mean() > 0.05


def test_a_large_cave_keeps_its_place_through_a_step(page):
    page.goto("/caves/?rows=800&cols=800&seed=3&step=1", wait_until="networkidle")
    page.locator("#large-picture").focus()
    for _ in range(3):
        page.keyboard.press("+")
    before = page.locator(".picture .drawing").get_attribute("viewBox")
    page.get_by_role("link", name="Next step").click()
    expect(page.locator("#cave-step")).to_have_text("2")
    expect(page.locator(".picture .drawing")).to_have_attribute("viewBox", before)


def test_tiles_that_failed_are_asked_for_again(page):
    page.route("**/tile.png*", lambda route: route.abort(), times=1)
    page.goto("/mazes/?rows=120&cols=120&seed=1")
    expect(page.locator("#large-picture")).to_have_attribute("aria-busy", "false")
