"""What every tool gets from turns.js, typed.js and swaps.js, tried on the maze page."""

import re

import pytest
from playwright.sync_api import expect

from .hands import retype, visit

SMALL = "/mazes/?rows=10&cols=10&seed=1"


def click_cell(page, row, column):
    box = page.locator(".picture .drawing").bounding_box()
    page.mouse.click(box["x"] + column * 50 - 25, box["y"] + row * 50 - 25)


def test_quick_clicks_apply_in_order(page, delay):
    visit(page, SMALL)
    delay(300)
    click_cell(page, 2, 3)
    click_cell(page, 8, 7)
    expect(page.get_by_label("Exit", exact=True).first).to_have_value("8,7")
    expect(page.locator("#id_from")).to_have_value("2,3")


def test_a_link_waits_for_the_choice_that_is_on_its_way(page, delay):
    visit(page, SMALL)
    page.locator("#more-options > summary").click()
    delay(300)
    page.get_by_label("Algorithm").select_option("kruskal")
    page.locator("#view-print").click()
    expect(page).to_have_url(re.compile("print/.*algorithm=kruskal"))


def test_a_newer_view_replaces_an_older_one_from_the_same_form(page, delay):
    visit(page, SMALL)
    page.locator("#more-options > summary").click()
    delay(300)
    before = page.evaluate("history.length")
    for name in ("kruskal", "prim", "wilson"):
        page.get_by_label("Algorithm").select_option(name)
    expect(page).to_have_url(re.compile("algorithm=wilson"))
    assert page.evaluate("history.length") == before + 1


def test_a_double_click_on_save_sends_one_request(page, delay):
    visit(page, SMALL)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_text("Save", exact=True).dblclick()
    delay(300)
    page.get_by_role("button", name="Save to library").dblclick()
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert len(posts) == 1


@pytest.mark.main_flow
def test_a_typed_value_outlives_other_requests_but_not_a_sample(page):
    visit(page, SMALL)
    retype(page.get_by_label("Rows"), "33")
    click_cell(page, 2, 3)
    expect(page.locator("#id_from")).to_have_value("2,3")
    click_cell(page, 8, 7)
    expect(page.locator("#id_to")).to_have_value("8,7")
    expect(page.get_by_label("Rows")).to_have_value("33")
    page.get_by_role("link", name="Hexagons").click()
    expect(page.get_by_label("Rows")).to_have_value("18")


def test_typing_goes_on_while_a_page_arrives(page, delay):
    visit(page, SMALL)
    delay(200)
    click_cell(page, 2, 3)
    page.get_by_label("Rows").fill("")
    page.keyboard.type("1234", delay=200)
    expect(page.locator("#id_from")).to_have_value("2,3")
    expect(page.get_by_label("Rows")).to_have_value("1234")


@pytest.mark.main_flow
def test_a_control_far_down_the_page_moves_nothing(page, in_view):
    visit(page, SMALL)
    page.locator("#more-options > summary").click()
    highlight = page.get_by_label("Highlight")
    highlight.scroll_into_view_if_needed()
    highlight.focus()
    top = page.evaluate("scrollY")
    highlight.select_option("distance")
    expect(page).to_have_url(re.compile("highlight=distance"))
    assert page.evaluate("scrollY") == top > 0
    expect(highlight).to_be_focused()
    assert in_view(page.locator(".picture"))


def test_zoom_buttons_cover_no_cell_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/mazes/?rows=200&cols=200&seed=1")
    picture, buttons = (page.locator(part).bounding_box() for part in (".window", ".zoom-buttons"))
    assert buttons["y"] >= picture["y"] + picture["height"]


def test_saving_takes_a_typed_word_and_stays_on_its_tab(page, delay):
    visit(page, "/mazes/?shape=word&rows=30&cols=96&seed=1")
    page.get_by_label("Word", exact=True).fill("BOB")
    delay(300)
    page.locator("#view-print").click()
    page.locator("#save-menu summary").click()
    page.get_by_label("Title").fill("Bob's")
    expect(page).to_have_url(re.compile("print/.*text=BOB"))
    page.get_by_role("button", name="Save to library").click()
    expect(page).to_have_url(re.compile(r"/mazes/[\w-]{22}/print/"))
    expect(page.get_by_role("heading", name="Bob's")).to_be_visible()


def test_save_takes_what_was_typed_and_a_wrong_value_stays_in_its_field(page):
    visit(page, SMALL)
    page.get_by_label("Rows").fill("5000")
    page.locator("#view-print").click()
    expect(page.get_by_label("Rows")).to_be_focused()
    page.get_by_label("Rows").fill("8")
    page.locator("#save-menu summary").click()
    page.get_by_role("button", name="Save to library").click()
    expect(page.get_by_text("80 cells")).to_be_visible()


def test_a_click_waits_for_the_step_that_is_on_its_way(page, delay):
    visit(page, "/caves/?rows=10&cols=10&seed=1")
    delay(300)
    page.get_by_role("link", name="Next step").click()
    click_cell(page, 2, 3)
    expect(page).to_have_url(re.compile(r"1\.flip\.2\.3"))


def test_a_sample_of_a_book_keeps_its_title_and_paper(page):
    visit(page, "/mazes/books/?paper=letter")
    page.get_by_label("Title", exact=True).fill("Class 3B")
    for sample, rows in (("For adults", "40"), ("Class handout", "14")):
        page.get_by_role("link", name=sample).click()
        expect(page.get_by_label("Rows")).to_have_value(rows)
        expect(page.get_by_label("Title", exact=True)).to_have_value("Class 3B")
        expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
