import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from apps.mazes.engine.pictures import NIGHT, Layout
from apps.mazes.engine.rings import ring

from .hands import visit
from .network import Held

SLOW = "/mazes/round/?outer=9&seed=5&solution=1&speed=1&solve_speed=1"
STEPS = 2 * 253 - 1


def frame(page):
    return page.locator("#frame")


def offered_pngs(page):
    links = page.locator(".menu a:not([hidden])", has_text="PNG").all_text_contents()
    return [text.removesuffix(" PNG") for text in links]


def test_exports_are_offered_by_phase(page):
    visit(page, f"{SLOW}&step=20")
    assert offered_pngs(page) == ["Current state"]
    page.get_by_role("slider", name="Step").fill(str(STEPS))
    expect(page.locator("#walked")).to_have_text(str(STEPS))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(frame(page)).to_have_attribute("data-step", re.compile(r"\.\d"))  # between two cells
    assert offered_pngs(page) == ["Without the solution"]
    page.get_by_role("button", name="Pause").click()
    assert offered_pngs(page) == ["Without the solution", "With the solution"]


def test_the_current_state_is_the_frame_on_screen(page):
    visit(page, f"{SLOW}&step=150")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(frame(page)).not_to_have_attribute("data-step", "150")
    page.get_by_role("button", name="Pause").click()
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Current state").click()
    exported = Image.open(download.value.path()).convert("RGB")
    page.set_viewport_size({"width": 1400, "height": 1200})  # so that the picture fills its box
    shown = Image.open(io.BytesIO(page.locator(".picture .drawing").screenshot())).convert("RGB")
    layout = Layout.of(ring(9, 0), NIGHT)
    shares = layout.to_pixels(np.arange(0.5, 19, 0.5)[:, None])[:, 0] / layout.width

    def cells_and_walls(image):
        middles = (shares * image.width).astype(int)
        return np.asarray(image, int)[np.ix_(middles, middles)].reshape(-1, 3)

    # Scaling blurs seams a little. Walls, passages, the trail and the cursor differ by more.
    assert np.abs(cells_and_walls(shown) - cells_and_walls(exported)).max() < 45
    assert len(np.unique(cells_and_walls(exported), axis=0)) >= 5


def test_a_change_in_mid_animation_drops_the_late_frame_and_the_timer(page):
    visit(page, f"{SLOW}&step=0&preview=instant")
    held = Held(page, re.compile("step="))
    with page.expect_request(re.compile("step=")):
        page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("slider", name="Outer radius slider").fill("4")
    expect(page.get_by_role("heading", name="Circle, radius 4")).to_be_visible()
    with page.expect_response(re.compile("step=")):
        held.first().continue_()
    page.wait_for_timeout(1_200)  # two more frames would be due by now
    expect(page.locator("#walked")).to_have_text("97")
    assert len(held.routes) == 1


def test_a_change_of_speed_applies_without_restarting(page):
    visit(page, f"{SLOW}&step=300")
    steps = []
    page.on("request", lambda request: steps.extend(re.findall(r"step=([\d.]+)", request.url)))
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_label("Generation speed").fill("10")
    page.get_by_label("Solving speed").fill("10")
    expect(frame(page)).to_have_attribute("data-phase", "done")
    assert min(map(float, steps)) >= 300
    assert len(steps) < 205 + 200  # a frame covers several steps


@pytest.mark.main_flow
def test_another_maze_plays_from_the_start(page):
    visit(page, SLOW)
    page.get_by_role("button", name="Another").click()
    expect(frame(page)).to_have_attribute("data-phase", "generating")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("heading", name="Circle, radius 9")).to_be_visible()


def test_typing_goes_on_undisturbed_while_the_last_field_is_applied(page):
    visit(page, f"{SLOW}&preview=instant")
    page.get_by_role("spinbutton", name="Outer radius").fill("30")
    held = Held(page, re.compile("outer=30"), times=1)
    with page.expect_request(re.compile("outer=30")):
        page.get_by_role("spinbutton", name="Inner radius").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("1")
    held.first().continue_()
    expect(page.get_by_role("heading", name="Circle, radius 30")).to_be_visible()
    page.keyboard.type("2\n")
    expect(page.get_by_role("heading", name="Donut, radius 12 to 30")).to_be_visible()
