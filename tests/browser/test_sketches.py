"""Drawing on a maze, and on a picture of one."""

import re

import pytest
from playwright.sync_api import expect

from tests.mazes.engine.camera import drawn, saved
from tests.mazes.engine.test_photos import MAZE, middle

from .hands import visit
from .network import Held

PITCH = 174  # px to a cell, on the board of a maze of 4 × 4


def on_screen(page, x, y):
    return page.locator(".sketch .drawing").first.evaluate(
        """(svg, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def drag(page, first, *others):
    first, *others = (on_screen(page, *point) for point in (first, *others))
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def in_cells(*points):
    return [(11 + x * PITCH, 11 + y * PITCH) for x, y in points]


@pytest.mark.main_flow
def test_quick_strokes_keys_and_undo_all_count(page, serious_findings):
    visit(page, "/mazes/edit/?rows=4&cols=4&seed=1&density=100")
    held = Held(page, "**/edit/**", times=1)
    drag(page, *in_cells((0, 1), (4, 1)))
    drag(page, *in_cells((2, 2.5)))
    page.locator("[value=erase]").check()
    expect(page.locator(".pending")).to_have_count(2)
    held.first().continue_()
    expect(page.locator("#loops")).to_have_text("5")
    expect(page.locator("#route-length")).to_have_text("No route")
    expect(page.locator(".pending")).to_have_count(0)
    page.locator("#large-picture").focus()
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#isolated")).to_have_text("0")
    page.keyboard.press("Control+z")
    expect(page.locator("#isolated")).to_have_text("1")
    page.locator("#repair").click()
    expect(page.locator(".drawing .opened")).to_be_attached()
    assert serious_findings(page) == []
    page.locator("#apply-repair").click()
    expect(page.locator("#kind")).to_have_text("Perfect")


def test_a_picture_is_loaded_corrected_and_used(page, serious_findings):
    visit(page, "/mazes/")
    file = {"name": "puzzle.png", "mimeType": "image/png", "buffer": saved(drawn(MAZE))}
    with page.expect_response("**/original"):
        page.locator("#id_file").set_input_files(file)
    expect(page.locator("#kind")).to_have_text("Perfect")
    x, y = middle(31)
    drag(page, (x + 8, y))
    expect(page.locator("#flipped")).to_have_text("1")
    drag(page, (17, 17), (40, 40), (18, 18))
    expect(page).to_have_url(re.compile("corners=1[78]"))
    expect(page.locator("[name=tool][value=wall]")).to_be_checked()
    assert serious_findings(page) == []
    page.locator("#use").click()
    expect(page.locator(".stage-head h2")).to_have_text("puzzle")
    expect(page.locator(".facts")).to_contain_text("Not perfect")
